"""Rates, shares and means, with 95% intervals that allow for alike hands and for repeated deals.

An interval's width comes from how independent units scatter. A unit is one match, or several that share
deals. A match that stands alone is squared and summed as soon as it is counted. Rows that are tied to other
matches are kept as plain sums until all the parts are in.
"""

from collections.abc import Sequence

import polars as pl

from paipu.stats.deals.repeats import TIE, with_units
from paipu.stats.intervals import Against, mean_interval, rate_interval
from paipu.stats.tally import Adder, Sum, Tally, added, grouped

#: A unit has `y` hits in `n`. These sums over units are all that an interval needs.
_N, _Y, _REPLAYS = pl.col("n"), pl.col("y"), pl.col("replays")
_OF_N = {"n": _N.sum(), "nn": (_N * _N).sum()}
_OF_Y = {"y": _Y.sum(), "ny": (_N * _Y).sum(), "yy": (_Y * _Y).sum()}
MOMENTS = _OF_N | _OF_Y
_COUNT = pl.len().cast(pl.Int64)
_NO_TIE = [pl.lit(None, pl.Int32).alias(key) for key in TIE]
_IS_TIED = pl.col("set").is_not_null()


def rates(
    rows: pl.LazyFrame,
    by: Sequence[str],
    hit: pl.Expr,
    *,
    total: str,
    hits: str,
    against: Against = Against.NOTHING,
) -> Tally:
    """For each group, how often `hit` holds. Rows where it is unknown are left out."""

    def finish(sums: pl.DataFrame) -> pl.DataFrame:
        return sums.select(*by, _N.alias(total), _Y.alias(hits), **rate_interval(sums, against))

    return _moments(rows.with_columns(y=hit).drop_nulls("y"), by).then(finish)


def shares(rows: pl.LazyFrame, category: str, *, count: str, within: Sequence[str] = ()) -> Tally:
    """How the rows divide among the values of `category`, within each group."""
    by = [*within, category]

    def squared(counts: pl.LazyFrame, keys: Sequence[str], unit: str = "match") -> pl.LazyFrame:
        """Each group's size goes in a row with no category, as it includes units that lack a value."""
        groups = [key for key in keys if key != category]
        counts = counts.with_columns(n=_Y.sum().over(unit, *groups))
        wholes = grouped(counts.unique([unit, *groups]), groups, **_OF_N)
        return pl.concat([grouped(counts, keys, **_OF_Y, replays=_REPLAYS.sum()), wholes], how="diagonal")

    def finish(sums: pl.DataFrame) -> pl.DataFrame:
        tied = with_units(sums.filter(_IS_TIED).drop_nulls(category).with_columns(n=_Y), within)
        counts = tied.group_by(*by, "unit").agg(_Y.sum(), _REPLAYS.sum())
        sums = added([sums.filter(~_IS_TIED).drop(TIE), squared(counts.lazy(), by, "unit").collect()], by)
        wholes = sums.with_columns(pl.col(*_OF_N, "replays").sum().over(within or pl.lit(0)))
        wholes = wholes.drop_nulls(category)
        table = wholes.select(*by, _Y.alias(count), **rate_interval(wholes, Against.NOTHING))
        return table.rename({"rate": "share"})

    return Tally((_over_matches(rows.drop_nulls(category), by, squared, y=_COUNT),), finish)


def means(
    rows: pl.LazyFrame,
    by: Sequence[str],
    value: str,
    *,
    total: str,
    mean: str,
    against: Against = Against.NOTHING,
) -> Tally:
    """For each group, the sum and the mean of a column. A single match gives no interval."""

    def finish(sums: pl.DataFrame) -> pl.DataFrame:
        least = 0 if sums["y"].dtype.is_integer() else None  # A count cannot be negative, as points can.
        table = _with_mean(sums, by, against).with_columns(pl.col("mean_low").clip(least))
        return table.drop("error", "units").rename({"n": total, "y": value, "mean": mean})

    return _moments(rows.with_columns(y=value).drop_nulls("y"), by).then(finish)


def mean_of_units(units: pl.DataFrame, by: Sequence[str], against: Against) -> pl.DataFrame:
    """`units` has a row for each independent unit, with the sum `y` of `n` values."""
    sums = grouped(units.lazy(), by, **MOMENTS).with_columns(pl.col(pl.Float64).round(6))
    return _with_mean(sums.sort(by).collect(), by, against)


def _moments(rows: pl.LazyFrame, by: Sequence[str]) -> Tally:
    """For each group, the sums over its units of `n`, `y` and their products. `y` is the column's sum."""
    is_float = rows.collect_schema()["y"].is_float()
    y = _Y.cast(pl.Float64 if is_float else pl.Int64).sum()  # Integers keep sums exact.

    def squared(units: pl.LazyFrame, keys: Sequence[str]) -> pl.LazyFrame:
        return grouped(units, keys, **MOMENTS, replays=_REPLAYS.sum())

    def finish(sums: pl.DataFrame) -> pl.DataFrame:
        tied = with_units(sums.filter(_IS_TIED), by)
        units = tied.group_by(*by, "unit").agg(pl.col("n", "y", "replays").sum())
        return added([sums.filter(~_IS_TIED).drop(TIE), squared(units.lazy(), by).collect()], by)

    return Tally((_over_matches(rows, by, squared, n=_COUNT, y=y),), finish)


def _over_matches(rows: pl.LazyFrame, by: Sequence[str], squared: Adder, **columns: pl.Expr) -> Sum:
    """Works out `columns` for each match, and has those `squared`.

    `replays` adds up, over the rows, how many times the deal of each was played.
    """

    def add(rows: pl.LazyFrame, keys: Sequence[str]) -> pl.LazyFrame:
        if "set" in rows.collect_schema():
            return squared(rows.group_by("match", *keys).agg(**columns, replays=_REPLAYS.sum()), keys)
        keys = [key for key in keys if key not in TIE]  # Most parts repeat no deal, and each key takes time.
        matches = rows.group_by("match", *keys).agg(**columns, replays=_COUNT)
        return squared(matches, keys).with_columns(_NO_TIE)

    return Sum(rows, [*by, *TIE], add, takes_ties=True)


def _with_mean(sums: pl.DataFrame, by: Sequence[str], against: Against) -> pl.DataFrame:
    return sums.select(*by, "n", "y", **mean_interval(sums, against))
