"""One import: it reads a source's characters, adds them, and says all that it assumed."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from rulesets.core import PARTY, Refused, Table, listing, look_up, quote, quoted
from rulesets.core.commands.roster import take_places
from rulesets.core.language.names import same_name
from rulesets.core.model.character import FOES, Anyone
from rulesets.core.model.sheet import StatBlock
from rulesets.core.values import limits
from rulesets.core.values.text import fold, printable

from ..character_fields import Vocabulary, require_room
from ..recruiting import headcount, recruit
from . import blocks, columns, grid, rows, sides
from .choices import Choices
from .columns import Column
from .faults import Faults
from .grid import Grid
from .headers import meanings_of, words_of
from .newcomers import Newcomer
from .sources import Source

Kind = Literal["roster", "blocks"]

MOST_WARNINGS = 20  # of one kind


class Intake:
    """Its attributes fill as it runs, so a preview can show how far a refused import got."""

    def __init__(self, table: Table, source: Source, choices: Choices) -> None:
        self._table = table
        self._source = source
        self._choices = choices
        self._vocabulary = Vocabulary(table)
        self.grids = grid.grids_in(source, self._vocabulary, choices)
        self.blocks = self._stat_blocks()
        self.sheet = ""
        self.columns: list[Column] = []
        self.added: list[Anyone] = []
        self.report: list[str] = []  # what was read, and what was left out
        self.warnings: list[str] = []  # what was assumed, or was not understood

    @property
    def kind(self) -> Kind:
        return "blocks" if self.blocks else "roster"

    def run(self) -> None:
        """Add every character, or refuse. Bad cells raise `Faulty`, which names them all."""
        if self.blocks:
            self._add_blocks()
        else:
            self._add_roster(grid.choose(self.grids, self._source, self._choices.sheet))
        for line in self.report:
            self._table.log(line, secret=True)
        for line in self.warnings:
            self._table.log(line, secret=True, tone="alert")

    def _stat_blocks(self) -> list[StatBlock]:
        if self._choices.columns or not self._source.text or any(map(_is_table, self.grids)):
            return []
        return blocks.blocks_in(self._source.text, self._vocabulary)

    def _add_blocks(self) -> None:
        require_room(self._table, len(self.blocks))
        newcomers = [
            blocks.newcomer_of(block, number, self._vocabulary)
            for number, block in enumerate(self.blocks, 1)
        ]
        # Pasting a block again brings another of that foe.
        here = [who.name for who in self._table.encounter.characters]
        self._add(newcomers, Faults(self._source.name), self._choices.side or FOES, here)

    def _add_roster(self, found: Grid) -> None:
        self.sheet = "" if self._source.is_one_table else found.sheet.name
        grid.require_whole(found)
        self.columns = columns.columns_of(found, self._vocabulary, self._choices)
        _require_names(found, self.columns, self._vocabulary)
        faults = Faults(found.label)
        newcomers = rows.newcomers_in(found.rows, self.columns, self._vocabulary, faults)
        self._report_on(found, newcomers)
        self._find_the_party(newcomers)
        with _as_the_party_if_there_is_none(self._table):
            self._add(newcomers, faults, self._choices.side or self._side_by_titles(), [])
        if not newcomers:
            raise Refused(
                f"{found.label} has a header and no characters. Put one on each row below it."
            )

    def _add(self, newcomers: list[Newcomer], faults: Faults, side: str, here: list[str]) -> None:
        require_room(self._table, sum(headcount(newcomer.fields) for newcomer in newcomers))
        names = Counter(map(same_name, [*here, *(new.text_of("name") for new in newcomers)]))
        unread = []
        by_default = []
        for newcomer in newcomers:
            name = newcomer.text_of("name")
            if not newcomer.gather_note():
                self.warnings.append(f"{name}'s note was cut to {limits.LINE:,} characters")
            if newcomer.unread:
                parts = listing(map(quoted, newcomer.unread), "and")
                unread.append(f"Not understood, and kept in {name}'s note: {parts}")
            with faults.noting(newcomer.place):
                is_twin = names[same_name(name)] > 1
                added = recruit(self._table, newcomer.fields, faults.add, side, numbered=is_twin)
                self.added += added
                by_default += [who for who in added if self._has_default_health(who, newcomer)]
        faults.require_none()
        self.warnings += unread[:MOST_WARNINGS]
        if len(unread) > MOST_WARNINGS:
            self.warnings.append(
                f"So it is for {len(unread) - MOST_WARNINGS} more: see their notes"
            )
        self._warn_of_default_health(by_default)

    def _has_default_health(self, who: Anyone, newcomer: Newcomer) -> bool:
        """A game may work health out from another stat, which makes it no default."""
        health = next((f for f in self._vocabulary.stats if f.stat.role == "health"), None)
        if not health or who.marker or newcomer.text_of(health.key) or newcomer.text_of("like"):
            return False
        blank = self._table.game.sheet()
        return bool(getattr(who.sheet, health.attribute) == getattr(blank, health.attribute))

    def _warn_of_default_health(self, people: list[Anyone]) -> None:
        if not people:
            return
        health = self._table.game.gauge(self._table, people[0])
        names = listing((who.name for who in people), "and", most=6)
        key = self._vocabulary.health
        advice = f"To change it: set {people[0].number} {key}=N"
        if self.columns and not any(key in column.keys for column in self.columns):
            advice = f"If a column holds it, undo and import with: COLUMN={key}"
        self.warnings.append(
            f"No health was given for {names}, so it is the default of {health.full} "
            f"{health.label}. {advice}"
        )

    def _find_the_party(self, newcomers: list[Newcomer]) -> None:
        teams = dict.fromkeys(filter(None, (newcomer.text_of("side") for newcomer in newcomers)))
        sides_here = {fold(who.side) for who in self._table.characters}
        if self._choices.party:
            chosen = fold(look_up(teams, self._choices.party, "team"))
            party = {team for team in teams if fold(team) == chosen}
        else:
            party = {team for team in sides.party_among(teams) if fold(team) not in sides_here}
        for newcomer in newcomers:
            if newcomer.text_of("side") in party:
                newcomer.give("side", PARTY)
        if renamed := sorted(team for team in party if fold(team) != PARTY):
            self.report.append(f"The players' side is {listing(renamed, 'and')}")
        unclear = [team for team in teams if not sides.is_word_for_foes(team)]
        if unclear and not party and PARTY not in sides_here:
            self.warnings.append(
                f"No team is plainly the players', so {listing(teams, 'and')} joined as other "
                f"sides. To make one the party, undo and import with: party={quote(unclear[0])}"
            )

    def _side_by_titles(self) -> str:
        """A column of monsters holds foes, and one of players shows that these are theirs."""
        names = next(column for column in self.columns if "name" in column.keys)
        if any(map(sides.is_word_for_foes, words_of(names.title))):
            return FOES
        players = [column for column in self.columns if words_of(column.title)[:1] == ["player"]]
        return PARTY if any(len(column.cells) >= len(names.cells) for column in players) else ""

    def _report_on(self, found: Grid, newcomers: list[Newcomer]) -> None:
        others = [
            other.sheet.name for other in self.grids if other is not found and other.is_roster
        ]
        if len(self.grids) > 1:
            self.report.append(f"Read the sheet {found.sheet.name}")
        if others and not self._choices.sheet:
            self.warnings.append(
                f"Left out: {listing(others, 'and')}. To import another: sheet={quote(others[0])}"
            )
        read = [f"{column.label} → {column.meaning}" for column in self.columns if any(column.keys)]
        self.report.append(f"Columns: {', '.join(read)}")
        if ignored := list(columns.ignored(self.columns, self._vocabulary)):
            self.report.append(f"Ignored columns: {', '.join(ignored)}")
        taken = {newcomer.place.number for newcomer in newcomers}
        skipped = [
            f"{row.number} ({quoted(printable(row.filled[0]))})"
            for row in found.rows
            if row.number not in taken
        ]
        if skipped:
            self.report.append(f"Ignored rows, which hold no character: {listing(skipped, 'and')}")
        self.warnings += [column.doubt for column in self.columns if column.doubt]


def _is_table(found: Grid) -> bool:
    """As against a stat block, whose labels end in colons or stand one to a line."""
    titles = found.header.filled
    return found.is_roster and len(titles) > 1 and not any(":" in title for title in titles[:1])


def _require_names(found: Grid, titled: list[Column], vocabulary: Vocabulary) -> None:
    keys = {key for column in titled for key in column.keys if key}
    if "name" not in keys:
        has = f"It has {grid.titles_of(found)}. " if found.header.filled else "It is empty. "
        raise Refused(
            f"{found.label} has no column headed Name, and no stat block of "
            f"{vocabulary.table.game.name}. {has}Put a row such as Name,Side,Rads above the "
            "characters, or say which column holds the names: "
            "A=name (in the shell, --column A=name)."
        )
    # With a character in each column, the stats stand where the names should.
    stats = [row for row in found.rows if meanings_of(row.filled[0], vocabulary)[0].key]
    stats = [row for row in stats if not sides.is_word_for_foes(row.filled[0])]
    if keys == {"name"} and len(titled) > 1 and len(stats) > len(found.rows) / 2:
        raise Refused(
            f"{found.label} has a character in each column. Put one on each row: "
            "copy the cells, and paste them transposed."
        )


@contextmanager
def _as_the_party_if_there_is_none(table: Table) -> Iterator[None]:
    """Newcomers to a fight are foes, but a fight that was prepared without a party awaits one."""
    fight = table.encounter.fight
    if not any(who.side == PARTY for who in table.characters):
        table.encounter.fight = None
    yield
    table.encounter.fight = fight
    take_places(table)
