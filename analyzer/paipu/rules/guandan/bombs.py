"""The bombs that lie ready in a hand, with no help from wilds."""

from paipu.cards import BIG_JOKER, NATURAL_RANKS, SMALL_JOKER, SUITS, Cards
from paipu.rules.guandan.level import Level
from paipu.rules.guandan.shapes import BOMB_SIZES, NATURAL_ORDER, RUNS

_FLUSH = b"\1" * RUNS["straight_flush"][0]
_PRESENT = bytes([0] + [1] * 255)


def natural_bombs(hand: Cards, level: Level) -> int:
    """How many ranks make a bomb, how many suits a straight flush, and one for the four jokers.

    A card may count twice, in its rank's bomb and in a straight flush.
    """
    naturals = hand.without(level.wild)
    counts = naturals.by_rank()
    bombs = sum(counts[rank] >= BOMB_SIZES[0] for rank in NATURAL_RANKS)
    for suit in SUITS:
        present = naturals.by_rank(suit).translate(_PRESENT)
        bombs += _FLUSH in bytes(map(present.__getitem__, NATURAL_ORDER))
    return bombs + (counts[SMALL_JOKER] == counts[BIG_JOKER] == 2)
