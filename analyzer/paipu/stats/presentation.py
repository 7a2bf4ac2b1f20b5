"""A table of statistics as people read it, for the terminal and for the report alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from paipu.words import catalogue, paragraph, printable, say, term

_PERCENTAGES = {
    *("share", "rate", "chance", "predicted", "field_rate", "usual_rate", "opponents"),
    *("explained", "narrower", "matchpoints", "agrees"),
}
_P_VALUES = {"p", "corrected_p", "meetings_p", "points_p", "passes_p"}
_SIGNED = {
    "level_difference",
    "above_others",
    "difference",
    "result",
    "luck",
    "skill",
    "worth",
    "gave",
    "usual",
}
_PLAYERS = {"player", "other", "holder"}
_INTERVALS = {"low": "high", "mean_low": "mean_high", "gap_low": "gap_high"}
_INTERVALS |= {f"{name}_low": f"{name}_high" for name in ("loss", "followed", "ignored")}
#: Columns that are the same in every row of a table, and are told in its note.
_IN_NOTE = ("from_hands", "left_out", "measure")
#: To keep a table narrow, some columns are shown in brackets within another.
_IN_BRACKETS = {"pairs.leads": {"matches": "expected", "gave": "usual", "rate": "usual_rate"}}
#: The group of terms that names each column's values.
_TERMS = {
    "over": "kind",
    "use": "kind",
    "level": "rank",
    "other_level": "rank",
    "owed_to": "on",
    "due": "tribute",
    "cards": "good_cards",
}
_OF_TEAMS = {"standings.teams", "standings.head_to_head"}
#: In these tables `kind` is a kind of tribute. Chinese has different words for a single tribute and card.
_OF_TRIBUTE = {"tribute.kinds", "tribute.payers"}
#: The tables whose intervals are made to hold all at once, as their rows are set against something.
_COMPARISONS = {
    *("players.wins", "players.points", "players.bombs", "players.skill", "players.ratings"),
    *("players.versus", "players.partnerships", "players.partnership_points", "standings.duplicate"),
    *("bombs.players", "clock.players", "clock.automatic", "habits.rates", "habits.tips", "habits.outcomes"),
    *("deals.chances", "deals.bombs", "tribute.anti", "summary.dealer"),
}


@dataclass(frozen=True)
class Presentation:
    title: str
    note: str
    columns: list[str]
    headings: list[str]
    numeric: list[bool]
    rows: list[list[str]]


def present(
    name: str, table: pl.DataFrame, most_rows: int, by: str | None = None, remarks: Sequence[str] = ()
) -> Presentation:
    """`by` is the column that the user asked to split tables by."""
    constant = [column for column in _IN_NOTE if column in table.columns and table[column].n_unique() == 1]
    notes = [say(f"table.{name}.note")] if table.height else []
    if name in _COMPARISONS and table.height > 1:
        notes.append(say("table.together"))
    notes += remarks
    notes += [say(f"table.{column}", value=table[column][0]) for column in constant if table[column][0]]
    if by is not None and by not in table.columns:
        notes.append(say("table.not_split"))
    if table.height > most_rows:
        notes.append(say("table.cut", shown=most_rows, rows=table.height))
    hidden = {"game", *constant, *_INTERVALS.values(), *_IN_BRACKETS.get(name, {}).values()}
    columns = [
        column
        for column in table.columns
        if column not in hidden or (name, column) == ("summary.games", "game")
    ]
    return Presentation(
        say(f"table.{name}.title"),
        paragraph(notes),
        columns,
        headings_of(name, table, columns),
        [table.schema[column].is_numeric() for column in columns],
        [
            [cell(column, row, name) for column in columns]
            for row in table.head(most_rows).iter_rows(named=True)
        ],
    )


def headings_of(name: str, table: pl.DataFrame, columns: Sequence[str]) -> list[str]:
    """Where every row has a team's own name in place of two players', they are headed as teams."""
    are_teams = name in _OF_TEAMS and (table["players"].list.len() == 1).all()
    return [
        heading("team") if are_teams and column == "players" else heading(column, name) for column in columns
    ]


def heading(column: str, table: str = "") -> str:
    """The heading of a column. One that the catalogue has no word for is a user's tag, and keeps its name."""
    words = catalogue()
    return words.get(f"table.{table}.columns.{column}") or words.get(f"column.{column}") or printable(column)


def cell(column: str, row: dict[str, Any], table: str = "") -> str:
    value = row[column]
    if value is None:
        return say("phrase.none")
    if beside := _IN_BRACKETS.get(table, {}).get(column):
        return say("phrase.beside", value=cell(column, row), other=cell(beside, row))
    if column in _PLAYERS:
        return _player(value)
    if column == "rules":
        name, space, options = value.partition(" ")
        return printable(say("phrase.rule_set", name=name) + space + options)
    if isinstance(value, list):
        return say("phrase.partners").join(map(_player, value))
    if isinstance(value, bool):
        return say("phrase.yes" if value else "phrase.no")
    if column in _INTERVALS:
        low, high = (_number(column, end) for end in (value, row[_INTERVALS[column]]))
        return say("phrase.signed_interval" if low[0] in "+-" else "phrase.interval", low=low, high=high)
    if column == "place" and row.get("game") == "guandan":
        return term("place", value)
    if column == "kind" and table in _OF_TRIBUTE:
        return term("tribute", value)
    if isinstance(value, str):
        is_ours = f"column.{column}" in catalogue()
        return printable(term(_TERMS.get(column, column), value) if is_ours else value)
    return _number(column, value)


def percent(share: float) -> str:
    return f"{share:.2%}" if 0 < share < 0.01 else f"{share:.1%}"


def _player(name: str) -> str:
    nameless = re.fullmatch(r"seat (\d)", name)
    return say("phrase.seat", seat=nameless[1]) if nameless else printable(name)


def _number(column: str, value: float) -> str:
    if column in _PERCENTAGES or column == "low":
        return percent(value)
    if column in ("gap", "gap_low"):
        return f"{value:+z.1%}"
    if column in _P_VALUES:
        return f"{value:.3f}" if value >= 0.001 else "<0.001"
    sign = "+" if column in _SIGNED and value else ""
    if isinstance(value, int):
        return f"{value:{sign},}"
    if column in ("points", "seconds", "size"):
        return f"{value:,.2f}".removesuffix(".00")
    return f"{value:{sign}z,.{3 if 0 < abs(value) < 0.1 else 2}f}"
