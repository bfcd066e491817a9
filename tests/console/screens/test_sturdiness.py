"""Random keys, hostile names and faulty plug-ins."""

import random
from dataclasses import replace

import pytest

import rulesets
from tests.console.screens.seat import FIGHT, Seat, character, new_save
from tests.core.toy import TOY
from vitals_console import faults
from vitals_console.session.session import Session
from vitals_console.storage import folders
from vitals_console.ui.screens.launch import screen_for
from vitals_console.ui.screens.start import Start
from vitals_console.ui.screens.watch import Watch

SIZES = [(80, 24), (200, 60), (60, 20), (20, 6), (1, 1)]
TOUR = (
    *("m", "m<tab>", "t", "l", "v", "?", "?<tab>", "?<tab><tab>", "d", "p<tab>", "d⏎", "a⏎"),
    *("f", "/", "/a⏎", "<ctrl+p>", "<ctrl+o>", *("<tab>" * count for count in range(8))),
)
GESTURES = (
    *'nnnn ffzgc/dhprexmtlawiouU?:jk0123456789⏎⏎⏎⏎⏎⏎⌫*,="@千',
    *("<tab>", "<shift+tab>", "<up>", "<down>", "<left>", "<right>", "<pageup>", "<pagedown>"),
    *("<home>", "<end>", "<delete>", "<ctrl+w>", "<ctrl+p>", "<ctrl+c>", "<f5>"),
    *["<escape>"] * 8,
    *("<escape>v", "v", "<escape>d2d10⏎", "<escape>r90⏎", "<escape>w10m⏎", "<escape>p<tab>⏎"),
    *("<escape>:option dice=all⏎", "<escape>:remove <tab>⏎", "<escape>m1", "<escape>aRat x3⏎"),
)


@pytest.fixture
def _no_faults(monkeypatch):
    """The console survives its own faults too, which would hide them from a test."""

    def fail(error):
        pytest.fail(f"a fault was recorded: {error!r}")

    monkeypatch.setattr(faults, "record", fail)


def assert_sound(seat):
    for strip in seat.strips():
        assert "A read-out" not in strip.text, seat.text
        assert strip.cell_length == seat.size.width
        assert strip.text.isprintable()


def example_seat(path, folder, size=(80, 24)):
    return Seat(lambda host: screen_for(host, path, folder), size)


each_example = pytest.mark.parametrize("path", folders.examples(), ids=lambda path: path.stem)


@each_example
@pytest.mark.parametrize("seed", range(1))
@pytest.mark.usefixtures("_no_faults")
def test_a_monkey_at_the_keys(path, folder, monkeypatch, seed):
    monkeypatch.chdir(folder)
    dice, gm = random.Random(f"{path.stem} {seed}"), example_seat(path, folder)
    desk = gm.screen
    for _ in range(120):
        x, y = (dice.randrange(extent) for extent in gm.size)
        match dice.randrange(20):
            case 0:
                gm.resize(dice.choice(SIZES))
            case 1:
                gm.click_at(x, y)
            case 2:
                gm.wheel(x, y, dice.choice((-1, 1)))
            case 3 if dice.random() < 0.3:
                gm.paste(dice.choice(["", "Name\nKit\nLo", "\x1b[2J", "x" * 3000]))
            case _:
                gm.burst(dice.choice(GESTURES))
        assert_sound(gm)
        if not desk.mode.shows_secrets and dice.random() < 0.5:
            gm.type("v")
    gm.close()
    assert Session.open(desk.session.save.path, folder).version == desk.session.version


@each_example
@pytest.mark.usefixtures("_no_faults")
def test_every_action_has_a_form_that_draws(path, folder):
    gm = example_seat(path, folder)
    for verb, action in gm.screen.actions.items():
        if action.parameters or action.pairs:
            gm.burst(f"<ctrl+p>{verb}⏎<right><tab><right>")
            assert f"╭─ {verb} " in gm.text
            assert_sound(gm)
            gm.type("<escape>")


def tour(gm):
    """Visit each mode and each enlarged pane."""
    for typed in TOUR:
        gm.burst(typed)
        yield typed
        gm.burst("v" if typed == "v" and not gm.screen.mode.shows_secrets else "<escape>")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("commands", [(), (*FIGHT, "poison all S1/T3 nosave")], ids=["0", "12"])
