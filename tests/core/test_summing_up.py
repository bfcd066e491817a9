"""A long wait's summary never prints a result before its cause."""

from hypothesis import given
from hypothesis import strategies as st

from rulesets.core.model.log import Amount
from rulesets.core.table.account import Account


def summary(days):
    """Each day is a cause, which brings 1 Stress, and may bring a save."""
    account = Account()
    for day, (cause, save) in enumerate(days):
        account.add(day, cause, "", about=1)
        account.tally(day, Amount("gains {}", 1), about=1)
        if save:
            account.add(day, save, "", about=1)
    return account.lines()


def test_a_sum_stops_at_a_line_that_it_led_to():
    days = [("craves", "")] * 5 + [("craves", "saves")] + [("craves", "")] * 4
    assert [line.text for line in summary(days)] == [
        "craves (6 times)",
        "gains 6 (6 times)",
        "saves",
        "craves (4 times)",
        "gains 4 (4 times)",
    ]


def test_a_sum_of_results_follows_the_sum_of_a_cause_that_went_on_longer():
    days = [("craves", "saves")] * 5 + [("craves", "")] * 5
    assert [line.text for line in summary(days)] == [
        "craves (10 times)",
        "gains 10 (10 times)",
        "saves (5 times)",
    ]


@given(st.lists(st.tuples(st.sampled_from("AB"), st.sampled_from(["", "pass", "fail"]))))
def test_no_result_is_told_before_its_cause_and_nothing_is_lost(days):
    lines = summary(days)
    told = {"causes": 0, "gains": 0, "saves": 0}
    save_days = [day for day, (_, save) in enumerate(days, start=1) if save]
    for line in lines:
        word = line.text.split()[0]
        times = int(line.text.partition("(")[2].removesuffix(" times)") or 1)
        told[{"A": "causes", "B": "causes", "gains": "gains"}.get(word, "saves")] += times
        assert told["gains"] <= told["causes"]
        assert not told["saves"] or save_days[told["saves"] - 1] <= told["gains"]
    assert list(told.values()) == [len(days), len(days), len(save_days)]
    assert [line.at for line in lines] == sorted(line.at for line in lines)
