"""Rewriting a stat block as people paste or type it into the one layout that is read."""

import re

from ..sheet import CHARACTERISTICS

SCORE = r"(?:[0-9]{1,3}(?![0-9])|[-–—]{1,2}(?![-–—]))"

# WS 30, BS 25, S 35 …
_LABELLED_SCORES = re.compile(
    r"(?:[:,] ?|\b)"
    + r"[\s|,;]{1,9}".join(rf"{key}[ :=]{{0,3}}({SCORE})%?" for key in CHARACTERISTICS),
    re.IGNORECASE,
)
# A PDF's small raised figures come out as a short line between the header and the scores.
_BARE_BONUSES = re.compile(
    r"(?P<header>\bfel\b.{0,20}\n)"
    r"(?P<bonuses>(?:[ |]{0,80}+[0-9]{1,2}\b){1,5})[ |]{0,80}\n"
    rf"(?P<scores>(?:[ |]{{0,80}}+{SCORE}){{9,}}+)",
    re.IGNORECASE,
)
# Armour (Flak): Arms 3, Body 3
_POINTS = r"(?:[ ,]{0,3}(?:head|arms?|body|legs?|all|and|[0-9]{1,2})\b){1,20}"
_NAMED_ARMOUR = re.compile(rf"\barmou?r \(([^()\n]{{1,40}})\) ?:({_POINTS})", re.IGNORECASE)


def in_the_usual_layout(text: str) -> str:
    text = _plain(text)
    text = _LABELLED_SCORES.sub(_as_a_table, text)
    text = _BARE_BONUSES.sub(_with_bonuses_marked, text)
    return _NAMED_ARMOUR.sub(r"Armour: \1 (\2)", text)


def _plain(text: str) -> str:
    """Without Markdown's emphasis and rules, or the odd spaces that come out of a PDF."""
    text = re.sub("[*_`#>\ufeff\u00ad]", "", text).replace("\u00a0", " ")
    lines = [line.expandtabs() for line in text.splitlines()]
    return "\n".join(line for line in lines if not _is_rule(line))


def _is_rule(line: str) -> bool:
    return "---" in line and not line.strip("|-: ")


def _as_a_table(scores: re.Match[str]) -> str:
    return f"\n{' '.join(CHARACTERISTICS)}\n{' '.join(scores.groups())} "


def _with_bonuses_marked(table: re.Match[str]) -> str:
    """Figures at the margin have lost their columns, so they are set aside as not understood."""
    bonuses = table["bonuses"]
    if bonuses[0].isdigit():
        return f"{table['header']}{table['scores']}\nRaised figures: {bonuses}\n"
    in_brackets = re.sub(" ?([0-9]+) ?", r"(\1)", bonuses)
    return f"{table['header']}{in_brackets}\n{table['scores']}"
