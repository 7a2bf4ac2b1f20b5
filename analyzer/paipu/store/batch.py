"""A batch: one folder with one Parquet file a table, holding whole matches."""

import shutil
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path

import polars as pl

from paipu.store.tables import Tables
from paipu.store.tables.columns import SCHEMAS

#: Neighbouring batches are joined while they take less than this together, so that there are never many.
SMALL_BATCH_BYTES = 1 << 20
#: From about so many rows on, PyArrow saves more time than it takes to import.
_MANY_ROWS = 50_000
#: These are so regular that a dictionary would cost time and save next to no room.
_COUNTERS = ("hand", "turn", "step", "seat", "trick")


def write_batch(folder: Path, frames: Mapping[str, pl.DataFrame]) -> Path:
    folder.mkdir()
    for name, frame in frames.items():
        # By way of memory, so that a full disk is Python's OSError and not one of a library's own.
        _file(folder, name).write_bytes(_as_parquet(frame, SCHEMAS[name]))
    return folder


def _as_parquet(frame: pl.DataFrame, schema: pl.Schema) -> bytes:
    content = BytesIO()
    if frame.height < _MANY_ROWS:
        frame.cast(schema).write_parquet(content, compression_level=1, statistics=False)
    else:  # Polars would first turn each code back into its text.
        from pyarrow import parquet

        options = dict.fromkeys(["row_group_size", "max_rows_per_page", "write_batch_size"], frame.height)
        coded = [column.name for column in frame if column.name not in _COUNTERS and column.count()]
        parquet.write_table(
            frame.to_arrow(),
            content,
            compression="zstd",
            use_dictionary=coded,
            write_statistics=False,
            store_schema=False,
            **options,
        )
    return content.getvalue()


def copy_batch(batch: Path, folder: Path, only: Sequence[str] | None) -> Path | None:
    """With `only`, just those matches; and None if the batch has none of them."""
    if only is None:
        return Path(shutil.copytree(batch, folder))
    frames = {name: table.collect() for name, table in scan_batches([batch]).only(only)._asdict().items()}
    return write_batch(folder, frames) if frames["matches"].height else None


def scan_batches(folders: Sequence[Path]) -> Tables:
    if not folders:
        return Tables.empty()
    return Tables(
        *(
            pl.scan_parquet([_file(folder, name) for folder in folders], glob=False, schema=SCHEMAS[name])
            for name in Tables._fields
        )
    )


def bytes_in(batch: Path) -> int:
    return sum(file.stat().st_size for file in batch.iterdir())


def _file(folder: Path, table: str) -> Path:
    return folder / f"{table}.parquet"
