from rulesets.core.language.names import find_one
from rulesets.core.views.forecasts.forecast import forecast
from rulesets.star_trek import GAME
from rulesets.testing import Scene


def outlook(*commands):
    table = Scene(GAME, *commands).table
    return forecast(table, find_one(table.encounter, "1"))


def test_five_doses_of_poison_kill_one_in_eight():
    found = outlook("add A end=55", "poison A 2d10 times=5 every=1m nosave rolls=15").untreated
    assert abs(found.death - 0.124) <= found.margin <= 0.05


def test_a_dead_officer_is_saved_by_sickbay_a_scan_a_revival_and_what_follows():
    found = outlook("add Kirk end=60", "add McCoy medicine=80", "damage Kirk 78")
    verbs = [step.offer.treatment.verb for step in found.rescue.plan]
    assert found.best is None
    assert (set(verbs[:2]), verbs[2]) == ({"care", "scan"}, "revive")
    assert len(verbs) > 3  # the revived die again unless more is done
    assert found.rescue.prognosis.death < 0.5


def test_no_plan_is_offered_for_someone_past_reviving():
    assert outlook("add Kirk end=60", "add McCoy medicine=80", "damage Kirk 200").advice is None
