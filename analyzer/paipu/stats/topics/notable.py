"""The few hands of a game that are most worth watching."""

from collections.abc import Sequence

import polars as pl

from paipu.stats.sample import Sample
from paipu.stats.tally import HAND, Sum, Tally
from paipu.stats.topics.levels import deficits

_KEYS = ("why", "size", *HAND, "step")


def notable(sample: Sample) -> Tally:
    """`size` is how many bombs, levels or points make a hand notable."""
    fights = sample.bombs.group_by(*HAND, "trick").agg(pl.col("step").min(), size=pl.len())
    candidates = {"bomb_fight": fights.filter(pl.col("size") > 1)}
    if sample.game == "guandan":
        winners = deficits(sample).filter("won", pl.col("deficit") > 0)
        candidates["comeback"] = winners.select(*HAND, step=None, size="deficit")
    else:
        wins = sample.played_seats.filter(pl.col("points") > 0)
        candidates["big_win"] = wins.select(*HAND, step=None, size="points")
    rows = pl.concat(
        it.with_columns(why=pl.lit(why)).select(_KEYS).cast({"size": pl.Float64, "step": pl.Int32})
        for why, it in candidates.items()
    )
    return Tally(
        (Sum(rows, _KEYS, _foremost),),
        lambda it: _foremost(it.lazy(), _KEYS).collect(),
    )


def _foremost(rows: pl.LazyFrame, keys: Sequence[str]) -> pl.LazyFrame:
    kinds = [it for it in keys if it not in _KEYS[1:]]
    return rows.sort(_KEYS, descending=[it == "size" for it in _KEYS]).filter(
        pl.struct(kinds).is_first_distinct()
    )
