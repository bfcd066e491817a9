from fractions import Fraction

import pytest

from rulesets.star_frontiers import GAME
from rulesets.testing import Scene


def ward(*commands, patient="add Dax sta=60"):
    return Scene(GAME, patient, "add Doc medical=3", *commands)


def offer(scene, label):
    return next(offer for offer in scene.menu("Dax") if offer.treatment.label == label)


@pytest.mark.parametrize(
    ("given", "label", "chance"),
    [
        ("infect Dax S6/D8", "Diagnose", 90),
        ("damage Dax 5", "First aid", 100),
        ("damage Dax 5", "Minor surgery", 70),
        ("damage Dax 5", "Major surgery", 50),
        ("poison Dax mordax nosave", "Antitox", 60),
        ("infect Dax S6/D8", "Omnimycin", 80),
        ("disease Dax -10/D10", "Antibody Plus", 70),
        ("damage Dax 61", "Staydose", 100),
        ("damage Dax 61", "Freeze field", 60),
        ("damage Dax 5; care Dax hospital", "Major surgery", 70),
        ("damage Dax 5; care Dax hospital; set Doc medical=6", "Major surgery", 95),
        ("damage Dax 5; set Dax race=sathar", "Major surgery", 30),
        ("damage Dax 5; set Dax race=Yazarian", "Major surgery", 50),
        ("damage Dax 5; sicken Doc S10/R10", "Major surgery", 40),
    ],
)
def test_the_chance_of_each_treatment(given, label, chance):
    assert offer(ward(*given.split("; ")), label).chance == Fraction(chance, 100)


def test_antitox_stops_the_damage_and_heals_nothing():
    scene = ward("poison Dax S5/T10 treat=+20 nosave", "wait 2r")
    scene.do("give Dax antitox", 81)
    assert scene["Dax"]["status"] == ["poisoned"]
    scene.do("give Dax antitox", 80)
    scene.do("wait 5r")
    assert (scene["Dax"]["sta"], scene["Dax"]["status"], scene["Doc"]["antitox"]) == (50, [], 8)
    assert "can't heal poison" in scene.refusal("firstaid Dax")


@pytest.mark.parametrize(("named", "left"), [("", "S9/T2"), ("S9/T2", "S2/T10")])
def test_antitox_takes_the_poison_named_or_the_one_with_most_to_come(named, left):
    scene = ward("poison Dax S9/T2 nosave", "poison Dax S2/T10 nosave")
    scene.do(f"give Dax antitox {named}", 1)
    assert scene["Dax"]["labels"] == [left]


@pytest.mark.parametrize(
    ("ailment", "drug"),
    [("infect Dax S6/D8", "omnimycin"), ("disease Dax -10/D10!", "antibody plus")],
)
def test_an_illness_ends_with_its_drug(ailment, drug):
    scene = ward(ailment)
    scene.do(f"give Dax {drug}", 70)
    assert scene["Dax"]["status"] == []


def test_without_a_diagnosis_the_option_puts_the_patients_stamina_in_place_of_skill():
    scene = ward(
        "option require_diagnosis=on", "poison Dax mordax nosave", patient="add Dax sta=30"
    )
    assert offer(scene, "Antitox").chance == Fraction(30, 100)
    scene.do("diagnose Dax", 90)
    assert offer(scene, "Antitox").chance == Fraction(60, 100)


def test_stimdose_goes_to_the_greater_loss_once_in_20_hours():
    poisons = ("poison Dax S5(STR)/T5 nosave", "poison Dax S5(LOG)/T6 nosave")
    scene = ward(*poisons, "wait 1r", patient="add Dax str=50 log=70")
    assert "still active" in scene.refusal("give Dax stimdose")
    scene.do("wait 5r")
    scene.do("give Dax stimdose")
    assert (scene["Dax"]["str"], scene["Dax"]["log"]) == (25, 50)
    scene.do("wait 19h")
    assert "for 1 h" in scene.refusal("give Dax stimdose")
    scene.do("wait 1h")
    scene.do("give Dax stimdose")
    assert (scene["Dax"]["str"], scene["Dax"]["log"]) == (35, 50)


@pytest.mark.parametrize(("log", "answers", "after"), [(50, [], (45, 44)), (45, ["log"], (39, 45))])
def test_a_stimdose_tie_goes_to_the_lowest_score_and_then_to_the_medic(log, answers, after):
    poisons = ("poison Dax S6(STR)/T1 nosave", "poison Dax S6(LOG)/T1 nosave")
    scene = ward(*poisons, "wait 1r", patient=f"add Dax log={log}")
    scene.do("give Dax stimdose", *answers)
    assert (scene["Dax"]["str"], scene["Dax"]["log"]) == after


def test_stimdose_saves_at_minus_9_but_not_at_minus_10():
    scene = ward(
        "add Bo sta=50", "poison Dax,Bo cyanide nosave", "wait 3r", patient="add Dax sta=51"
    )
    scene.do("give Dax stimdose")
    assert (scene["Dax"]["sta"], scene["Dax"]["status"]) == (1, [])
    assert "−10 or less" in scene.refusal("give Bo stimdose")


def test_a_stimdose_that_only_wakes_is_still_the_one_dose_in_20_hours():
    scene = ward("poison Dax doze nosave rolls=50", "give Dax stimdose")
    assert scene["Dax"]["status"] == []
    scene.do("effect Dax stunned")
    assert "can't take another" in scene.refusal("give Dax stimdose")


