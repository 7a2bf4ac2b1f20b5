"""Fast bots for Dou Dizhu and Gan Deng Yan. They see only their own cards and the table."""

from collections.abc import Sequence
from typing import Protocol

from paipu.cards import ACE, BIG_JOKER, SMALL_JOKER, Cards
from paipu.cards.ranks import TWO
from paipu.rules.race import HEIGHT
from paipu.rules.trick import NOBODY, Trick
from paipu.strategy.planner import Play

#: An opponent with so few cards could go out in a play or two.
_NEARLY_OUT = 4
_WORTH = {ACE: 0.5, TWO: 1.0, SMALL_JOKER: 1.5, BIG_JOKER: 2.0}


class RaceBot(Protocol):
    def bid(self, hand: Cards, allowed: Sequence[int]) -> int: ...

    def choose(
        self, hand: Cards, plays: Sequence[Play], trick: Trick, counts: Sequence[int], sides: Sequence[int]
    ) -> Play | None:
        """One of the legal `plays` for the seat on turn, or None to pass."""


class SensibleRaceBot:
    """Bids on high cards, sheds low ones, keeps its bombs, and leaves a partner's play alone."""

    def bid(self, hand: Cards, allowed: Sequence[int]) -> int:
        counts = hand.by_rank()
        worth = sum(value * counts[rank] for rank, value in _WORTH.items()) + 1.5 * sum(
            n >= 4 for n in counts
        )
        wanted = int(worth * 17 / hand.size - 2)
        return max(value for value in allowed if value <= max(wanted, 0))

    def choose(
        self, hand: Cards, plays: Sequence[Play], trick: Trick, counts: Sequence[int], sides: Sequence[int]
    ) -> Play | None:
        if last := next((play for play in plays if play[0].size == hand.size), None):
            return last
        seat, leads = trick.turn, trick.owner == NOBODY
        if not plays or (not leads and sides[trick.owner] == sides[seat]):
            return None
        before = _burden(hand)
        best = min(plays, key=lambda play: (play[1].tier > 0, _burden(hand - play[0]) + play[1].height / 6))
        if leads or counts[trick.owner] <= _NEARLY_OUT:
            return best
        after = _burden(hand - best[0])
        return best if (after <= 1.5 if best[1].tier else after <= before + 0.5) else None


def _burden(hand: Cards) -> float:
    """Roughly how many turns it takes to get rid of a hand. Bombs and high cards win turns back."""
    counts = hand.by_rank()
    burden = 0.0
    for rank, count in enumerate(counts):
        if count >= 4:
            burden -= 1
        elif count == 3:
            burden += 0.3
        elif count:
            burden += 1 if HEIGHT[rank] < HEIGHT[TWO] else 0.2
    return burden
