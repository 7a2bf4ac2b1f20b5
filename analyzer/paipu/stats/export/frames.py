"""The tables as users query and export them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from paipu.stats.audit import findings_told
from paipu.stats.export.decisions import decision_frames
from paipu.stats.export.numbers import widened, with_wide_sums
from paipu.stats.export.ranks import with_rank_order
from paipu.stats.shelf import Shelf
from paipu.store.tables import Tables
from paipu.words.errors import PaipuError, unknown_name

DECISIONS, REVIEWS, LUCK = _WORKED_OUT = ("decisions", "reviews", "luck")
_TABLE_NAMES = (*Tables._fields, *_WORKED_OUT)


@contextmanager
def tables_named(
    shelf: Shelf, names: Iterable[str], *, legal_plays: bool = False
) -> Iterator[dict[str, pl.LazyFrame]]:
    """The decisions are worked out into temporary files, so that they need not fit in memory."""
    with TemporaryDirectory(prefix="paipu-", ignore_cleanup_errors=True) as folder:
        yield {
            name: widened(
                _on_disk(decision_frames(shelf, legal_plays=legal_plays), Path(folder))
                if name == DECISIONS
                else table_named(shelf, name)
            )
            for name in names
        }


def table_named(shelf: Shelf, name: str) -> pl.LazyFrame:
    """Any but the decisions. `findings` gains each one's `message`, and `actions` each one's `rank_order`."""
    tables = shelf.tables
    if name == REVIEWS:
        from paipu.stats.reviews import kept_reviews

        return kept_reviews(tables, shelf.kept).table().lazy()
    if name == LUCK:
        from paipu.stats.export.luck import luck_of_seats

        return luck_of_seats(shelf).lazy()
    if name not in Tables._fields:
        raise unknown_name("table", name, _TABLE_NAMES)
    if name == "findings":
        return tables.findings.collect().with_columns(findings_told(tables, [])["message"]).lazy()
    if name == "actions":
        return with_rank_order(tables)
    table: pl.LazyFrame = getattr(tables, name)
    return table


def _on_disk(frames: Iterable[pl.DataFrame], folder: Path) -> pl.LazyFrame:
    files = []
    for number, frame in enumerate(frames):
        files.append(folder / f"{number}.parquet")
        frame.write_parquet(files[-1])
    return pl.scan_parquet(files, glob=False)


def names_in(sql: str) -> list[str]:
    """The tables that a query may need. Those that are slow to work out must be named as tables are."""
    slow = (name for name in _WORKED_OUT if re.search(rf'(\bfrom|\bjoin|,)\s*"?{name}\b', sql, re.IGNORECASE))
    return [*(name for name in Tables._fields if name in sql.lower()), *slow]


def query(shelf: Shelf, sql: str) -> pl.DataFrame:
    with tables_named(shelf, names_in(sql)) as named:
        try:
            context = pl.SQLContext(named)
            context.execute(sql)  # This first try makes an error quote the query as the user wrote it.
            return context.execute(with_wide_sums(sql)).collect()
        except pl.exceptions.PolarsError as error:
            raise _explained(error) from None


def _explained(error: pl.exceptions.PolarsError) -> PaipuError:
    cause = str(error).strip().partition("\n")[0]
    quoted = re.findall(r"""["']([^"']+)["']""", cause)
    if quoted[1:] and isinstance(error, pl.exceptions.ColumnNotFoundError):
        return unknown_name("column", quoted[0], quoted[1:])  # Polars lists the columns that there are.
    if quoted and cause.startswith("relation"):
        return unknown_name("table", quoted[0], _TABLE_NAMES)
    return PaipuError("sql", cause=cause[:300])
