"""Why does a player lose? The habits in which it differs most from its opponents, with hands to replay."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import polars as pl

from paipu.stats.study import Study
from paipu.stats.tally import HAND, SEAT

_HABITS, _EXAMPLES = 5, 3


class Trait(NamedTuple):
    row: dict[str, Any]
    """Of the table `habits.rates`."""
    is_clear: bool
    """Whether the gap's interval leaves out zero."""
    examples: list[dict[str, Any]]
    """The `match`, `hand` and `step` of chances at which it went its own way, in lost hands first."""


def traits_of(player: str, study: Study, rates: pl.DataFrame) -> Iterator[Trait]:
    """They are ranked by the least gap that the interval allows, so that a few chances cannot come first.

    Gaps that may be chance follow, the nearest to being clear first.
    """
    least_gap = pl.max_horizontal("gap_low", -pl.col("gap_high")).clip(0)
    clarity = pl.col("gap").abs() / (pl.col("gap_high") - pl.col("gap_low"))
    own = rates.filter(pl.col("player") == pl.lit(player)).with_columns(least_gap=least_gap)
    ranked = own.sort("least_gap", clarity, "chances", descending=True, nulls_last=True, maintain_order=True)
    seats = study.tables.seats.filter(pl.col("player") == pl.lit(player)).select(*SEAT, "won")
    choices = study.choices.lazy().join(seats, on=SEAT, maintain_order="left").collect()
    for row in ranked.head(_HABITS).iter_rows(named=True):
        chances = choices.filter(habit=row["habit"], did=(row["gap"] or 0) >= 0)
        examples = chances.sort(pl.col("step").is_null(), "won", maintain_order=True)
        examples = examples.unique(HAND, keep="first", maintain_order=True).head(_EXAMPLES)
        yield Trait(row, (row["least_gap"] or 0) > 0, examples.select(*HAND, "step").to_dicts())
