"""Matches that the quick check may vouch for: our own structs, narrowed, with most of their text unread."""

# mypy: disable-error-code="assignment"

from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Raw

from paipu.log import Action, Hand, Match, Result
from paipu.log.codec import decode, encode
from paipu.log.limits import check_count, check_depth
from paipu.rules.gandengyan import SEATS
from paipu.words.errors import FieldError

_Seat = Annotated[int, Meta(ge=0, le=max(SEATS))]
#: The actions of a hand that has none.
UNREAD = Raw()
NO_RESULT = Result()


class PlainAction(Action):
    seat: _Seat
    to: _Seat | None = None
    cards: str | None = None


class PlainHand(Hand):
    deal: tuple[str | None, ...] | None = None
    wild: None = None
    talon: str | None = None
    position: None = None
    actions: Raw = UNREAD
    gaps: tuple[()] = ()
    ruling: None = None


class PlainMatch(Match, kw_only=True):
    hands: list[PlainHand]


def read_plain(text: bytes) -> PlainMatch | None:
    """None unless the text is just one match, with every pass written down."""
    with suppress(msgspec.DecodeError, RecursionError, FieldError):
        match = decode(text, PlainMatch)
        check_count("hands", len(match.hands))
        for part in (
            claims for hand in match.hands for claims in (hand, hand.result) if claims and claims.unknown
        ):
            check_depth("hands", part.unknown)
        if match.passes_recorded and match.hands and all(hand.actions for hand in match.hands):
            return match
    return None


def as_plain(match: Match) -> PlainMatch | None:
    return match if isinstance(match, PlainMatch) else read_plain(encode(match))
