"""Reads the score sheets of Guandan clubs: one row a hand, or one row a match."""

from collections.abc import Iterator

from paipu.log import Problem, Record
from paipu.log.formats.reader import Reader
from paipu.log.formats.sheets.columns import PAIRS, PLAYERS, column_named
from paipu.log.formats.sheets.grid import delimiter_in, likeliest_header
from paipu.log.formats.sheets.header import lack_in
from paipu.log.formats.unreadable import unreadable
from paipu.rules.findings import finding
from paipu.rules.options import Override


def recognises(head: str) -> bool:
    return delimiter_in(head) is not None


def near_miss(head: str, source: str, is_named: bool = True) -> Problem | None:
    """What a table with some of our headings lacks.

    One that was only found in a folder may be meant as no record. It gets a note if it seats any players.
    """
    if not (found := likeliest_header(head)) or not (error := lack_in(found[1])):
        return None
    if is_named:
        return unreadable(error, source, found[0])
    if any(column_named(cell) in (*PLAYERS, *PAIRS) for cell in found[1]):
        return Problem(finding("lost_hand.near_miss", cause=error.as_fact()), source, found[0])
    return None


def read(blocks: Iterator[str], source: str, override: Override | None = None) -> Iterator[Record | Problem]:
    # It is imported late, as every worker would wait for it and few need it.
    from paipu.log.formats.sheets.reading import read_sheet

    yield from read_sheet(blocks, source, override)


READER = Reader(
    "score_sheet", recognises, read, precedence=4, read_under=read, near_miss=near_miss, has_dated_lines=True
)
