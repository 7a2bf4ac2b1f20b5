"""The notes that a reader makes of a match. No replay could find them again, so they travel with it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from paipu.log.model import Match
from paipu.log.record import Origin
from paipu.rules.findings import Finding

#: The field in which an exported log holds them.
_FIELD = "paipu_notes"
#: The field in which the `claims` of a store hold how a match stood in its file.
ORIGIN = "paipu_origin"

_OF_AN_ACTION = "seat_inferred.holder"

#: The notes that only the first reading of a match can make, each with the types of its facts.
_EXPORTED: dict[str, dict[str, Any]] = {
    _OF_AN_ACTION: {"cards": str},
    "lost_hand.no_start": {"line": int},
    "lost_hand.remark": {"remark": str},
    "records_differ.claims": {"claims": list[str], "source": str},
    "unfinished.both_at_ace": {},
    "ruling.match": {"reason": str},
    "assumed.seats_from_1": {},
}

#: Each is named as `code.why`. A misspelt field is exported as it stands, and so is noticed again.
READER_NOTES = (*_EXPORTED, "misspelt_field.ignored", "misspelt_field.misplaced")


def with_notes(match: Match, notes: Sequence[Finding]) -> Match:
    """The match as it is exported."""
    kept = [
        replace(note, facts={fact: note.facts[fact] for fact in facts})
        for note in notes
        if (facts := _EXPORTED.get(f"{note.code}.{note.why}")) is not None
    ]
    return replace(match, unknown=(match.unknown or {}) | {_FIELD: kept}) if kept else match


def take_notes(match: Match) -> list[Finding]:
    """Takes out what `with_notes` put in. If that has been edited out of shape, it stays an unknown field."""
    if match.unknown and _FIELD in match.unknown:
        with suppress(msgspec.ValidationError, LookupError):
            notes = [_checked(note, match) for note in msgspec.convert(match.unknown[_FIELD], list[Finding])]
            match.unknown = {key: value for key, value in match.unknown.items() if key != _FIELD} or None
            return notes
    return []


def _checked(note: Finding, match: Match) -> Finding:
    """Raises LookupError or ValidationError unless it is a note that a reader could have made of `match`."""
    name = f"{note.code}.{note.why}"
    facts = {fact: msgspec.convert(note.facts[fact], kind) for fact, kind in _EXPORTED[name].items()}
    if name != _OF_AN_ACTION:
        return Finding(note.code, note.why, facts)
    if min(hand := note.hand or 0, step := note.step or 0) < 1:
        raise IndexError
    return replace(note, facts=facts, seat=match.hands[hand - 1].actions[step - 1].seat)


def with_origin(match: Match, origin: Origin) -> Match:
    """The match as a store keeps it."""
    return match if origin == Origin() else replace(match, unknown=(match.unknown or {}) | {ORIGIN: origin})


def take_origin(match: Match) -> Origin:
    """Takes out what `with_origin` put in."""
    if match.unknown and ORIGIN in match.unknown:
        with suppress(msgspec.ValidationError):
            origin = msgspec.convert(match.unknown[ORIGIN], Origin)
            match.unknown = {key: value for key, value in match.unknown.items() if key != ORIGIN} or None
            return origin
    return Origin()
