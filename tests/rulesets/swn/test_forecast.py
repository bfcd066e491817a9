from fractions import Fraction

from rulesets.core.views.forecasts.forecast import forecast
from rulesets.core.views.treatments import pair_for
from rulesets.swn import GAME
from rulesets.testing import Scene


def party(*commands):
    return Scene(GAME, "add Vex", "add Doc heal=1 int=14", *commands).table


def deaths(table):
    case = forecast(table, table.characters[0])
    assert all(each.prognosis.exact for each in case.treatments)
    treated = {each.offer.treatment.label: each.prognosis.death for each in case.treatments}
    return case.untreated.death, treated


def test_the_dying_live_as_often_as_each_tool_works():
    # Two rounds down cancel Doc's +2, so 2d6 must reach 6, 8 or 10.
    assert deaths(party("damage Vex 6", "wait 2r")) == (
        1,
        {
            "Stabilize: Lazarus patch": Fraction(10, 36),
            "Stabilize: medkit": Fraction(21, 36),
            "Stabilize: bare hands": Fraction(30, 36),
        },
    )


def test_a_lethal_poison_kills_unless_its_one_treatment_works():
    table = party("stock Doc antivenin 1", "poison Vex bane lethal nosave rolls=3")
    assert deaths(table) == (1, {"Antivenin": 0, "Treat poison": Fraction(10, 36)})


def test_the_dying_come_before_one_whom_a_poison_may_only_fell():
    table = party("add Bo", "damage Bo 6", "poison Vex venom damage=2d6 nosave")
    patient, _ = pair_for(table, table.characters[1])
    assert patient.name == "Bo"


def test_a_treatment_that_leaves_a_poison_alone_leaves_its_sampled_odds_alone():
    table = party("set Vex hp=7", "addict Vex dust doses=5", "poison Vex marsh-adder nosave")
    case = forecast(table, table.characters[0])
    after = {each.offer.treatment.verb: each.prognosis.death for each in case.treatments}
    assert abs(case.untreated.death - Fraction(21, 36)) <= 0.05  # 7 or more on 2d6
    assert after["treat"] < after["abstain"] == case.untreated.death


def test_someone_both_dying_and_poisoned_needs_both_seen_to():
    table = party("poison Vex bane lethal nosave rolls=3", "damage Vex 6")
    found = forecast(table, table.characters[0])
    assert {each.prognosis.death for each in found.treatments} == {1}
    assert {step.offer.treatment.verb for step in found.rescue.plan} == {"stabilize", "treat"}
    assert found.rescue.prognosis.death < Fraction(1, 2)
