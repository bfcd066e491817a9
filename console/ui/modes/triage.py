"""Triage: everyone in danger, most urgent first, each with the best treatment at hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulesets.core import Refused, percent
from rulesets.core.forecast import Checkpoint, Forecast, triage

from ...session import Stale
from ..frames import Window, box, rule
from ..ink import (
    BAD,
    BOLD,
    DIM,
    KEY,
    PLAIN,
    WARN,
    Row,
    clip,
    key_hints,
    marked,
    spread,
)
from ..panes.sight import name_style, name_width, short_name
from ..picker import Picker
from ..prognosis import change, dies, fall, left_alone, lives, outlook
from .medic_menu import open_menu
from .menu import Menu
from .mode import Request

if TYPE_CHECKING:
    from ..desk import Desk


class Triage(Menu[Forecast]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Picker([]))
        self.ready = False
        self.moved()

    def moved(self) -> None:
        table = self.desk.session.table
        self.picker, self.ready = Picker([]), False

        def job(checkpoint: Checkpoint) -> None:
            ranked = triage(table, checkpoint)
            checkpoint()
            self.picker, self.ready = Picker(ranked), True

        self.desk.seer.start(job)

    def press(self, key: str) -> None:
        if key == "m" and (case := self.picker.current):
            self.desk.select(case.who.id)
            open_menu(self.desk)
        elif key == "t":
            self.leave()
        else:
            super().press(key)

    def pick(self, item: Forecast) -> None:
        self.desk.select(item.who.id)
        if item.best:
            self.desk.run(item.best.offer.command, picked=True)
        else:
            said = f"{_no_help(item).capitalize()} {item.who.name}. Press m for the medic menu."
            self.desk.notice = (said, WARN)

    def refused(self, request: Request, refusal: Refused) -> None:
        if not isinstance(refusal, Stale):
            self.moved()

    def body(self, width: int, height: int) -> list[Row]:
        table, picker = self.desk.session.table, self.picker
        window = Window(width - 4, min(max(3, picker.height()), height - 2 - height // 5))
        names = name_width([case.who for case in picker.items], width // 8)

        falls = max((len(fall(table, case.untreated)) for case in picker.items), default=0)

        def row(case: Forecast, index: int, current: bool) -> Row:
            # A narrow screen keeps the treatment whole, since the gain gives the odds as well.
            odds = f" {dies(case.untreated):>5} dies " if width >= 100 else ""
            left = [
                (f"{index + 1} " if index < 9 else "  ", KEY),
                (short_name(case.who.name, names), marked(name_style(case.who), current)),
                (f"{odds} ", BAD if case.untreated.death else DIM),
                (clip(fall(table, case.untreated), falls) + "  ", PLAIN),
            ]
            unchanged = (f"lives {lives(case.untreated)}", DIM)
            if not case.best:
                left.append((_no_help(case), DIM))
                return spread(left, [(" ", PLAIN), unchanged], window.width - 2)
            offer = case.best.offer
            by = f" by {offer.medic.name}" if offer.medic.id != case.who.id else ""
            left += [(offer.treatment.label, BOLD), (by, PLAIN)]
            gain = change(table, case.untreated, case.best.prognosis)
            return spread(left, [(" ", PLAIN), gain if gain[0] else unchanged], window.width - 2)

        if picker.items:
            return box("Triage", picker.rows(window, row), window)
        return box(
            "Triage", [[("Nobody is in danger." if self.ready else "Looking ahead…", DIM)]], window
        )

    def foot(self, width: int) -> list[Row]:
        rows: list[Row] = []
        if case := self.picker.current:
            said = outlook(self.desk.session.table, case.untreated)
            rows.append(rule(f"{case.who.name}, {left_alone(case.who)}: {said}", width))
            if offer := case.best and case.best.offer:
                rows.append(
                    [(f" : {offer.command}", PLAIN), (f"  {percent(offer.chance)} to work", DIM)]
                )
        hints = [("1-9 Enter", "treats"), ("m", "medic menu"), ("≈", "sampled"), ("Esc", "closes")]
        return [*rows, key_hints(hints, width)]


def _no_help(case: Forecast) -> str:
    """A forecast tries one step at a time, and a rescue may take several."""
    return "no single step helps" if case.treatments else "nothing at hand helps"
