"""What the console shows about a character."""

from collections.abc import Iterator

from rulesets.core import Gauge, Table, figure, signed

from .gear import Upkeep, initiative_modifier, rs_modifiers, worn
from .medicine.dosing import DRUGS
from .radiation.sickness import RadiationSickness, gravest
from .sheet import ABILITIES, PERCENTILE, Hero, modifiers, race, score, unhurt


def gauge(table: Table, who: Hero) -> Gauge:
    return Gauge("STA", score(who, "sta"), unhurt(who, "sta"))


def stats(table: Table, who: Hero) -> dict[str, int]:
    sickness = gravest(who)
    return {ability: score(who, ability) for ability in ABILITIES} | {
        "penalty": sum(modifiers(table, who).values()),
        "im": initiative_modifier(table, who),
        "death_bonus": sum(sickness.death_bonuses(table, who).values()) if sickness else 0,
        "bill": who.sheet.bill,
    }


def _is_badly_wounded(who: Hero) -> bool:
    return 2 * who.sheet.wounds >= who.sheet.stamina


def tags(table: Table, who: Hero) -> Iterator[str]:
    if penalty := sum(modifiers(table, who).values()):
        yield f"{figure(penalty)} checks"
    if _is_badly_wounded(who):
        yield "−10 attacks"
    if bulk := sum(rs_modifiers(table, who).values()):
        yield f"{signed(bulk)} RS checks"
    if any(upkeep.due is None for upkeep in who.effects_of(Upkeep)):
        yield "service due"
    if who.sheet.medical:
        yield f"medic {who.sheet.medical}"


def details(table: Table, who: Hero) -> Iterator[str]:
    sheet = who.sheet
    for ability in ABILITIES:
        losses = {
            "poison": sheet.poison.get(ability, 0),
            "radiation": sheet.withered.get(ability, 0),
        }
        if ability == "sta":
            losses = {"wounds": sheet.wounds, **losses, "infection": sheet.infection}
        if taken := "".join(f" − {points} {cause}" for cause, points in losses.items() if points):
            yield f"{ability.upper()} {figure(score(who, ability))} = {unhurt(who, ability)}{taken}"
    yield "  ".join(f"{a.upper()} {figure(score(who, a))}" for a in ABILITIES)
    for cause, penalty in modifiers(table, who).items():
        yield f"{figure(penalty)} to all checks, from {cause}"
    if _is_badly_wounded(who):
        yield "−10 to attacks: wounds are half of STA or more"
    yield from _radiation(table, who)
    yield from _gear(table, who)
    facts = [race(who).title()]
    if sheet.medical:
        facts.append(f"Medical {sheet.medical}")
    if sheet.bill:
        facts.append(f"bill {sheet.bill:,} Cr")
    yield " · ".join(facts)


def _radiation(table: Table, who: Hero) -> Iterator[str]:
    sicknesses = who.effects_of(RadiationSickness)
    for sickness in sicknesses:
        which = f" ({sickness.label})" if len(sicknesses) > 1 else ""
        if sickness.calls_a_check:
            terms = sickness.death_terms(table, who)
            target = figure(PERCENTILE.target(terms))
            yield f"Death check{which} {target} = {PERCENTILE.explain(terms)}"
        if sickness.latent:
            yield f"{sickness.latent}% chance of a latent effect{which}"
    for name, drug in table.read(DRUGS).items():
        if removed := who.sheet.purged.get(name):
            yield f"{name} has removed {figure(removed)} of {drug.lifetime} rad"


def _gear(table: Table, who: Hero) -> Iterator[str]:
    sheet = who.sheet
    for name, item in worn(table, who):
        facts = {
            f"{signed(item.rs_checks)} RS checks": item.rs_checks,
            f"{signed(item.im)} IM": item.im,
            f"{max(0, item.capacity - sheet.wear)} points left": item.capacity,
            f"{sheet.seu} SEU": item.is_powered,
            f"{item.price_for(who):,} Cr": item.price,
            f"{figure(item.mass)} kg": item.mass,
        }
        if said := " · ".join(fact for fact, applies in facts.items() if applies):
            yield f"{name}: {said}"
    for upkeep in who.effects_of(Upkeep):
        left = upkeep.due_in(table.now)
        when = "is due" if left is None else f"in {table.calendar.span(left)}"
        yield f"{upkeep.item}: service {when}"
