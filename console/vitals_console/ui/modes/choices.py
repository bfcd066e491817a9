"""The row of words that a key steps through, on the command line and in forms."""

from collections.abc import Sequence

from ..rows import DIM, KEY, PICKED, PLAIN, Row, width_of


def choice_row(key: str, words: Sequence[str], chosen: int, width: int) -> Row:
    """As many whole words as fit, from just before the chosen one, and a count of the rest."""
    row: Row = []
    first = max(0, chosen - 1)
    for at, word in enumerate(words[first:], first):
        lead = ("  ", PLAIN) if row else (f"{key} ", KEY)
        longer = [*row, lead, (word.strip(), PICKED if at == chosen else PLAIN)]
        rest = (f" +{len(words) - at}", DIM)
        if row and at > chosen and width_of([*longer, rest]) > width:
            return [*row, rest]
        row = longer
    return row
