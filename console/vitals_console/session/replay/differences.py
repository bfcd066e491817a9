"""What comes out differently in an amended story, in words."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulesets.core import Game, Gauge, Table, figure, listing
from rulesets.core.language import stats
from rulesets.core.model.character import Anyone
from rulesets.core.model.encounter import Encounter
from rulesets.core.table import status
from rulesets.core.values.text import fold, printable

from .counterparts import Counterparts

_MOST_LINES = 30


def differences(
    game: Game, old: Encounter, amended: Encounter, counterparts: Counterparts
) -> list[str]:
    """Empty only if the two encounters are the same."""
    was = Table(game, old)
    now = Table(game, amended)
    found = [
        *_of_sharing(old, amended),
        *_of_people(was, now, counterparts),
        *_of_time(was, now),
        *_of_setting(old, amended),
    ]
    if len(found) > _MOST_LINES:
        found[_MOST_LINES - 1 :] = [f"And {len(found) - _MOST_LINES + 1} more differences"]
    if not found and replace(old, draws=amended.draws, seed=amended.seed) != amended:
        return ["Only small details come out differently"]
    return [printable(now.spell(text)) for text in found]


def _of_sharing(old: Encounter, amended: Encounter) -> Iterator[str]:
    if old.share and not amended.share:
        yield "The players' view is no longer shared"
    elif amended.share and not old.share:
        yield "The players' view is shared"
    elif old.share != amended.share:
        yield f"The players' view is shared in {amended.share}, not {old.share}"
    was_secret = {zone.name: zone.secret for zone in old.zones}
    for zone in amended.zones:
        if was_secret.get(zone.name, zone.secret) != zone.secret:
            yield f"Players {_see(not zone.secret)} the zone {zone.name}"


def _of_people(was: Table, now: Table, counterparts: Counterparts) -> Iterator[str]:
    paired = set()
    for old in was.encounter.characters:
        who = now.by_id.get(counterparts.new_ids.get(old.id, 0))
        if not who:
            yield f"{old.name} is no longer here"
            continue
        paired.add(who.id)
        yield from _of_identity(old, who)
        yield from _of_statuses(who.name, was.statuses(old), now.statuses(who))
        if not (old.marker or who.marker):
            yield from _of_figures(was, old, now, who)
            yield from _of_secrets(old, who)
            yield from _of_timers(was, old, now, who)
            yield from _of_belongings(who.name, list(old.gear), list(who.gear))
            yield from _of_statuses(who.name, _places(old), _places(who))
    yield from (f"{who.name} is here" for who in now.encounter.characters if who.id not in paired)


def _of_identity(old: Anyone, who: Anyone) -> Iterator[str]:
    if old.name != who.name:
        yield f"{old.name} is called {who.name}"
    if old.number != who.number:
        yield f"{who.name} is number {who.number}, not {old.number}"
    if old.side != who.side:
        yield f"{who.name} is on the side {who.side}, not {old.side}"
    if old.alias != who.alias:
        yield f"Players know {who.name} as {who.known_as}, not {old.known_as}"


def _of_secrets(old: Anyone, who: Anyone) -> Iterator[str]:
    if old.dose_known != who.dose_known:
        yield f"Players {_see(who.dose_known)} {who.name}'s dose"
    was_secret = {effect.label: effect.secret for effect in old.effects if effect.listed}
    for effect in who.effects:
        if effect.listed and was_secret.get(effect.label, effect.secret) != effect.secret:
            yield f"Players {_see(not effect.secret)} {who.name}'s {effect.label}"


def _see(is_shown: bool) -> str:
    return "see" if is_shown else "no longer see"


def _of_statuses(name: str, were: set[str], are: set[str]) -> Iterator[str]:
    def words(statuses: set[str], conjunction: str) -> str:
        told = ("in a coma" if word == "coma" else word for word in status.in_order(statuses))
        return listing(told, conjunction)

    if are - were:
        yield f"{name} is {words(are - were, 'and')}"
    if were - are and "dead" not in are:
        yield f"{name} is no longer {words(were - are, 'or')}"


def _places(who: Anyone) -> set[str]:
    return {f"in {zone}" for zone in who.zones}


def _of_figures(was: Table, old: Anyone, now: Table, who: Anyone) -> Iterator[str]:
    old_gauge = was.game.gauge(was, old)
    gauge = now.game.gauge(now, who)
    if _reading(old_gauge) != _reading(gauge):
        yield f"{who.name} has {gauge.label} {_reading(gauge)}, not {_reading(old_gauge)}"
    if old.rads != who.rads:
        yield f"{who.name} has {figure(who.rads)} rad, not {figure(old.rads)}"
    were = stats.current(was, old)
    are = stats.current(now, who)
    changed = [
        f"{key} {are.get(key, 'none')} (not {were.get(key, 'none')})"
        for key in were | are
        if were.get(key) != are.get(key) and fold(key) != fold(gauge.label)
    ]
    if changed:
        yield f"{who.name} has {listing(changed, 'and', most=6)}"


def _reading(gauge: Gauge) -> str:
    return f"{figure(gauge.value)}/{gauge.full}"


def _of_timers(was: Table, old: Anyone, now: Table, who: Anyone) -> Iterator[str]:
    were = {effect.label: was.time_left(effect) for effect in old.effects if effect.listed}
    are = {effect.label: now.time_left(effect) for effect in who.effects if effect.listed}
    told = was.statuses(old) ^ now.statuses(who)  # a timer may be named after the status it gives
    if not who.dead:
        old_labels = [label for label in were if label not in told]
        labels = [label for label in are if label not in told]
        yield from _of_belongings(who.name, old_labels, labels)
    for label, left in are.items():
        if were.get(label, left) != left:
            yield f"{who.name}'s {label} has {left} left, not {were[label]}"


def _of_belongings(owner: str, were: list[str], are: list[str]) -> Iterator[str]:
    gained = listing((name for name in are if name not in were), "and")
    lost = listing(name for name in were if name not in are)
    if gained:
        yield f"{owner} has {gained}, not {lost}" if lost else f"{owner} has {gained}"
    elif lost:
        yield f"{owner} no longer has {lost}"


def _of_time(was: Table, now: Table) -> Iterator[str]:
    if was.now != now.now:
        yield f"It is {now.calendar.stamp(now.now)}, not {was.calendar.stamp(was.now)}"
    if was.round and not now.round:
        yield "No fight is running"
    elif was.round != now.round:
        yield f"It is round {now.round}" + (f", not {was.round}" if was.round else " of a fight")
    if now.acting and not (was.acting and was.acting.name == now.acting.name):
        yield f"It is {now.acting.name}'s turn"


def _of_setting(old: Encounter, amended: Encounter) -> Iterator[str]:
    def zones(encounter: Encounter) -> list[str]:
        return [f"zone {zone.name} {zone.rate}" for zone in encounter.zones]

    def options(encounter: Encounter) -> list[str]:
        return [f"option {name}={value}" for name, value in encounter.options.items()]

    def notes(encounter: Encounter) -> list[str]:
        return [f"note '{note}'" for note in encounter.notes]

    for listed in (zones, options, notes):
        yield from _of_belongings("The encounter", listed(old), listed(amended))
    if old.title != amended.title:
        yield f"The title is {amended.title or 'empty'}"
