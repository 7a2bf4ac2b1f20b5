"""What a planner minimises."""

from typing import NamedTuple, TypeAlias

from paipu.cards import Cards
from paipu.rules.combination import Reading

Play: TypeAlias = tuple[Cards, Reading]


class Prices(NamedTuple):
    """What each play of a grouping costs."""

    plain: int
    bomb: int


#: No hand has enough bombs for their discount to pay for one more play.
FEWEST = Prices(plain=100, bomb=99)
