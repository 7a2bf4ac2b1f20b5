"""A worker's job: read some pieces of the input, check their matches, and write them as staged batches."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from uuid import uuid4

from paipu.log import Problem, Record
from paipu.store.batch import write_batch
from paipu.store.ingest.outcome import Staged
from paipu.store.ingest.progress import Meter
from paipu.store.ingest.read import read_piece
from paipu.store.ingest.settings import Settings
from paipu.store.ingest.sources import Source
from paipu.store.ingest.tabulate import LEAST_FOR_QUICK, MOST_AT_ONCE, tabulate, weight
from paipu.store.ingest.tasks import SourcePiece
from paipu.words.errors import PaipuError


def run_task(
    pieces: Sequence[SourcePiece], staging: Path, settings: Settings, meter: Meter, size: int
) -> Staged:
    """`size` is that of the whole input, of which this may be a small part."""
    if not staging.is_dir():
        raise PaipuError("workers.no_shared_files", path=str(staging.parent))
    staged, advance = Staged(matches={piece.source: 0 for piece in pieces}), copy(meter).add
    chunk: list[tuple[Source, Record | Problem]] = []
    is_large, pending = max(size, sum(piece.weight for piece in pieces)) >= LEAST_FOR_QUICK, 0
    for piece in pieces:
        skip = staged.skipped.setdefault(piece.source, []).append
        for item in read_piece(piece, skip, advance, is_large=is_large, override=settings.override):
            chunk.append((piece.source, item))
            if (pending := pending + weight(item)) >= MOST_AT_ONCE:
                _write(chunk, staged, staging, settings, is_large)
                chunk, pending = [], 0
    _write(chunk, staged, staging, settings, is_large)
    return staged


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """The collector would search the rows over and over while they pile up."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_no_garbage_collection()
def _write(
    chunk: list[tuple[Source, Record | Problem]],
    staged: Staged,
    staging: Path,
    settings: Settings,
    is_large: bool,
) -> None:
    frames, problems = tabulate([item for _, item in chunk], settings, is_large=is_large)
    for number, (source, _) in enumerate(chunk):
        if number in problems:
            staged.problems.append(problems[number])
            staged.with_problems.add(source)
        else:
            staged.matches[source] += 1
    if len(problems) < len(chunk):
        staged.batches.append(write_batch(staging / uuid4().hex, frames))
