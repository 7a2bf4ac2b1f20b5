"""The arithmetic of intervals, from sums over independent units.

A rate's interval is Wilson's, on an effective sample size in the manner of Korn and Graubard:
the count is divided by the design effect, and shrunk further where there are few units to
estimate that effect from. A mean's is Student's.
"""

from enum import Enum, auto
from typing import TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

Floats: TypeAlias = NDArray[np.float64]

#: The rate of false alarms that every interval and test here allows itself.
ALARM_RATE = 0.05
#: With fewer units than this, even winning them all happens by chance more often than the alarm rate.
LEAST_UNITS = int(np.ceil(np.log2(2 / ALARM_RATE)))
_ROUNDING = 1e-3


class Against(Enum):
    """What a table sets its rows against. Its comparisons share the alarm rate, by Bonferroni's method."""

    NOTHING = auto()
    FIXED_VALUE = auto()
    EACH_OTHER = auto()

    def comparisons(self, rows: int) -> int:
        is_one_duel = self is Against.EACH_OTHER and rows == 2
        return 1 if self is Against.NOTHING or is_one_duel else max(rows, 1)


def normal_reach(comparisons: int) -> float:
    """How many standard errors each of so many intervals reaches, where the errors are known."""
    return float(ndtri(1 - ALARM_RATE / (2 * comparisons)))


def comparisons_among(units: Floats, against: Against) -> int:
    """Among several means, one with too few units gets no interval, and so can raise no alarm."""
    if against.comparisons(len(units)) == 1:
        return 1
    return max(int((units >= LEAST_UNITS).sum()), 2)


def margin(error: Floats, units: Floats, comparisons: int) -> Floats:
    """Half the width of the interval around a mean with this standard error. NaN if there is none."""
    reach = _student_reach(units, comparisons)
    if comparisons == 1:
        return np.where(units > 1, reach * error, np.nan)
    # Student's far tail is too thin for a few wins and losses, as winning nearly all shows little scatter.
    # So the sum must also stand out against its root sum of squares, a test that assumes no distribution.
    z = normal_reach(comparisons)
    room = np.where((units > z**2) & (units >= LEAST_UNITS), units - z**2, np.nan)
    return np.asarray(np.maximum(reach, z * np.sqrt((units - 1) / room)) * error, np.float64)


def mean_interval(sums: pl.DataFrame, against: Against) -> dict[str, pl.Series]:
    n, y = floats(sums, "n", "y")
    units, error = effective_units(sums), np.sqrt(_scatter(sums)) / n
    half = margin(error, units, comparisons_among(units, against))
    # A few units that happen to agree exactly do not show that there is no scatter.
    half = np.where((error > _ROUNDING) | (units >= LEAST_UNITS), half, np.nan)
    columns = {"mean": y / n, "mean_low": y / n - half, "mean_high": y / n + half}
    columns |= {"error": error, "units": units}
    return {name: pl.Series(values, nan_to_null=True) for name, values in columns.items()}


def rate_interval(sums: pl.DataFrame, against: Against) -> dict[str, pl.Series]:
    n, y, nn, all_replays = floats(sums, "n", "y", "nn", "replays")
    rate, units, comparisons = y / n, effective_units(sums), against.comparisons(sums.height)
    z = normal_reach(comparisons)
    # A rare event shows no scatter to go by. So allow for one more deal, whose replays all went its way.
    replays = np.minimum(all_replays, nn) / n
    design_effect = (_scatter(sums) + replays**2) / (n * rate * (1 - rate) + replays)
    size = n / np.maximum(design_effect, 1) * (z / _student_reach(units, comparisons)) ** 2
    size = np.maximum(size, units)  # However alike its hands are, each unit is worth one observation.
    centre = (rate + z**2 / (2 * size)) / (1 + z**2 / size)
    half = z * np.sqrt(rate * (1 - rate) / size + z**2 / (4 * size**2)) / (1 + z**2 / size)
    columns = {
        "rate": rate,
        "low": np.where(y > 0, centre - half, 0),
        "high": np.where(y < n, centre + half, 1),
    }
    return {name: pl.Series(values, dtype=pl.Float64) for name, values in columns.items()}


def effective_units(sums: pl.DataFrame) -> Floats:
    """Kish's number of equal units that the unequal ones are worth. It nears 1 if one dwarfs the rest."""
    n, nn = floats(sums, "n", "nn")
    return (n**2 / nn).round(6)


def holm(p: pl.Expr) -> pl.Expr:
    """Corrects p-values for their number, by Holm's method."""
    order = p.arg_sort(nulls_last=True)
    scaled = p.gather(order) * (p.count().cast(pl.Int64) - pl.int_range(pl.len()))
    return scaled.cum_max().clip(upper_bound=1).gather(order.arg_sort())


def floats(table: pl.DataFrame, *names: str) -> list[Floats]:
    return [table[name].to_numpy().astype(np.float64) for name in names]


def _scatter(sums: pl.DataFrame) -> Floats:
    """The variance of the total `y`, from how the units scatter around the ratio y / n."""
    n, y, nn, ny, yy = floats(sums, "n", "y", "nn", "ny", "yy")
    units, squares = effective_units(sums), np.maximum(yy - 2 * (y / n) * ny + (y / n) ** 2 * nn, 0)
    return np.asarray(squares * units / np.where(units > 1, units - 1, 1), np.float64)


def _student_reach(units: Floats, comparisons: int) -> Floats:
    return np.asarray(stdtrit(np.maximum(units - 1, 1), 1 - ALARM_RATE / (2 * comparisons)), np.float64)
