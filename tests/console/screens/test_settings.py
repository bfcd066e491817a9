"""Themes, and keys of the GM's own."""

import pytest
from textual.color import Color

from tests.console.screens.seat import Seat
from vitals_console.ui import settings
from vitals_console.ui.keys import KEYS
from vitals_console.ui.themes import DARK, LIGHT


def configure(text):
    settings.file().parent.mkdir(parents=True, exist_ok=True)
    settings.file().write_text(text, encoding="utf-8")


def test_every_key_of_the_table_does_something(gm):
    assert {key.name for key in KEYS if not (key.runs or key.types or key.opens)} == set(
        gm.screen.idle._methods
    )


def test_a_remapped_key_acts_and_is_hinted_and_its_old_key_is_free(save):
    configure('\ufeff[keys]\r\nnext = ["d", "F5"]\r\ndamage = "x"\r\n')
    gm = Seat.at(save)
    assert "d next" in gm.text
    gm.type("nd<f5>x4⏎")
    assert (gm.turn, gm.sta("Thallera")) == ((1, "Thallera"), 41)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("theme = dark", "not valid TOML"),
        ('theme = "pink"', "no theme 'pink'"),
        ('[keys]\nnxet = "g"', "Did you mean next?"),
        ('[keys]\nnext = "g"\nundo = "g"', "both have the key g"),
        ("[keys]\nnext = 5", "Digits select"),
        ('[keys]\nnext = "banana"', "is not a key"),
        ('[keys]\nnext = "v"', "leaves players without a key"),
    ],
)
def test_a_bad_file_gets_a_warning_and_the_defaults(save, text, cause):
    configure(text)
    gm = Seat.at(save)
    assert cause in gm.words
    gm.type("n")
    assert gm.turn == (1, "Doc")


def test_the_theme_is_remembered_and_the_rest_of_the_file_is_kept(save):
    configure('theme = "dark"  # mine\n[keys]\nnext = "g"\n')
    Seat.at(save).type(":theme light⏎")
    assert settings.file().read_text() == 'theme = "light"  # mine\n[keys]\nnext = "g"\n'
    assert Seat.at(save).app.theme == "light"


def luminance(colour):
    channels = Color.parse(colour).normalized
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=lambda theme: theme.name)
def test_all_text_has_a_contrast_of_four_and_a_half(theme):
    colours = vars(theme) | theme.variables
    texts = "foreground primary secondary accent success warning error muted secret foe"
    for text in texts.split():
        for ground in ("background", "surface", "panel"):
            low, high = sorted(luminance(colours[name]) for name in (text, ground))
            assert (high + 0.05) / (low + 0.05) >= 4.5, (text, ground)
