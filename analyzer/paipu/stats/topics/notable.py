"""The few hands of a game that are most worth watching."""

from collections.abc import Sequence

import polars as pl

from paipu.stats.expressions import same_as_row
from paipu.stats.sample import Sample
from paipu.stats.tally import HAND, Sum, Tally
from paipu.stats.topics.levels import deficits

_KEYS = ("why", "size", *HAND, "step")


def notable(sample: Sample) -> Tally:
    """`size` is how many bombs, levels or points make a hand notable."""
    trick = (~same_as_row(1, "hand_row", "trick")).cum_sum().alias("trick")
    fights = sample.bombs.group_by(trick).agg(pl.col(HAND).first(), pl.col("step").min(), size=pl.len())
    candidates = {"bomb_fight": fights.filter(pl.col("size") > 1)}
    if sample.game == "guandan":
        winners = deficits(sample).filter("won", pl.col("deficit") > 0)
        candidates["comeback"] = winners.select(*HAND, step=None, size="deficit")
    else:
        wins = sample.seats.filter("played", pl.col("points") > 0)
        candidates["big_win"] = wins.select(*HAND, step=None, size="points")
    rows = pl.concat(
        hands.with_columns(why=pl.lit(why)).select(_KEYS).cast({"size": pl.Float64, "step": pl.Int32})
        for why, hands in candidates.items()
    )
    return Tally((Sum(rows, _KEYS, _foremost),), lambda hands: _foremost(hands.lazy(), _KEYS).collect())


def _foremost(rows: pl.LazyFrame, keys: Sequence[str]) -> pl.LazyFrame:
    """The largest hand for each reason, and for each group if the table is split."""
    kinds = [key for key in keys if key not in _KEYS[1:]]
    largest = rows.filter(pl.col("size") == pl.col("size").max().over(kinds))
    return largest.sort(_KEYS).filter(pl.struct(kinds).is_first_distinct())
