"""Many sets of cards at once, as an array of counts by set, suit and rank."""

from functools import cache, reduce
from itertools import product
from typing import TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

from paipu.coach.decisions.shapes import least_bomb
from paipu.rules.cards import BIG_JOKER, RANK_NAMES, SMALL_JOKER, SUITS
from paipu.rules.guandan.level import LEVELS
from paipu.rules.guandan.shapes import SHAPES

#: Suit 0 is that of jokers and bare ranks. The arrays are in Fortran order, so that the many sets lie side
#: by side in memory: sums over five suits or fifteen ranks are several times slower the other way.
Counts: TypeAlias = NDArray[np.int8]

SHAPE = (len(SUITS) + 1, len(RANK_NAMES))
NATURALS, JOKERS = slice(0, SMALL_JOKER), slice(SMALL_JOKER, BIG_JOKER + 1)

_WILD_SUIT = SUITS.index(str(LEVELS[0].wild)[0]) + 1
RANK = pl.Enum(RANK_NAMES)
#: The name of each level's wild as a number, and last a name that no card has.
_WILDS = np.frombuffer("".join([*(str(level.wild) for level in LEVELS), "--"]).encode(), "<u2")
_FLUSH_RANKS = [shape.needs.ranks() for shape in SHAPES if shape.kind == "straight_flush"]
_JOKER_BOMB = next(shape.needs for shape in SHAPES if shape.kind == "joker_bomb")


def counts_of(cards: pl.Series) -> Counts:
    """Reads a column of cards as the tables spell them. Null is no cards."""
    return counts_by(pl.int_range(len(cards), eager=True), cards, len(cards))


def counts_by(sets: pl.Series, cards: pl.Series, size: int) -> Counts:
    """Makes `size` sets. Each value of `cards` is added to the one whose number stands beside it."""
    counts = np.zeros((size, *SHAPE), np.int8, order="F")
    if not (has_cards := cards.str.len_bytes() > 0).any():
        return counts
    endings, sizes = _endings_in(cards.filter(has_cards))
    places = (_cell_of_ending() * size).take(endings)
    places += np.repeat(sets.filter(has_cards).to_numpy(), sizes)
    np.add.at(counts.ravel(order="F"), places, np.int8(1))
    return counts


def _endings_in(texts: pl.Series) -> tuple[NDArray[np.uint16], NDArray[np.integer]]:
    """The last two characters of every card's name, which tell which it is, and how many each text has."""
    text, lengths = b" %b " % _joined(texts, " "), texts.str.len_bytes().to_numpy() + 1
    pairs, after = _pairs_in(text), np.frombuffer(text, np.uint8, offset=2)
    if (after[1::3] == ord(" ")).all() and len(text) % 3 == 1:  # Cards with suits lie at even steps.
        return pairs[1::3], lengths // 3
    ends = np.flatnonzero(after == ord(" "))
    return pairs[ends], np.diff(np.searchsorted(ends, lengths.cumsum() - 1), prepend=0)


@cache
def _cell_of_ending() -> NDArray[np.intp]:
    """The place of a card among the counts of a set, by the two characters before a space."""
    cells = np.zeros(1 << 15, np.intp)
    for (row, suit), (rank, name) in product(enumerate(["", *SUITS]), enumerate(RANK_NAMES)):
        if not suit or rank < SMALL_JOKER:
            cells[int.from_bytes((suit + name).rjust(2).encode(), "little")] = rank * SHAPE[0] + row
    return cells


def wilds_in(cards: pl.Series, levels: NDArray[np.int8]) -> NDArray[np.int8]:
    """How many wilds each text has. `levels` has a rank for each, or -1 where nothing is wild."""
    wilds = np.zeros(len(cards), np.int8)
    if (levels >= 0).any():
        text, ends = _joined(cards, ""), cards.str.len_bytes().fill_null(0).cum_sum().to_numpy()
        lasts = np.flatnonzero(np.diff(levels, append=np.int8(-2)))  # Each ends a run of one level.
        wild = _WILDS[levels[lasts]].repeat(np.diff(ends[lasts], prepend=0))
        found = np.flatnonzero(_pairs_in(text + b" ") == wild).astype(ends.dtype)
        np.add.at(wilds, np.searchsorted(ends, found, "right"), np.int8(1))
    return wilds


def _joined(texts: pl.Series, separator: str) -> bytes:
    return bytes(texts.str.join(separator).cast(pl.Binary).item())


def _pairs_in(text: bytes) -> NDArray[np.uint16]:
    """Each character and the next, as one number."""
    return np.ndarray(len(text) - 1, "<u2", text, strides=1)


def rows_of(counts: Counts, rows: NDArray[np.integer]) -> Counts:
    """`counts[rows]`, but still in Fortran order."""
    return counts.T.take(rows, axis=-1).T


def by_rank(counts: Counts) -> Counts:
    return np.asarray(counts.sum(axis=1, dtype=np.int8))


def ranks_named(names: pl.Series) -> NDArray[np.int8]:
    """The rank that each name stands for, or -1 for null."""
    return names.cast(RANK, strict=False).to_physical().cast(pl.Int8).fill_null(-1).to_numpy()


def without_wilds(counts: Counts, levels: NDArray[np.int8]) -> Counts:
    """`levels` has a rank for each set, or -1 where nothing is wild."""
    naturals, wild = counts.copy(order="F"), np.flatnonzero(levels >= 0)
    naturals[wild, _WILD_SUIT, levels[wild]] = 0
    return naturals


def straight_flushes(counts: Counts) -> NDArray[np.int64]:
    """In how many suits each set has one of Guandan's straight flushes."""
    return has_run(counts[:, 1:] > 0).sum(axis=1)  # type: ignore[no-any-return]


def has_run(present: NDArray[np.bool]) -> NDArray[np.bool]:
    """Whether the ranks along the last axis include enough in a row for a Guandan straight."""
    runs = ([present[..., rank] for rank in ranks] for ranks in _FLUSH_RANKS)
    return np.asarray(reduce(np.logical_or, (reduce(np.logical_and, run) for run in runs)))


def bomb_ranks(ranks: Counts, game: str) -> NDArray[np.int64]:
    """Of how many ranks each set, given `by_rank`, has enough for a bomb."""
    return (ranks[:, NATURALS] >= least_bomb(game)).sum(axis=1)  # type: ignore[no-any-return]


def natural_bombs(cards: Counts, levels: NDArray[np.int8]) -> NDArray[np.int64]:
    """Counts Guandan's bombs that need no wild. A card may count in both a bomb and a straight flush."""
    naturals = without_wilds(cards, levels)
    ranks = by_rank(naturals)
    jokers = ranks[:, JOKERS].sum(axis=1) == _JOKER_BOMB.size
    return np.asarray(bomb_ranks(ranks, "guandan") + straight_flushes(naturals) + jokers)
