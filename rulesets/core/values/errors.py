"""The ways in which a command ends without changing anything."""

from collections.abc import Iterable


class Refused(Exception):
    """A command that can't be done. The message says what to do instead."""


class Fault(Refused):
    """A rule crashed. Its exception is the `__cause__` of this one."""


class Interruption(BaseException):
    """Unwinds a rule from outside, so no `except Exception` in a rule can swallow it."""


def listing(words: Iterable[str], conjunction: str = "or", most: int = 12) -> str:
    """Join words as a sentence would: `a, b or c`."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    from difflib import get_close_matches

    options = list(known)
    typed = word.casefold()[:60]
    shuffled = [option for option in options if sorted(option) == sorted(typed)]
    close = shuffled or get_close_matches(typed, options, n=1)
    if close:
        return f"Did you mean {close[0]}?"
    return f"Use {listing(options)}." if options else "There are none."


def quoted(text: str) -> str:
    """What someone typed, short enough to repeat in a message."""
    return f"'{text}'" if len(text) <= 40 else f"'{text[:39]}…'"
