"""Waves: named lists of commands from a prepared file, which one command sets off."""

from typing import Annotated

from ..language import running
from ..language.actions import action
from ..language.arguments import Kind
from ..language.parser import verb_of
from ..model.catalogue import look_up
from ..table.table import Table
from ..values.errors import Fault, Refused, quoted
from ..values.text import printable

_NO_WAVES = "This encounter has no waves. Write them under [waves] in its prepared file."


def _wave(table: Table, typed: str) -> str:
    if not table.encounter.waves:
        raise Refused(_NO_WAVES)
    return look_up(table.encounter.waves, typed, "wave")


def _unsent_first(table: Table) -> list[str]:
    return sorted(table.encounter.waves, key=lambda name: name in table.encounter.waves_sent)


Wave = Annotated[str, Kind(_wave, "a wave", lambda table, who: _unsent_first(table), spaced=True)]


@action(group="Table", example="wave", secret=True)
def wave(table: Table, name: Wave = "") -> None:
    """Set off a wave of the prepared file, as one command. Alone, it lists them."""
    encounter = table.encounter
    if not name:
        _list_waves(table)
        return
    if name in encounter.waves_sent:
        table.refuse(f"The wave {name} was sent already. Add force to send it again.")
    else:
        encounter.waves_sent.append(name)
    table.log(f"Wave: {name}")
    for line in encounter.waves[name]:
        try:
            run_in_wave(table, line)
        except Fault:
            raise
        except Refused as refusal:
            raise Refused(
                f"The wave {name} was not sent, because of {quoted(printable(line))}: {refusal}"
            ) from None


def run_in_wave(table: Table, line: str) -> None:
    if verb_of(line) == wave.verb:
        raise Refused("A wave can't send a wave. Copy its commands here.")
    running.run(table, line)


def _list_waves(table: Table) -> None:
    encounter = table.encounter
    if not encounter.waves:
        table.log(_NO_WAVES)
    for name, lines in encounter.waves.items():
        shown = [printable(line) for line in lines[:3]]
        if len(lines) > 3:
            shown.append(f"{len(lines) - 3} more")
        sent = " (sent)" if name in encounter.waves_sent else ""
        table.log(f"Wave {name}{sent}: {'; '.join(shown)}")
