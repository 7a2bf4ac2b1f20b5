"""Shares the input out: small files in groups, and a large one in pieces.

The tasks do not depend on the number of workers, so nor does the output.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from itertools import pairwise
from typing import BinaryIO, NamedTuple

from paipu.log.formats import start_finder_for
from paipu.log.formats.archives import is_gzip, unpacked
from paipu.log.formats.reader import StartFinder
from paipu.log.formats.text import decoded
from paipu.log.limits import LONGEST_RECORD
from paipu.store.ingest.sources import Source
from paipu.words.errors import PaipuError

#: About 2,500 hands of Guandan.
TASK_BYTES = 1 << 23
#: A batch of a store, or a gzip file, holds about as much as a plain file so many times its size.
_PACKING = 10
_HEAD_BYTES = 1 << 18


class SourcePiece(NamedTuple):
    """A source, or some whole lines of one that can be read without the others."""

    source: Source
    start: int
    end: int
    lines_before: int = 0
    content: bytes | None = None
    """The lines themselves, if they had to be unpacked."""
    lines_done: int = 0
    """How many of its first lines other pieces have covered."""

    @property
    def size(self) -> int:
        return self.end - self.start

    @property
    def weight(self) -> int:
        """About how many bytes of text it stands for."""
        if self.content is not None:
            return len(self.content)
        return self.size * (_PACKING if self.source.kind == "batch" else 1)


def tasks_for(sources: Sequence[Source]) -> Iterator[list[SourcePiece]]:
    task: list[SourcePiece] = []
    size = 0
    for piece in (piece for source in sources for piece in _pieces(source)):
        task.append(piece)
        if (size := size + piece.weight) >= TASK_BYTES:
            yield task
            task, size = [], 0
    if task:
        yield task


def _pieces(source: Source) -> Iterator[SourcePiece]:
    rest = SourcePiece(source, 0, source.size)
    if source.kind != "batch" and source.size * _PACKING > TASK_BYTES:
        # Whoever reads the rest will say what is wrong with a file that fails here.
        with suppress(OSError, PaipuError), source.path.open("rb") as file:
            for piece, rest in (_unpacked_pieces if is_gzip(file) else _plain_pieces)(source, file):  # noqa: B007
                yield piece
    if rest.size or not source.size:
        yield rest


def _plain_pieces(source: Source, file: BinaryIO) -> Iterator[tuple[SourcePiece, SourcePiece]]:
    """Each piece, and what is left after it."""
    lines = 0
    for start, end in pairwise(_cuts(file, source.size) if source.size > TASK_BYTES else ()):
        file.seek(start)
        piece, lines = SourcePiece(source, start, end, lines), lines + _lines(file.read(end - start))
        yield piece, SourcePiece(source, end, source.size, lines)


def _cuts(file: BinaryIO, size: int) -> list[int]:
    """Where pieces start. It is empty if any would be too large to hold."""
    cuts = [0]
    find = start_finder_for(decoded(file.read(_HEAD_BYTES) + file.readline(LONGEST_RECORD)))
    while find and file.seek(cuts[-1] + TASK_BYTES) < size:
        if (cut := _next_cut(file, find, cuts[-1] + LONGEST_RECORD)) is None:
            return cuts if size - cuts[-1] <= LONGEST_RECORD else []
        cuts.append(cut)
    return cuts


def _unpacked_pieces(source: Source, file: BinaryIO) -> Iterator[tuple[SourcePiece, SourcePiece]]:
    """The same for a gzip file. Its rest can only be found by unpacking it again from the start."""
    name, chunks = next(unpacked(file, source.name), ("", iter(())))
    pending, start, lines, find, searched = bytearray(), 0, 0, None, 0
    for chunk in chunks if name == source.name else ():
        pending += chunk
        if len(pending) <= min(TASK_BYTES + 2 * searched, LONGEST_RECORD):
            continue
        find = find or start_finder_for(decoded(bytes(pending[: pending.find(b"\n", _HEAD_BYTES)])))
        if not find or len(pending) > LONGEST_RECORD:
            return
        beyond, searched = pending[TASK_BYTES : pending.rfind(b"\n") + 1], len(pending) - TASK_BYTES
        if cut := _next_cut(BytesIO(beyond), find, len(beyond)):
            content = bytes(memoryview(pending)[: TASK_BYTES + cut])
            piece = SourcePiece(source, start, file.tell(), lines, content)
            start, lines, searched = piece.end, lines + _lines(content), 0
            del pending[: len(content)]
            yield piece, SourcePiece(source, 0, source.size, lines_done=lines)
    if pending:
        yield SourcePiece(source, start, source.size, lines, bytes(pending)), SourcePiece(source, 0, 0)


def _next_cut(file: BinaryIO, find: StartFinder, limit: int) -> int | None:
    """The first place after the current line, and before `limit`, from which the rest can be read alone."""
    starts: list[int] = []

    def lines() -> Iterator[str]:
        file.readline(LONGEST_RECORD)
        while (start := file.tell()) < limit and (line := file.readline(LONGEST_RECORD)):
            starts.append(start)
            yield decoded(line)

    return None if (before := find(lines())) is None else starts[before]


def _lines(piece: bytes) -> int:
    """To read the lines is quicker than to count their ends."""
    return decoded(piece).count("\n") if b"\r" in piece else len(BytesIO(piece).readlines())
