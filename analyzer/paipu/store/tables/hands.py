"""The rows of replayed hands: one in `hands`, one for each seat, and one for each action."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl
from msgspec.structs import replace

from paipu.audit.outcome import HandReplay, MatchReplay, SeatReplay
from paipu.log import Hand, Match
from paipu.rules.cards import NO_CARDS
from paipu.rules.findings import is_partly_known, violations
from paipu.store.tables.actions import steps_frame
from paipu.store.tables.build import as_json, as_text, frame_of
from paipu.store.tables.columns import SCHEMAS


class Rows(NamedTuple):
    """Those of some whole matches, less the columns that follow from the match or from other rows."""

    hands: pl.DataFrame
    """In place of `match` and `game` it has `record`, the match's place in the table `matches`."""
    seats: pl.DataFrame
    """It is in the order of `hands`, and does not say which hand or seat a row is of."""
    actions: pl.DataFrame
    """It has `record` too."""


def rows_of(matches: Sequence[tuple[Match, MatchReplay]]) -> Rows:
    """Each match's `record` is its place here. One whose replay has no hands gets no rows."""
    hands = [
        (record, number, match.hands[number - 1], replayed)
        for record, (match, replay) in enumerate(matches)
        for number, replayed in enumerate(replay.hands, 1)
    ]
    rows = [_hand_row(number, hand, replayed) for _, number, hand, replayed in hands]
    columns = {
        name: [row.get(name) for row in rows] for name in SCHEMAS["hands"] if name not in ("match", "game")
    }
    records = pl.Series("record", [record for record, *_ in hands], pl.Int32)
    shown = [is_shown for *_, hand, replayed in hands for is_shown in _shown(hand, replayed)]
    seats = seats_frame([seat for *_, replayed in hands for seat in replayed.seats])
    return Rows(
        frame_of("hands", columns).hstack([records]),
        seats.hstack(frame_of("seats", {"shown": shown})),
        steps_frame([replay for _, replay in matches]),
    )


def seats_frame(seats: Sequence[SeatReplay]) -> pl.DataFrame:
    columns: dict[str, list[Any]] = {
        "side": [seat.side for seat in seats],
        "role": [seat.role for seat in seats],
        "dealt": as_text([seat.dealt for seat in seats]),
        "held": as_text([seat.held for seat in seats]),
        "cards_left": [seat.cards_left for seat in seats],
        "left": as_text([seat.left for seat in seats]),
        "place": [seat.place for seat in seats],
        "won": [seat.won for seat in seats],
        "points": [None if seat.points is None else float(seat.points) for seat in seats],
    }
    return frame_of("seats", columns)


def are_shown(is_given: Sequence[bool]) -> Sequence[bool]:
    """The column `shown`. With three seats or more, one hand that is not given is the rest of the pack."""
    return is_given if is_given.count(False) > 1 or len(is_given) == 2 else [True] * len(is_given)


def _shown(hand: Hand, replayed: HandReplay) -> Sequence[bool]:
    """Statistics of the deal need its every card, and in Guandan their suits."""
    unseen = (None,) * len(replayed.seats)
    if is_partly_known(replayed.findings):
        return [False] * len(unseen)
    pairs = zip(hand.deal or unseen, (hand.result and hand.result.left) or unseen, strict=True)
    return are_shown([dealt is not None or left is not None for dealt, left in pairs])


def _hand_row(number: int, hand: Hand, replayed: HandReplay) -> dict[str, Any]:
    # The cards dealt are in `seats`. Here it is enough to mark which of them the log showed.
    # A hand with a forgotten card is not there, and so it stays here.
    shown = hand.deal and tuple(
        [cards if cards is None or cards.forgotten else NO_CARDS for cards in hand.deal]
    )
    return {
        **replayed.facts,
        "hand": number,
        "status": replayed.status,
        "valid": not violations(replayed.findings),
        "actions": len(hand.actions),
        "seats": len(replayed.seats),
        "seats_known": sum([seat.is_known for seat in replayed.seats]),
        "claims": as_json(replace(hand, actions=[], deal=shown)),
    }
