"""Checks the parts of a logged result that more than one game has."""

from collections.abc import Sequence
from typing import Any

from paipu.findings import Finding, finding
from paipu.log import Hand
from paipu.replay.cardplay import CardPlay

_ROUNDING = 1e-6


def left_fault(hand: Hand, play: CardPlay) -> Finding | None:
    if hand.result is None or hand.result.left is None or hand.ruling:
        return None
    holdings = play.holdings.copy()
    for seat, left in enumerate(hand.result.left):
        if left is None:
            continue
        if left.size != (count := holdings.counts[seat]):
            return finding("wrong_result.left_count", holder=seat, said=left.size, count=count)
        if lacking := holdings.take(seat, left):
            return finding("wrong_result.left_cards", holder=seat, lacking=str(lacking))
    return None


def winner_fault(hand: Hand, play: CardPlay) -> Finding | None:
    """For games in which the first seat out ends the hand."""
    said = hand.result.winner if hand.result and not hand.ruling else None
    if said not in (None, play.trick.out[0]):
        return finding("wrong_result.winner", said=said, winner=play.trick.out[0])
    return left_fault(hand, play)


def scores_fault(hand: Hand, due: Sequence[int], why: str, **facts: Any) -> Finding | None:
    said = hand.result.scores if hand.result and not hand.ruling else None
    if said is None or list(said) == list(due):
        return None
    return finding(f"wrong_result.{why}", said=list(said), due=list(due), **facts)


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
