"""The records in one piece of the input."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import BinaryIO

from msgspec.structs import replace

from paipu.log import Problem, Record
from paipu.log.formats import native, read_logs
from paipu.log.formats.text import decoded
from paipu.log.limits import LONGEST_RECORD
from paipu.rules.options import Override
from paipu.store.ingest.sources import cannot_read
from paipu.store.ingest.tasks import SourcePiece
from paipu.store.quick.plain import read_plain


def read_piece(
    piece: SourcePiece,
    skip: Callable[[str], None],
    advance: Callable[[int], None],
    *,
    is_large: bool,
    override: Override | None = None,
) -> Iterator[Record | Problem]:
    """`skip` is told of each file that is no log, and `advance` of the bytes read.

    Where the input `is_large`, a match may come as a `PlainMatch`, which is quicker to read.
    """
    source = piece.source
    if source.kind == "batch":
        from paipu.store.batch import scan_batches
        from paipu.store.tables.restore import restore_records

        yield from (record for _, record in restore_records(scan_batches([source.path])))
        advance(piece.size)
        return
    try:
        if (content := piece.content) is None:
            with source.path.open("rb") as file:
                is_held = is_large and piece.size <= LONGEST_RECORD and not piece.lines_done
                if piece.size == source.size and not is_held:
                    items = _read(file, piece, skip, advance, override)
                    yield from (item for item in items if not item.line or item.line > piece.lines_done)
                    return
                file.seek(piece.start)
                content = file.read(piece.size)
        if is_large and (lines := _lines(content, piece)):
            yield from lines
            advance(piece.size)
        else:
            yield from _read(BytesIO(content), piece, skip, advance, override)
    except OSError as error:
        yield cannot_read(error, source.name)


def read_line(text: str, source: str, line: int) -> Record | Problem:
    """A line that is one whole match in our format."""
    return replace(next(native.read(iter([text]), source)), line=line)


def _read(
    stream: BinaryIO,
    piece: SourcePiece,
    skip: Callable[[str], None],
    advance: Callable[[int], None],
    override: Override | None,
) -> Iterator[Record | Problem]:
    done = 0
    for item in read_logs(
        stream, piece.source.name, skip if piece.source.kind == "found" else None, override
    ):
        yield _moved_down(item, piece.lines_before) if piece.lines_before else item
        advance((position := min(max(stream.tell(), done), piece.size)) - done)
        done = position
    advance(max(piece.size - done, 0))


def _moved_down(item: Record | Problem, lines: int) -> Record | Problem:
    if item.line:
        item.line += lines
    for found in [item.finding] if isinstance(item, Problem) else item.notes:
        for facts in (found.facts, found.facts.get("cause", {}).get("facts", {})):
            if "line" in facts:
                facts["line"] += lines
    return item


def _lines(content: bytes, piece: SourcePiece) -> list[Record | Problem]:
    """The record on each line. It is empty unless every line is a whole match."""
    if not content.removeprefix(BOM_UTF8).startswith(b"{"):
        return []
    items: list[Record | Problem] = []
    for number, line in enumerate(BytesIO(decoded(content).encode()), piece.lines_before + 1):
        if match := read_plain(line):
            items.append(Record(match, piece.source.name, number))
        elif native.is_whole_match(text := line.decode().removesuffix("\n")):
            items.append(read_line(text, piece.source.name, number))
        elif text.strip():
            return []
    return items
