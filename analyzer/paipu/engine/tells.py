"""What the other seats' decisions give away of their cards."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from paipu.engine.kernel.bridge import opening_of
from paipu.engine.kernel.cards import SLOTS
from paipu.engine.kernel.compiling import Array, Record
from paipu.engine.kernel.network import stored
from paipu.engine.kernel.tables import tabulated
from paipu.engine.kernel.tells import SAID, TELLS, read_tells
from paipu.rules.cards import BIG_JOKER, RANKS, Rank
from paipu.rules.doudizhu import DoudizhuState
from paipu.rules.doudizhu.auction import HIGHEST_BID, PASS
from paipu.rules.doudizhu.doubling import DECLINE, factor_of
from paipu.rules.guandan import GuandanState, tribute
from paipu.rules.state import HandState

LAYERS = 3


def odds_of_holding(view: HandState, events: Array, now: Record) -> Array:
    """By seat, slot and count: how much likelier the seat's play makes it to hold one more such card."""
    opening = opening_of(view, events)
    opening["seats"]["shown"] = now["seats"]["shown"]
    layer, weights = tells_in(view, opening, events), _reader(view.table.game)
    for number in range(LAYERS):
        inputs = np.maximum(layer, 0) if number else layer
        layer = inputs @ weights[f"weights_{number}"] + weights[f"bias_{number}"]
    return np.exp(layer)


def tells_in(state: HandState, opening: Record, events: Array) -> Array:
    """The `TELLS` of each seat and slot. `opening` is moved on through the events."""
    tells = np.zeros((state.table.seats, SLOTS, TELLS), np.float32)
    read_tells(tabulated(state.table).numbers, opening, events, tells)
    for seat in range(state.table.seats if isinstance(state, DoudizhuState) else 0):
        tells[seat, :, -SAID:] = _said(state, seat)
    return tells


@cache
def _reader(game: str) -> Mapping[str, Array]:
    return stored(f"{game}.tells")


def _said(state: HandState, seat: int) -> tuple[float, ...]:
    own = [move for move in state.history if move.seat == seat]
    bids = [move.value or PASS for move in own if move.type == "bid"]
    has_doubled = any(move.type == "double" and factor_of(move.value) != DECLINE for move in own)
    is_landlord = isinstance(state, DoudizhuState) and seat == state.landlord
    return PASS in bids, max(bids, default=PASS) / HIGHEST_BID, is_landlord, has_doubled


def ranks_ruled_out(view: HandState, seat: int) -> set[Rank]:
    """Those that the tribute shows a seat was not dealt, wilds aside."""
    if not isinstance(view, GuandanState) or not view.last_hand:
        return set()
    paid = {
        move.seat: move.cards.rank
        for move in view.history
        if move.type == "tribute" and move.cards and move.cards.known
    }
    resisters, order = tribute.resisters(view.last_hand, view.table.rules), view.level.order
    higher = {rank for rank in RANKS.values() if seat in paid and order(rank) > order(paid[seat])}
    # The resisters pay nothing just when they have both big jokers. So if they paid one they have no
    # other, and if nothing was paid the other seats have none.
    is_cancelled = not (view.gifts_due or any(move.type == "tribute" for move in view.history))
    has_none = BIG_JOKER in paid.values() if seat in resisters else is_cancelled
    return higher | {BIG_JOKER} if has_none else higher
