import pytest

from rulesets.swn import GAME
from rulesets.testing import Scene

DAY = 86_400


def addict(*commands, stats=""):
    return Scene(GAME, f"add Vex {stats}", "add Doc heal=2", "addict Vex dust", *commands)


def ends_in(scene, kind):
    return [effect["ends_in"] for effect in scene["Vex"]["effects"] if effect["kind"] == kind]


@pytest.mark.parametrize(
    ("gap", "answers", "addicted"),
    [
        (7, (15,), False),
        (7, (14, "no"), False),
        (7, (14, "yes"), True),
        (2, (15,), False),
        (1, (19,), False),
        (1, (18, "yes"), True),
    ],
)
def test_use_within_a_week_calls_for_a_save(gap, answers, addicted):
    scene = Scene(GAME, "add Vex", "indulge Vex dust", f"wait {gap}d")
    scene.do("indulge Vex Dust", *answers)
    assert ("addicted" in scene["Vex"]["status"]) == addicted


def test_no_save_after_eight_days_or_for_a_second_use_in_a_day():
    scene = Scene(GAME, "add Vex", "indulge Vex dust", "wait 8d")
    assert "Nothing asked" in scene.refusal("indulge Vex dust", 1)
    scene.do("wait 1d")
    scene.do("indulge Vex spice")
    scene.do("wait 1d")
    scene.do("indulge Vex spice", 20)
    assert "Nothing asked" in scene.refusal("indulge Vex spice", 1)


def test_the_seventh_use_in_a_day_needs_only_consent():
    scene = Scene(GAME, "add Vex", *["indulge Vex dust"] * 6)
    assert "player agree" in scene.refusal("indulge Vex dust")
    scene.do("indulge Vex dust", "yes")
    assert "addicted" in scene["Vex"]["status"]


def test_giving_a_drug_is_a_use():
    scene = Scene(GAME, "add Vex", "add Doc heal=1", "give Vex lift", "wait 1d")
    scene.do("give Vex lift", 18, "yes")
    assert "lift" in [e["label"] for e in scene["Vex"]["effects"] if e["kind"] == "addiction"]


def test_a_substance_can_be_instant_or_have_its_own_timeline():
    scene = Scene(GAME, "add Vex", "indulge Vex white", "indulge Vex glasswine", "wait 1d")
    assert scene["Vex"]["status"] == []
    assert "needed 17+" in scene.do("indulge Vex glasswine", 17)
    scene.do("wait 3d")
    assert "save" not in scene.do("indulge Vex glasswine")
    scene.do('indulge Vex "White Nova"', "yes")
    assert "white-nova" in scene["Vex"]["labels"]


def test_a_habit_eases_stress_until_the_doses_run_out():
    scene = Scene(GAME, "add Vex level=2 hp=12", "addict Vex dust doses=1", "stress Vex 6")
    scene.do("set Vex strain=3")
    scene.do("damage Vex 6")
    assert scene["Vex"]["stress"] == 5
    scene.do("wait 1d", 3)
    assert [scene["Vex"][stat] for stat in ("stress", "hp", "strain")] == [2, 8, 2]
    scene.do("wait 1d through")
    assert [scene["Vex"][stat] for stat in ("stress", "hp", "strain")] == [3, 8, 2]
    scene.do("stress Vex 2")
    assert scene["Vex"]["stress"] == 5
    scene.do("supply Vex dust")
    scene.do("wait 1d", 4)
    assert [scene["Vex"][stat] for stat in ("stress", "hp", "strain")] == [1, 10, 1]


def test_each_addiction_takes_an_hour_and_keeps_out_a_point():
    scene = addict("addict Vex spice", "stress Vex 9", "indulge Vex dust", "indulge Vex spice")
    assert (scene["Vex"]["stress"], scene["Vex"]["habit_hours"]) == (7, 2)
    assert "occupied" in scene["Vex"]["status"]
    assert ends_in(scene, "indulging") == [7200]
    scene.do("wait 1d", 1, 4)
    assert scene["Vex"]["stress"] == 2


