"""Rates and means with 95% intervals that allow for hands of one match being alike.

A rate's interval is Wilson's, on an effective sample size in the manner of Korn and
Graubard: the count is divided by the design effect of clustering by match, and shrunk
further where there are few matches to estimate that effect from.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

from paipu.stats.tally import MATCH, Sum, Tally, added, combined, grouped, totals

Floats: TypeAlias = NDArray[np.float64]

#: The rate of false alarms that every interval and test here allows itself.
ALARM_RATE = 0.05
#: A clean sweep of fewer units than this happens by chance more often than that.
LEAST_UNITS = int(np.ceil(np.log2(2 / ALARM_RATE)))
_UPPER = 1 - ALARM_RATE / 2
_LEAST_SETS = 10
_ROUNDING = 1e-3
_Z = float(ndtri(_UPPER))

#: A cluster has `y` hits in `n`. These sums over clusters are all that an interval needs.
_N, _Y = pl.col("n").cast(pl.Int64), pl.col("y")
_OF_N = {"n": _N.sum(), "nn": (_N * _N).sum(), "matches": pl.len()}
_OF_Y = {"y": _Y.sum(), "ny": (_N * _Y).sum(), "yy": (_Y * _Y).sum()}


def rates(rows: pl.LazyFrame, by: Sequence[str], hit: pl.Expr, *, total: str, hits: str) -> Tally:
    """For each group, how often `hit` holds. Rows where it is unknown are left out."""
    known = rows.with_columns(y=hit).drop_nulls("y")
    return moments(known, by).then(lambda it: _with_rate(it, by, "rate").rename({"n": total, "y": hits}))


def shares(rows: pl.LazyFrame, category: str, *, count: str, within: Sequence[str] = ()) -> Tally:
    """How the rows divide among the values of `category`, within each group."""
    by = [*within, category]

    def add(rows: pl.LazyFrame, keys: Sequence[str]) -> pl.LazyFrame:
        """A row with no category stands for all: a match in which a value never came up counts too."""
        groups = [it for it in keys if it != category]
        counts = rows.group_by("match", *keys).agg(y=pl.len().cast(pl.Int64))
        counts = counts.with_columns(n=_Y.sum().over("match", *groups))
        matches = counts.unique(["match", *groups])
        return pl.concat([grouped(counts, keys, **_OF_Y), grouped(matches, groups, **_OF_N)], how="diagonal")

    def finish(sums: pl.DataFrame) -> pl.DataFrame:
        wholes = sums.with_columns(pl.col(*_OF_N).sum().over(within or pl.lit(0))).drop_nulls(category)
        return _with_rate(wholes, by, "share").drop("n").rename({"y": count})

    return Tally((Sum(rows.drop_nulls(category), by, add),), finish)


def means(rows: pl.LazyFrame, by: Sequence[str], value: str, *, total: str, mean: str) -> Tally:
    """For each group, the sum and the mean of a column. A single match gives no interval."""

    def finish(sums: pl.DataFrame) -> pl.DataFrame:
        least = 0 if sums["y"].dtype.is_integer() else None  # A count cannot be negative, as points can.
        table = _with_mean(sums, by).with_columns(pl.col("mean_low").clip(least))
        return table.drop("error", "matches").rename({"n": total, "y": value, "mean": mean})

    return moments(rows.with_columns(y=value).drop_nulls("y"), by).then(finish)


def moments(rows: pl.LazyFrame, by: Sequence[str], unit: Sequence[str] = MATCH) -> Tally:
    """For each group, the sums over its units of `n`, `y` and their products. `y` is the column's sum.

    Rows that have a `set` and a `deal` are of repeated deals, which tie several matches into one unit.
    """
    schema = rows.collect_schema()
    y = _Y.cast(pl.Float64 if schema["y"].is_float() else pl.Int64).sum()  # Integers keep sums exact.

    def add(rows: pl.LazyFrame, keys: Sequence[str]) -> pl.LazyFrame:
        return grouped(rows.group_by(*unit, *keys).agg(n=pl.len(), y=y), keys, **_OF_N, **_OF_Y)

    def join(loose: pl.DataFrame, tied: pl.DataFrame) -> pl.DataFrame:
        return added([loose, grouped(units_of(tied, by).lazy(), by, **_OF_N, **_OF_Y).collect()], by)

    if "set" not in schema:
        return Tally((Sum(rows, by, add),), lambda sums: sums)
    loose = moments(rows.filter(pl.col("set").is_null()).drop("set"), by, unit)
    return combined(join, loose, totals(rows.drop_nulls("set"), [*by, "set", "deal"], n=pl.len(), y=y))


def units_of(sums: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """Adds up `n` and `y` within each `set`; or within each `deal`, where that leaves too few to go by."""
    few = pl.col("set").n_unique().over(by) < _LEAST_SETS
    return sums.group_by(*by, "set", pl.when(few).then("deal")).agg(pl.col("n", "y").sum())


def mean_of_clusters(clusters: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """`clusters` has a row for each independent unit, with the sum `y` of `n` values."""
    sums = grouped(clusters.lazy(), by, **_OF_N, **_OF_Y).with_columns(pl.col(pl.Float64).round(6))
    return _with_mean(sums.sort(by).collect(), by)


def margin(error: Floats, clusters: Floats) -> Floats:
    """Half the width of the interval around an estimate with this standard error."""
    return np.where(clusters > 1, _t(clusters) * error, np.nan)


def holm(p: pl.Expr) -> pl.Expr:
    """Corrects p-values for their number, by Holm's method."""
    order = p.arg_sort(nulls_last=True)
    scaled = p.gather(order) * (p.count().cast(pl.Int64) - pl.int_range(pl.len()))
    return scaled.cum_max().clip(upper_bound=1).gather(order.arg_sort())


