"""Sets the table for a puzzle or fragment that starts in mid-hand."""

from collections.abc import Sequence
from itertools import product

from paipu.cards import NO_CARDS, Cards
from paipu.findings import Finding, finding
from paipu.log import Hand, Position
from paipu.replay.cardplay import Start
from paipu.replay.deal import deal_fault, parted_with
from paipu.replay.holdings import Holdings
from paipu.rules.trick import Table


def position_starts(
    hand: Hand, position: Position, table: Table, pack: Cards, passes_recorded: bool
) -> list[Start]:
    """An unseen seat holds any number of cards: more than it plays, or just those."""
    logged, parted = hand.deal or [None] * table.seats, parted_with(hand, table.seats, pack)

    def counts_of(seat: int, cards: Cards | None) -> list[int]:
        if seat in position.out:
            return [0]
        return [pack.size, *filter(None, [parted[seat].size])] if cards is None else [cards.size]

    choices = [counts_of(seat, cards) for seat, cards in enumerate(logged)]
    out = list(
        dict.fromkeys([*position.out, *(seat for seat, counts in enumerate(choices) if counts == [0])])
    )
    return [
        Start(table, Holdings.dealt(logged, counts, pack), [position.turn], out, passes_recorded)
        for counts in product(*choices)
    ]


def position_fault(hands: Sequence[Cards | None], position: Position, pack: Cards) -> Finding | None:
    if position.turn in position.out or hands[position.turn] == NO_CARDS:
        return finding("bad_deal.leader_out", holder=position.turn)
    holder = next((seat for seat in position.out if hands[seat]), None)
    return (
        deal_fault(hands, None, pack) if holder is None else finding("bad_deal.out_with_cards", holder=holder)
    )
