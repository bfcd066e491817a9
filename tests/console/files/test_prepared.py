from pathlib import Path

import pytest

from vitals_console.files import prepared
from vitals_console.session.commands import INTERPRETER
from vitals_console.storage import folders

FULL = """\
title = "Reactor Deck"
seed = 4
notes = ["The captain is lying"]
setup = ["zone core 60/h", "enter Dax core"]

[options]
dice = "players"
require_diagnosis = true

[waves]
guards = ["add Guard x2", "damage guard1 5"]

[[characters]]
name = "Dax"
count = 1
sta = 60
rads = 12
gear = ["dosimeter", "gas-mask"]

[[characters]]
name = "Pirate"
count = 3
sta = "35+2d10"

[[characters]]
name = "Vex"
alias = "Stranger"
hidden = true
notes = "Wants out"

[[characters]]
name = "Pulse"
marker = true
init = 10
"""


def test_a_file_says_all_that_commands_can(vitals):
    state = vitals.state(vitals.prepare(FULL))
    people = vitals.people("fight.toml")
    assert list(people) == ["Dax", "Pirate 1", "Pirate 2", "Pirate 3", "Vex", "Pulse"]
    dax = people["Dax"]
    assert (dax["side"], dax["sta"], dax["rads"], dax["rate"]) == ("party", 60, 12, 60)
    assert dax["gear"] == ["dosimeter", "gas-mask"]
    assert all(37 <= people[f"Pirate {n}"]["sta"] <= 55 for n in (1, 2, 3))
    assert (people["Vex"]["alias"], people["Vex"]["status"]) == ("Stranger", ["hidden"])
    assert (people["Pulse"]["marker"], people["Pulse"]["init"]) == (True, 10)
    assert state["title"] == "Reactor Deck"
    assert state["notes"] == ["The captain is lying"]
    assert (state["options"]["dice"], state["options"]["require_diagnosis"]) == ("players", "on")


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("rules =", "\ufeffRules ="),
        ("star-frontiers", "Star Frontiers"),
        ("sta = 60", 'Stamina = "60"'),
        ("sta = 60", "sta\u00a0= 60.0"),
        ("sta = 60", "stats = { STA = 60 }"),
        ("count = 3", 'Count = "3"'),
        ("seed = 4", 'SEED = "4"'),
        ("rads = 12", 'dose = "120mSv"'),
        ("hidden = true", 'Hidden = "Yes"'),
        ("[[characters]]", "[[Character]]"),
        ('["dosimeter", "gas-mask"]', '"Dosimeter, Gas Mask"'),
        ('["zone core 60/h", "enter Dax core"]', '"""\nzone core 60/h\n# why\n\nenter Dax core"""'),
        ("require_diagnosis = true", 'Require-Diagnosis = "ON"'),
        ("[waves]\nguards", '[[waves]]\nname = "guards"\ncommands'),
    ],
)
def test_a_file_as_people_type_it_gives_the_same_encounter(vitals, clean, typed):
    text = Path(vitals.prepare(FULL)).read_text()
    assert clean in text
    vitals.write("typed.toml", text.replace(clean, typed))
    assert vitals("do", "typed.toml", "wave guards") == vitals("do", "fight.toml", "wave guards")
    assert vitals.state("typed.toml") == vitals.state("fight.toml")


@pytest.mark.parametrize(
    "kit",
    [
        "kit = { antitox = 3 }",
        "doses.Antitox = '3'",
        "antitox = 3",
        "kit = 'antitox 3, stimdose=10'",
        "kit = ['3 antitox']",
        "doses = 'antitox x3'",
    ],
)
def test_doses_change_a_medics_kit(vitals, kit):
    doc = vitals.people(vitals.prepare(f"[[characters]]\nname = 'Doc'\n{kit}\nmedical = 2"))["Doc"]
    assert (doc["antitox"], doc["stimdose"]) == (3, 10)


def test_a_stat_called_kit_stands_beside_doses_and_keyed_stats(vitals):
    doctor = "name = 'Bones'\nmedicine.vulcan = 40\nkit = 'medipouch'\ndoses = { cordrazine = 2 }"
    bones = vitals.people(vitals.prepare(f"[[characters]]\n{doctor}", rules="star-trek"))["Bones"]
    assert (bones["medicine.vulcan"], bones["kit"], bones["cordrazine"]) == (40, "medipouch", 2)


@pytest.mark.parametrize("name", ['"Doc" O\'Neil', "a=b", "force", "x6", "[/]", "千夏", "Doe, J"])
def test_any_name_works(vitals, name):
    file = vitals.prepare(f"[[characters]]\nname = '''{name}'''\ngear = 'dosimeter'")
    assert vitals.people(file)[name]["gear"] == ["dosimeter"]


def test_every_fault_is_listed_by_line_character_and_key(vitals):
    text = Path(vitals.prepare(FULL)).read_text()
    for right, wrong in [
        ("title", "titel"),
        ("enter Dax", "entre Dax"),
        ('"players"', '"plyers"'),
        ("sta = 60", "stamna = 60"),
        ('"gas-mask"', '\n  "gas-musk"'),
        ("35+2d10", "35+2d"),
        ('"Vex"', '"dax"'),
    ]:
        text = text.replace(right, wrong)
    vitals.write("fight.toml", text)
    before = vitals.files()
    faults = vitals.refusal("check", "fight.toml").splitlines()
    expected = [
        ("line 2: titel:", "Did you mean title?"),
        ("line 5: setup, 'entre Dax core':", "Did you mean enter?"),
        ("line 8: options.dice:", "Did you mean players?"),
        ("line 17: Dax, stamna:", "Did you mean stamina?"),
        ("line 20: Dax, gear[2]:", "Did you mean gas-mask?"),
        ("line 25: Pirate, sta:", "'35+2d' is not a number or dice"),
        ("line 27: dax:", "Dax is already here"),
    ]
    for fault, (place, advice) in zip(faults, expected, strict=True):
        assert fault.startswith(f"fight.toml, {place}")
        assert advice in fault
    assert vitals.refusal("show", "fight.toml").splitlines() == faults
    assert vitals.files() == before


