"""What the console shows about a character."""

from collections.abc import Iterator, Mapping

from rulesets.core import Gauge, Table, figure, signed

from .health.death import Revivable, is_dying
from .health.endurance import curr_end, max_end, max_lent, sedation
from .health.penalties import penalties, penalty
from .health.recovery import obstacle
from .health.wounds import bleeding
from .medicine.procedures import emergency
from .medicine.skill import best_medicine
from .sheet import ATTRIBUTES, Officer, score, unhurt


def action_points(who: Officer) -> int:
    return max(0, score(who, "dex")) // 10 + 4


def gauge(table: Table, who: Officer) -> Gauge:
    return Gauge("END", curr_end(who), who.sheet.endurance, ceiling=max_end(who))


def stats(table: Table, who: Officer) -> dict[str, int]:
    return {attribute: score(who, attribute) for attribute in ATTRIBUTES} | {
        "max": max_end(who),
        "curr": curr_end(who),
        "penalty": penalty(who),
        "bleeding": bleeding(who),
        "ap": action_points(who),
    }


def tags(table: Table, who: Officer) -> Iterator[str]:
    if rate := bleeding(who):
        yield f"bleeds {rate}"
    if not table.can_act(who):
        return
    for attribute, lost in who.sheet.poison.items():
        yield f"{attribute.upper()} −{lost}"
    if points := penalty(who):
        yield f"{figure(points)} skills"
    if curr_end(who) < who.sheet.inaction_save:
        yield "INACT"
    if skill := best_medicine(who):
        yield f"medic {skill}"


def _sum(name: str, value: int, start: str, losses: Mapping[str, int]) -> str:
    taken = "".join(
        f" {'−' if points > 0 else '+'} {abs(points)} {cause}"
        for cause, points in losses.items()
        if points
    )
    return f"{name} {figure(value)} = {start}{taken}" if taken else f"{name} {figure(value)}"


def _modifiers(terms: Mapping[str, int]) -> str:
    named = [f"{signed(points)} {cause}" for cause, points in terms.items() if points]
    total = signed(sum(terms.values()))
    return f"{total} ({', '.join(named)})" if len(named) > 1 else "".join(named) or total


def _endurance(who: Officer) -> Iterator[str]:
    sheet, most, curr = who.sheet, max_end(who), curr_end(who)
    wounds = sum(wound.points for wound in sheet.wounds)
    lent = max_lent(who)
    losses = {"wounds": wounds, "blood and drain": sheet.max_lost + lent - wounds, "drugs": -lent}
    yield _sum("MAX", most, str(sheet.endurance), losses | {"poison": sheet.max_capped})
    stun = most - curr - sedation(who)
    losses = {"stun" if stun > 0 else "offset": stun, "sedative": sedation(who)}
    yield _sum("CURR", curr, f"{figure(most)} MAX", losses)
    for attribute, points in sheet.poison.items():
        start = str(unhurt(who, attribute))
        yield _sum(attribute.upper(), score(who, attribute), start, {"poison": points})


def details(table: Table, who: Officer) -> Iterator[str]:
    sheet = who.sheet
    yield from _endurance(who)
    if sheet.wounds:
        yield "Wounds: " + ", ".join(f"{w.points} {w.type}".rstrip() for w in sheet.wounds)
    if who.effect(Revivable) or (is_dying(who) and not who.dead):
        yield f"To {'revive' if who.dead else 'stabilise'}: {_modifiers(emergency(table, who))}"
    if not who.dead:
        if terms := penalties(who):
            yield f"Skill rolls: {_modifiers(terms)}"
        if curr_end(who) < sheet.inaction_save and table.can_act(who):
            yield "Below INACT: use exert for each physical action"
        if (why := obstacle(who)) and curr_end(who) < sheet.endurance:
            yield f"No natural recovery while {why}"
    scores = {name: score(who, name) for name in ("str", "end", "int", "dex")}
    scores |= {"cha": sheet.charisma, "luc": sheet.luck, "psi": sheet.psionics}
    yield "  ".join(f"{name.upper()} {figure(value)}" for name, value in scores.items())
    skills = {"medicine": sheet.medicine}
    skills |= {f"{species} medicine": rating for species, rating in sheet.alien_medicine.items()}
    skills |= {
        name: getattr(sheet, name) for name in ("surgery", "computer", "psychology", "tactics")
    }
    facts = [sheet.species.title(), f"AP {action_points(who)}", sheet.medical_kit]
    facts += [f"{name} {rating}" for name, rating in skills.items() if rating]
    if sheet.scanned:
        facts.append("scanned")
    yield " · ".join(filter(None, facts))
