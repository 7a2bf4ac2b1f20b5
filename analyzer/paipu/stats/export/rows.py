"""Tables as rows of plain values, for JSON, CSV and xlsx alike."""

import json
from collections.abc import Iterator, Mapping
from datetime import date, datetime
from decimal import Decimal
from math import isfinite
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

_ROWS_AT_ONCE = 100_000


def records(table: pl.LazyFrame) -> Iterator[dict[str, Any]]:
    """The rows as values that JSON can hold, read a part at a time."""
    with TemporaryDirectory(prefix="paipu-", ignore_cleanup_errors=True) as folder:
        # A slice of the table itself may have to work through all the rows before it.
        table.sink_ipc(file := Path(folder) / "rows.arrow", compression="lz4")
        rows = pl.scan_ipc(file, glob=False)
        for start in range(0, rows.select(pl.len()).collect().item(), _ROWS_AT_ONCE):
            yield from map(_plain, rows.slice(start, _ROWS_AT_ONCE).collect().iter_rows(named=True))


def cell_rows(table: pl.LazyFrame) -> Iterator[list[Any]]:
    """The rows as values that a cell can hold. A list or a struct is written as JSON."""
    return ([_as_cell(value) for value in record.values()] for record in records(table))


def stacked(tables: Mapping[str, pl.DataFrame]) -> tuple[list[str], Iterator[list[Any]]]:
    """The headings and cells of several tables as one, whose first column names each row's table."""
    columns = list(dict.fromkeys(column for table in tables.values() for column in table.columns))
    rows = ((name, row) for name, table in tables.items() for row in table.iter_rows(named=True))
    return ["table", *columns], ([name, *map(_as_cell, map(row.get, columns))] for name, row in rows)


def _as_cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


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