def test_stimdose_wakes_the_poisoned_and_restores_nothing():
    scene = ward("poison Dax S5/T9 nosave", "wait 2r", "effect Dax stunned", "give Dax stimdose")
    assert (scene["Dax"]["sta"], scene["Dax"]["status"]) == (50, ["poisoned"])


def test_first_aid_and_surgery_spend_biocort():
    scene = ward("damage Dax 45", "firstaid Dax")
    assert scene["Dax"]["sta"] == 25
    assert "can't have first aid" in scene.refusal("firstaid Dax")
    scene.do("surgery Dax major", 50)
    assert (scene["Dax"]["sta"], scene["Doc"]["biocort"], scene["Doc"]["anesthetic"]) == (60, 15, 9)


def test_failed_surgery_spends_one_of_each():
    scene = ward("damage Dax 45")
    scene.do("surgery Dax major", 51)
    assert (scene["Dax"]["sta"], scene["Doc"]["biocort"], scene["Doc"]["anesthetic"]) == (15, 19, 9)


def test_minor_surgery_is_once_for_a_set_of_wounds():
    scene = ward("damage Dax 45")
    scene.do("surgery Dax minor", 71)
    scene.do("surgery Dax minor", 70)
    assert scene["Dax"]["sta"] == 35
    assert "has had minor surgery" in scene.refusal("surgery Dax minor")
    scene.do("damage Dax 1")
    scene.do("surgery Dax minor", 70)
    assert scene["Dax"]["sta"] == 35  # a scratch buys no second try at the old wounds
    assert "has had minor surgery" in scene.refusal("surgery Dax minor")


def test_no_surgery_in_a_fight():
    scene = ward("add Foe side=foes", "init", "damage Dax 55")
    assert "too long for a fight" in scene.refusal("surgery Dax major")
    assert "too long for a fight" in offer(scene, "Minor surgery").refusal
    scene.do("end")
    scene.do("surgery Dax major", 10)
    assert scene["Dax"]["sta"] == 60


@pytest.mark.parametrize(("named", "after"), [("", (5, 30)), ("log", (-5, 40))])
def test_stimdose_goes_to_the_stamina_of_the_dying_unless_the_gm_says(named, after):
    poisons = ("poison Dax S35/T1 nosave", "poison Dax S40(LOG)/T1 nosave")
    scene = ward(*poisons, "wait 1r through", patient="add Dax sta=30 log=70")
    assert offer(scene, "Stimdose").treatment.does == "restores 10 STA"
    assert "would restore sta or log" in scene.refusal("give Dax stimdose dex")
    scene.do(f"give Dax stimdose {named}")
    assert (scene["Dax"]["sta"], scene["Dax"]["log"]) == after


@pytest.mark.parametrize("named", ["", "medic=Dax", "medic=Doc"])
@pytest.mark.parametrize(
    ("fall", "drug", "status"),
    [
        ("damage Doc 50", "staydose", ["stable", "unconscious"]),
        ("effect Doc stunned", "stimdose", []),
    ],
)
def test_anyone_may_inject_from_the_kit_of_a_medic_who_cannot_act(named, fall, drug, status):
    scene = ward(fall)
    assert f"Dax gives Doc {drug} from Doc's kit" in scene.do(f"give Doc {drug} {named}")
    assert (scene["Doc"]["status"], scene["Doc"][drug]) == (status, 9)


def test_a_fallen_medics_kit_needs_a_hand_and_a_drug_with_no_roll():
    scene = ward("damage Doc 50", "poison Doc mordax nosave")
    assert "No medic" in scene.refusal("give Doc antitox")
    scene.do("effect Dax stunned")
    assert "No medic" in scene.refusal("give Doc staydose")


def test_the_kit_of_a_medic_who_can_act_is_theirs_alone():
    assert "no medic" in ward("add Bo", "damage Bo 50").refusal("give Bo staydose medic=Dax")


@pytest.mark.parametrize(
    ("given", "first"),
    [
        ("damage Dax 5; poison Dax mordax nosave", "Antitox"),
        ("damage Dax 65", "First aid"),
        ("damage Dax 85", "Staydose"),
        ("damage Dax 65; poison Dax mordax nosave", "Staydose"),
        ("stock Doc neurad 1; stock Doc neu-trex 1; sicken Dax S15/R30*", "Neurad"),
        ("stock Doc neurad 1; stock Doc rad-trex 1; sicken Dax S40/R9!", "Rad-TreX"),
        ("zone core 60/h; enter Dax", "Anarad-20"),
        ("zone core 8/h; enter Dax", "Anarad-10"),
    ],
)
def test_the_menu_leads_with_what_helps_most(given, first):
    best = ward(*given.split("; ")).menu("Dax")[0]
    assert (best.treatment.label, best.refusal) == (first, "")


def test_in_a_field_all_care_for_wounds_comes_before_anarad():
    menu = ward("damage Dax 12", "zone core 600/h", "enter Dax").menu("Dax")
    labels = [offer.treatment.label for offer in menu[:4]]
    assert labels == ["First aid", "Minor surgery", "Major surgery", "Anarad-20"]


def test_the_healthy_need_nothing():
    assert {offer.treatment.need for offer in ward().menu("Dax")} == {0}