def test_indulging_by_hand_spends_the_days_one_dose():
    scene = Scene(GAME, "add Vex", "addict Vex dust doses=2", "indulge Vex dust", "wait 2d")
    assert scene["Vex"]["stress"] == 0
    scene.do("wait 1d")
    assert scene["Vex"]["stress"] == 1


def test_nothing_reduces_the_stress_of_withdrawal():
    scene = addict("harden Vex resist=3", "effect Vex unconscious", "wait 2d through")
    assert scene["Vex"]["stress"] == 2


def test_a_lost_partner_prevents_the_days_use_until_replaced():
    scene = Scene(GAME, "add Vex", "addict Vex romance partner")
    scene.do("wait 1d through", 14)
    assert scene["Vex"]["stress"] == 1
    assert "no partner" in scene.refusal("indulge Vex romance")
    assert "Mental" not in scene.do("wait 1d")
    scene.do("partner Vex Ilse")
    scene.do("wait 1d", 15, 1)
    assert scene["Vex"]["stress"] == 1


def test_a_failed_monthly_save_locks_strain_until_the_addiction_is_broken():
    scene = addict("wait 29d")
    scene.do("wait 1d", 14)
    scene.do("wait 5d")
    scene.do("set Vex strain=0")
    assert scene["Vex"]["strain"] == 1
    scene.do("abstain Vex")
    scene.do("wait 7d through", 15)
    assert scene["Vex"]["strain"] == 1
    scene.do("wait 1d")
    assert scene["Vex"]["strain"] == 0


def over_the_maximum():
    scene = addict("wait 29d", "set Vex strain=11")
    scene.do("wait 1d", 1)
    return scene


def test_passing_the_maximum_stops_a_wait_and_starts_a_deadline():
    scene = addict("wait 29d", "set Vex strain=11")
    assert "Stopped after 1 d" in scene.do("wait 3mo", 1)
    assert ends_in(scene, "deadline") == [30 * DAY]
    scene.do("wait 29d")
    assert "dead" not in scene["Vex"]["status"]
    scene.do("wait 1d")
    assert (scene["Vex"]["status"], scene["Vex"]["effects"]) == (["dead"], [])


def test_death_is_no_cure_for_one_whom_the_gm_brings_back():
    scene = over_the_maximum()
    for command in ("wait 10d", "supply Vex dust 50", "damage Vex 6", "damage Vex 1", "wait 2mo"):
        scene.do(command)
    assert (scene["Vex"]["status"], scene["Vex"]["effects"]) == (["dead"], [])
    scene.reload()
    assert "still addicted to dust" in scene.do("heal Vex 6 force")
    assert (scene["Vex"]["locked_strain"], ends_in(scene, "deadline")) == (1, [20 * DAY])
    assert "the toll of dust" not in scene.do("wait 19d")
    assert "the toll of dust" in scene.do("wait 1d")
    scene.do("heal Vex 6 force")
    assert (scene["Vex"]["labels"], scene["Vex"]["status"]) == (["dust"], ["addicted"])


def test_reaching_the_maximum_starts_no_deadline():
    scene = addict("wait 29d", "set Vex strain=10")
    scene.do("wait 1d", 1)
    assert (scene["Vex"]["strain"], ends_in(scene, "deadline")) == (10, [])


@pytest.mark.parametrize("ending", [("clear Vex dust",), ("wait 7d through", 20)])
def test_the_deadline_goes_with_the_addiction(ending):
    scene = over_the_maximum()
    scene.do("abstain Vex dust")
    scene.do(*ending)
    assert scene["Vex"]["effects"] == []


def test_a_clean_week_brings_the_better_save_with_the_medics_heal():
    scene = addict("abstain Vex dust medic=Doc", stats="wis=14")
    scene.do("wait 7d through", 12)
    assert (scene["Vex"]["status"], scene["Vex"]["stress"]) == ([], 7)


def test_a_failed_week_is_tried_again_with_the_medics_who_are_left():
    scene = addict("add Ana heal=3", "abstain Vex dust medic=Doc,Ana", stats="wis=18")
    assert "needed 8+" in scene.do("wait 7d through", 7)
    assert ends_in(scene, "abstinence") == [7 * DAY]
    scene.do("damage Ana 6")
    assert "needed 11+" in scene.do("wait 7d through", 11)
    assert "addicted" not in scene["Vex"]["status"]


