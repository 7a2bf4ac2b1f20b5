"""A batch: one folder with one Parquet file a table, holding whole matches."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from paipu.errors import PaipuError
from paipu.tables import Tables
from paipu.tables.columns import SCHEMAS


def write_batch(folder: Path, frames: Mapping[str, pl.DataFrame]) -> Path:
    folder.mkdir(parents=True)
    for name, frame in frames.items():
        with _file(folder, name).open("wb") as file:
            frame.write_parquet(file, compression="zstd")
    return folder


def scan_batches(folders: Sequence[Path]) -> Tables:
    if not folders:
        return Tables.empty()
    return Tables(
        *(pl.scan_parquet([_file(it, name) for it in folders], glob=False) for name in Tables._fields)
    )


def check_batch(folder: Path) -> None:
    """Raises PaipuError unless each table is there, with its columns."""
    for name, schema in SCHEMAS.items():
        try:
            sound = pl.scan_parquet(_file(folder, name), glob=False).collect_schema() == schema
        except (OSError, pl.exceptions.PolarsError):
            sound = False
        if not sound:
            raise PaipuError("store.damaged", path=str(_file(folder, name)))


def flush_batch(folder: Path) -> None:
    """Waits until the batch is on the disk, so that a power cut cannot commit an empty file."""
    for name in SCHEMAS:
        with _file(folder, name).open("rb+") as file:
            os.fsync(file.fileno())


def _file(folder: Path, table: str) -> Path:
    return folder / f"{table}.parquet"
