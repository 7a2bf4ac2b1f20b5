"""Matches as a Paipu log or as text, with all that their logs held and what their readers noted."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from paipu.log import Match, Record
from paipu.log.codec import match_as_json
from paipu.log.formats.typed.writing import as_typed
from paipu.log.identity import Repeats
from paipu.log.notes import with_notes
from paipu.log.shape import rules_for, seats_at
from paipu.store.batch import scan_batches
from paipu.store.tables import Tables
from paipu.store.tables.restore import restore_records


def log_lines(batches: Sequence[Path], tables: Tables) -> Iterator[bytes]:
    return (match_as_json(match) + b"\n" for match, _ in _matches(batches, tables))


def typed_hands(batches: Sequence[Path], tables: Tables) -> Iterator[bytes]:
    """With a blank line between two matches."""
    for number, (match, record) in enumerate(_matches(batches, tables)):
        yield b"\n" * bool(number) + as_typed(match, seats_at(match, rules_for(record))).encode()


def _matches(batches: Sequence[Path], tables: Tables) -> Iterator[tuple[Match, Record]]:
    """`tables` are those of `batches`, or of some of their matches. One batch is in memory at a time."""
    wanted = tables.matches.select("match").collect()["match"]
    repeats = Repeats()
    for batch in batches:
        for _, record in restore_records(scan_batches([batch]).only(wanted)):
            if record.origin.rows:
                repeats.number(record.match)
            yield with_notes(record.match, record.notes), record
