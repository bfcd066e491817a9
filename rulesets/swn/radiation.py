"""Radiation. All of it is a stand-in of ours: the game's own rule was not at hand."""

from collections.abc import Iterator

from rulesets.core import Burst, Catalogue, Entry, Table, action, irradiate, knows_dose

from .checks import save_target, saves
from .sheet import Count, Hero, Positive, score
from .stress import suffer


class RadiationRules(Entry, frozen=True, kw_only=True):
    save_every: Positive  # rad
    con_loss: Positive
    dies_below: Count
    hospital_restores: Count
    frightening_dose: Count
    stress: Count


RULES = Catalogue("radiation", RadiationRules)


def next_line(table: Table, who: Hero) -> int:
    return (who.sheet.radiation_saves + 1) * table.read(RULES).save_every


def settle(table: Table, who: Hero) -> None:
    sheet = who.sheet
    rules = table.read(RULES)
    owed = who.rads // rules.save_every
    if sheet.robot:
        sheet.radiation_saves = owed
    sheet.radiation_saves = min(sheet.radiation_saves, owed)
    while sheet.radiation_saves < owed and not who.dead:
        sheet.radiation_saves += 1
        purpose = f"against radiation{rules.mark}"
        if saves(table, who, "physical", purpose, secret=not knows_dose(table, who)):
            continue
        _change_con(table, who, -rules.con_loss, "loses {} Con to radiation")
        if score(who, "con") < rules.dies_below:
            table.kill(who, f"radiation took Con below {rules.dies_below}")


def convalesce(table: Table, who: Hero) -> None:
    points = min(who.sheet.con_lost, table.read(RULES).hospital_restores)
    if points:
        _change_con(table, who, points, "regains {} Con in hospital")


def _change_con(table: Table, who: Hero, points: int, wording: str) -> None:
    before = score(who, "con")
    who.sheet.con_lost -= points
    change = (before, before + points)
    table.tally(who, wording, abs(points), change, secret=not knows_dose(table, who))


def notes(table: Table, who: Hero) -> Iterator[str]:
    rules = table.read(RULES)
    lost = who.sheet.con_lost
    if lost:
        yield f"Con {score(who, 'con')}: {lost} lost, dead below {rules.dies_below}"
    if (who.rads or who.zones) and not (who.dead or who.sheet.robot):
        save = f"save {save_target(table, who, 'physical')}+ at {next_line(table, who)} rad"
        yield f"{save} or −{rules.con_loss} Con{rules.mark}"


@action(group="Radiation", example="expose Dax 4d10", secret=True)
def expose(table: Table, who: Hero, dose: Burst) -> None:
    """Deal one burst of radiation, less shielding. A large one that is known may bring Stress."""
    taken = irradiate(table, who, table.rads(dose, f"the dose to {who}"))
    table.settle(who)
    rules = table.read(RULES)
    if who.dead or not (rules.stress and taken >= rules.frightening_dose):
        return
    if knows_dose(table, who) and table.confirm(
        f"{who} knows how large that dose was. Add {rules.stress} Stress?", True
    ):
        with table.secrecy(False):
            suffer(table, who, rules.stress, "the dose")
