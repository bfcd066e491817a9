"""What a half-typed command would do, shown before Enter. Nothing here changes the encounter."""

from collections.abc import Callable

from rulesets.core import Dice, Refused, Table, percent
from rulesets.core.language.names import find_all
from rulesets.core.language.parser import Word, words_of
from rulesets.core.views import aims

from ..panes.people import name_style
from ..panes.targets import chance_style, targets
from ..rows import BOLD, DIM, KEY, PLAIN, WARN, Row, flow, paragraph, wrap

_MOST = 3  # attacks or victims


def preview(table: Table, line: str, width: int) -> list[Row]:
    words = words_of(line)
    draw = _PREVIEWS.get(words[0].text.casefold()) if len(words) > 1 else None
    return draw(table, line, words[1:], width) if draw else []


def _attack(table: Table, line: str, words: list[Word], width: int) -> list[Row]:
    if not table.game.combat:
        return []
    rows: list[Row] = []
    try:
        if len(words) == 1:
            attacker = find_all(table.encounter, words[0].text)[0]
            rows += targets(table, attacker, width, most_rows=2)
            if not attacker.targets:
                return rows
        found = aims.preview(table, line)
    except Refused as refusal:
        return rows + paragraph(table.spell(str(refusal)), width, WARN)[:2]
    for each in found[:_MOST]:
        rows += wrap(_prospect(each), width, 2)
    return rows + ([[(f"and {len(found) - _MOST} more", DIM)]] if len(found) > _MOST else [])


def _prospect(found: aims.Prospect) -> Row:
    return [
        (percent(found.chance), chance_style(found.chance)),
        (" to hit ", PLAIN),
        (found.target.name, name_style(found.target)),
        (f" · {found.weapon} {found.deals}", PLAIN),
        (f" · needs {found.working}", DIM),
    ]


def _damage(table: Table, line: str, words: list[Word], width: int) -> list[Row]:
    """Plain damage skips armour, so show what each word that meets it would let through."""
    try:
        victims = [who for who in find_all(table.encounter, words[0].text) if not who.marker]
        dice = Dice(words[1].text) if len(words) > 1 else None
    except Refused:
        return []
    rows: list[Row] = []
    for who in [who for who in victims if table.game.hits.kinds(table, who)][:_MOST]:
        armour = ", ".join(table.game.hits.armour(table, who)) or "armour"
        items: list[Row] = [[(who.name, name_style(who)), (f" has {armour}.", PLAIN)]]
        if dice is None:
            items.append([("It counts only with a word after the amount:", DIM)])
            items += [[(word, KEY)] for word in table.game.hits.kinds(table, who)]
        else:
            amount = max(0, (dice.low + dice.high) // 2)
            about = "an average " if dice.pools else ""
            items.append([(f"A word cuts {about}{amount} to:", DIM)])
            left = aims.let_through(table, who, amount)
            items += [[(word, KEY), (f" {points}", BOLD)] for word, points in left]
        rows += flow(items, width)
    return rows


_PREVIEWS: dict[str, Callable[[Table, str, list[Word], int], list[Row]]] = {
    "attack": _attack,
    "damage": _damage,
}
