"""What the GM may say about an import, beyond naming its source."""

from collections.abc import Mapping
from dataclasses import dataclass, field

IGNORE = "ignore"  # the meaning of a column that is left out


@dataclass(frozen=True)
class Choices:
    side: str = ""  # of those whose row names none
    party: str = ""  # the team that is the players' side
    sheet: str = ""  # a workbook's tab, or the heading above a Markdown table
    columns: Mapping[str, str] = field(default_factory=dict)  # meanings, by title or by letter
