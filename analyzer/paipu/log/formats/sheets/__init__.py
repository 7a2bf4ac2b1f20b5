"""Reads the score sheets of Guandan clubs: one row a hand, or one row a match."""

from collections.abc import Iterator

from paipu.log import Problem, Record
from paipu.log.formats.reader import Reader
from paipu.log.formats.sheets.grid import delimiter_in, likeliest_header
from paipu.log.formats.sheets.header import lack_in
from paipu.log.formats.unreadable import unreadable
from paipu.rules.options import Override


def recognises(head: str) -> bool:
    return delimiter_in(head) is not None


def near_miss(head: str, source: str) -> Problem | None:
    """What a table with some of our headings lacks. It is for a file that the user named."""
    if (found := likeliest_header(head)) and (error := lack_in(found[1])):
        return unreadable(error, source, found[0])
    return None


def read(blocks: Iterator[str], source: str, override: Override | None = None) -> Iterator[Record | Problem]:
    # It is imported late, as every worker would wait for it and few need it.
    from paipu.log.formats.sheets.reading import read_sheet

    yield from read_sheet(blocks, source, override)


READER = Reader(
    "score_sheet", recognises, read, precedence=4, read_under=read, near_miss=near_miss, has_dated_lines=True
)
