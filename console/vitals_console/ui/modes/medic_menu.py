"""The medic menu: all that one medic can do for one patient, and what each does for survival."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulesets.core import Refused
from rulesets.core.model.character import Anyone
from rulesets.core.views.forecasts.forecast import Forecast, forecasts
from rulesets.core.views.treatments import Offer, medics_for, menu_with_allies, pair_for

from ...session.session import Stale
from ..panes.initiative import reading
from ..panes.medic import credited, label_width, no_medic, offer_row
from ..prognosis import change, left_alone, outlook, rescue_rows
from ..rows import DIM, PLAIN, WARN, Row, indented, key_hints, paragraph
from ..widgets.frames import Window, box, rule
from ..widgets.picker import Picker
from .line import CommandLine
from .menu import Menu
from .mode import Request

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen


def open_menu(gm: GMScreen) -> None:
    table, selected = gm.session.table, gm.selected
    if not selected or selected.marker:
        gm.notice = ("Select a character first.", WARN)
        return
    patient, medic = pair_for(table, selected)
    if medic:
        gm.mode = MedicMenu(gm, patient, medic)
    else:
        gm.notice = (no_medic(table.game.medicine.recruit), WARN)
        gm.mode = CommandLine(gm)  # what was typed ahead for the menu must not run as hotkeys


class MedicMenu(Menu[Offer]):
    def __init__(self, gm: GMScreen, patient: Anyone, medic: Anyone) -> None:
        picker = Picker(menu_with_allies(gm.session.table, patient, medic), _words, _group)
        super().__init__(gm, picker)
        self.patient, self.medic = patient, medic
        self._foresee()

    def _foresee(self) -> None:
        table, patient = self.gm.session.table, self.patient
        useful = [o for o in self.picker.items if o.treatment.need and not o.refusal]
        self.forecast: Forecast | None = None

        def show(forecast: Forecast) -> None:
            self.forecast = forecast

        self.gm.forecasts.start(
            lambda checkpoint: forecasts(table, patient, checkpoint, useful), show
        )

    def press(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            medics = sorted(medics_for(self.gm.session.table, self.patient), key=lambda m: m.number)
            at = next((i for i, medic in enumerate(medics) if medic.id == self.medic.id), 0)
            if len(medics) > 1:
                other = medics[(at + (1 if key == "tab" else -1)) % len(medics)]
                self.gm.mode = MedicMenu(self.gm, self.patient, other)
            else:
                self.gm.notice = ("No other medic can act.", DIM)
        else:
            super().press(key)

    def pick(self, item: Offer) -> None:
        self.gm.forecasts.stop()
        self.gm.run(item.command, picked=True)

    def refused(self, request: Request, refusal: Refused) -> None:
        """The command stays open, so that the GM can add to it, or force it."""
        if not isinstance(refusal, Stale):
            self.gm.mode = CommandLine(self.gm, f"{request.line} ")

    def moved(self) -> None:
        """The figures follow the encounter, but the order holds, so a digit means what it did."""
        table = self.gm.session.table
        patient, medic = table.by_id.get(self.patient.id), table.by_id.get(self.medic.id)
        if not (patient and medic):
            self.leave()
            return
        self.patient, self.medic = patient, medic
        fresh = {offer.identity: offer for offer in menu_with_allies(table, patient, medic)}

        def updated(old: Offer) -> Offer:
            new = fresh.get(old.identity, old._replace(refusal="It no longer applies."))
            return new._replace(treatment=new.treatment._replace(need=old.treatment.need))

        self.picker.items = [updated(offer) for offer in self.picker.items]
        self._foresee()

    def body(self, width: int, height: int) -> list[Row]:
        table = self.gm.session.table
        window = Window(width - 4, min(self.picker.height(), height - 2 - height // 5))
        # A long label far down the list must not squeeze what the useful entries say.
        offers = [credited(offer, self.medic) for offer in self.picker.items]
        useful = label_width([offer for offer in offers if offer.treatment.need], window.width)
        widest = label_width(offers, window.width)

        def row(offer: Offer, index: int, current: bool) -> Row:
            labels, extra = useful if offer.treatment.need else widest, self._change(offer)
            return offer_row(
                credited(offer, self.medic), index, labels, window.width - 2, current, extra
            )

        gauge = table.game.gauge(table, self.patient)
        title = (
            f"Medic: {self.medic.name} treats {self.patient.name} · {gauge.label} {reading(gauge)}"
        )
        plan = rescue_rows(self.forecast, width) if self.forecast else []
        return [*box(title, self.picker.rows(window, row), window), *plan][:height]

    def _change(self, offer: Offer) -> Row:
        table, found = self.gm.session.table, self.forecast
        if not found:
            return []
        for treated in found.treatments:
            if treated.offer.command == offer.command:
                return [(" ", PLAIN), change(table, found.untreated, treated.prognosis)]
        return []

    def foot(self, width: int) -> list[Row]:
        offer, table = self.picker.current, self.gm.session.table
        said = outlook(table, self.forecast.untreated) if self.forecast else "looking ahead…"
        if self.forecast and not self.forecast.finished:
            said += " …"
        about = f"{offer.refusal or offer.treatment.does}" if offer else ""
        detail = paragraph(about, width - 2, WARN if offer and offer.refusal else PLAIN)[:2]
        top = [rule(f"If {left_alone(self.patient)}: {said}", width), *indented(detail), [], []][:3]
        picks = "Enter" if self.picker.filter else "1-9 Enter"
        hints = [(picks, "picks"), ("Tab", "other medic"), ("Esc", "closes")]
        command = [(f"   : {offer.command}" if offer else "", DIM)]
        return [*top, self.filter_row() + command, key_hints(hints, width)]


def _words(offer: Offer) -> tuple[str, str]:
    treatment = offer.treatment
    return treatment.label, f"{treatment.arguments} {treatment.group} {treatment.does}"


def _group(offer: Offer) -> str:
    return "" if offer.treatment.need else offer.treatment.group or "Other"
