"""Dice, durations and doses, as a GM types them."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from rulesets.core import Calendar, Check, Dice, Duration, Refused, Table
from tests.core.toy import TOY, toy


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("d100", 1, 100),
        ("d%", 1, 100),
        ("2d10+5", 7, 25),
        ("2D10 + 5", 7, 25),
        ("50+4d10", 54, 90),
        ("3d6kh2", 2, 12),
        ("1d7", 1, 7),
        ("1d6−2", -1, 4),
        ("1d6-1d4", -3, 5),
        ("1000d2", 1000, 2000),
        ("12", 12, 12),
    ],
)
def test_dice_have_their_range(text, low, high):
    dice = Dice(text)
    assert (dice.low, dice.high) == (low, high)
    assert all(low <= dice.throw(str(n)) + dice.flat <= high for n in range(20))


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "d0", "0d6", "2d6+", "2d6kh3", "1.5", "2 d6", "d6x", "٣d٦", "9" * 40]
)
def test_malformed_dice_are_refused_with_an_example(text):
    with pytest.raises(Refused, match="2d10"):
        Dice(text)


@pytest.mark.parametrize("text", ["1001d6", "600d6+401d4"])
def test_over_a_thousand_dice_are_refused(text):
    with pytest.raises(Refused, match="1,000"):
        Dice(text)


def test_every_face_comes_up_about_equally():
    faces = Counter(Dice("d%").throw(str(n)) for n in range(10_000))
    assert sorted(faces) == list(range(1, 101))
    assert 60 < min(faces.values()) < max(faces.values()) < 140


def test_keeping_the_highest_has_the_textbook_odds():
    dice = Dice("3d6kh2")
    assert (dice.odds[2], dice.odds[12]) == (Fraction(1, 216), Fraction(16, 216))
    assert sum(dice.throw(str(n)) for n in range(2000)) / 2000 == pytest.approx(8.46, abs=0.2)


def test_a_roll_equal_to_the_target_succeeds():
    assert Check().chance(45) == Fraction(45, 100)
    assert Check(Dice("1d20"), over=True).chance(15) == Fraction(6, 20)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("3r", 18),
        ("3t", 18),
        ("3 rounds", 18),
        ("30s", 30),
        ("10m", 600),
        ("10M", 600),
        ("2h", 7200),
        ("1d", 86_400),
        ("1w", 604_800),
        ("1mo", 2_592_000),
        ("1h30m", 5400),
        ("1h 30m", 5400),
        ("1.5h", 5400),
    ],
)
def test_a_wait_takes_any_duration(text, seconds):
    assert toy(f"wait {text}").state["seconds"] == seconds


def test_dice_in_a_duration_are_rolled():
    scene = toy()
    scene.do("wait (1d5)h", 4)
    assert scene.state["seconds"] == 4 * 3600


def test_rounds_and_days_are_the_games_own():
    table = Table(TOY, TOY.new(1))
    table.calendar = Calendar(round=10, day=72_000)
    lengths = [table.seconds(Duration(text)) for text in ("3r", "1d", "1w", "1mo", "1h")]
    assert lengths == [30, 72_000, 504_000, 2_160_000, 3600]


@pytest.mark.parametrize("text", ["10", "h", "-1h", "1d5h)", "3 parsecs", "1h30", "()h"])
def test_a_malformed_duration_is_refused_with_an_example(text):
    assert "10m" in toy().refusal(f"wait {text}")


@pytest.mark.parametrize("text", ["1d4r", "2d6 rounds"])
def test_dice_of_rounds_without_brackets_are_never_taken_for_days(text):
    assert re.search(r"\(\dd\d\)", toy("add Ann").refusal(f"effect Ann stunned {text}"))


def test_an_endless_wait_is_refused():
    assert "too long" in toy().refusal("wait 999999999mo")


@pytest.mark.parametrize(
    ("text", "rads"),
    [("289", 289), ("2.5Gy", 250), ("2.5 gy", 250), ("500mSv", 50), ("30rem", 30), ("5mSv", 0.5)],
)
def test_a_dose_takes_any_unit(text, rads):
    assert toy("add Ann", f"expose Ann {text}")["Ann"]["rads"] == rads


@pytest.mark.parametrize("text", ["-5", "lots", "5kg", "2,5Gy", "60/h", "1e9"])
def test_a_malformed_dose_is_refused_with_an_example(text):
    assert "2.5Gy" in toy("add Ann").refusal(f"expose Ann {text}")


@pytest.mark.parametrize("text", ["60", "60/", "/h", "60/0h", "60/parsec", "-60/h"])
def test_a_malformed_rate_is_refused_with_an_example(text):
    assert "60/h" in toy().refusal(f"zone core {text}")