@pytest.mark.usefixtures("_no_faults")
def test_every_screen_at_every_size(folder, size, commands):
    gm = Seat.at(new_save(folder, *commands), size)
    for _ in tour(gm):
        assert_sound(gm)
    view = gm.screen.session.players_view
    assert_sound(Seat(lambda host: Watch(host, gm.path, view), size))
    assert_sound(Seat(lambda host: Start(host, folder), size))


@pytest.mark.parametrize("name", ["Rex [/]", "[red]Rex", "千夏千夏千夏千夏", "T'Pau", "{0} %s"])
@pytest.mark.usefixtures("_no_faults")
def test_a_name_is_only_ever_text(folder, name):
    gm = Seat.at(new_save(folder, f'add "{name}" medical=2', "init"), (120, 40))
    assert f"{name} takes 12" in gm.type("d12⏎ps1/t3 nosave⏎r20⏎")
    assert character(gm.path, name)["stats"]["sta"] == 33
    for _ in tour(gm):
        assert_sound(gm)


@pytest.mark.usefixtures("_no_faults")
def test_an_escape_byte_in_a_save_never_reaches_the_terminal(save):
    save.write_text(save.read_text().replace('"Dax"', r'"Dax\u001b[2J"'))
    gm = Seat.at(save)
    assert "Dax\ufffd[2J" in gm.text
    for _ in tour(gm):
        assert_sound(gm)


class Saboteur:
    """A game with one part that starts to raise when it is told to."""

    def __init__(self, part):
        self.armed = False
        self.game = self._spoil(rulesets.load("star-frontiers"), *part.split("."))

    def _spoil(self, owner, name, *deeper):
        sound = getattr(owner, name)

        def faulty(*arguments):
            if self.armed:
                raise KeyError("cog")
            return sound(*arguments)

        return replace(owner, **{name: self._spoil(sound, *deeper) if deeper else faulty})


@pytest.mark.parametrize(
    "part",
    [
        *("gauge", "statuses", "tags", "details", "stats", "settle"),
        *("medicine.skill", "medicine.treatments", "medicine.supplies"),
        *("dosimetry.lines", "dosimetry.notes"),
    ],
)
def test_a_faulty_read_out_leaves_the_console_running(folder, monkeypatch, capfd, part):
    saboteur = Saboteur(part)
    monkeypatch.setattr(rulesets, "load", lambda name: saboteur.game)
    gm = Seat.at(new_save(folder, *FIGHT[:3], "poison Dax S9/T9 nosave", "expose Dax 20"))
    saboteur.armed = True
    for _ in tour(gm):
        assert gm.foreseen()
    gm.type(":stock Doc <tab><escape>")
    saboteur.armed = False
    gm.type("d12⏎")
    assert gm.sta("Dax") == 48
    assert capfd.readouterr().err == ""


def test_a_fault_never_flips_the_players_view_back(folder, monkeypatch):
    saboteur = Saboteur("gauge")
    monkeypatch.setattr(rulesets, "load", lambda name: saboteur.game)
    gm = Seat.at(path := new_save(folder, "add Dax"))
    session = Session.open(path, folder)
    player = Seat(lambda host: Watch(host, path, session.players_view))
    flipped, watched = gm.type("v"), player.text
    session.do(["add Sniper hidden"])
    saboteur.armed = True
    assert gm.catch_up() == flipped
    assert player.catch_up() == f"{watched} · waiting for the GM"
    assert "cog" in gm.type("v")


@pytest.fixture
def toy(folder, monkeypatch):
    monkeypatch.setattr(rulesets, "load", lambda name: TOY)
    return Seat.at(new_save(folder, "add Ann"))


def test_a_rule_that_raises_changes_nothing(toy):
    before = toy.path.read_bytes()
    toy.type(":jinx Ann⏎")
    assert "cog" in toy.words
    assert "faults.log" in toy.words.replace(" ", "")
    assert toy.path.read_bytes() == before
    assert "17/20" in toy.type("<escape>d3⏎")


def test_a_yes_or_no_needs_enter(toy):
    assert "Does Ann jump?" in toy.type(":dare Ann⏎y")
    assert "20/20" in toy.text
    assert "Ann takes" in toy.type("⏎")
