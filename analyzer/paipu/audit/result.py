"""Checks the parts of a logged result that more than one game has."""

from collections.abc import Collection, Sequence
from typing import Any

from paipu.audit.cardplay import CardPlay
from paipu.log import Hand
from paipu.rules.cards import NO_CARDS, Cards, any_lack_suits, beyond, total
from paipu.rules.findings import Finding, finding

_ROUNDING = 1e-6


def left_fault(hand: Hand, play: CardPlay) -> Finding | None:
    if hand.result is None or hand.result.left is None or hand.ruling:
        return None
    holdings = play.state.holdings
    for seat, left in enumerate(hand.result.left):
        if left is None:
            continue
        if left.size != (count := holdings[seat].count):
            return finding("wrong_result.left_count", holder=seat, said=left.size, count=count)
        holdings, lacking = holdings.take(seat, left)
        if lacking:
            return finding("wrong_result.left_cards", holder=seat, lacking=str(lacking))
    return None


def score_line_fault(
    hand: Hand, pack: Cards, most: Sequence[int], outs: Sequence[Collection[int]], received: int = 0
) -> Finding | None:
    """Checks the cards left in a hand that records no play, and whose deal is sound.

    `most` is how many cards each seat can hold, and `received` how many of them can come from another
    seat. `outs` has each set of seats that may have gone out, and is empty where the log does not say.
    """
    if hand.result is None or hand.result.left is None or hand.actions or hand.ruling or hand.position:
        return None
    left = {seat: cards for seat, cards in enumerate(hand.result.left) if cards is not None}
    dealt = [cards or NO_CARDS for cards in hand.deal or [None] * len(most)]
    placed = NO_CARDS
    for seat, cards in left.items():
        if cards.size > most[seat]:
            return finding("wrong_result.left_too_many", holder=seat, said=cards.size, most=most[seat])
        placed += cards
        if excess := beyond(placed, pack):
            return finding("wrong_result.left_copies", cards=str(excess))
        undealt = pack - total(dealt) if dealt[seat].known.size < most[seat] else NO_CARDS
        supply = dealt[seat] + undealt
        lacking = cards.known.bare() - supply.bare() if any_lack_suits([cards, supply]) else cards - supply
        if lacking.size > received:
            return finding("wrong_result.left_cards", holder=seat, lacking=str(lacking))
    misfits = [[seat for seat, cards in left.items() if bool(cards) == (seat in out)] for out in outs]
    if not outs or not all(misfits):
        return None
    seat = min(misfits, key=len)[0]
    return finding("wrong_result.left_though_out" if left[seat] else "wrong_result.left_nothing", holder=seat)


def winner_fault(hand: Hand, play: CardPlay) -> Finding | None:
    """For games in which the first seat out ends the hand."""
    said = hand.result.winner if hand.result and not hand.ruling else None
    if said not in (None, play.state.trick.out[0]):
        return finding("wrong_result.winner", said=said, winner=play.state.trick.out[0])
    return left_fault(hand, play)


def scores_fault(hand: Hand, due: Sequence[int], why: str, **facts: Any) -> Finding | None:
    said = hand.result.scores if hand.result and not hand.ruling else None
    if said is None or list(said) == list(due):
        return None
    fault = finding(f"wrong_result.{why}", said=list(said), due=list(due), **facts)
    factor = int(max(said) // max(due)) if max(due) > 0 else 0
    if factor > 1 and list(said) == [points * factor for points in due]:
        fault.qualify("multiple", factor=factor)
    return fault


def unbalanced_fault(hand: Hand, winners: Sequence[int] | None) -> Finding | None:
    """Where the stake is unknown, scores must still add up to nothing, and only winners gain."""
    said = hand.result.scores if hand.result and not hand.ruling else None
    if said is None:
        return None
    if abs(sum(said)) > _ROUNDING:
        return finding("wrong_result.unbalanced", said=list(said))
    if winners is not None and [seat for seat, points in enumerate(said) if points > 0] != list(winners):
        return finding("wrong_result.losers_gain", said=list(said), winners=list(winners))
    return None
