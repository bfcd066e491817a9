"""What a medic could do now. The medic menu has the same rows."""

from collections.abc import Sequence

from rulesets.core import PARTY, percent, plural
from rulesets.core.model.character import Anyone
from rulesets.core.views.treatments import Offer, medics_for, menu_with_allies, neediest, pair_for

from ..frame import Page, Room
from ..rows import (
    BOLD,
    DIM,
    GOOD,
    KEY,
    PLAIN,
    WARN,
    Row,
    Span,
    cells,
    clip,
    indented,
    paragraph,
    spread,
    width_of,
    wrap,
)
from .context import Context

_WIDE = 56  # columns
# Kept free, so that the rows stay put as forecasts come in.
_FORECAST = len(" lives 42% ±5 → 82% ±5")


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
    can_help = any(not offer.refusal for offer in offers)
    rows = []
    for index, offer in enumerate(offers):
        if offer.refusal and can_help and not in_full:
            continue
        rows.append(offer_row(offer, index, labels, room.width))
        if room.width >= _WIDE or offer.refusal:  # a narrow pane leaves the rest to the menu
            rows += under_offer(offer, labels, room.width)
    return rows


def credited(offer: Offer, medic: Anyone) -> Offer:
    """The offer as this medic's menu shows it: with a name, if someone else has to give it."""
    if offer.medic.id == medic.id:
        return offer
    label = f"{offer.medic.name}: {offer.treatment.label}"
    return offer._replace(treatment=offer.treatment._replace(label=label))


def no_medic(recruit: str) -> str:
    return f"No medic can act. To make one: set WHO {recruit}" if recruit else "No medic can act."


def label_width(offers: Sequence[Offer], width: int) -> int:
    """Of the column. A longer label pushes the rest of its own row along."""
    longest = max((cells(offer.treatment.label) for offer in offers), default=0)
    return min(longest, width // 3 + 1 if width >= _WIDE else width - 12)


def offer_row(
    offer: Offer, index: int, labels: int, width: int, forecast: Row | None = None
) -> Row:
    """What the offer does is left for `under_offer` if it doesn't fit."""
    left = _start(offer, index, labels)
    right = [*(forecast or []), (_doses(offer, width), DIM)]
    if offer.refusal or width_of(left + right) > width:
        right = []
    if _fits_beside(offer, labels, width, has_forecast=forecast is not None):
        left.append(_said(offer))
    return spread(left, right, width)


def under_offer(offer: Offer, labels: int, width: int, has_forecast: bool = False) -> list[Row]:
    if _fits_beside(offer, labels, width, has_forecast):
        return []
    return indented(wrap([_said(offer)], width - 4), 4)


def _start(offer: Offer, index: int, labels: int) -> Row:
    digit = f"{index + 1} " if index < 9 else "  "
    label = clip(offer.treatment.label, max(labels, cells(offer.treatment.label)))
    if offer.refusal:
        return [(f"{digit}{label}    – ", DIM)]
    chance = (f" {percent(offer.chance):>4} ", GOOD if offer.chance >= 0.5 else WARN)
    return [(digit, KEY), (label, BOLD), chance]


def _said(offer: Offer) -> Span:
    """What it does, or the first sentence of why it can't be done."""
    if offer.refusal:
        return offer.refusal.partition(". ")[0].removesuffix("."), DIM
    return offer.treatment.does, PLAIN


def _doses(offer: Offer, width: int) -> str:
    if width >= _WIDE:
        return f"{'' if offer.doses is None else plural(offer.doses, 'dose'):>9}"
    return "" if offer.doses is None else f" ×{offer.doses}"


def _fits_beside(offer: Offer, labels: int, width: int, has_forecast: bool) -> bool:
    needed = width_of([*_start(offer, 0, labels), _said(offer)])
    if not offer.refusal:
        needed += cells(_doses(offer, width)) + (_FORECAST if has_forecast else 0)
    return needed <= width