@pytest.mark.parametrize("table", ["[[characters]]\nname = 'Dax'", "[waves]", "[options]"])
def test_a_key_that_slid_into_a_table_is_a_fault(vitals, table):
    file = vitals.prepare(f"{table}\n\nsetup = ['note x']")
    assert "Move it to the top" in vitals.refusal("check", file)


def test_the_examples_are_sound_and_checking_writes_nothing(vitals):
    vitals.prepare(FULL)
    before = vitals.files()
    said = vitals("check", "fight.toml", *map(str, folders.examples()))
    assert said.count("is sound") == 1 + len(folders.examples())
    assert vitals.files() == before


def test_check_goes_on_past_a_bad_file(vitals):
    vitals.write("empty.toml", "")
    said = vitals.refusal("check", "missing.toml", "empty.toml")
    assert "missing.toml" in said
    assert "empty.toml names no game" in said


def test_check_lists_every_fault_of_an_edited_save(vitals):
    vitals("do", vitals.prepare(FULL), "poison Dax S5/T10 nosave")
    save = Path("fight.save.toml")
    assert "is sound: a save" in vitals("check", str(save))
    text = save.read_text().replace("stamina = 60", "stamna = 60").replace("code =", "cod =")
    save.write_text(text.replace("hidden = true", 'hidden = "maybe"', 1))
    said = vitals.refusal("check", str(save))
    line = text.splitlines().index("stamna = 60") + 1
    assert f"line {line}: Dax, sheet.stamna: There is no key 'stamna' here. Did you mean" in said
    assert "Did you mean code?" in said
    assert "Vex, hidden: Expected true or false" in said
    assert "vitals recover" in said


def test_only_a_change_of_meaning_outdates_a_save(vitals):
    path = Path(vitals.prepare("house = 'ours.toml'\n" + FULL))
    vitals.write("ours.toml", "[hospital]\nbonus = 5")
    vitals("do", str(path), "damage Dax 5")
    vitals.write(path, "\ufeff# Friday\n" + path.read_text().replace("\n", "\r\n"))
    assert vitals.people(str(path))["Dax"]["sta"] == 55
    assert not vitals.warnings
    vitals.write("ours.toml", "[hospital]\nbonus = 6")
    assert vitals.people(str(path))["Dax"]["sta"] == 55
    assert "has changed" in vitals.warnings


def test_starting_afresh_keeps_the_old_save(vitals):
    vitals("do", vitals.prepare(FULL), "damage Dax 5")
    vitals("do", "fight.toml", "--fresh", "damage Dax 1")
    assert vitals.people("fight.toml")["Dax"]["sta"] == 59
    assert vitals.people("fight.save.old-1.toml")["Dax"]["sta"] == 55


@pytest.mark.parametrize("fault", ["setup = ['damage Nobody 1']", "not toml"])
def test_a_file_that_has_become_faulty_still_resumes_and_cannot_start_afresh(vitals, fault):
    vitals("do", vitals.prepare(FULL), "damage Dax 5")
    vitals.prepare(fault)
    before = vitals.files()
    vitals.refusal("show", "fight.toml", "--fresh")
    assert vitals.files() == before
    assert vitals.people("fight.toml")["Dax"]["sta"] == 55


def test_a_plan_can_be_applied_twice_with_the_same_dice(vitals):
    plan = prepared.read(Path(vitals.prepare(FULL.replace("seed = 4", ""))))
    assert plan.rehearse(Path(), INTERPRETER) == plan.rehearse(Path(), INTERPRETER)


def test_headers_in_mixed_case_are_one_table(vitals):
    text = """\
notes = '''
[CHARACTERS]
'''
[[characters]]
name = "Ash"
[Poisons.sting]
code = "S1/T2"
[[Characters]]
name = "Bel"
[characters.kit]
antitox = 3
[poisons.bite]
code = "S2/T2"
[[characters]]
name = "Cy"
"""
    file = vitals.prepare(text.replace("\n", "\r\n"))
    vitals("do", file, "poison Ash sting nosave", "poison Ash bite nosave")
    kits = [(name, who.get("antitox")) for name, who in vitals.people(file).items()]
    assert kits == [("Ash", None), ("Bel", 3), ("Cy", None)]
    assert vitals.state(file)["notes"] == ["[CHARACTERS]"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("rulse = 'swn'\ntitle = 'A'", "line 1: rulse: There is no key 'rulse' here. Did you mean"),
        ("formation = 1\nrules = 'swn'", "line 1: formation: There is no key 'formation' here."),
        ("rules = 'swn'\n[[character]]\n[[characters]]", "This and 'character' both give"),
        ("rules = 'swn'\n[[poisons]]\nname = 'sting'", "such as: [poisons.NAME] for each entry"),
        ("rules = 'swn'\n[poisons]\nsting = 5", "such as: [poisons.sting], and below it"),
    ],
)
def test_a_slip_in_the_files_outline_is_named(vitals, text, fault):
    assert fault in vitals.refusal("check", vitals.write("fight.toml", text))
