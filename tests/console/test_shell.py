"""`vitals new`, `do` and `show --json`, and their exit statuses."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import rulesets
from tests.console.saving.desk import Game, done, refused, vitals

NEW = ("--rules", "star-frontiers")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path / "deck.toml")


def run(*arguments, env=(), **options):
    """The real program, in a process of its own."""
    root = str(Path(rulesets.__file__).parents[1])
    environment = os.environ | {"PYTHONPATH": root} | dict(env)
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run(
        [sys.executable, "-m", "vitals_console", *arguments], env=environment, **options
    )


@pytest.mark.parametrize("rules", [game.id for game in rulesets.installed()[0]])
def test_new_starts_an_empty_encounter(rules):
    done("new", "deck.toml", "--rules", rules)
    state = json.loads(done("show", "deck.toml", "--json"))
    expected = {"rules": rules, "seconds": 0, "round": 0, "turn": None, "characters": []}
    assert state.items() >= expected.items()


@pytest.mark.parametrize("content", ["", "my notes"])
def test_new_never_overwrites(content):
    Path("deck.toml").write_text(content)
    assert "exists" in refused("new", "deck.toml", *NEW)
    assert Path("deck.toml").read_text() == content


def test_new_leaves_another_saves_history_alone(game):
    before = game.files()
    refused("new", game.path, *NEW)
    assert game.files() == before


def test_new_never_hides_a_save_of_the_same_name(tmp_path):
    (tmp_path / "saves").mkdir()
    Game(tmp_path / "saves" / "deck.save.toml")
    vitals("new", "deck", *NEW)
    assert json.loads(done("show", "deck", "--json"))["turn"] == "Ann"


def test_a_seed_makes_the_dice_repeatable():
    rolls = []
    for name, seed in (("a", ["--seed", 7]), ("b", ["--seed", 7]), ("c", []), ("d", [])):
        done("new", name, *NEW, *seed)
        rolls.append(done("do", name, "roll d1000000", "roll d1000000"))
    assert rolls[0] == rolls[1]
    assert len(set(rolls)) == 3


def test_a_bare_name_is_in_the_first_saves_folder_that_applies(tmp_path, monkeypatch):
    def folder_of(name, *options):
        done("new", name, *NEW, *options)
        done("do", name, "add Ann", *options)
        (path,) = tmp_path.rglob(f"{name}.toml")
        return path.parent.relative_to(tmp_path)

    monkeypatch.delenv("VITALS_SAVES")
    assert folder_of("b").is_relative_to("xdg/data")
    Path("saves").mkdir()
    assert folder_of("c") == Path("saves")
    monkeypatch.setenv("VITALS_SAVES", str(tmp_path / "named"))
    assert folder_of("d") == Path("named")
    assert folder_of("e", "--saves", "given") == Path("given")


def test_do_prints_the_log_of_each_command(game):
    lines = game.do("damage Ann 5", "damage Bo 7").splitlines()
    assert lines == ["Ann takes 5 (60 → 55)", "Bo takes 7 (45 → 38)"]


def test_do_says_whose_turn_it_is(game):
    assert "Bo" in game.do("next")


def test_do_is_all_or_none_and_says_which_command_failed(game):
    before = game.files()
    said = game.refusal("damage Ann 5", "next", "damage Bo 2d", "next")
    assert game.files() == before
    assert "damage Bo 2d" in said


def test_answers_run_on_from_one_command_to_the_next(game):
    game.do("damage Ann 1d10", "damage Bo 2d10+1", "damage Cy 1d4", "--answers", "9, 20")
    assert (game["Ann"]["sta"], game["Bo"]["sta"]) == (51, 24)
    assert 41 <= game["Cy"]["sta"] <= 44


@pytest.mark.parametrize(("answers", "cause"), [("3,4", "4"), ("11", "1 to 10"), ("yes", "yes")])
def test_a_spare_or_impossible_answer_refuses_everything(game, answers, cause):
    before = game.files()
    assert cause in game.refusal("next", "damage Ann 1d10", "--answers", answers)
    assert game.files() == before


def test_the_shell_never_waits_for_real_dice(game):
    game.do("option dice=all", "damage Ann 1d10")
    assert 50 <= game["Ann"]["sta"] < 60


def test_show_json_has_the_promised_shape(game):
    game.do("poison Ann S5/T10 nosave", "expose Ann 12", "damage Ann 20", "effect Bo prone")
    game.do("round", "round", "init Cy=30")
    before, state = game.files(), game.state
    assert game.files() == before
    assert (state["seconds"], state["round"], state["turn"]) == (12, 3, "Ann")
    cy, ann, bo = state["characters"]
    assert (cy["name"], ann["side"], ann["rads"], ann["status"]) == (
        "Cy",
        "party",
        12,
        ["poisoned"],
    )
    assert ann["stats"].items() >= {"sta": 30, "dex": 45, "penalty": 0}.items()
    (poison,) = ann["effects"]
    assert poison.items() >= {"kind": "poison", "label": "S5/T10", "ends_in": 48}.items()
    assert bo["effects"][0]["ends_in"] is None


def test_show_json_for_players_keeps_secrets(game):
    game.do("add Sniper hidden", "note Bo is a spy")
    shown = done("show", game.path, "--json", "--players")
    assert [who["name"] for who in json.loads(shown)["characters"]] == ["Ann", "Bo", "Cy"]
    assert not any(secret in shown for secret in ("Sniper", "spy", "seed"))


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["new", "x.toml", "--rules", "chess"], "star-frontiers"),
        (["new", "nowhere/x.toml", *NEW], "nowhere"),
        (["new", "", *NEW], "name"),
        (["new", "x" * 300, *NEW], "too long"),
        (["new", "x", *NEW, "--saves", "deck.toml"], "deck.toml"),
        (["show", "dekc", "--json", "--saves", "."], "deck"),
        (["show", "nowhere/deck.toml", "--json"], "no file"),
        (["show", ".", "--json"], "not a file"),
        (["show", "deck.toml.journal", "--json"], "deck.toml.journal"),
        (["do", "deck.toml", ""], "empty"),
        (["do", "deck.toml", "nxt"], "next"),
        (["do", "deck.toml", "damage", "Ann", "5"], "quotes"),
        (["do", "deck.toml", "damage \x1b[2J\udcff 1"], "Ann"),
        (["do", "deck.toml", "next", "--fresh"], "prepared"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_status_1_with_plain_advice(game, arguments, advice):
    before = game.files()
    said = refused(*arguments)
    assert advice in said
    assert said.replace("\n", "").isprintable()
    assert game.files() == before


@pytest.mark.parametrize(
    "arguments",
    [
        ["new", "x.toml"],
        ["new", "x.toml", *NEW, "--seed", "many"],
        ["do", "x.toml"],
        ["show"],
        ["show", "x.toml", "--colour"],
        ["shew", "x.toml"],
    ],
    ids=" ".join,
)
def test_wrong_usage_is_status_2(arguments):
    status, out, err = vitals(*arguments)
    assert (status, out) == (2, "")
    assert "usage:" in err


def test_the_real_program_copes_with_an_ascii_terminal_and_a_stray_byte(game):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = run("do", game.path, b"add Rex\xff", "damage Ann 5", env=ascii_only)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Ann takes 5" in result.stdout
    assert b"?" not in result.stdout.splitlines()[-1]


def test_the_real_program_refuses_without_a_traceback(game):
    result = run("do", game.path, "damage Zed 5")
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, b"", 1)


@pytest.fixture(params=["a full disk", "a closed pipe", "a closed stream"])
def dead_end(request, need):
    """Settings for `run` under which nothing can be printed."""
    if request.param == "a full disk":
        need(Path("/dev/full").exists(), "there is no /dev/full")
        with open("/dev/full", "w") as full:
            yield {"stdout": full}
    elif request.param == "a closed pipe":
        reader, writer = os.pipe()
        os.close(reader)
        yield {"stdout": writer}
        os.close(writer)
    else:
        yield {"preexec_fn": lambda: os.close(1)}


def says_it_was_done(result):
    return result.returncode == 0 and result.stderr.startswith(b"Done and saved")


def test_a_saved_command_whose_log_is_lost_says_that_it_was_done(game, dead_end):
    assert says_it_was_done(run("do", game.path, "damage Ann 5", **dead_end))
    assert game["Ann"]["sta"] == 55


@pytest.mark.parametrize("dead_end", ["a full disk"], indirect=True)
def test_so_does_every_other_subcommand_that_saves(game, dead_end):
    assert says_it_was_done(run("new", "other.toml", *NEW, **dead_end))
    assert says_it_was_done(run("import", game.path, "-", input=b"name,sta\nKit,30\n", **dead_end))
    game.path.write_text("oops")
    assert says_it_was_done(run("recover", game.path, **dead_end))
    assert game["Kit"]["sta"] == 30


@pytest.mark.parametrize("dead_end", ["a full disk"], indirect=True)
def test_with_nowhere_to_say_it_the_status_still_tells_the_truth(game, dead_end):
    silenced = dead_end | {"stderr": subprocess.STDOUT}
    assert run("do", game.path, "damage Ann 5", **silenced).returncode == 0
    assert run("do", game.path, "damage Zed 5", **silenced).returncode == 1


@pytest.mark.parametrize(
    ("dead_end", "status", "said"),
    [("a full disk", 1, b"The output could not be printed"), ("a closed pipe", 0, b"")],
    indirect=["dead_end"],
)
def test_a_lost_printout_is_a_failure_unless_its_reader_left(game, dead_end, status, said):
    result = run("show", game.path, **dead_end)
    assert (result.returncode, result.stderr.partition(b" (")[0]) == (status, said)


def test_version():
    project = tomllib.loads((Path(rulesets.__file__).parents[1] / "pyproject.toml").read_text())
    assert done("--version") == f"vitals {project['project']['version']}\n"


def test_help_alone_lists_the_subcommands():
    assert done("help") == done("--help")


@pytest.mark.parametrize(
    ("topic", "phrases"),
    [
        ("do", ["usage: vitals do", "--answers"]),
        ("Damage", ["damage WHO", "Star Frontiers", "Dark Heresy"]),
        ("import", ["usage: vitals import", "\n  import "]),
        ("keys", ["next turn"]),
        ("star-frontiers", ["A round is", "Options"]),
    ],
)
def test_help_on_a_topic(topic, phrases):
    page = done("help", topic)
    assert [phrase for phrase in phrases if phrase not in page] == []


def test_help_on_a_slip_offers_the_nearest_topic():
    assert "Did you mean damage?" in refused("help", "damgae")


@pytest.mark.parametrize(
    ("locale", "is_ascii"),
    [
        ({"LANG": "C"}, True),
        ({"LANG": "C.UTF-8", "LC_CTYPE": "C"}, True),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, False),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8", "PYTHONUTF8": "1"}, False),
        ({"LC_CTYPE": "C.UTF-8", "LC_ALL": "POSIX"}, True),
        ({"LC_CTYPE": "C", "LC_ALL": "C.UTF-8"}, False),
        ({"LANG": "C.UTF-8", "LC_CTYPE": "UTF-8"}, False),  # as a Mac sends it over SSH
        ({}, False),
    ],
    ids=str,
)
def test_the_first_locale_variable_with_a_value_decides_the_symbols(game, locale, is_ascii):
    unset = {"LC_ALL": "", "LC_CTYPE": "", "LANG": ""}
    result = run("show", game.path, env=unset | locale)
    assert (result.returncode, result.stdout.isascii()) == (0, is_ascii)
