"""What a fight needs before it has any odds."""

from ...commands.attacks import combat_of
from ...commands.targets import stands
from ...model.character import Anyone
from ...table.combat import arms_of
from ...table.table import Table
from ...values.errors import Refused


def require_two_sides(table: Table, party: list[Anyone], foes: list[Anyone]) -> None:
    """Each side must have someone standing, and a weapon."""
    if not table.game.combat:
        raise Refused(f"{table.game.name} has no rules for attacks, so its fights have no odds.")
    if not foes:
        or_waves = ", or count the waves (--waves, or the w key)" if table.encounter.waves else ""
        raise Refused(f"There are no foes to fight. Use add NAME side=foes{or_waves}.")
    if not party:
        raise Refused("Nobody is on the players' side. Use add NAME side=party.")
    _require_able(table, party, "the players' side")
    _require_able(table, foes, "the foes' side")


def _require_able(table: Table, side: list[Anyone], name: str) -> None:
    standing = [who for who in side if stands(table, who)]
    if not standing and any(who.hidden for who in side):
        raise Refused(f"All who stand on {name} are hidden, and would wait. Reveal them first.")
    if not standing:
        raise Refused(f"Nobody on {name} is standing, so the fight is over. Add or heal someone.")
    if not any(_is_armed(table, who) for who in standing):
        first = standing[0].number
        unarmed = combat_of(table).unarmed
        brawl = f" For a brawl: equip {first} {unarmed}" if unarmed else ""
        advice = f"Use equip {first} WEAPON, or set {first} damage=1d6.{brawl}"
        raise Refused(f"{name.capitalize()} has no weapons. {advice}")


def _is_armed(table: Table, who: Anyone) -> bool:
    """Bare hands count only if the GM has equipped them, to say that a brawl is meant."""
    unarmed = combat_of(table).unarmed
    return bool(arms_of(table, who).keys() - {unarmed} or who.item(unarmed))
