"""The level of a hand, which lifts one rank above the ace and makes its hearts wild."""

from dataclasses import dataclass
from functools import cached_property

from paipu.rules.cards import ACE, FORGOTTEN, NATURAL_RANKS, RANK_NAMES, RANKS, Cards, Rank, card


@dataclass(frozen=True, eq=False)
class Level:
    rank: Rank
    wild: Cards

    @property
    def name(self) -> str:
        return RANK_NAMES[self.rank]

    @cached_property
    def unsuited(self) -> Cards:
        """A level card whose suit is not known. It may or may not be the wild."""
        return card(self.rank)

    def with_wilds(self, cards: Cards, count: int) -> Cards:
        """The same cards, with so many of their unsuited level cards marked as wilds."""
        marked = cards - self.unsuited * count + self.wild * count
        return Cards.named([*marked, *FORGOTTEN * cards.forgotten]) if cards.forgotten else marked

    @cached_property
    def high_to_low(self) -> list[Rank]:
        return sorted(RANKS.values(), key=self.order, reverse=True)

    def order(self, rank: Rank) -> int:
        """The place of a rank in level order: 2 to A, then the level rank, then the jokers."""
        if rank == self.rank:
            return ACE + 1
        return rank + 1 if rank > ACE else rank


LEVELS = tuple(Level(rank, card(rank, "H")) for rank in NATURAL_RANKS)
