"""Scoring initiative, and the order that follows from the scores."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ..model.character import Anyone
from ..model.encounter import Fight, Score
from ..values.text import figure, signed

if TYPE_CHECKING:
    from ..table.table import Table


def by_side(table: Table) -> bool:
    return table.option("initiative") == "side"


def score_of(table: Table, who: Anyone) -> int | None:
    fight = table.encounter.fight
    if fight and not who.marker and who.side in fight.sides:
        return fight.sides[who.side].value
    return who.init


def score(table: Table, fight: Fight, typed: Mapping[int, int], roll: Iterable[Anyone]) -> None:
    """Score some characters, or their sides: as `typed` by id, or else by a roll."""
    _score(table, fight, [*map(table.by_id.__getitem__, typed), *roll], typed, key="")


def score_newcomers(table: Table, fight: Fight) -> None:
    """Give a place to all who lack one. A score typed before they joined stands."""
    if by_side(table):
        waiting = [w for w in table.characters if w.init is not None or w.side not in fight.sides]
        for who in table.characters:
            who.rank = who.rank or _rank(table, who)
    else:
        waiting = [who for who in table.characters if who.init is None or not who.rank]
    score(table, fight, {who.id: who.init for who in waiting if who.init is not None}, waiting)


def reroll(table: Table, fight: Fight) -> None:
    # Keyed to the moment, so that the roll is the same however the wait before it was split.
    _score(table, fight, table.characters, {}, key=f"initiative {table.now}")


def _score(
    table: Table, fight: Fight, people: list[Anyone], typed: Mapping[int, int], key: str
) -> None:
    sides = by_side(table)
    teams: dict[str, list[Anyone]] = {}
    for who in _in_rolling_order(people, sides):
        if who.marker:
            who.init = typed.get(who.id, who.init)
        else:
            teams.setdefault(who.side if sides else who.name, []).append(who)
    for name, named in teams.items():
        members = [who for who in table.characters if who.side == name] if sides else named
        for who in members:
            who.rank = _rank(table, who)
        # The hidden lend their side nothing, or the players could read them from the order.
        seen = [who for who in members if not who.hidden] or members
        able = [who for who in seen if table.can_act(who)] or seen
        stated = [typed[who.id] for who in named if who.id in typed]
        value = max(stated) if stated else _roll(table, name, able, key)
        if sides and stated and name in fight.sides:
            table.log(f"Initiative for {name}: {value}", secret=True)
        if sides:
            fight.sides[name] = Score(value, max(who.rank for who in able))
        for who in members:
            who.init = None if sides else value
    arrange(table)


def _in_rolling_order(people: list[Anyone], sides: bool) -> list[Anyone]:
    """Sides roll in the order of their first visible member, so the hidden shift no roll."""
    in_order = sorted({who.id: who for who in people}.values(), key=lambda who: who.number)
    return sorted(in_order, key=lambda who: who.hidden) if sides else in_order


def _rank(table: Table, who: Anyone) -> tuple[int, ...]:
    """Never empty, since an empty rank marks someone who has yet to be scored."""
    return table.game.initiative.rank(table, who) or (0,)


def _roll(table: Table, name: str, members: list[Anyone], key: str) -> int:
    rules, sides = table.game.initiative, by_side(table)
    bonus_of = (sides and rules.side_bonus) or rules.bonus
    bonus = max(bonus_of(table, who) for who in members)
    subject = name if sides else str(members[0])
    if not rules.dice:
        table.log(f"Initiative for {subject}: {figure(bonus)}", secret=True, tone="quiet")
        return bonus
    roller = min(members, key=lambda who: who.number)
    request = table.request(f"initiative for {name}" if sides else "initiative", rules.dice, roller)
    if roller.dead:  # they take no turn, so their player is not troubled for the roll
        request = request._replace(players=False, aloud="")
    request = request._replace(fixed_by=key and f"{key} {name}")
    rolled = rules.dice.total(table.chance.roll(table.encounter, request))
    sum_ = f"{rules.dice} rolled {rolled}, {signed(bonus)} bonus"
    table.log(f"Initiative for {subject}: {rolled + bonus} ({sum_})", secret=True, tone="quiet")
    return rolled + bonus


def arrange(table: Table) -> None:
    """Sort by the stored scores and ranks, which is why a tie stays as it was broken."""
    characters, fight = table.encounter.characters, table.encounter.fight
    characters.sort(key=lambda who: who.number)
    if not fight:
        return
    seniority = {side: -index for index, side in enumerate(fight.sides)}

    def place(who: Anyone) -> tuple[object, ...]:
        if not who.marker and (side := fight.sides.get(who.side)):
            return side.value, side.rank, seniority[who.side], who.rank
        return who.init or 0, who.rank, 0, ()

    characters.sort(key=place, reverse=True)
    if by_side(table) and table.game.initiative.alternate:
        _alternate(characters)


def _alternate(characters: list[Anyone]) -> None:
    """One from each side in turn. The hidden take no slot, or the players' order would shift."""
    taken: Counter[object] = Counter()
    slot = {}
    for who in characters:
        team = who.id if who.marker else who.side
        slot[who.id] = taken[team]
        taken[team] += not who.hidden
    characters.sort(key=lambda who: slot[who.id])
