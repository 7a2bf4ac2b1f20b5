"""A table of statistics as people read it, for the terminal and for the report alike."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from paipu.words import catalogue, paragraph, printable, say, term

_PERCENTAGES = {"share", "rate", "chance", "predicted"}
_INTERVALS = {"low": "high", "mean_low": "mean_high"}
#: The group of terms that names each column's values.
_TERMS = {
    "over": "kind",
    "use": "kind",
    "level": "rank",
    "other_level": "rank",
    "owed_to": "on",
    "due": "tribute",
}
#: In these tables a `kind` is one of tribute, not of play: `single` is both, but only in English.
_OF_TRIBUTE = {"tribute.kinds", "tribute.payers"}


@dataclass(frozen=True)
class Presentation:
    title: str
    note: str
    headings: list[str]
    numeric: list[bool]
    rows: list[list[str]]


def present(name: str, table: pl.DataFrame, most_rows: int) -> Presentation:
    notes = [say(f"table.{name}.note")]
    if "from_hands" in table.columns:
        notes.append(say("table.from_hands", hands=table["from_hands"][0]))
    if table.height > most_rows:
        notes.append(say("table.cut", shown=most_rows, rows=table.height))
    hidden = {"game", "from_hands", *_INTERVALS.values(), *(["seat"] if "player" in table.columns else [])}
    columns = [it for it in table.columns if it not in hidden or (name, it) == ("summary.games", "game")]
    return Presentation(
        say(f"table.{name}.title"),
        paragraph(notes),
        [catalogue().get(f"table.{name}.columns.{it}") or say(f"column.{it}") for it in columns],
        [table.schema[it].is_numeric() for it in columns],
        [[cell(it, row, name) for it in columns] for row in table.head(most_rows).iter_rows(named=True)],
    )


def cell(column: str, row: dict[str, Any], table: str = "") -> str:
    value = row[column]
    if column == "player":
        return say("phrase.seat", seat=row["seat"]) if value is None else printable(value)
    if value is None:
        return say("phrase.none")
    if column in _INTERVALS:
        spelt = percent if column == "low" else "{:.2f}".format
        return say("phrase.interval", low=spelt(value), high=spelt(row[_INTERVALS[column]]))
    if column in _PERCENTAGES:
        return percent(value)
    if column == "kind" and table in _OF_TRIBUTE:
        return term("tribute", value)
    if isinstance(value, str):
        return term(_TERMS.get(column, column), value)
    if column == "points":
        return f"{value:,.2f}".removesuffix(".00")
    return f"{value:,}" if isinstance(value, int) else f"{value:.3f}" if 0 < value < 0.1 else f"{value:.2f}"


def percent(share: float) -> str:
    return f"{share:.2%}" if 0 < share < 0.001 else f"{share:.1%}"
