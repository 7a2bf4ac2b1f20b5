"""The combinations of Guandan, as the ranks that each one needs.

Reading cards and listing legal plays both work from this one table.
"""

from collections.abc import Iterator

from paipu.rules.cards import ACE, BIG_JOKER, NATURAL_RANKS, SMALL_JOKER, card, total
from paipu.rules.shapes import Shape

BOMB_KINDS = ("bomb", "straight_flush", "joker_bomb")
KINDS = ("single", "pair", "triple", "full_house", "straight", "tube", "plate", *BOMB_KINDS)
FLUSH_SIZE = 5
#: For each run, how many ranks in a row and how many cards of each.
RUNS = {"straight": (5, 1), "straight_flush": (FLUSH_SIZE, 1), "tube": (3, 2), "plate": (2, 3)}
#: The order of ranks in a run. The ace stands at either end, and the level rank in its own place.
NATURAL_ORDER = (ACE, *NATURAL_RANKS)
BOMB_SIZES = range(4, 11)
FOUR_JOKERS = (card(SMALL_JOKER) + card(BIG_JOKER)) * 2
#: Bombs from low to high, as kind and size.
BOMB_TIERS = (
    ("bomb", 4),
    ("bomb", 5),
    ("straight_flush", FLUSH_SIZE),
    *(("bomb", size) for size in BOMB_SIZES[2:]),
    ("joker_bomb", 4),
)


def _shapes() -> Iterator[Shape]:
    pair_ranks = [*NATURAL_RANKS, SMALL_JOKER, BIG_JOKER]
    for rank in pair_ranks:
        yield Shape("single", rank, card(rank))
        yield Shape("pair", rank, card(rank) * 2)
    for rank in NATURAL_RANKS:
        triple = card(rank) * 3
        yield Shape("triple", rank, triple)
        yield from (Shape("full_house", rank, triple + card(pair) * 2) for pair in pair_ranks if pair != rank)
        yield from (Shape("bomb", rank, card(rank) * size) for size in BOMB_SIZES)
    for kind, (length, copies) in RUNS.items():
        for low in range(len(NATURAL_ORDER) - length + 1):
            run = NATURAL_ORDER[low : low + length]
            yield Shape(kind, run[-1], total(card(rank) for rank in run) * copies)
    yield Shape("joker_bomb", BIG_JOKER, FOUR_JOKERS)


SHAPES = tuple(_shapes())
