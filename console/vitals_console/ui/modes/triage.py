"""Triage: everyone in danger, most urgent first, each with the best treatment at hand."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rulesets.core import Refused, percent, plural
from rulesets.core.views.forecasts.forecast import Forecast, triages
from rulesets.core.views.forecasts.playout import Checkpoint, Plan

from ...session.session import Stale
from ..panes.context import name_style, name_width, short_name
from ..prognosis import change, dies, fall, gain, left_alone, lives, outlook, rescue_rows, steps
from ..rows import BAD, DIM, KEY, PLAIN, WARN, Row, clip, key_hints, marked, spread
from ..widgets.frames import Window, box, rule
from ..widgets.picker import Picker
from .medic_menu import open_menu
from .menu import Menu
from .mode import Request

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen


class Triage(Menu[Forecast]):
    def __init__(self, gm: GMScreen) -> None:
        super().__init__(gm, Picker([]))
        self.moved()

    def moved(self) -> None:
        table = self.gm.session.table
        self.picker = Picker([])
        self.latest: list[Forecast] = []
        self.ready = False

        def job(checkpoint: Checkpoint) -> Iterator[list[Forecast]]:
            yield from triages(table, checkpoint)
            checkpoint()
            self.ready = True

        def show(ranked: list[Forecast]) -> None:
            self.latest = ranked

        self.gm.forecasts.start(job, show)

    def _catch_up(self) -> None:
        """The list changes only as it is drawn, so a key acts on what the GM sees.

        A cursor that has left the top stays with its patient.
        """
        picker = self.picker
        chosen = picker.current if picker.at else None
        picker.items = self.latest
        numbers = [case.who.id for case in picker.items]
        if chosen and chosen.who.id in numbers:
            picker.at = numbers.index(chosen.who.id)

    def press(self, key: str) -> None:
        if key == "m" and (case := self.picker.current):
            self.gm.select(case.who.id)
            open_menu(self.gm)
        elif key == "t":
            self.leave()
        else:
            super().press(key)

    def pick(self, item: Forecast) -> None:
        self.gm.select(item.who.id)
        if item.advice:
            self.gm.run(item.advice.offer.command, picked=True)
        else:
            said = "Nothing at hand helps" if item.finished else "Still looking for a way to help"
            self.gm.notice = (f"{said} {item.who.name}. Press m for the medic menu.", WARN)

    def refused(self, request: Request, refusal: Refused) -> None:
        if not isinstance(refusal, Stale):
            self.moved()

    def body(self, width: int, height: int) -> list[Row]:
        table, picker = self.gm.session.table, self.picker
        window = Window(width - 4, min(max(3, picker.height()), height - 2 - height // 5))
        names = name_width([case.who for case in picker.items], width // 8)

        falls = max((len(fall(table, case.untreated)) for case in picker.items), default=0)

        def row(case: Forecast, index: int, current: bool) -> Row:
            # A narrow screen keeps the treatment whole, since the gain gives the odds as well.
            risk = f" {dies(case.untreated):>7} dies " if width >= 100 else ""
            left = [
                (f"{index + 1} " if index < 9 else "  ", KEY),
                (short_name(case.who.name, names), marked(name_style(case.who), current)),
                (f"{risk} ", BAD if case.untreated.death else DIM),
                (clip(fall(table, case.untreated), falls) + "  ", PLAIN),
            ]
            unchanged = (f"lives {lives(case.untreated)}", DIM)
            if not case.advice:
                left.append((_no_help(case), DIM))
                return spread(left, [(" ", PLAIN), unchanged], window.width - 2)
            left += _what_to_do(case.advice.plan)
            after = case.advice.prognosis
            odds = (
                gain(case.untreated, after) if case.rescue else change(table, case.untreated, after)
            )
            return spread(left, [(" ", PLAIN), odds if odds[0] else unchanged], window.width - 2)

        if picker.items:
            return box(
                "Triage" if self.ready else "Triage · looking ahead…",
                picker.rows(window, row),
                window,
            )
        return box(
            "Triage", [[("Nobody is in danger." if self.ready else "Looking ahead…", DIM)]], window
        )

    def foot(self, width: int) -> list[Row]:
        self._catch_up()  # the GM's screen draws the foot first
        rows: list[Row] = []
        if case := self.picker.current:
            said = outlook(self.gm.session.table, case.untreated)
            rows.append(rule(f"{case.who.name}, {left_alone(case.who)}: {said}", width))
            rows += rescue_rows(case, width)
            if offer := case.advice and case.advice.offer:
                rows.append(
                    [(f" : {offer.command}", PLAIN), (f"  {percent(offer.chance)} to work", DIM)]
                )
        hints = [
            ("1-9 Enter", "treats"),
            ("m", "medic menu"),
            ("×3", "up to 3 tries"),
            ("Esc", "closes"),
        ]
        return [*rows, key_hints(hints, width)]


def _no_help(case: Forecast) -> str:
    return "nothing at hand helps" if case.finished else "looking ahead…"


def _what_to_do(plan: Plan) -> Row:
    """The first step alone, since the foot of the screen has the whole plan."""
    more = f" +{plural(len(plan) - 1, 'step')}" if len(plan) > 1 else ""
    return [*steps(plan[:1]), (more, PLAIN)]