def floats(table: pl.DataFrame, *names: str) -> list[Floats]:
    return [table[name].to_numpy().astype(np.float64) for name in names]


def _with_mean(sums: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    n, y, matches = floats(sums, "n", "y", "matches")
    error = np.sqrt(_clustered_variance(sums))
    # A few matches that happen to agree exactly do not show that there is no scatter.
    half = np.where((error > _ROUNDING) | (matches >= LEAST_UNITS), margin(error, matches), np.nan)
    columns = {"mean": y / n, "mean_low": y / n - half, "mean_high": y / n + half, "error": error}
    return sums.select(*by, "n", "y", "matches").with_columns(
        pl.Series(name, it, nan_to_null=True) for name, it in columns.items()
    )


def _with_rate(sums: pl.DataFrame, by: Sequence[str], name: str) -> pl.DataFrame:
    n, y, matches = floats(sums, "n", "y", "matches")
    rate = y / n
    independent = rate * (1 - rate) / n
    design_effect = np.divide(
        _clustered_variance(sums), independent, out=np.ones_like(n), where=independent > 0
    )
    # However alike its hands are, each match is worth one observation.
    size = np.maximum(n / np.maximum(design_effect, 1) * (_Z / _t(matches)) ** 2, matches)
    centre = (rate + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    half = _Z * np.sqrt(rate * (1 - rate) / size + _Z**2 / (4 * size**2)) / (1 + _Z**2 / size)
    low, high = np.where(y > 0, centre - half, 0), np.where(y < n, centre + half, 1)
    return sums.select(*by, "n", "y").with_columns(
        pl.Series(name, rate), pl.Series("low", low, pl.Float64), pl.Series("high", high, pl.Float64)
    )


def _clustered_variance(sums: pl.DataFrame) -> Floats:
    """Of the ratio y / n, from how the matches scatter around it."""
    n, y, nn, ny, yy, matches = floats(sums, "n", "y", "nn", "ny", "yy", "matches")
    scatter = np.maximum(yy - 2 * (y / n) * ny + (y / n) ** 2 * nn, 0)
    return np.asarray(matches / np.maximum(matches - 1, 1) * scatter / n**2, dtype=np.float64)


def _t(matches: Floats) -> Floats:
    return np.asarray(stdtrit(np.maximum(matches - 1, 1), _UPPER), dtype=np.float64)
