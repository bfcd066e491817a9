"""A GM's seat: the screens driven by keys, with no terminal in between."""

import re
import threading

import rulesets
from rulesets.core.views.summary import summary
from vitals_console.session.session import Session
from vitals_console.ui.host import Host
from vitals_console.ui.rows import plain_text
from vitals_console.ui.screens.gm_screen import GMScreen

# Numbers 1 to 4 against 5 to 12, who act in that order.
FIGHT = (
    "option initiative=individual reroll=off",
    "add Dax sta=60 init=20",
    "add Doc sta=50 medical=3 init=19",
    "add Thallera init=18",
    "add Zoë init=17",
    "add Pirate x8 sta=45",
    "init " + " ".join(f"{number}={30 - number}" for number in range(1, 13)),
)

_KEY = re.compile(r"<([a-z][a-z+0-9]+)>|(.)", re.DOTALL)
_SIGNS = {"⏎": "enter", "⌫": "backspace"}


def keys_of(typed):
    """`d12⏎<ctrl+z>` is five keys."""
    return [named or _SIGNS.get(sign, sign) for named, sign in _KEY.findall(typed)]


def new_save(folder, *commands, rules="star-frontiers", name="deck"):
    folder.mkdir(exist_ok=True)
    session = Session.create(folder / f"{name}.toml", folder, rulesets.load(rules), seed=1)
    if commands:
        session.do(commands)
    return session.save.path


def state_of(path):
    return summary(Session.open(path, path.parent).table)


def character(path, name):
    return next(who for who in state_of(path)["characters"] if who["name"] == name)


def sta(path, name):
    return character(path, name)["stats"]["sta"]


class Seat:
    def __init__(self, make_screen, size=(80, 24)):
        self.host, self.size = Host(), size
        self.host.show(make_screen(self.host))
        self.rows()

    @classmethod
    def at(cls, path, size=(80, 24)):
        return cls(lambda host: GMScreen(host, Session.open(path, path.parent)), size)

    @property
    def screen(self):
        return self.host.screen

    @property
    def path(self):
        return self.screen.session.save.path

    @property
    def selected(self):
        return self.screen.selected and self.screen.selected.name

    @property
    def turn(self):
        state = state_of(self.path)
        return state["round"], state["turn"]

    def sta(self, name):
        return sta(self.path, name)

    def rows(self):
        return self.screen.draw(*self.size)

    @property
    def text(self):
        return plain_text(self.rows())

    @property
    def words(self):
        """The screen on one line, for a message that may be wrapped."""
        return " ".join(self.text.split())

    @property
    def last_row(self):
        return self.text.splitlines()[-1].strip()

    def type(self, typed):
        for key in keys_of(typed):
            self.screen.press(key)
            self.rows()
        return self.text

    def paste(self, text):
        self.screen.paste(text)
        return self.text

    def place_of(self, wanted):
        rows = self.text.splitlines()
        return next((row.index(wanted), y) for y, row in enumerate(rows) if wanted in row)

    def click(self, wanted):
        self.screen.click(*self.place_of(wanted))
        return self.text

    def catch_up(self):
        """Two polls: one notices a change, and the next shows it."""
        self.screen.poll()
        self.screen.poll()
        return self.text

    def foreseen(self):
        """The screen once every forecast is done."""
        for thread in threading.enumerate():
            if thread.name == "forecast":
                thread.join()
        return self.text
