"""Sets the table for a puzzle or fragment that starts in mid-hand."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

from paipu.audit.cardplay import CardPlay
from paipu.audit.deal import deal_fault, parted_with
from paipu.audit.outcome import ActionReplay
from paipu.log import Hand, Position, Result
from paipu.rules.cards import NO_CARDS, Cards
from paipu.rules.findings import Finding, finding
from paipu.rules.holdings import Holdings
from paipu.rules.table import Table


def seats_out(hand: Hand, table: Table) -> tuple[int, ...]:
    """Those that had gone out before the log of a hand begins."""
    if not hand.position:
        return ()
    empty = (seat for seat, cards in enumerate(hand.deal or ()) if cards == NO_CARDS)
    return tuple(
        seat for seat in dict.fromkeys([*hand.position.out, *empty]) if seat not in table.seating.absent
    )


def position_holdings(hand: Hand, table: Table, pack: Cards) -> list[Holdings]:
    """An unseen seat holds any number of cards: more than it plays, or just those."""
    logged = hand.deal or [None] * table.seats
    parted, out = parted_with(hand, table.seats, pack), seats_out(hand, table)

    def forgotten(seat: int) -> int:
        played = (action.cards for action in hand.actions if action.seat == seat and not action.refused)
        left = hand.result.left[seat] if hand.result and hand.result.left else None
        return sum(cards.forgotten for cards in (*played, left) if cards)

    def counts_of(seat: int, cards: Cards | None) -> list[int]:
        if seat in out:
            return [0]
        if cards is not None:
            return [cards.size]
        just_those = parted[seat].size + forgotten(seat)
        return [pack.size, just_those] if just_those else [pack.size]

    choices = [counts_of(seat, cards) for seat, cards in enumerate(logged)]
    return [Holdings.dealt(logged, counts, pack) for counts in product(*choices)]


def guessed_out(hand: Hand, play: CardPlay) -> list[int]:
    """The unseen seats that are taken to go out only because the rest of the log then fits better."""
    if not hand.position:
        return []
    result = hand.result or Result()
    said = {*hand.position.out, *(result.order or ()), result.winner}
    said |= {seat for seat, cards in enumerate(result.left or ()) if cards == NO_CARDS}
    return [
        seat
        for seat in play.state.trick.out
        if seat not in said and not (hand.deal and hand.deal[seat] is not None)
    ]


def guess_notes(guessed: Collection[int], steps: Sequence[ActionReplay]) -> Iterator[Finding]:
    """A note at the last play of each seat that is guessed to go out, unless the log ends with that play."""
    last = max((step.number or 0 for step in steps if step.trick), default=0)
    for seat in guessed:
        plays = [step.number for step in steps if step.number and step.action.seat == seat and step.left == 0]
        if plays and plays[0] < last:
            yield finding("assumed.went_out", plays[0], seat, at=plays[0])


def position_fault(hands: Sequence[Cards | None], position: Position, pack: Cards) -> Finding | None:
    if position.turn in position.out or hands[position.turn] == NO_CARDS:
        return finding("bad_deal.leader_out", holder=position.turn)
    holder = next((seat for seat in position.out if hands[seat]), None)
    return (
        deal_fault(hands, None, pack) if holder is None else finding("bad_deal.out_with_cards", holder=holder)
    )
