"""Whatever a command saves must open, whatever people write."""

import tempfile
from pathlib import Path

import pytest
import tomli_w
from hypothesis import example, given, settings
from hypothesis import strategies as st

import rulesets
from rulesets.core import Refused, quote
from rulesets.core.values.errors import Fault
from tests.console.saving.desk import done
from vitals_console.session.session import Session
from vitals_console.storage import safe_toml

COUNTDOWN = "Self-destruct, " + " ".join(f"{number}." for number in range(20, 0, -1)) + " Boom"
MARKS = [*"[]{},.=#\"'\\ \n\r\t\0\x7f\xa0\ufeff\ufdd0\udc80é", '"""', "'''", "a.", "1. ", "\n\n"]
RUNS = st.builds(str.__mul__, st.sampled_from(MARKS), st.sampled_from([1, 1, 2, 25]))
TEXTS = st.lists(RUNS | st.text(max_size=4), min_size=1, max_size=5).map("".join)
USES = ["note {}", "add {}", "rename 1 {}", "alias 1 {}", "effect 1 {}", "zone {} 1/h", "marker {}"]


@settings(max_examples=60)
@given(text=TEXTS, game=st.sampled_from(rulesets.installed()[0]))
@example(text=COUNTDOWN, game=rulesets.load("swn"))
@example(text="{" + "a." * 25, game=rulesets.load("swn"))
def test_whatever_a_command_saves_opens_the_same(text, game):
    with tempfile.TemporaryDirectory() as folder:
        place = Path(folder, "deck.toml"), Path(folder)
        session = Session.create(*place, game, seed=1)
        session.do(["add Ann"])
        for line in [f"note {text}", *(use.format(quote(text)) for use in USES)]:
            try:
                session.do([line])
            except Fault:
                raise
            except Refused:
                continue
            assert Session.open(*place).version == session.version
        done("check", place[0])


def test_a_prepared_file_may_hold_the_same_text_in_any_kind_of_string(tmp_path):
    notes = [mark + COUNTDOWN + mark for mark in ('"', "'", '"""', "'''")]
    path = tmp_path / "deck.toml"
    path.write_text(f'rules = "swn" # {COUNTDOWN}\nnotes = [{", ".join(notes)}]')
    assert done("show", path, "--json").count(COUNTDOWN) == 4


@given(text=TEXTS.filter(lambda text: "\udc80" not in text), multiline=st.booleans())
def test_no_string_hides_a_deep_key_that_follows_it(text, multiline):
    start = tomli_w.dumps({"text": text}, multiline_strings=multiline)
    deep = f"{start}{'a.' * 20}a = 1\nthis line is never reached"
    with pytest.raises(Refused, match="nested over 20"):
        safe_toml.parse_toml(deep.encode(), Path("deck.toml"))
