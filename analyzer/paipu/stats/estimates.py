"""Rates, shares and means, with 95% intervals that allow for alike hands and for repeated deals.

An interval's width comes from how independent units scatter. A unit is one match, or several that share
deals. A match that stands alone is squared and summed as soon as it is counted. Rows that are tied to other
matches are kept as plain sums until all the parts are in.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import polars as pl
import polars.selectors as cs

from paipu.stats.deals.repeats import TIE, with_units
from paipu.stats.groups import Groups, Numbers, groups_in
from paipu.stats.intervals import Against, mean_interval, rate_interval
from paipu.stats.tally import Sum, Tally, added, grouped

#: A unit has `y` hits in `n`. These sums over units are all that an interval needs.
_N, _Y = pl.col("n"), pl.col("y")
MOMENTS = {"n": _N.sum(), "nn": (_N * _N).sum(), "y": _Y.sum(), "ny": (_N * _Y).sum(), "yy": (_Y * _Y).sum()}
_NO_TIE = [pl.lit(None, pl.Int32).alias(key) for key in TIE]
_IS_TIED = pl.col("set").is_not_null()


class _Units(NamedTuple):
    """What each unit has of each group. `replays` adds up how many times the deal of each row was played."""

    groups: Groups
    key: str
    """The key that tells the units apart."""
    n: Numbers
    y: Numbers
    replays: Numbers


#: It sums over the units, by the keys given.
_Squaring: TypeAlias = Callable[[_Units, Sequence[str]], pl.DataFrame]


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

    def squared(units: _Units, keys: Sequence[str]) -> pl.DataFrame:
        """Each group's size goes in a row with no category, as it includes units that lack a value."""
        outer, y = [key for key in keys if key != category], units.n
        n = units.groups.by([units.key, *outer]).sum_beside(y)
        of_values = units.groups.by(keys).totals(y=y, ny=n * y, yy=y * y, replays=units.replays)
        return pl.concat([of_values, units.groups.by(outer).totals(n=y, nn=n * y)], how="diagonal")

    def finish(sums: pl.DataFrame) -> pl.DataFrame:
        tied = sums.filter(_IS_TIED).drop_nulls(category).with_columns(n=_Y)
        sums = _with_tied(sums, tied, by, within, squared)
        wholes = sums.with_columns(pl.col("n", "nn", "replays").sum().over(within or pl.lit(0)))
        wholes = wholes.drop_nulls(category)
        table = wholes.select(*by, _Y.alias(count), **rate_interval(wholes, Against.NOTHING))
        return table.rename({"rate": "share"})

    return Tally((_over_matches(rows.drop_nulls(category), by, squared),), finish)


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

    def squared(units: _Units, keys: Sequence[str]) -> pl.DataFrame:
        groups, _, n, y, replays = units
        return groups.by(keys).totals(n=n, nn=n * n, y=y, ny=n * y, yy=y * y, replays=replays)

    def finish(sums: pl.DataFrame) -> pl.DataFrame:
        return _with_tied(sums, sums.filter(_IS_TIED), by, by, squared)

    return Tally((_over_matches(rows, by, squared, "y"),), finish)


def _over_matches(rows: pl.LazyFrame, by: Sequence[str], squared: _Squaring, *values: str) -> Sum:
    def add(rows: pl.LazyFrame, keys: Sequence[str]) -> pl.LazyFrame:
        frame = rows.select(cs.by_name("match", *keys, *values, "replays", require_all=False)).collect()
        known = [key for key in keys if key in frame or key not in TIE]  # Most parts have no ties.
        sums = squared(_units(frame, "match", known), known)
        return sums.lazy().with_columns([] if "set" in frame else _NO_TIE)

    return Sum(rows, [*by, *TIE], add, takes_ties=True)


def _with_tied(
    sums: pl.DataFrame, tied: pl.DataFrame, by: Sequence[str], within: Sequence[str], squared: _Squaring
) -> pl.DataFrame:
    """The sums of the matches that stand alone, and those of the units that the `tied` sums make."""
    alone = sums.filter(~_IS_TIED).drop(TIE)
    if tied.is_empty():
        return alone
    return added([alone, squared(_units(with_units(tied, within), "unit", by), by)], by)


def _units(rows: pl.DataFrame, key: str, by: Sequence[str]) -> _Units:
    """A row counts 1 towards each sum for which it has no column."""
    groups = groups_in(rows, [key, *by])
    sums = (
        groups.sum(rows[name].to_numpy()) if name in rows else groups.sizes for name in ("n", "y", "replays")
    )
    return _Units(groups, key, *sums)


def _with_mean(sums: pl.DataFrame, by: Sequence[str], against: Against) -> pl.DataFrame:
    return sums.select(*by, "n", "y", **mean_interval(sums, against))
