"""The user's own theme and keys, from a TOML file in their configuration folder."""

import re
from pathlib import Path
from typing import Any

from msgspec import Struct, field
from platformdirs import user_config_path

from rulesets.core import Refused, listing, quoted
from rulesets.core.values.errors import suggestion

from ..storage import disk, safe_toml
from .keys import CANCEL, KEYS, Keymap

THEME_NAMES = ("dark", "light", "terminal")
# A terminal sends Ctrl with H, I, J or M as Backspace, Tab or Enter.
_NAMED_KEY = re.compile(
    r"ctrl\+[a-gk-ln-z]|f[1-9]|f1[0-2]|space|enter|backspace|insert|delete"
    r"|((ctrl|shift)\+)?(up|down|left|right|home|end|pageup|pagedown)|(shift\+)?tab"
)
_THEME_LINE = re.compile(r"""^[ \t]*["']?theme["']?[ \t]*=[^#\r\n]*?(?=[ \t]*(#|\r?$))""", re.M)


class Settings(Struct):
    theme: str = ""  # with none, it depends on how many colours the terminal has
    keys: Keymap = field(default_factory=Keymap)
    warning: str = ""


def file() -> Path:
    return user_config_path("vitals") / "config.toml"


def load() -> Settings:
    """A bad file gives the defaults, and a warning that says why."""
    path = file()
    try:
        data = safe_toml.parse_toml(disk.read_bytes(path), path) if path.exists() else {}
    except (Refused, OSError) as fault:
        return Settings(warning=f"{fault} Until then, the default theme and keys are used.")
    try:
        return _read(data)
    except Refused as fault:
        return Settings(warning=f"{path}: {fault} Until then, the default theme and keys are used.")


def _read(data: dict[str, Any]) -> Settings:
    if unknown := data.keys() - {"theme", "keys"}:
        raise Refused(f"There is no setting {quoted(min(unknown))}. Use theme or [keys].")
    theme = str(data.get("theme", "")).casefold()
    if theme not in ("", *THEME_NAMES):
        raise Refused(f"There is no theme {quoted(theme)}. Use {listing(THEME_NAMES)}.")
    return Settings(theme, _keymap(data.get("keys", {})))


def _keymap(table: object) -> Keymap:
    if not isinstance(table, dict):
        raise Refused('Put the keys under a line [keys], each as in: attack = "g"')
    names = [key.name for key in KEYS]
    chosen: dict[str, list[str]] = {}
    owners: dict[str, str] = {}
    for name, typed in table.items():
        if name not in names:
            raise Refused(f"No key is called {quoted(name)}. {suggestion(name, names)}")
        chosen[name] = [_key(each) for each in (typed if isinstance(typed, list) else [typed])]
        for key in chosen[name]:
            if owners.setdefault(key, name) != name:
                raise Refused(f"{owners[key]} and {name} both have the key {key}. Change one.")
    keymap = Keymap(chosen)
    for needed in ("command", "players"):  # the way to every command, and back from the players
        if not keymap.has_key(needed):
            raise Refused(f"That leaves {needed} without a key. Give it one.")
    return keymap


def _key(typed: object) -> str:
    text = "space" if typed == " " else str(typed)
    key = text if len(text) == 1 else text.casefold().replace(" ", "")
    if key.isdigit() or key in CANCEL:
        raise Refused(f"Digits select and Esc and Ctrl+C cancel, so {text} is taken. Use another.")
    if not (len(key) == 1 and key.isprintable()) and not _NAMED_KEY.fullmatch(key):
        raise Refused(f'{quoted(text)} is not a key. Write one as "g", "G", "ctrl+g" or "f5".')
    return key


def remember_theme(name: str) -> None:
    """Change the one line, so that the rest of the file stays as its owner wrote it."""
    path = file().resolve()
    text = safe_toml.decode(disk.read_bytes(path), path) if path.exists() else ""
    settings, bracket, tables = text.partition("[keys]")
    settings, found = _THEME_LINE.subn(f'theme = "{name}"', settings, count=1)
    if not found:
        settings = f'theme = "{name}"\n{settings}'
    path.parent.mkdir(parents=True, exist_ok=True)
    disk.stage(path, (settings + bracket + tables).encode(), 0o600).replace(path)
