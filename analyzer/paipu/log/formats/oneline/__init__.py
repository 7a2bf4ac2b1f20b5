"""Reads Dou Dizhu hands written one a line: the three hands, the kitty, the plays and the scores."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from paipu.log import Problem, Record
from paipu.log.formats.oneline.hand import DEAL_FIELDS, read_deal, read_record
from paipu.log.formats.reader import Reader
from paipu.log.formats.text import lines_in
from paipu.log.formats.unreadable import unreadable
from paipu.words.errors import PaipuError

_HAND = r"(?=\d*[TJQKA])(?:[2-9TJQKAXD]|10){14,21}"
_TELLTALE = re.compile(
    rf"[ \t]*(?:Cards:[ \t]*)?(?=(?:\w+ *; *){{0,2}}{_HAND} *;)(?:\w{{12,26}} *; *){{3}}\w",
    re.IGNORECASE,
)
#: A file with more is notes that quote a record.
_MOST_LINES_A_RECORD = 5
_LABELS = re.compile(r"^\s*Cards\s*:|Game\s+process\s*:", re.IGNORECASE)
_PLAY = re.compile(r"\d+\s*,")


def recognises(head: str) -> bool:
    lines = [
        line for line in normalize("NFKC", head).split("\n") if line.strip() and not line.startswith("#")
    ]
    deals = sum(bool(_TELLTALE.match(line)) for line in lines)
    plays = sum(bool(_PLAY.match(line)) for line in lines)
    return deals > 0 and (deals + plays) * _MOST_LINES_A_RECORD >= len(lines)


def read(blocks: Iterator[str], source: str) -> Iterator[Record | Problem]:
    for line, fields in _records(blocks):
        try:
            if _PLAY.match(fields[0]):
                raise PaipuError("one_line.no_deal")
            match, notes = read_record(read_deal(fields[:DEAL_FIELDS]), fields[DEAL_FIELDS:])
            yield Record(match, source, line, notes)
        except PaipuError as error:
            yield unreadable(error, source, line)


def _records(blocks: Iterator[str]) -> Iterator[tuple[int, list[str]]]:
    """A deal on a line of its own goes with each line of plays under it, up to the next blank line."""
    deal: list[str] = []
    unplayed_at = None
    for line, text in enumerate(lines_in(blocks), start=1):
        fields = _fields(text)
        if fields and _PLAY.match(fields[0]):
            yield line, deal + fields
            unplayed_at = None
        elif len(fields) > 1:
            if unplayed_at:
                yield unplayed_at, deal
            deal, unplayed_at = (fields, line) if _is_deal_alone(fields) else ([], None)
            if not deal:
                yield line, fields
        elif not unplayed_at and not text.lstrip().startswith("#"):
            deal = []
    if unplayed_at:
        yield unplayed_at, deal


def _begins_with_a_deal(line: str) -> bool:
    return bool(_TELLTALE.match(line))


def _is_deal_alone(fields: list[str]) -> bool:
    return len(fields) >= DEAL_FIELDS and all("=" in field for field in fields[DEAL_FIELDS:])


def _fields(text: str) -> list[str]:
    text = _LABELS.sub(";", normalize("NFKC", text).partition("#")[0]).replace("[", ";[")
    return [field.strip() for field in text.split(";") if field.strip()]


READER = Reader("one_line", recognises, read, precedence=3, is_whole=_begins_with_a_deal)
