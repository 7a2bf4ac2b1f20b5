"""Reads the actions of many hands. But for their cards and seconds, most repeat another word for word."""

import json
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import get_args

import msgspec
import numpy as np
import polars as pl

from paipu.audit.notes import time_limit
from paipu.engine.kernel.compiling import Array, record_type
from paipu.log.model import MOST_SECONDS, Kind
from paipu.log.shape import REQUIRED_FIELDS
from paipu.rules.cards import RANK_NAMES
from paipu.store.quick.cutting import cut
from paipu.store.quick.plain import PlainAction
from paipu.store.quick.pool import Pool

#: What an action does. An odd one is unreadable, or does not have just the fields of its type.
PASS, PLAY, DRAW, GIFT, BID, ODD = range(6)
_MOVES = {"pass": PASS, "play": PLAY, "draw": DRAW, "tribute": GIFT, "return": GIFT, "bid": BID}

WORDING = record_type(
    move=np.int8,
    seat=np.int8,
    to=np.int8,
    has_cards=np.bool_,
    is_timed=np.bool_,
    declared=np.int16,  # A number for its kind and rank.
    most_seconds=np.float64,
)

_decode = msgspec.json.Decoder(PlainAction).decode
_UNREAD = PlainAction(0, "pass", refused=True)
_KINDS, _RANKS = (None, *get_args(Kind)), (None, *RANK_NAMES)


class Actions:
    def __init__(self, lists: Sequence[msgspec.Raw], piles: Pool) -> None:
        """`lists` are the hands' actions. Their cards go into `piles`."""
        self.rows, self.ends, wordings, times = cut(lists, piles)
        self.wordings = list(map(_read, wordings))
        self.seconds = pl.Series([times]).str.split(",")[0].cast(pl.Float64, strict=False)
        """Each time, by its number. `NONE` is null."""

    def described(self, types: Collection[str], seats: int, clock: Mapping[str, float]) -> Array:
        """A `WORDING` for each. `types` are those that the game has."""
        rows = [
            (
                _MOVES[action.type] if action.type in types and _is_plain(action, seats) else ODD,
                min(action.seat, seats - 1),
                action.to or 0,
                action.cards is not None,
                action.seconds is not None,
                _KINDS.index(action.kind) * len(_RANKS) + _RANKS.index(action.rank),
                min(time_limit(action, clock) or MOST_SECONDS, MOST_SECONDS),
            )
            for action in self.wordings
        ]
        return np.array(rows, WORDING)


def _read(wording: bytes) -> PlainAction:
    """It starts with the bracket or the comma that came before the action.

    Where a key comes twice, the value that was cut out may not be the one that counts.
    """
    with suppress(msgspec.DecodeError, ValueError):
        action = _decode(text := wording.lstrip()[1:])
        if len(dict(pairs := json.loads(text, object_pairs_hook=list))) == len(pairs):
            return action
    return _UNREAD


def _is_plain(action: PlainAction, seats: int) -> bool:
    """Whether it stood, had its cards and seconds cut out, and has just the fields of its type."""
    needs = REQUIRED_FIELDS.get(action.type, ())
    return (
        not (action.refused or action.cards or action.seconds)
        and max(action.seat, action.to or 0) < seats
        and ((action.cards is not None) == ("cards" in needs) or action.type == "draw")
        and (action.to is not None) == ("to" in needs)
        and (action.value is not None) == ("value" in needs)
        and (action.kind is None or action.type == "play")
    )
