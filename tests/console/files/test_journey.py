"""From a spreadsheet, through a prepared fight with house rules, to the next encounter."""

from pathlib import Path

import pytest

from tests.console.screens.seat import Seat
from vitals_console.ui.screens.start import Start

SHEET = (
    "\ufeffOur crew;;;\r\n;;;\r\nCharacter;Player;STR/STA;Medical\r\n"
    "Rook;A;50/60;-\r\nZoë;B;40 / 45;2\r\n;;;\r\n* Rook owes Zoë a drink;;;\r\n"
)
REACTOR = """\
house = "our-rules.toml"
setup = ["zone core 3600/h"]
[[characters]]
name = "Pirate"
count = 3
Stamina = "35+2d10"
"""


def by_the_shell(vitals):
    earlier = Path("reactor.save.toml").read_bytes()
    vitals("import", "docks.toml", "reactor.toml")
    assert Path("reactor.save.toml").read_bytes() == earlier
    return "docks.toml"


def by_the_start_screen(vitals):
    gm = Seat(lambda host: Start(host, Path()), (100, 40))
    gm.click("Next encounter with this party")
    assert "The party of reactor is here" in gm.type("⏎docks⏎")
    gm.close()
    return "reactor.toml"  # the next scene is in the same save


@pytest.mark.parametrize("move_on", [by_the_shell, by_the_start_screen])
def test_a_party_starts_its_second_fight_still_poisoned_and_irradiated(vitals, move_on):
    rules = vitals.write("our-rules.toml", "[poisons.nerve-gas]\ncode = 'S2/T20'")
    reactor = vitals.prepare(REACTOR, "reactor.toml", rules="Star Frontiers")
    vitals.prepare("[[characters]]\nname = 'Thug'\nside = 'foes'", "docks.toml")
    vitals("import", reactor, vitals.write("party.csv", SHEET))
    vitals("do", reactor, "init", "poison Rook nerve-gas nosave", "enter zoe core", "wait 3r")
    Path(rules).unlink()

    docks = move_on(vitals)

    people = vitals.people(docks)
    assert set(people) == {"Thug", "Rook", "Zoë"}
    rook, zoe = people["Rook"], people["Zoë"]
    assert (rook["sta"], rook["status"]) == (60 - 3 * 2, ["poisoned"])
    assert [(e["label"], e["ends_in"]) for e in rook["effects"]] == [("nerve-gas S2/T20", 17 * 6)]
    assert (zoe["rads"], zoe["antitox"]) == (3 * 6, 10)

    vitals("do", docks, "init", "poison Thug nerve-gas nosave", "round")
    people = vitals.people(docks)
    assert (people["Rook"]["sta"], people["Thug"]["sta"], people["Zoë"]["rads"]) == (52, 43, 18)
