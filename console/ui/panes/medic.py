"""What a medic could do now. The `m` key opens the same rows as a menu."""

from collections.abc import Sequence

from rulesets.core import percent, plural
from rulesets.core.medic import Offer, menu, neediest, pair_for

from ..frames import Window
from ..ink import BOLD, DIM, GOOD, KEY, PLAIN, WARN, Row, cells, clip, marked, paragraph, spread
from .sight import Sight


def draw(sight: Sight, window: Window) -> tuple[str, list[Row]]:
    table = sight.table
    if not sight.selected or sight.selected.marker:
        return "Medic", []
    patient, medic = pair_for(table, sight.selected)
    if not medic:
        return "Medic", paragraph(no_medic(table.game.medicine.recruit), window.width, DIM)
    title = f"Medic: {medic.name} treats {patient.name}"
    if not (offers := menu(table, patient, medic, needed=not sight.enlarged)):
        rows = [[("Nothing is needed. ", DIM), ("m", KEY), (" lists it all.", DIM)]]
        if patient is not medic and (other := neediest(table, medic)):
            rows.append([(f"{other.name} needs help: ", WARN), (f"{other.id}m", KEY)])
        return title, rows
    labels = label_width(offers, window.width)
    shown = window.span(len(offers))
    return title, [offer_row(offers[i], i, labels, window.width) for i in shown]


def no_medic(recruit: str) -> str:
    return f"No medic can act. To make one: set WHO {recruit}" if recruit else "No medic can act."


def label_width(offers: Sequence[Offer], width: int) -> int:
    return min(width // 3 + 1, max((cells(offer.treatment.label) for offer in offers), default=0))


def offer_row(
    offer: Offer,
    index: int,
    labels: int,
    width: int,
    picked: bool = False,
    extra: Row | None = None,
) -> Row:
    digit = (f"{index + 1} " if index < 9 else "  ", DIM if offer.refusal else KEY)
    label = (clip(offer.treatment.label, labels), marked(DIM if offer.refusal else BOLD, picked))
    if offer.refusal:
        return [digit, label, ("    – ", DIM), (offer.refusal, DIM)]
    chance = (f" {percent(offer.chance):>4} ", GOOD if offer.chance >= 0.5 else WARN)
    doses = "" if offer.doses is None else plural(offer.doses, "dose")
    if width < 56:
        doses = f" ×{offer.doses}" if doses else ""
    right = [*(extra or []), (f"{doses:>9}" if width >= 56 else doses, DIM)]
    return spread([digit, label, chance, (offer.treatment.does, PLAIN)], right, width)