def test_a_use_ends_the_attempt_and_the_habit_resumes():
    scene = addict("abstain Vex dust", "wait 3d through", "indulge Vex dust")
    scene.do("wait 2d", 1, 1)
    assert (scene["Vex"]["stress"], scene["Vex"]["labels"]) == (1, ["dust"])


def test_a_year_of_habit_is_summed_up():
    log = addict("set Vex stress=999").do("wait 12mo through")
    assert "(360 times)" in log
    assert len(log.splitlines()) < 14


def test_a_long_wait_equals_its_parts():
    setup = ("addict Vex romance partner", "supply Vex dust 40", "damage Vex 5", "stress Vex 9")
    whole, parts = addict(*setup), addict(*setup)
    whole.do("wait 100d through")
    for length in ("13h", "29d", "11h", "1s", "86399s", "69d"):
        parts.reload()
        parts.do(f"wait {length} through")
    assert parts.encounter == whole.encounter


def test_days_already_spent_clean_count():
    scene = Scene(GAME, "add Vex wis=18", "addict Vex dust doses=0", "wait 7d through")
    assert "at once" in scene.do("abstain Vex dust", 20)
    assert "addicted" not in scene["Vex"]["status"]


@pytest.mark.parametrize(("last", "days"), [("note none", 4), ("indulge Vex dust", 7)])
def test_the_clean_week_runs_from_the_last_use(last, days):
    scene = addict("supply Vex dust 2", "wait 5d through", last, "abstain Vex")
    assert ends_in(scene, "abstinence") == [days * DAY]


def test_starting_the_attempt_again_brings_no_second_save():
    scene = addict("supply Vex dust 0", "wait 20d through", stats="wis=18")
    scene.do("abstain Vex", 1)
    scene.do("clear Vex quitting")
    scene.do("abstain Vex")
    assert ends_in(scene, "abstinence") == [7 * DAY]


@pytest.mark.parametrize(("roll", "status"), [(20, []), (1, ["dead"])])
def test_a_save_at_the_deadline_itself_is_in_time(roll, status):
    scene = over_the_maximum()
    for command in ("wait 23d", "abstain Vex", "wait 6d through"):
        scene.do(command)
    scene.do("wait 1d through", 20, roll)
    assert scene["Vex"]["status"] == status


def test_a_wait_stops_when_the_supply_runs_out_and_only_then():
    scene = addict("supply Vex dust 2", "wait 3w")
    assert scene.state["seconds"] == 3 * DAY
    assert "Stopped" not in scene.do("wait 3d")


def test_a_foe_who_goes_without_stops_no_wait():
    scene = Scene(GAME, "add Raider side=foes", "addict Raider dust doses=0", "wait 3d")
    assert scene.state["seconds"] == 3 * DAY


def test_a_wait_stops_at_a_breakdown():
    scene = addict("set Vex stress=7", "supply Vex dust 0", "wait 1d")
    log = scene.do("wait 3w", 1)
    assert scene.state["seconds"] == 4 * DAY
    assert log.index("Stress from withdrawal") < log.index("against a breakdown")


def test_nobody_rolls_for_relief_with_no_stress():
    assert "Nothing asked" in addict().refusal("wait 29d", 1)


@pytest.mark.parametrize("state", ["damage Vex 6", "damage Vex 6 stun", "init"])
def test_quitting_is_not_urged_on_the_fallen_or_in_a_fight(state):
    def urged(scene):
        return [o for o in scene.menu("Vex") if o.treatment.verb == "abstain" and o.treatment.need]

    assert urged(addict())
    assert not urged(addict(state))


def test_the_dying_are_not_offered_help_to_quit():
    assert "abstain" not in [offer.treatment.verb for offer in addict("damage Vex 6").menu("Vex")]


def test_the_menu_does_not_urge_the_drug_that_someone_is_quitting():
    scene = addict("addict Vex lift", "abstain Vex lift", "damage Vex 3")
    (lift,) = (offer.treatment for offer in scene.menu("Vex") if offer.treatment.label == "Lift")
    assert lift.need == 0
    assert "ends the attempt to quit" in lift.does
