"""A bot that makes any legal move: a floor to measure others against, and a way to reach odd corners."""

import random
from collections.abc import Sequence

from paipu.cards import Cards, Rank
from paipu.rules.guandan.table import GuandanTable
from paipu.rules.trick import NOBODY, Trick
from paipu.strategy.planner import Play


class RandomBot:
    """It picks a kind of move first. Otherwise a hand's many full houses would crowd out all else."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def give(self, hand: Cards, ranks: Sequence[Rank], table: GuandanTable) -> Cards:
        return Cards.named([self._rng.choice([name for rank in ranks for name in hand.of_rank(rank)])])

    def move(self, hand: Cards, counts: Sequence[int], trick: Trick, table: GuandanTable) -> Play | None:
        return self.choose(hand, list(table.ranking.plays(hand, trick.top)), trick, counts, ())

    def bid(self, hand: Cards, allowed: Sequence[int]) -> int:
        return self._rng.choice(allowed)

    def choose(
        self, hand: Cards, plays: Sequence[Play], trick: Trick, counts: Sequence[int], sides: Sequence[int]
    ) -> Play | None:
        kinds = sorted({reading.kind for _, reading in plays})
        kind = self._rng.choice(kinds if trick.owner == NOBODY else [*kinds, "pass"])
        return None if kind == "pass" else self._rng.choice([it for it in plays if it[1].kind == kind])
