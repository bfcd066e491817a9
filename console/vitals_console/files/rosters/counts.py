"""A count that is written into a name, as in `3 thugs` and `Guard x2`."""

import re

from .newcomers import Newcomer

_COUNT = r"(?P<count>[1-9][0-9]{0,2})"
_PLURAL = r"(?P<plural>.+(?:[^sS][sS]|men))"
# A bare number counts only beside a plural, since 7 of Nine is one person.
IN_A_ROSTER = (
    re.compile(rf"{_COUNT} ?[x×] (?P<name>.+)"),
    re.compile(rf"(?P<name>.+?) (?:[x×] ?|\([x×]){_COUNT}\)?"),
    re.compile(rf"{_COUNT} (?!of ){_PLURAL}"),
)
# In a roster, `Jones (2)` may be the second Jones.
IN_A_BLOCK = (*IN_A_ROSTER, re.compile(rf"{_PLURAL} \({_COUNT}\)"))

# Thugs and Marines lose it. Bosses, Wolves and Spies would be misspelt, so they stay as they are.
_PLAIN_S = re.compile(r"(?<=[^aeiosu])s$|(?<=[^hiosvx]e)s$", re.IGNORECASE)


def take_from_name(newcomer: Newcomer, forms: tuple[re.Pattern[str], ...]) -> None:
    found = next(filter(None, (form.fullmatch(newcomer.text_of("name")) for form in forms)), None)
    if found and not newcomer.text_of("count"):
        name = found.groupdict().get("name") or _PLAIN_S.sub("", found["plural"])
        newcomer.give("name", name)
        newcomer.give("count", found["count"])
