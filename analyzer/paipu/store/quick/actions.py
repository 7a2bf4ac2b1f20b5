"""Reads the actions of many hands from their JSON.

But for their cards and their seconds, most actions repeat another word for word. So compiled code only cuts
those two values out, and msgspec reads each wording that is left once. A cut in a wrong place leaves a wording
that it cannot read.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import get_args

import msgspec
import numpy as np
import polars as pl

from paipu.audit.notes import time_limit
from paipu.engine.kernel.compiling import Array, compiled, record_type
from paipu.log.model import MOST_SECONDS, Kind
from paipu.log.shape import REQUIRED_FIELDS
from paipu.rules.cards import RANK_NAMES
from paipu.store.quick.piles import MISSPELT, read_pile
from paipu.store.quick.plain import PlainAction
from paipu.store.quick.pool import NONE, Pool, keep, room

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
#: The first three fields are what the log says, by number. The checks fill in the rest.
ACTION = record_type(
    wording=np.int32,
    pile=np.int32,
    time=np.int32,
    case=np.int32,  # Plays of one case have the same readings.
    open=np.int16,  # A bit for each of those that the play before it allows.
    reading=np.int16,
    trick=np.int16,
    left=np.int16,
)
#: No action takes fewer bytes.
SHORTEST = len('{"seat":0,"type":"bid"}')

_decode = msgspec.json.Decoder(PlainAction).decode
_UNREAD = PlainAction(0, "pass", refused=True)
_KINDS, _RANKS = (None, *get_args(Kind)), (None, *RANK_NAMES)
#: The last eight bytes of the two keys, as numbers.
_CARDS_KEY, _SECONDS_KEY = int.from_bytes(b'"cards":'), int.from_bytes(b'econds":')
_SPACE, _QUOTE, _COMMA, _BRACE, _BRACKET, _ZERO, _NINE = b' ",}]09'
_IN_A_NUMBER = np.isin(np.arange(256), list(b"0123456789.eE+-"))


class Actions:
    def __init__(self, lists: Sequence[msgspec.Raw], piles: Pool) -> None:
        """`lists` are the hands' actions. Their cards go into `piles`."""
        text = np.frombuffer(b"".join(lists), np.uint8)
        most = len(text) // SHORTEST
        rows, times = np.empty(most, ACTION), np.empty(len(text), np.uint8)
        self.ends = np.cumsum(np.fromiter(map(len, lists), np.int64, len(lists)))
        """For each hand, where its actions end among all. A hand whose list is cut short has none."""
        wordings = Pool.for_up_to(most, len(text))
        length = _cut(text, self.ends, rows, wordings, piles, times)
        self.rows = rows[: self.ends[-1]]
        self.wordings = list(map(_read, wordings.strings()))
        numbers = pl.Series([str(times[:length], "ascii")]).str.split(",")[0]
        self.seconds = numbers.cast(pl.Float64, strict=False)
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
    """It starts with the bracket or the comma that came before the action."""
    with suppress(msgspec.DecodeError):
        return _decode(wording.lstrip()[1:])
    return _UNREAD


def _is_plain(action: PlainAction, seats: int) -> bool:
    """Whether it stood, had its cards and its seconds cut out, and has the fields of its type and no others."""
    needs = REQUIRED_FIELDS.get(action.type, ())
    return (
        not (action.refused or action.cards or action.seconds)
        and max(action.seat, action.to or 0) < seats
        and ((action.cards is not None) == ("cards" in needs) or action.type == "draw")
        and (action.to is not None) == ("to" in needs)
        and (action.value is not None) == ("value" in needs)
        and (action.kind is None or action.type == "play")
    )


@compiled
def _cut(text: Array, ends: Array, rows: Array, wordings: Pool, piles: Pool, times: Array) -> int:
    """Changes `ends` from places in `text` to places in `rows`. Gives the length written to `times`."""
    at = count = length = timed = 0
    for hand in range(len(ends)):
        first, end = count, ends[hand]
        start = written = room(wordings)
        pile = time = NONE
        recent = 0
        while at < end:
            byte = text[at]
            wordings.content[written] = byte
            at, written, recent = at + 1, written + 1, recent << 8 | byte
            if byte == _BRACE and written - start >= SHORTEST:
                row = rows[count]
                row.wording, row.pile, row.time = keep(wordings, written), pile, time
                count += 1
                start = written = room(wordings)
                pile = time = NONE
            elif recent in (_CARDS_KEY, _SECONDS_KEY):
                while at + 1 < end and text[at] == _SPACE:
                    at += 1
                if recent == _CARDS_KEY and at + 1 < end and text[at] == _QUOTE:
                    pile, after = read_pile(piles, text, at + 1, False)
                    if pile != MISSPELT:
                        wordings.content[written] = wordings.content[written + 1] = _QUOTE
                        at, written = after, written + 2
                elif recent == _SECONDS_KEY and at < end and _ZERO <= text[at] <= _NINE:
                    wordings.content[written], times[length] = _ZERO, _COMMA
                    written, length, timed = written + 1, length + 1, timed + 1
                    time = timed
                    while at < end and _IN_A_NUMBER[text[at]]:
                        times[length] = text[at]
                        at, length = at + 1, length + 1
        for place in range(start, written):
            if wordings.content[place] > _SPACE and wordings.content[place] != _BRACKET:
                count = first
        at, ends[hand] = end, count
    return length
