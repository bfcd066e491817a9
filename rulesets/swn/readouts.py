"""What the console shows about a character."""

from collections.abc import Iterator

from rulesets.core import Gauge, Table, figure, plural

from .addiction.habit import Abstinence, Addiction, locked_strain
from .checks import SAVES, SAVING_THROW, save_target, save_terms
from .medicine.medic import training
from .night import nightly_hp
from .sheet import ATTRIBUTES, Hero, boosts, full_hp, hp, own_hp, score
from .stress import buffers


def gauge(table: Table, who: Hero) -> Gauge:
    return Gauge("HP", hp(who), full_hp(who))


def habit_hours(who: Hero) -> int:
    return len(who.effects_of(Addiction)) - len(who.effects_of(Abstinence))


def stats(table: Table, who: Hero) -> dict[str, int]:
    return {
        "con": score(who, "con"),
        "hp": hp(who),
        **{kind: save_target(table, who, kind) for kind in SAVES},
        "locked_strain": locked_strain(who),
        "habit_hours": habit_hours(who),
    }


def tags(table: Table, who: Hero) -> Iterator[str]:
    sheet = who.sheet
    if sheet.system_strain:
        yield f"strain {sheet.system_strain}/{score(who, 'con')}"
    if sheet.stress:
        yield f"stress {sheet.stress}/{score(who, 'wis')}"
    if hours := habit_hours(who):
        yield f"habits {hours}h/day"
    if training(who) is not None:
        yield f"Heal {sheet.heal}"
    if sheet.biopsionics is not None:
        yield f"Biopsi {sheet.biopsionics}"


def details(table: Table, who: Hero) -> Iterator[str]:
    yield from _condition(who)
    for kind in SAVES:
        terms = save_terms(table, who, kind)
        target = figure(SAVING_THROW.target(terms))
        yield f"{kind.title()} {target}+ = {SAVING_THROW.explain(terms)}"
    yield "  ".join(f"{attribute.title()} {score(who, attribute)}" for attribute in ATTRIBUTES)
    rank = f"{who.sheet.hit_dice} HD" if who.sheet.hit_dice else f"Level {who.sheet.level}"
    yield f"{rank} · a night restores {nightly_hp(who)} HP and 1 Strain"


def _condition(who: Hero) -> Iterator[str]:
    sheet = who.sheet
    changes = "".join(f" + {b.extra_hp} {b.label}" for b in boosts(who) if b.extra_hp)
    if sheet.wounds:
        changes += f" − {sheet.wounds} wounds"
    if changes:
        yield f"HP {hp(who)} = {own_hp(who)}{changes}"
    if sheet.con_lost:
        yield f"Con {score(who, 'con')} = {sheet.constitution} − {sheet.con_lost} radiation"
    locked = f", {locked_strain(who)} locked" if locked_strain(who) else ""
    yield f"Strain {sheet.system_strain} of {score(who, 'con')} (Con){locked}"
    yield f"Stress {sheet.stress}, with a save above {score(who, 'wis')} (Wis)"
    if sheet.stress_saves:
        yield f"{plural(sheet.stress_saves, 'save')} against a breakdown passed so far"
    for cause, points in buffers(who).items():
        yield f"−{points} to incoming Stress, from {cause}"
    if hours := habit_hours(who):
        yield f"Habits take {hours} h a day"
    if sheet.hardenings:
        yield f"Hardened {plural(sheet.hardenings, 'time')}"
