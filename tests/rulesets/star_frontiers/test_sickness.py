import pytest

from rulesets.star_frontiers import GAME
from rulesets.testing import Scene

DAY = 20 * 3600


@pytest.mark.parametrize(
    ("typed", "rolls", "label", "lasts"),
    [
        ("S10/R20", [], "S10/R20", 20 * DAY),
        ("s15 / r30 *", [], "S15/R30*", 30 * DAY),
        ("S40R5+1d10!", [1], "S40/R6!", 6 * DAY),
        ("S50/R0!", [7], "S50/R0!", 7 * 3600),
    ],
)
def test_the_notation(typed, rolls, label, lasts):
    scene = Scene(GAME, "add Dax")
    scene.do(f"sicken Dax {typed}", *rolls)
    assert (scene["Dax"]["labels"][0], scene["Dax"]["effects"][0]["ends_in"]) == (label, lasts)


@pytest.mark.parametrize(
    "typed", ["S10", "S10/T5", "R5", "S5/R-2", "S5/R1d", "S5/R5*!", "S5/R9999"]
)
def test_a_bad_code_gets_an_example(typed):
    assert "S10/R20" in Scene(GAME, "add Dax").refusal(f"sicken Dax {typed}")


def test_the_penalty_rises_by_5_an_hour_and_r_counts_from_onset():
    scene = Scene(GAME, "add Dax")
    scene.do("expose Dax 120", 99, 41, 2)
    penalties = []
    for _ in range(6):
        scene.do("wait 1h")
        penalties.append(scene["Dax"]["penalty"])
    assert penalties == [0, -5, -10, -15, -20, -20]
    assert (scene["Dax"]["dex"], scene["Dax"]["effects"][0]["ends_in"]) == (45, 30 * DAY - 4 * 3600)


def test_from_1200_rad_a_fatal_dose_sets_in_at_once():
    scene = Scene(GAME, "add Dax")
    scene.do("expose Dax torpedo", 3)
    assert scene["Dax"]["penalty"] == -5
    scene.do("wait 1d")
    assert (scene.state["seconds"], scene["Dax"]["status"]) == (3 * 3600, ["dead"])


def test_ten_days_unconscious_cost_10_dex_for_good():
    scene = Scene(GAME, "add Dax str=60 dex=40 rs=50 int=60 log=60 per=60 ldr=60")
    scene.do("sicken Dax S50/R10")
    assert scene["Dax"]["status"] == ["unconscious", "sick"]
    scene.do("wait 10d through")
    scene.do("care Dax hospital")
    scene.do("wait 1w")
    dax = scene["Dax"]
    assert (dax["dex"], dax["rs"], dax["sta"], dax["status"]) == (30, 50, 45, [])


def test_permanent_loss_leaves_at_least_1():
    assert Scene(GAME, "add Dax per=5", "sicken Dax S10/R20", "wait 20d")["Dax"]["per"] == 1


@pytest.mark.parametrize(
    ("care", "roll", "status"),
    [("rest", 40, []), ("rest", 41, ["dead"]), ("hospital", 60, []), ("hospital", 61, ["dead"])],
)
def test_a_star_calls_a_stamina_check_without_the_penalty(care, roll, status):
    scene = Scene(GAME, "add Dax sta=40", f"care Dax {care}", "sicken Dax S10/R2*")
    scene.do("wait 2d", roll)
    assert scene["Dax"]["status"] == status


def test_an_exclamation_mark_kills_even_in_hospital():
    scene = Scene(GAME, "add Dax", "care Dax hospital", "sicken Dax S40/R6!")
    assert "Nothing asked" in scene.refusal("wait 1w", 1)
    scene.do("wait 1w")
    assert (scene.state["seconds"], scene["Dax"]["status"]) == (6 * DAY, ["dead"])


def test_two_sicknesses_each_run_to_their_end_and_the_higher_penalty_applies():
    scene = Scene(GAME, "add Dax", "sicken Dax S10/R9", "sicken Dax S20/R5")
    assert (scene["Dax"]["labels"], scene["Dax"]["penalty"]) == (["S10/R9", "S20/R5"], -20)
    scene.do("wait 5d")
    assert (scene["Dax"]["labels"], scene["Dax"]["penalty"]) == (["S10/R9"], -10)


def test_with_force_a_stated_sickness_replaces_the_others():
    scene = Scene(GAME, "add Dax", "sicken Dax S20/R5", "sicken Dax S10/R9 force")
    assert scene["Dax"]["labels"] == ["S10/R9"]


def test_more_radiation_never_puts_death_off():
    scene = Scene(GAME, "add Dax", "sicken Dax S40/R6!", "wait 119h through")
    scene.do("expose Dax 5000", 20)
    scene.do("wait 1h through")
    assert scene["Dax"]["status"] == ["dead"]


def test_a_second_sickness_outlasts_a_worse_one():
    scene = Scene(GAME, "add Dax", "sicken Dax S30/R40*", "wait 39d")
    scene.do("expose Dax 800", 1, 70)
    scene.do("wait 2d through", 1)
    assert (scene["Dax"]["labels"], scene["Dax"]["status"]) == (["S30/R40*"], ["sick"])


def test_100_rad_is_sickness_and_not_death():
    scene = Scene(GAME, "add Dax", "expose Dax 100 rolls=99,99", "wait 2mo through")
    assert scene["Dax"]["status"] == []


@pytest.mark.parametrize(("roll", "labels"), [(3, ["sterility"]), (15, ["hair loss"]), (16, [])])
def test_a_survivor_rolls_for_a_latent_effect(roll, labels):
    scene = Scene(GAME, "add Dax")
    scene.do("expose Dax 120", 99, 1, 1)
    scene.do("wait 31d through", 45, roll)
    assert scene["Dax"]["labels"] == labels


def test_a_stated_sickness_has_no_latent_chance():
    assert "Nothing asked" in Scene(GAME, "add Dax", "sicken Dax S10/R10").refusal("wait 1mo", 1)


@pytest.mark.parametrize(
    ("race", "signs"),
    [
        ("human", ["nausea", "headache"]),
        ("Vrusk", ["drooping antennae", "an unsteady gait"]),
        ("sathar", ["listlessness", "loss of appetite"]),
    ],
)
def test_symptoms_follow_race_and_penalty(race, signs):
    scene = Scene(GAME, f"add Dax race={race}", "sicken Dax S10/R10")
    assert scene.players_see().characters[0].symptoms == signs


def test_an_ability_check_takes_the_penalty():
    scene = Scene(GAME, "add Dax", "sicken Dax S10/R10")
    assert "needed 40 (45 DEX + 5 GM − 10 radiation sickness)" in scene.do("check Dax dex mod=5", 9)
