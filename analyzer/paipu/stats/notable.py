"""The few hands of a game that are most worth watching."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import polars as pl

from paipu.stats.levels import deficits
from paipu.stats.sample import HAND, Sample


class Notable(NamedTuple):
    why: str
    match: str
    hand: int
    step: int | None
    size: Any
    """How many bombs, levels or points make it notable."""


def notable_hands(sample: Sample) -> Iterator[Notable]:
    fights = sample.bombs.group_by(*HAND, "trick").agg(pl.col("step").min(), size=pl.len())
    candidates = {"bomb_fight": fights.filter(pl.col("size") > 1)}
    if sample.game == "guandan":
        winners = deficits(sample).filter("won", pl.col("deficit") > 0)
        candidates["comeback"] = winners.select(*HAND, step=None, size="deficit")
    else:
        wins = sample.seats.join(sample.played, on=HAND, how="semi").filter(pl.col("points") > 0)
        candidates["big_win"] = wins.select(*HAND, step=None, size="points")
    for why, rows in candidates.items():
        best = rows.sort("size", *HAND, "step", descending=[True, False, False, False]).head(1)
        yield from (Notable(why, *row) for row in best.select(*HAND, "step", "size").collect().iter_rows())
