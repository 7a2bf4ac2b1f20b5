"""Rates and means with 95% intervals that allow for hands of one match being alike.

A rate's interval is Wilson's, on an effective sample size in the manner of Korn and
Graubard: the count is divided by the design effect of clustering by match, and shrunk
further where there are few matches to estimate that effect from.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

_UPPER = 0.975
_Z = float(ndtri(_UPPER))


def rates(rows: pl.LazyFrame, by: Sequence[str], hit: pl.Expr, *, total: str, hits: str) -> pl.DataFrame:
    """For each group, how often `hit` holds. Rows where it is unknown are left out."""
    known = rows.with_columns(hit=hit).drop_nulls("hit")
    sums = _sums(known.group_by("match", *by).agg(n=pl.len(), y=pl.col("hit").sum()), by)
    return _with_rate(sums, by, "rate").rename({"n": total, "y": hits})


def shares(rows: pl.LazyFrame, category: str, *, count: str, within: Sequence[str] = ()) -> pl.DataFrame:
    """How the rows divide among the values of `category`, within each group."""
    counts = rows.drop_nulls(category).group_by("match", *within, category).agg(y=pl.len()).collect().lazy()
    totals = counts.group_by("match", *within).agg(n=pl.col("y").sum())
    values = counts.select(*within, category).unique()
    grid = totals.join(values, on=within) if within else totals.join(values, how="cross")
    clusters = grid.join(counts, on=["match", *within, category], how="left").with_columns(
        pl.col("y").fill_null(0)
    )
    by = [*within, category]
    return _with_rate(_sums(clusters, by), by, "share").drop("n").rename({"y": count})


def means(rows: pl.LazyFrame, by: Sequence[str], value: str, *, total: str, mean: str) -> pl.DataFrame:
    """For each group, the sum and the mean of a column. A single match gives no interval."""
    sums = _sums(rows.group_by("match", *by).agg(n=pl.len(), y=pl.col(value).sum()), by)
    n, y, matches = (_floats(sums, name) for name in ("n", "y", "matches"))
    margin = np.where(matches > 1, _t(matches) * np.sqrt(_clustered_variance(sums)), np.nan)
    least = 0 if sums["y"].dtype.is_integer() else -np.inf  # A count cannot be negative, as points can.
    bounds = {"mean_low": np.maximum(y / n - margin, least), "mean_high": y / n + margin}
    return sums.select(*by, pl.col("n").alias(total), pl.col("y").alias(value)).with_columns(
        pl.Series(mean, y / n), *(pl.Series(name, it, nan_to_null=True) for name, it in bounds.items())
    )


def _sums(clusters: pl.LazyFrame, by: Sequence[str]) -> pl.DataFrame:
    """`clusters` has a row a match and group, with `y` hits in `n`. Integer sums keep results exact."""
    whole = clusters.collect_schema()["y"].is_integer()
    n, y = pl.col("n").cast(pl.Int64), pl.col("y").cast(pl.Int64 if whole else pl.Float64)
    sums = clusters.group_by(by).agg(
        n.sum(), y.sum(), nn=(n * n).sum(), ny=(n * y).sum(), yy=(y * y).sum(), matches=pl.len()
    )
    # Floats add up a little differently in each order, and output must not vary from run to run.
    return sums.with_columns(pl.col(pl.Float64).round(6)).sort(by, nulls_last=True).collect()


def _with_rate(sums: pl.DataFrame, by: Sequence[str], name: str) -> pl.DataFrame:
    n, y, matches = (_floats(sums, it) for it in ("n", "y", "matches"))
    rate = y / n
    independent = rate * (1 - rate) / n
    design_effect = np.divide(
        _clustered_variance(sums), independent, out=np.ones_like(n), where=independent > 0
    )
    # However alike its hands are, each match is worth one observation.
    size = np.maximum(n / np.maximum(design_effect, 1) * (_Z / _t(matches)) ** 2, matches)
    centre = (rate + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    margin = _Z * np.sqrt(rate * (1 - rate) / size + _Z**2 / (4 * size**2)) / (1 + _Z**2 / size)
    low, high = np.where(y > 0, centre - margin, 0), np.where(y < n, centre + margin, 1)
    return sums.select(*by, "n", "y").with_columns(
        pl.Series(name, rate), pl.Series("low", low, pl.Float64), pl.Series("high", high, pl.Float64)
    )


def _clustered_variance(sums: pl.DataFrame) -> NDArray[np.float64]:
    """Of the ratio y / n, from how the matches scatter around it."""
    n, y, nn, ny, yy, matches = (_floats(sums, it) for it in ("n", "y", "nn", "ny", "yy", "matches"))
    scatter = np.maximum(yy - 2 * (y / n) * ny + (y / n) ** 2 * nn, 0)
    return np.asarray(matches / np.maximum(matches - 1, 1) * scatter / n**2, dtype=np.float64)


def _t(matches: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(stdtrit(np.maximum(matches - 1, 1), _UPPER), dtype=np.float64)


def _floats(sums: pl.DataFrame, name: str) -> NDArray[np.float64]:
    return sums[name].to_numpy().astype(np.float64)
