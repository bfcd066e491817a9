"""Numbered names, such as `Pirate 3`."""

import re

_NUMBERED = re.compile(r"(.*[^0-9 ]) ?[0-9]+")


def stem_of(name: str) -> str:
    """`Pirate` for `Pirate 3`, and nothing for a name without a number."""
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else ""
