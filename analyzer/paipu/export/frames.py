"""The tables as users query and export them."""

import re

import polars as pl

from paipu.errors import PaipuError, unknown_name
from paipu.stats.audit import findings_told
from paipu.tables import Tables


def table_named(tables: Tables, name: str) -> pl.LazyFrame:
    """One of the store's tables. `findings` gains each one's `message`."""
    if name not in Tables._fields:
        raise unknown_name("table", name, Tables._fields)
    if name == "findings":
        return tables.findings.collect().with_columns(findings_told(tables, [])["message"]).lazy()
    table: pl.LazyFrame = getattr(tables, name)
    return table


def query(tables: Tables, sql: str) -> pl.DataFrame:
    named = {name: table_named(tables, name) for name in Tables._fields if name in sql.lower()}
    try:
        return pl.SQLContext(named).execute(sql).collect()
    except pl.exceptions.PolarsError as error:
        raise _explained(error) from None


def _explained(error: pl.exceptions.PolarsError) -> PaipuError:
    cause = str(error).strip().partition("\n")[0]
    quoted = re.findall(r"""["']([^"']+)["']""", cause)
    if quoted[1:] and isinstance(error, pl.exceptions.ColumnNotFoundError):
        return unknown_name("column", quoted[0], quoted[1:])  # Polars lists the columns that there are.
    if quoted and cause.startswith("relation"):
        return unknown_name("table", quoted[0], Tables._fields)
    return PaipuError("sql", cause=cause[:300])
