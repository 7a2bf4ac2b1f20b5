"""Tables as cells. Whatever a user wrote is a cell of text, and never a formula or a link."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from math import isfinite
from typing import IO, Any, NamedTuple

import polars as pl

from paipu.errors import PaipuError
from paipu.log.identity import Ids
from paipu.words import width_of

#: A sheet's rows, less one for the headings.
_MOST_ROWS = 2**20 - 1
_NOT_IN_A_TITLE = re.compile(r"[][:*?/\\']")
_LONGEST_TITLE, _WIDEST_COLUMN = 27, 100


class Figure(NamedTuple):
    """A number, and the format in which a spreadsheet is to show it."""

    value: float
    format: str = "General"


class Worksheet(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Figure]]
    notes: Sequence[str] = ()


def plain_rows(table: pl.LazyFrame) -> Iterator[list[Any]]:
    """Rows of values that JSON can hold, read a part at a time."""
    for part in table.collect_batches():
        yield from ([_plain(value) for value in row] for row in part.iter_rows())


def as_cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def write_workbook(file: IO[bytes], tables: Mapping[str, pl.LazyFrame]) -> None:
    """One sheet a table."""
    from xlsxwriter import Workbook

    for name, table in tables.items():
        if (rows := table.select(pl.len()).collect().item()) > _MOST_ROWS:
            raise PaipuError("too_many_rows", table=name, rows=rows, most=_MOST_ROWS)
    with Workbook(file, {"constant_memory": True}) as workbook:
        for name, table in tables.items():
            sheet = workbook.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            sheet.write_row(0, 0, table.collect_schema().names(), workbook.add_format({"bold": True}))
            for row, values in enumerate(plain_rows(table), start=1):
                for column, value in enumerate(map(as_cell, values)):
                    if value is not None:
                        (sheet.write_string if isinstance(value, str) else sheet.write)(row, column, value)


def write_worksheets(file: IO[bytes], worksheets: Sequence[Worksheet]) -> None:
    """A workbook for people to read: each column as wide as its text, and the notes below."""
    from xlsxwriter import Workbook

    for it in worksheets:
        if len(it.rows) + len(it.notes) >= _MOST_ROWS:
            raise PaipuError("too_many_rows", table=it.title, rows=len(it.rows), most=_MOST_ROWS)
    titles = Ids()
    with Workbook(file, {"constant_memory": True}) as workbook:
        bold, formats = workbook.add_format({"bold": True}), {}
        for it in worksheets:
            sheet = workbook.add_worksheet(titles.take(_title(it.title)))
            sheet.freeze_panes(1, 0)
            for column, cells in enumerate(zip(it.headings, *it.rows, strict=True)):
                sheet.set_column(column, column, min(max(map(_width, cells)) + 2, _WIDEST_COLUMN))
                sheet.write_string(0, column, cells[0], bold)
            for row, values in enumerate([*it.rows, [], *([note] for note in it.notes)], start=1):
                for column, value in enumerate(values):
                    if isinstance(value, Figure):
                        if value.format not in formats:
                            formats[value.format] = workbook.add_format({"num_format": value.format})
                        sheet.write_number(row, column, value.value, formats[value.format])
                    elif value:
                        sheet.write_string(row, column, value)


def _title(text: str) -> str:
    """Excel allows 31 characters, and a few are kept for telling equal titles apart."""
    plain = _NOT_IN_A_TITLE.sub("", text)
    return plain if len(plain) <= _LONGEST_TITLE else plain[: _LONGEST_TITLE - 1] + "…"


def _width(cell: str | Figure) -> int:
    return 6 if isinstance(cell, Figure) else width_of(cell)


def _plain(value: Any) -> Any:
    match value:
        case None | bool() | int() | str():
            return value
        case float() | Decimal():
            return float(value) if isfinite(value) else None
        case list():
            return [_plain(item) for item in value]
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case datetime() | date():
            return value.isoformat()
    return str(value)
