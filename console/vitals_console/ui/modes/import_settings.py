"""What the GM can change in an import's preview: the sheet, the sides and each column."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rulesets.core import PARTY, Table
from rulesets.core.model.character import FOES
from rulesets.core.values.text import fold

from ...files.rosters.choices import IGNORE, Choices
from ...files.rosters.column import Column
from ...files.rosters.preview import meanings
from ...session.import_plan import Plan, with_meanings

AUTOMATIC = "automatic"
_SAMPLES = 6  # cells shown of each column


class Option(NamedTuple):
    name: str
    about: str
    choices: Choices  # all that would hold, were it picked


class Setting(NamedTuple):
    label: str
    value: str
    about: str
    question: str
    options: Callable[[], list[Option]]
    is_ignored: bool = False


def settings_of(table: Table, plan: Plan) -> list[Setting]:
    found = plan.preview
    sheet = [_sheet(plan)] if len(found.sheets) > 1 else []
    teams = [cell for column in found.columns if "side" in column.keys for cell in column.cells]
    party = [_party(plan.choices, list(dict.fromkeys(teams)))] if teams else []
    columns = [_column(table, plan, column) for column in found.columns if _is_used(column)]
    return [*sheet, _side(table, plan.choices), *party, *columns]


def _is_used(column: Column) -> bool:
    return bool(column.title or column.cells)


def _sheet(plan: Plan) -> Setting:
    sheets = plan.preview.sheets
    options = [Option(name, "", Choices(plan.choices.side, sheet=name)) for name in sheets]
    about = f"one of {', '.join(sheets)}"
    return Setting("Sheet", plan.preview.sheet, about, "Which sheet?", options.copy)


def _side(table: Table, choices: Choices) -> Setting:
    sides = dict.fromkeys([PARTY, FOES, *(who.side for who in table.characters)])
    options = [Option(side, "", replace(choices, side=side)) for side in sides]
    options.append(Option(AUTOMATIC, "as the roster suggests", replace(choices, side="")))
    about = "for those who are given none"
    return Setting("Side", choices.side or AUTOMATIC, about, "Which side?", options.copy)


def _party(choices: Choices, teams: list[str]) -> Setting:
    options = [Option(team, "", replace(choices, party=team)) for team in teams]
    options.append(Option(AUTOMATIC, "as the names suggest", replace(choices, party="")))
    about = "the team that joins the party"
    question = "Which team is the players'?"
    return Setting("Players' team", choices.party or AUTOMATIC, about, question, options.copy)


def _column(table: Table, plan: Plan, column: Column) -> Setting:
    return Setting(
        f"{column.letter}  {column.label if column.title else '(no title)'}",
        column.meaning,
        ", ".join(column.cells[:_SAMPLES]),
        f"What does {column.label} hold?",
        partial(_meanings, table, plan, column),
        is_ignored=column.meaning == IGNORE,
    )


def _meanings(table: Table, plan: Plan, column: Column) -> list[Option]:
    # A letter may be another column's title, as S and T are, so a title of its own is surer.
    titles = [fold(each.title) for each in plan.preview.columns]
    has_own_title = fold(column.title) and titles.count(fold(column.title)) == 1
    named = column.title if has_own_title else column.letter
    return [
        Option(meaning, about, with_meanings(plan.choices, {named: meaning}))
        for meaning, about in meanings(table).items()
    ]
