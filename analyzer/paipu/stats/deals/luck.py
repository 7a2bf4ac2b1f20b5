"""The luck of the deal: the result that a team's cards lead one to expect, whoever plays them.

It is a ridge regression of the result on how far a team's cards are ahead of the others'. Deals fall
into folds, and each is judged by a fit to the other folds, so no hand has a say in its own luck.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from paipu.coach.decisions.shapes import least_bomb
from paipu.rules.cards import ACE, BIG_JOKER, SMALL_JOKER, Cards
from paipu.rules.cards.ranks import TWO
from paipu.stats.deals.counts import (
    NATURALS,
    SHAPE,
    Counts,
    bomb_ranks,
    by_rank,
    counts_of,
    straight_flushes,
    without_wilds,
)
from paipu.stats.deals.dealt import Dealt
from paipu.stats.deals.decks import table_of
from paipu.stats.expressions import same_as_row
from paipu.stats.intervals import Floats

FEATURES = (
    *("big_joker", "small_joker", "wild", "top_rank", "second_rank"),
    *("bomb", "longer_bomb", "straight_flush", "triple", "pair", "lone_card"),
    *("planned_play", "landlord", "dealer"),
)
#: The model is fitted on the first `MOST_HANDS` hands, and only if they hold `_LEAST_DEALS` deals.
MOST_HANDS, _LEAST_DEALS = 20_000, 30
_BANDS, _FOLDS = 5, 5
#: The ridge is worth so many hands in which the cards made no difference.
_PRIOR_HANDS = 25
_FAIR_DEALS, _DEALS_AT_ONCE = 100_000, 10_000


@dataclass(frozen=True)
class Luck:
    weights: Floats
    """For each fold, the weights fitted without it."""
    edges: Floats
    """They cut the luck of those hands into bands of equal size."""

    @classmethod
    def from_frames(cls, weights: pl.DataFrame, edges: pl.DataFrame) -> "Luck":
        return cls(weights.to_numpy(order="c"), edges.to_series().to_numpy())

    def as_frames(self) -> list[pl.DataFrame]:
        return [pl.DataFrame(self.weights, FEATURES, orient="row"), pl.DataFrame({"edge": self.edges})]

    def of(self, leads: pl.DataFrame) -> pl.DataFrame:
        """Each seat's `luck`, and its `strength` as a band from 1 up."""
        luck = _judged(self.weights, leads)
        return leads.select("row", luck=luck, strength=np.searchsorted(self.edges, luck) + 1)


def fit(leads: pl.DataFrame) -> Luck | None:
    """Fits the model to the rows of `leads_in`, each with its seat's `result`. Too few deals give none."""
    leads = leads.filter((pl.col("seat") == 0).cum_sum() <= MOST_HANDS)
    hands = leads["deal"].n_unique()
    if hands < _LEAST_DEALS:
        return None
    x, y, folds = leads.select(FEATURES).to_numpy(), leads["result"].to_numpy(), leads["fold"].to_numpy()
    ridge = np.diag(_PRIOR_HANDS / hands * np.maximum((x * x).sum(axis=0), 1))
    others = (x * (folds != fold)[:, None] for fold in range(_FOLDS))
    weights = np.array([np.linalg.solve(rows.T @ rows + ridge, rows.T @ y) for rows in others])
    weights = weights.round(9)
    return Luck(weights, np.quantile(_judged(weights, leads), np.arange(1, _BANDS) / _BANDS))


def leads_in(dealt: Dealt, seats: pl.DataFrame, plays: Floats | None) -> pl.DataFrame:
    """For each seat of a hand that shows any cards: its team's features, less the other teams' mean.

    An unseen hand counts as an average one. So luck is 0 on average, whatever the weights are.
    `plays` are the fewest that would empty each hand, if they were worked out. `seats` says
    which was made `landlord` with no auction, and which was `dealer`, as that is luck too.
    """
    features = _features(dealt.cards, dealt.levels, dealt.game)
    shown = dealt.seats.with_row_index()
    if not dealt.deals["whole"].all() or shown.select("pack", "size").n_unique() > 1:
        for (options, size), alike in shown.group_by("options", "size"):
            features[alike["index"]] -= _average(dealt.game, table_of(dealt.game, options).pack, size)
    own = np.zeros((len(FEATURES), seats.height))
    planned = FEATURES.index("planned_play")
    own[:planned, shown["row"]] = features.T
    own[planned + 1 :] = seats.select(FEATURES[planned + 1 :]).to_numpy().T
    if plays is not None:
        own[planned, shown["row"]] = plays
    first, team = seats.select(pl.col("row") - pl.col("seat"), "team")
    hand, side = (places.to_numpy().astype(np.intp) for places in (first, first + team))
    others = np.bincount(hand, seats["seat"] == team)[hand] - 1
    ahead = {
        name: (np.bincount(side, values)[side] * (others + 1) - np.bincount(hand, values)[hand]) / others
        for name, values in zip(FEATURES, own, strict=True)
    }
    deals = dealt.deals.select("deal", nth_hand=dealt.seats["nth_hand"]).filter(~same_as_row(1, "nth_hand"))
    rows = seats.select("seat", "row", "nth_hand", **ahead).join(deals, on="nth_hand", maintain_order="left")
    return rows.with_columns(fold=(pl.col("deal") // 2**32) % _FOLDS)


def _judged(weights: Floats, leads: pl.DataFrame) -> Floats:
    folds = leads["fold"].to_numpy().astype(np.intp)
    terms = (
        weight.take(folds) * leads[name].to_numpy() for name, weight in zip(FEATURES, weights.T, strict=True)
    )
    return np.asarray(sum(terms), np.float64).round(9)


def _features(cards: Counts, levels: NDArray[np.int8], game: str) -> Floats:
    """In the order of `FEATURES`, up to the planner's. On average each is the same at any level."""
    guandan, least, rows = game == "guandan", least_bomb(game), np.arange(len(cards))
    top = np.maximum(levels, TWO)
    second = np.where(top == ACE, ACE - 1, ACE)
    ranks = by_rank(without_wilds(cards, top) if guandan else cards)
    naturals, low = ranks[:, NATURALS], ranks[:, NATURALS].copy(order="F")
    low[rows, top] = low[rows, second] = 0
    columns = [
        ranks[:, BIG_JOKER],
        ranks[:, SMALL_JOKER],
        by_rank(cards)[rows, top] - ranks[rows, top],
        ranks[rows, top],
        ranks[rows, second],
        bomb_ranks(ranks, game),
        np.maximum(naturals - least, 0).sum(axis=1),
        straight_flushes(cards) if guandan else 0 * rows,
        ((naturals == 3) & (naturals < least)).sum(axis=1),
        (low == 2).sum(axis=1),
        (low == 1).sum(axis=1),
    ]
    return np.array(columns, np.float64).T


@cache
def _average(game: str, pack: Cards, size: int) -> Floats:
    """The features of an average hand, from a fixed run of fair deals."""
    cards = counts_of(pl.Series([str(pack)])).flatten()
    rng, levels, means = np.random.default_rng(0), np.full(_DEALS_AT_ONCE, TWO, np.int8), []
    for _ in range(_FAIR_DEALS // _DEALS_AT_ONCE):
        hands = rng.multivariate_hypergeometric(cards, size, _DEALS_AT_ONCE, "count")
        means.append(_features(hands.astype(np.int8).reshape(-1, *SHAPE), levels, game).mean(axis=0))
    return np.asarray(np.mean(means, axis=0), np.float64)
