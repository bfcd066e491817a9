from fractions import Fraction

from rulesets.core.language.names import find_one
from rulesets.core.views.forecasts.forecast import forecast
from rulesets.star_frontiers import GAME
from rulesets.testing import Scene


def outlook(*commands):
    table = Scene(GAME, "add Dax sta=40", "add Doc medical=3", *commands).table
    return forecast(table, find_one(table.encounter, "1"))


def test_a_grenade_kills_stamina_40_unless_antitox_works():
    ahead = outlook("poison Dax S5/T10 nosave")
    untreated, best = ahead.untreated, ahead.best
    # STA is 0 after 8 turns, −5 after 9 and −11 after 10; dying takes the last 19.
    assert (untreated.down_in, untreated.dead_in) == (48, 29 * 6)
    assert (untreated.death, untreated.exact) == (1, True)
    assert best.offer.treatment.label == "Antitox"
    assert (best.prognosis.death, best.prognosis.exact) == (Fraction(40, 100), True)


def test_neurad_and_a_hospital_each_better_the_check_that_a_star_calls():
    ahead = outlook("stock Doc neurad 1", "sicken Dax S15/R20*")
    deaths = {each.offer.treatment.label: each.prognosis.death for each in ahead.treatments}
    assert (ahead.untreated.death, ahead.untreated.exact) == (Fraction(60, 100), True)
    # Neurad works 60% of the time, and then the check is at 50: 0.6 × 0.5 + 0.4 × 0.6.
    assert (deaths["Neurad"], deaths["Hospital"]) == (Fraction(54, 100), Fraction(40, 100))


def test_a_latent_chance_leaves_the_odds_exact():
    untreated = outlook("expose Dax 120 rolls=99,1,1").untreated  # S15/R30*, latent 15
    assert (untreated.death, untreated.exact) == (Fraction(60, 100), True)


def test_wounds_too_deep_for_one_treatment_take_several():
    ahead = outlook("damage Dax 65")
    assert len(ahead.rescue.plan) > 1
    assert ahead.rescue.prognosis.death < ahead.best.prognosis.death / 2
