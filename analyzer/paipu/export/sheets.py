"""Tables as cells. Whatever a user wrote is a cell of text, and never a formula or a link."""

import json
from collections.abc import Iterator, Mapping
from datetime import date, datetime
from decimal import Decimal
from math import isfinite
from typing import IO, Any

import polars as pl

from paipu.errors import PaipuError

#: A sheet's rows, less one for the headings.
_MOST_ROWS = 2**20 - 1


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
