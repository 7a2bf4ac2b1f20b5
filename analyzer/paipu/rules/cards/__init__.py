"""Cards, sets of them, and the ways that people spell them."""

from paipu.rules.cards.ranks import ACE, BIG_JOKER, NATURAL_RANKS, RANK_NAMES, RANKS, SMALL_JOKER, SUITS, Rank
from paipu.rules.cards.sets import (
    FORGOTTEN,
    NO_CARDS,
    Cards,
    Talon,
    any_lack_suits,
    beyond,
    card,
    less,
    pack,
    total,
)
from paipu.rules.cards.spelling import read_cards, read_level, read_rank, read_talon

__all__ = [
    "ACE",
    "BIG_JOKER",
    "FORGOTTEN",
    "NATURAL_RANKS",
    "NO_CARDS",
    "RANKS",
    "RANK_NAMES",
    "SMALL_JOKER",
    "SUITS",
    "Cards",
    "Rank",
    "Talon",
    "any_lack_suits",
    "beyond",
    "card",
    "less",
    "pack",
    "read_cards",
    "read_level",
    "read_rank",
    "read_talon",
    "total",
]
