"""The panes as plain text, for `vitals show`."""

from rulesets.core.views.players import PlayersView

from ..session.session import Session
from . import panes
from .panes import players
from .panes.character import facts_about
from .panes.context import Context
from .rows import PLAIN, Row, indented, plain_text, wrap
from .widgets.frames import Window

_WIDTH = 100
_ALL_ROWS = 1_000_000


def for_the_gm(session: Session) -> str:
    table = session.table
    fight = [f"Round {table.round}"] if table.round else []
    heading = " · ".join([session.title, table.game.name, *fight, table.calendar.stamp(table.now)])
    rows: list[Row] = [[(heading, PLAIN)]]
    for name in ("initiative", "timers", "dosimeters") if table.encounter.characters else ():
        title, body = panes.draw(name, Context(table, enlarged=True), Window(_WIDTH - 2, _ALL_ROWS))
        rows += [[], [(title, PLAIN)], *indented(body, 2)]
    for who in table.characters:
        facts = [row for fact in facts_about(table, who) for row in wrap(fact, _WIDTH - 2)]
        rows += [[], [(f"{who.name} · {who.side}", PLAIN)], *indented(facts, 2)]
    if notes := table.encounter.notes:
        rows += [[], [("Notes", PLAIN)], *([(f"  {note}", PLAIN)] for note in notes)]
    return plain_text(rows)


def for_the_players(view: PlayersView) -> str:
    rows = [*players.heading(view, 80), *players.roster(view, 80)[0], [], *players.log(view, 80)]
    return plain_text(rows).rstrip()
