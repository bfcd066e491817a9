"""The `auto` command: foes who play themselves."""

from ..language.actions import action
from ..model.character import PARTY
from ..table.table import Table
from ..values.errors import Refused
from .fight import running_fight
from .tactics import play_turn
from .targets import stands

MOST_ROUNDS = 10  # in which no player gets a turn


@action(
    group="Fight",
    example="auto",
    given="add Thug attack=10 damage=1d4; init Thug=99 Dax=1 Doc=1",
    needs="combat",
)
def auto(table: Table) -> None:
    """Play the turns of everyone who is not on the players' side, up to the next player's.

    Each keeps their last target while it stands, or else picks a standing enemy at random, and
    attacks at their weapon's rate. They reload when empty, and flee when broken. The hidden wait.
    """
    fight = running_fight(table)
    if _is_a_players_turn(table):
        raise Refused(f"It is {table.acting}'s turn, which is a player's. Play it, and then: next")
    party_stood = _party_stands(table)
    first_round = fight.round
    while not _is_a_players_turn(table):
        if fight.round - first_round >= MOST_ROUNDS:
            table.log(
                f"No player has had a turn in {MOST_ROUNDS} rounds. To go on: auto", secret=True
            )
            return
        if not _party_stands(table) and (party_stood or fight.round > first_round):
            table.log("Nobody on the players' side is standing", secret=True, tone="alert")
            return
        table.chance.checkpoint(len(fight.acted) / max(1, len(table.by_id)))
        play_turn(table, fight)


def _is_a_players_turn(table: Table) -> bool:
    who = table.acting
    return bool(who and who.is_player and not who.marker)


def _party_stands(table: Table) -> bool:
    return any(who.side == PARTY and stands(table, who) for who in table.encounter.characters)
