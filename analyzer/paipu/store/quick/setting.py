"""A table as numbers, which is all that the compiled check knows of a game."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from paipu.engine.kernel.compiling import Array, Record, blank, record_type
from paipu.rules.cards import Cards
from paipu.rules.table import MOST_SEATS, Table
from paipu.rules.trick import NOBODY, Trick
from paipu.store.quick.piles import CARDS, KINDS, counts_in

NUMBERS = record_type(
    sizes=(np.int64, (MOST_SEATS, MOST_SEATS)),  # How many cards each seat is dealt, by who leads.
    kitty_size=np.int64,
    talon_size=np.int64,
    counted_as=(np.int64, KINDS),  # Each card itself, or its bare rank where suits do not matter.
    pack=(np.int8, KINDS),  # As it is counted.
    playable=(np.int8, KINDS),  # How often each card may be played, as it is written.
)
#: A `Trick`, with the stage that each kind of move leads to.
STAGE = record_type(turn=np.int64, is_lead=np.bool_, played=np.int64, passed=np.int64, gone_out=np.int64)


@dataclass(frozen=True)
class Setting:
    table: Table
    types: Collection[str]
    """The types of action that the check follows."""
    sizes: list[list[int]]
    """For each seat that may lead the first trick, how many cards every seat is dealt."""
    kitty_size: int = 0
    """The kitty goes to the seat that leads."""
    clock: Mapping[str, float] = field(default_factory=dict)

    @cached_property
    def numbers(self) -> Record:
        numbers, table = blank(NUMBERS), self.table
        numbers["sizes"][: table.seats, : table.seats] = self.sizes
        numbers["kitty_size"] = self.kitty_size
        if "draw" in self.types:
            numbers["talon_size"] = table.pack.size - sum(self.sizes[0])
        numbers["counted_as"] = [CARDS.index(self._as_counted(card)) for card in CARDS]
        numbers["pack"] = counts_in(table.pack_as_counted)
        numbers["playable"] = counts_in(table.pack + table.pack.bare())
        return numbers

    @cached_property
    def tricks(self) -> dict[Trick, int]:
        """The number of each stage. That of the first lead is the leader's seat."""
        return {trick: number for number, trick in enumerate(self.table.seating.tricks())}

    @cached_property
    def stages(self) -> Array:
        rows = [
            (trick.turn, trick.owner == NOBODY, *(self.tricks[other] for other in trick.onward))
            for trick in self.tricks
        ]
        return np.array(rows, STAGE)

    def _as_counted(self, card: Cards) -> Cards:
        return card if self.table.suits_matter else card.bare()
