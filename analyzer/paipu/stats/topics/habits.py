"""What players do with a real choice, and how hands went that followed the folk wisdom."""

import numpy as np
import polars as pl

from paipu.coach.decisions.habits import HABITS, TIPS
from paipu.stats import estimates
from paipu.stats.deals.repeats import TIE, tied, with_units
from paipu.stats.intervals import Against, comparisons_among, floats, margin
from paipu.stats.part import Part
from paipu.stats.tally import HAND, SEAT, Tally, combined, totals
from paipu.stats.teams import meetings

_TIPS = pl.LazyFrame(
    [(tip, *advice) for tip, advice in TIPS.items()], ["tip", "habit", "advice"], orient="row"
)
_MOST_CHANCES = -pl.col("chances").sum().over("player")


def rates(part: Part) -> Tally:
    """Each player beside its opponents: the other teams' seats in the same hands, under other names."""
    seats = part.seats.select(*SEAT, "team", "player").join(part.choices, on=HAND, how="semi")
    opposed = meetings(seats).filter(pl.col("team") != pl.col("other_team"))
    opponents = opposed.select(*HAND, "player", seat="other_seat").unique()
    theirs = part.choices.drop("player").join(opponents, on=SEAT).drop("seat")
    tables = (_rates(rows, ["player", "habit"], "did", "count") for rows in (part.choices, theirs))
    return combined(_beside_opponents, *tables).from_hands(part.choices)


def _beside_opponents(ours: pl.DataFrame, theirs: pl.DataFrame) -> pl.DataFrame:
    """The interval of the difference is Newcombe's, made from those of the two rates."""
    table = ours.join(theirs, on=["player", "habit"], how="left", suffix="_")
    rate, low, high, other, other_low, other_high = (
        pl.col(name + suffix) for suffix in ("", "_") for name in ("rate", "low", "high")
    )
    return table.select(
        *ours.columns,
        opponents=other,
        gap=rate - other,
        gap_low=rate - other - ((rate - low) ** 2 + (other_high - other) ** 2).sqrt(),
        gap_high=rate - other + ((high - rate) ** 2 + (other - other_low) ** 2).sqrt(),
    ).sort(_MOST_CHANCES, "player", pl.col("habit").cast(pl.Enum([*HABITS])))


def tips(part: Part) -> Tally:
    rows = _with_tips(part)
    tally = _rates(rows, ["tip", "player"], "followed", "followed")
    tally = tally.then(lambda table: table.sort(_MOST_CHANCES, "player"))
    return tally.ordered("tip", list(TIPS)).from_hands(rows)


def outcomes(part: Part) -> Tally:
    """A seat is judged by its first chance in a hand, since how many it gets depends on how the hand goes."""
    firsts = _with_tips(part).filter(pl.struct(*SEAT, "tip").is_first_distinct())
    rows = firsts.join(part.results.select(*SEAT, "result", "strength"), on=SEAT).drop_nulls("strength")
    keys = ["tip", "match", *TIE, "strength", "followed"]
    sums = totals(tied(rows, part.repeats.lazy()), keys, n=pl.len(), y=pl.col("result").sum())

    def finish(sums: pl.DataFrame) -> pl.DataFrame:
        units = with_units(sums, ["tip"]).with_columns(match="unit")
        return _within_strength(units, Against.FIXED_VALUE)

    return part.measured(sums.then(finish).ordered("tip", list(TIPS)))


def _within_strength(sums: pl.DataFrame, against: Against = Against.NOTHING) -> pl.DataFrame:
    """A regression of the result on following the tip, with a constant for each band of strength.

    It comes to a weighted mean of the bands' differences. Its error is clustered by `match`.
    """
    n, y, followed, band = pl.col("n"), pl.col("y"), pl.col("followed"), ("tip", "strength")
    rows = sums.with_columns(
        x=followed - (n * followed).sum().over(band) / n.sum().over(band),
        y_within=y - n * y.sum().over(band) / n.sum().over(band),
    )
    x = pl.col("x")
    spread = (n * x * x).sum().over("tip")
    rows = rows.with_columns(
        spread=spread, slope=pl.when(spread > 0).then((x * y).sum().over("tip") / spread)
    )
    matches = rows.group_by("tip", "match", "spread", "slope").agg(
        followed=(n * followed).sum(),
        ignored=(n * ~followed).sum(),
        score=(x * (pl.col("y_within") - pl.col("slope") * n * x)).sum(),
    )
    # The comparison is only as good as its smaller side, so that side's matches are the units.
    kinds = (pl.col("followed"), pl.col("ignored"))
    units = pl.min_horizontal((kind.sum() ** 2 / (kind**2).sum()).fill_nan(0).round(6) for kind in kinds)
    table = matches.group_by("tip", "spread", "slope").agg(
        pl.col("followed", "ignored").sum(), squares=(pl.col("score") ** 2).sum().round(9), units=units
    )
    squares, spreads, sizes = floats(table, "squares", "spread", "units")
    error = np.sqrt(squares * sizes / np.where(sizes > 1, sizes - 1, 1)) / np.where(spreads > 0, spreads, 1)
    slope = pl.col("slope").round(9)
    half = pl.Series(margin(error, sizes, comparisons_among(sizes, against)).round(9), nan_to_null=True)
    return table.select(
        "tip", "followed", "ignored", difference=slope, mean_low=slope - half, mean_high=slope + half
    )


def _rates(rows: pl.LazyFrame, by: list[str], hit: str, hits: str) -> Tally:
    return estimates.rates(rows, by, pl.col(hit), total="chances", hits=hits, against=Against.FIXED_VALUE)


def _with_tips(part: Part) -> pl.LazyFrame:
    rows = part.choices.join(_TIPS, on="habit", maintain_order="left")
    return rows.with_columns(followed=pl.col("did") == pl.col("advice"))


TABLES = (rates, tips, outcomes)
