"""What a medic could do now. The medic menu has the same rows."""

from collections.abc import Sequence

from rulesets.core import PARTY, percent, plural
from rulesets.core.model.character import Anyone
from rulesets.core.views.treatments import Offer, medics_for, menu_with_allies, neediest, pair_for

from ..frame import Page, Room
from ..rows import BOLD, DIM, GOOD, KEY, PLAIN, WARN, Row, cells, clip, paragraph, spread, width_of
from .context import Context


def draw(context: Context, room: Room) -> Page:
    """For the selected character. If they need nothing, for the neediest of the party."""
    table, selected = context.table, context.selected
    wants = 4 if context.is_tall else 2
    if selected and not selected.marker:
        patient, medic = pair_for(table, selected)
        # In mid-fight a medic's place is with their own side, though the menu can treat a foe.
        is_in_place = medic and (context.enlarged or not table.round or medic.side == patient.side)
        rows = (
            _offers(context, patient, medic, room, context.enlarged)
            if medic and is_in_place
            else []
        )
        if medic and rows:
            return Page(f"Medic: {medic.name} treats {patient.name}", rows, wants=wants)
    ours = next((who for who in table.characters if who.side == PARTY), selected)
    medic = next(iter(medics_for(table, ours)), None) if ours and not ours.marker else None
    if not medic:
        return Page(
            "Medic: none can act", paragraph(no_medic(table.game.medicine.recruit), room.width, DIM)
        )
    side = [who for who in table.characters if who.side == medic.side]
    ally = context.memo.get(table, "neediest", side, lambda: neediest(table, medic))
    rows = _offers(context, ally, medic, room, in_full=False) if ally else []
    if not (ally and rows):
        return Page("Medic: nothing is needed")
    keys = f"{ally.number}, then {context.keys.label('medic')}"
    asks = f"needs help (press {keys})" if room.width > 44 else f"({keys})"
    return Page(f"Medic: {ally.name} {asks}", rows, wants=wants)


def _offers(
    context: Context, patient: Anyone, medic: Anyone, room: Room, in_full: bool
) -> list[Row]:
    table = context.table
    found = context.memo.get(
        table,
        ("offers", patient.id, medic.id, in_full),
        (patient, medics_for(table, patient)),
        lambda: menu_with_allies(table, patient, medic, needed=not in_full),
    )
    offers = [credited(offer, medic) for offer in found]
    labels = label_width(offers, room.width)
    return [offer_row(offer, index, labels, room.width) for index, offer in enumerate(offers)]


def credited(offer: Offer, medic: Anyone) -> Offer:
    """The offer as this medic's menu shows it: with a name, if someone else has to give it."""
    if offer.medic.id == medic.id:
        return offer
    label = f"{offer.medic.name}: {offer.treatment.label}"
    return offer._replace(treatment=offer.treatment._replace(label=label))


def no_medic(recruit: str) -> str:
    return f"No medic can act. To make one: set WHO {recruit}" if recruit else "No medic can act."


def label_width(offers: Sequence[Offer], width: int) -> int:
    return min(
        width // 3 + 1 if width >= 56 else width - 12,
        max((cells(offer.treatment.label) for offer in offers), default=0),
    )


def offer_row(offer: Offer, index: int, labels: int, width: int, extra: Row | None = None) -> Row:
    digit = (f"{index + 1} " if index < 9 else "  ", DIM if offer.refusal else KEY)
    label = (clip(offer.treatment.label, labels), DIM if offer.refusal else BOLD)
    if offer.refusal:
        return [digit, label, ("    – ", DIM), (offer.refusal, DIM)]
    left = [digit, label, (f" {percent(offer.chance):>4} ", GOOD if offer.chance >= 0.5 else WARN)]
    if width >= 56:
        doses = f"{'' if offer.doses is None else plural(offer.doses, 'dose'):>9}"
    else:
        doses = "" if offer.doses is None else f" ×{offer.doses}"
    right = [*(extra or []), (doses, DIM)]
    does = [(offer.treatment.does, PLAIN)]
    if width >= 56 or width_of(left + does + right) <= width:  # a narrow pane leaves it to the menu
        left += does
    return spread(left, right, width)
