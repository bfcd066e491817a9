"""What a medic could do now. The `m` key opens the same rows as a menu."""

from collections.abc import Sequence

from rulesets.core import Table, percent, plural
from rulesets.core.model.character import Anyone
from rulesets.core.views.treatments import Offer, menu_with_allies, neediest, pair_for

from ..rows import BOLD, DIM, GOOD, KEY, PLAIN, WARN, Row, cells, clip, marked, paragraph, spread
from ..widgets.frames import Window
from .context import Context


def draw(context: Context, window: Window) -> tuple[str, list[Row]]:
    table = context.table
    if not context.selected or context.selected.marker:
        return "Medic", []
    patient, medic = pair_for(table, context.selected)
    if not medic:
        return "Medic", paragraph(no_medic(table.game.medicine.recruit), window.width, DIM)
    if table.round and medic.side != patient.side:
        return "Medic", _for_an_enemy(table, patient, medic, window.width)
    title = f"Medic: {medic.name} treats {patient.name}"
    offers = menu_with_allies(table, patient, medic, needed=not context.enlarged)
    offers = [credited(offer, medic) for offer in offers]
    if not offers:
        rows = [[("Nothing is needed. ", DIM), ("m", KEY), (" lists it all.", DIM)]]
        return title, rows if patient is medic else rows + _who_needs(table, medic)
    labels = label_width(offers, window.width)
    shown = window.span(len(offers))
    return title, [offer_row(offers[i], i, labels, window.width) for i in shown]


def _for_an_enemy(table: Table, patient: Anyone, medic: Anyone, width: int) -> list[Row]:
    """In mid-fight a medic's place is with their own side, though `m` can still treat a foe."""
    said = f"No medic on {patient.name}'s side can act."
    return [*paragraph(said, width, DIM), *_who_needs(table, medic)]


def _who_needs(table: Table, medic: Anyone) -> list[Row]:
    ally = neediest(table, medic)
    return [[(f"{ally.name} needs help: ", WARN), (f"{ally.number}m", KEY)]] if ally else []


def credited(offer: Offer, medic: Anyone) -> Offer:
    """The offer as this medic's menu shows it: with a name, if someone else has to give it."""
    if offer.medic.id == medic.id:
        return offer
    label = f"{offer.medic.name}: {offer.treatment.label}"
    return offer._replace(treatment=offer.treatment._replace(label=label))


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
