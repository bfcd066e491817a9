import pytest

from rulesets.dark_heresy import GAME
from rulesets.testing import Scene


def scene(*commands):
    return Scene(GAME, *commands)


def test_the_first_hundred_is_a_days_fatigue_and_cannot_kill():
    s = scene("add Ish", "care Ish rest", "expose Ish 100", "wait 1439m")
    assert (s["Ish"]["fatigue"], s["Ish"]["penalty"]) == (1, -10)
    assert "Nothing asked" in s.refusal("wait 6d through", 1, 99)
    s.do("wait 1m")
    assert (s["Ish"]["fatigue"], s["Ish"]["t"], s["Ish"]["effects"]) == (0, 30, [])


def test_its_fatigue_counts_towards_a_collapse():
    assert scene("add Ish fatigue=3", "expose Ish 100")["Ish"]["status"] == ["unconscious"]


def test_each_further_hundred_is_a_slow_lethal_poison_that_lasts_a_week():
    s = scene("add Ish t=40 rads=100", "expose Ish 99")
    assert s["Ish"]["effects"] == []
    assert "(stand-in)" in s.do("expose Ish 1", 2)
    s.do("wait 2d", 61, 6)
    s.do("wait 167h")
    assert s["Ish"]["t"] == 34
    s.do("wait 1h")
    assert (s["Ish"]["t"], s["Ish"]["effects"]) == (40, [])


@pytest.mark.parametrize(
    ("before", "burst", "dice", "target"),
    [(150, 50, 1, 100), (0, 350, 2, 90), (650, 50, 1, 50), (900, 200, 2, 20)],
)
def test_a_burst_is_one_poison_as_strong_as_its_last_hundred(before, burst, dice, target):
    s = scene(f"add Ish t=80 rads={before}")
    s.do(f"expose Ish {burst}", 1)
    assert s["Ish"]["labels"][-1] == f"radiation lethal({dice})"
    tired = 0 if before else 10
    assert f"needed {target - tired} " in s.do("wait 1d", 1)


def test_a_field_poisons_at_the_second_that_the_line_is_reached():
    s = scene("add Ish rads=100", "zone core 60/h", "enter Ish core")
    s.do("wait 2h", 1)
    s.do("leave Ish")
    s.do("wait 1419m")
    assert s["Ish"]["t"] == 30
    s.do("wait 1m", 51, 4)
    assert s["Ish"]["t"] == 26


def test_doses_on_their_way_share_a_timer_and_each_acts_at_its_own_onset():
    s = scene("add Ish t=80 rads=300")
    s.do("expose Ish 100", 3)
    s.do("expose Ish 200", 1)
    s.do("expose Ish 100", 3)
    s.reload()
    assert s["Ish"]["labels"] == ["radiation lethal(2)"]
    s.do("wait 1d", 61, 5)  # 80, less 20 for the sixth hundred
    assert s["Ish"]["t"] == 75
    log = s.do("wait 2d", 75, 46, 4)  # due together, and the older goes first
    assert log.index("needed 75 ") < log.index("needed 45 ")
    assert s["Ish"]["t"] == 71
    s.do("wait 1w")
    assert (s["Ish"]["t"], s["Ish"]["effects"]) == (80, [])


def test_a_day_in_a_strong_field_is_one_timer_and_one_line():
    s = scene("add Ish rads=100", "zone core 600/h", "enter Ish core")
    assert s.do("wait 23h").splitlines() == [
        "Ish's dose acts as a poison (stand-in) (138 times)",
        "23 h passed",
    ]
    assert len(s["Ish"]["effects"]) == 1


def test_detox_does_nothing_for_it():
    s = scene("add Ish rads=300", "add Doc medicae=40")
    s.do("expose Ish 100", 1)
    s.do("give Ish de-tox", 1)
    s.do("wait 1d", 31, 4)
    assert not any(offer.treatment.need for offer in s.menu("Ish"))
    s.do("give Ish de-tox", 1)
    assert s["Ish"]["t"] == 26


def test_players_feel_the_sickness_but_learn_neither_cause_nor_dose():
    s = scene("add Ish")
    s.do("expose Ish 287", 1)
    assert s.players_see() == scene("add Ish").players_see()
    s.do("wait 1d", 43, 7)
    during = str(s.players_see())
    s.do("wait 1w")
    assert "sick and feverish" in during
    for secret in ("radiation", "lethal", "poison", "287", "200", "rolled"):
        assert secret not in during + str(s.players_see())


def test_the_largest_dose_can_still_be_rolled():
    s = scene("add Ish", "expose Ish 1000000", "wait 6d through")
    assert s["Ish"]["status"] == ["dead"]


@pytest.mark.parametrize("seed", range(5))
def test_a_month_of_everything_is_the_same_in_one_wait_or_in_many(seed):
    commands = (
        "add P x3 t=60 wounds=20 fatigue=2",
        "add Doc side=foes t=90 medicae=40",
        "damage p1 23; damage p2 15; damage p3 9; damage p3 20 t; care p1 hospital; care p2 rest",
        "poison p2 ashlung; give p3 stimm; zone core 1/h; enter p2,p3 core",
    )
    whole, parts = (Scene(GAME, *";".join(commands).split(";"), seed=seed) for _ in range(2))
    whole.do("wait 30d through")
    for _ in range(20):
        parts.reload()
        parts.do("wait 36h through")
    assert whole.encounter == parts.encounter
