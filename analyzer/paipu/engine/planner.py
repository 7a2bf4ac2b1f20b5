"""The fewest plays that empty a hand, if nobody else were at the table."""

from typing import NamedTuple

import numpy as np

from paipu.engine.kernel.bridge import cards_of, suits_of
from paipu.engine.kernel.compiling import blank
from paipu.engine.kernel.memory import ROW
from paipu.engine.kernel.planner import PLANNING, find_play, list_parts
from paipu.engine.kernel.shapes import packed
from paipu.engine.kernel.tables import tabulated
from paipu.rules.cards import Cards
from paipu.rules.combination import Combination, Reading, weakest_first
from paipu.rules.gandengyan.combinations import lone_joker
from paipu.rules.table import Table


class Prices(NamedTuple):
    """What each play of a grouping costs."""

    plain: int
    bomb: int
    height: int
    """A plain play costs so much less for each step of its height. Guandan ignores this, to save time."""

    def of(self, reading: Reading) -> int:
        return self.bomb if reading.tier else self.plain - self.height * reading.height


#: No hand has enough bombs to pay for one more play, or enough high plays to pay for a bomb.
FEWEST = Prices(plain=100_000, bomb=99_000, height=1)


def plan(held: Cards, table: Table) -> list[Combination]:
    """The fewest plays that make up `held`, weakest first. Of such groupings, one with the most bombs."""
    return weakest_first(Planner(held, table, FEWEST).plan(held))


class Planner:
    """It finds the cheapest grouping of `held`, or of any part of it."""

    def __init__(self, held: Cards, table: Table, prices: Prices) -> None:
        self._table, self._numbers = table, tabulated(table).numbers
        self._planning, self._known = blank(PLANNING), np.zeros(1 << 6 + min(held.size // 3, 12), ROW)
        self._planning["plain"], self._planning["bomb"], self._planning["height"] = prices
        self._planning["hand"]["ranks"] = packed(held, table)
        list_parts(self._numbers, self._planning)

    def plan(self, held: Cards) -> list[Combination]:
        plays, table, hand = [], self._table, self._planning["hand"]
        while held:
            hand["ranks"] = packed(held, table)
            hand["suits"], hand["twins"] = suits_of(held, table)
            find_play(self._numbers, self._planning, self._known)
            cards = cards_of(self._planning["play"], held, table)
            plays.append((cards, (table.ranking.readings(cards) or lone_joker(cards))[0]))
            held -= cards
        return plays
