"""A signed number changes a score that can't be negative."""

import pytest

import rulesets
from rulesets.testing import Scene
from tests.core.toy import toy


@pytest.mark.parametrize(
    ("change", "key", "value"),
    [
        ("hp=+5", "hp", 25),
        ("hp=-5", "hp", 15),
        ("hp=−5", "hp", 15),
        ("hp=+1d6+1 rolls=3", "hp", 24),
        ("hp=-1d6 rolls=3", "hp", 17),
        ("hp=-1d6-2 rolls=3", "hp", 15),
        ("hp=-10d10 rolls=90", "hp", 1),
        ("rads=+10", "rads", 40),
        ("rads=+0.5Gy", "rads", 80),
        ("rads=-50", "rads", 0),
        ("shield=-2/h", "shield", 3),
        ("init=-2", "init", -2),
    ],
)
def test_a_sign_changes_the_score(change, key, value):
    assert toy("add Ann rads=30 shield=5 init=9", f"set Ann {change}")["Ann"][key] == value


def test_the_log_shows_the_change():
    assert toy("add Ann").do("set Ann hp=+5") == "Ann: hp 20 → 25"


def test_a_change_past_the_range_is_refused():
    assert "would make it −10" in toy("add Ann").refusal("set Ann hp=-30")


def test_a_keyed_score_that_was_never_given_is_not_taken_for_0():
    """She treats Vulcans at 55 by the rule for other species, so 0 + 5 would be a loss."""
    scene = Scene(rulesets.load("star-trek"), "add Ann medicine=80")
    assert "without a sign" in scene.refusal("set Ann medicine.vulcan=+5")


def test_a_new_character_has_nothing_to_change():
    assert toy("add Ann hp=+5")["Ann"]["hp"] == 5


@pytest.mark.parametrize(
    ("rules", "stats", "change", "key", "value"),
    [
        ("star-frontiers", "sta=40", "sta=+10", "sta", 50),
        ("star-trek", "medicine.vulcan=40", "medicine.vulcan=-5", "medicine.vulcan", 35),
        ("dark-heresy", "wounds=12", "wounds=+2", "wounds", 14),
        ("swn", "", "hp=+5", "hp", 11),
        ("swn", "hd=2", "hd=+1", "hd", 3),
        ("swn", "heal=2", "heal=-1", "heal", -1),  # it can be negative, so the sign is its own
    ],
)
def test_in_each_game(rules, stats, change, key, value):
    scene = Scene(rulesets.load(rules), f"add Ann {stats}", f"set Ann {change}")
    assert scene["Ann"][key] == value
