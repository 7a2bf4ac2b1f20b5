"""Many sets of cards at once, as an array of counts by set, suit and rank."""

from typing import TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

from paipu.cards import BIG_JOKER, RANK_NAMES, SMALL_JOKER, SUITS
from paipu.decisions.shapes import LEAST_BOMB
from paipu.rules.guandan import PACK
from paipu.rules.guandan.level import LEVELS
from paipu.rules.guandan.shapes import NATURAL_ORDER, RUNS

#: Suit 0 is that of jokers and bare ranks.
Counts: TypeAlias = NDArray[np.int8]

FLUSH_LENGTH = RUNS["straight_flush"][0]
GUANDAN_JOKERS = sum(PACK.by_rank()[SMALL_JOKER:])
SHAPE = (len(SUITS) + 1, len(RANK_NAMES))
NATURALS, JOKERS = slice(0, SMALL_JOKER), slice(SMALL_JOKER, BIG_JOKER + 1)

_WILD_SUIT = SUITS.index(str(LEVELS[0].wild)[0]) + 1
#: By character: the rank of a card that ends in it, and the suit of one that starts with it.
_RANK, _SUIT = np.full(256, -1, np.int8), np.zeros(256, np.int8)
_RANK[[ord(name[-1]) for name in RANK_NAMES]] = range(len(RANK_NAMES))
_SUIT[[ord(suit) for suit in SUITS]] = range(1, len(SUITS) + 1)


def counts_of(cards: pl.Series) -> Counts:
    """Reads a column of cards as the tables spell them. Null is no cards."""
    texts = cards.fill_null("")
    text = np.frombuffer(f" {texts.str.join(' ').item()}".encode(), np.uint8)
    at = np.flatnonzero(_RANK[text] >= 0)
    ranks = _RANK[text[at]]
    suits = _SUIT[text[at - 1]] * (ranks < SMALL_JOKER)
    sizes = np.diff(np.searchsorted(at, (texts.str.len_bytes() + 1).cum_sum().to_numpy()), prepend=0)
    cells = SHAPE[0] * SHAPE[1]
    places = np.repeat(np.arange(len(texts)) * cells, sizes) + (suits * SHAPE[1] + ranks)
    return np.bincount(places, minlength=len(texts) * cells).astype(np.int8).reshape(-1, *SHAPE)


def by_rank(counts: Counts) -> Counts:
    return np.einsum("nsr->nr", counts)  # type: ignore[no-any-return]


def ranks_named(names: pl.Series) -> NDArray[np.int8]:
    """Null becomes -1."""
    return names.replace_strict(
        RANK_NAMES, range(len(RANK_NAMES)), default=-1, return_dtype=pl.Int8
    ).to_numpy()


def without_wilds(counts: Counts, levels: NDArray[np.int8]) -> Counts:
    """`levels` has a rank for each set, or -1 where nothing is wild."""
    naturals, wild = counts.copy(), np.flatnonzero(levels >= 0)
    naturals[wild, _WILD_SUIT, levels[wild]] = 0
    return naturals


def straight_flushes(counts: Counts) -> NDArray[np.int64]:
    """In how many suits each set has one of Guandan's straight flushes."""
    return has_run(counts[:, 1:] > 0).sum(axis=1)  # type: ignore[no-any-return]


def has_run(present: NDArray[np.bool]) -> NDArray[np.bool]:
    """Whether the ranks along the last axis include enough in a row for a Guandan straight."""
    bits = present[..., list(NATURAL_ORDER)] @ (1 << np.arange(len(NATURAL_ORDER), dtype=np.int16))
    return np.bitwise_and.reduce([bits >> n for n in range(FLUSH_LENGTH)]) > 0  # type: ignore[no-any-return]


def bomb_ranks(ranks: Counts, game: str) -> NDArray[np.int64]:
    """Of how many ranks each set, given `by_rank`, has enough for a bomb."""
    return (ranks[:, NATURALS] >= LEAST_BOMB[game]).sum(axis=1)  # type: ignore[no-any-return]
