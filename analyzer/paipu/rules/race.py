"""What Dou Dizhu and Gan Deng Yan share: the 2 ranks above the ace, and the first seat out ends the hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from paipu.cards import BIG_JOKER, NATURAL_RANKS, SMALL_JOKER, Rank
from paipu.cards.ranks import TWO
from paipu.rules.combination import Ranking

#: The ranks that runs are made of, 3 to A.
RUN_RANKS: Sequence[Rank] = NATURAL_RANKS[1:]
LOW_TO_HIGH = (*RUN_RANKS, TWO, SMALL_JOKER, BIG_JOKER)
HEIGHT = {rank: height for height, rank in enumerate(LOW_TO_HIGH)}


@dataclass(frozen=True)
class RaceTable:
    """Such a game as the shared trick sees it. Play ends with the first seat out, so none has an heir."""

    seats: int
    ranking: Ranking

    def is_over(self, out: Sequence[int]) -> bool:
        return bool(out)

    def heir(self, seat: int) -> int:
        return seat

    def heir_leads_on_passing(self) -> bool:
        return False
