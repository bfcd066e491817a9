"""Parsing TOML within limits, so that no file can stall or crash the program."""

import re
import tomllib
from pathlib import Path
from typing import Any

from rulesets.core import Refused

MOST_NESTING = 20
MOST_WORD = 2_000  # characters in a key or number
MOST_VALUES = 200_000
MOST_TYPED_VALUES = 30_000
MOST_TABLES = 60_000

# A string that is never closed matches too, or the search would start over at each of its quotes.
_STRING_OR_COMMENT = re.compile(
    r"""
      "{3} (?: [^"\\]++ | \\.? | "(?!"") )*+ "{0,5}
    | '{3} (?: [^']++ | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n]++ | \\.? )*+ "?
    | ' [^'\n]*+ '?
    | \# [^\n]*+
    """,
    re.VERBOSE | re.DOTALL,
)
# tomllib takes quadratic time over a long dotted key, so one is refused before it gets there.
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])(?:[ \t]*+[\w$-]++[ \t]*+\.){{{MOST_NESTING}}}", re.M)
# It also takes over 100 bytes of memory for each digit of a number.
_LONG_WORD = re.compile(rf"\b\w{{{MOST_WORD + 1}}}", re.ASCII)
_ADVICE = {
    "Cannot overwrite": 'Give each key once. Beside skill = 60, quote a part: "skill.part" = 40',
    "Cannot declare": "Give each [table] once, and start each character with [[characters]].",
    "Invalid value": 'Put words and dice in straight "quotes", and true or false in lower case.',
    "Expected newline": 'Put one key on a line, and words and dice in "quotes".',
    "Unclosed array": "Put a comma after each item of a list, and ] at its end.",
    "Unescaped": "Write paths with / in place of \\.",
}


def decode(data: bytes, source: Path | str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused(
            f"{source} is not UTF-8 text. Save it again, and choose UTF-8 "
            "(in a spreadsheet, CSV UTF-8)."
        ) from None


def fits(toml: bytes, values: int = MOST_VALUES) -> bool:
    """Whether it is cheap enough to parse, judged by the marks that open values and tables."""
    value_marks = sum(map(toml.count, b"=,#\\"))
    table_marks = sum(map(toml.count, b"[{."))
    return value_marks <= values and table_marks <= min(values, MOST_TABLES)


def parse_toml(data: bytes, path: Path, values: int = MOST_VALUES) -> dict[str, Any]:
    text = decode(data, path)
    if not fits(data, values):
        raise Refused(f"{path} holds too many values or tables. Split it.")
    structure = _STRING_OR_COMMENT.sub("$", text)  # what people wrote may look like anything
    if _LONG_WORD.search(structure):
        raise Refused(f"{path} has a word or number of over {MOST_WORD:,} characters. Shorten it.")
    if _DEEP_KEY.search(structure):
        raise _too_deep(path)
    try:
        parsed = tomllib.loads(text)
    except RecursionError:
        raise _too_deep(path) from None
    except ValueError as error:
        raise _not_toml(path, str(error)) from None
    _require_storable(parsed, path)
    return parsed


def _not_toml(path: Path, said: str) -> Refused:
    """`said` is tomllib's message, which may quote a key of any length."""
    fitting = (advice for start, advice in _ADVICE.items() if said.startswith(start))
    advice = next(fitting, "Mend that line.")
    if len(said) >= 200:
        said = f"{said[:100]}…{said[-60:]}"
    return Refused(f"{path} is not valid TOML: {said}. {advice}")


def _too_deep(path: Path) -> Refused:
    return Refused(f"{path} is nested over {MOST_NESTING} deep. Flatten it.")


def _require_storable(parsed: dict[str, Any], path: Path) -> None:
    """tomllib takes any depth and any size of number, which nothing after it does."""
    level: list[Any] = [parsed]
    for _ in range(MOST_NESTING + 1):
        if any(type(value) is int and value.bit_length() > 63 for value in level):
            raise Refused(f"{path} has a number of over 18 digits. Use a smaller one.")
        nests = [value for value in level if type(value) in (dict, list)]
        level = [v for nest in nests for v in (nest.values() if type(nest) is dict else nest)]
    if level:
        raise _too_deep(path)
