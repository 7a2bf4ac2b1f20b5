"""A table as sums that add up, so that a store of any size is counted one part at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import polars as pl

MATCH = ("match",)
HAND = (*MATCH, "hand")
SEAT = (*HAND, "seat")
#: One number that names a hand of a `Sample`. Grouping by it is far faster than by two columns.
hand_number = pl.col("match").cast(pl.Int64) * 2**32 + pl.col("hand")


@dataclass(frozen=True)
class Sum:
    """Rows that are to be added up by some keys."""

    rows: pl.LazyFrame
    by: Sequence[str]
    add: Callable[[pl.LazyFrame, Sequence[str]], pl.LazyFrame]
    """Given rows and keys, gives the keys and columns that can be added to those of other matches."""
    takes_ties: bool = False

    def collect(self) -> pl.DataFrame:
        return self.add(self.rows, self.by).collect(engine="in-memory")


@dataclass(frozen=True)
class Tally:
    """A table in the making: the sums that it needs from each part, and the way from their totals to it."""

    sums: tuple[Sum, ...]
    finish: Callable[..., pl.DataFrame]
    """Makes the table, given a frame of totals for each sum."""
    finest: Sequence[str] = SEAT
    """The smallest unit by which it makes sense to split the table."""

    def splits_by(self, unit: Sequence[str]) -> bool:
        columns = (set(sum_.rows.collect_schema()) for sum_ in self.sums)
        return set(unit) <= set(self.finest).intersection(*columns)

    def then(self, change: Callable[[pl.DataFrame], pl.DataFrame]) -> "Tally":
        return combined(change, self)

    def with_columns(self, *changed: pl.Expr, **added: pl.Expr) -> "Tally":
        return self.then(lambda table: table.with_columns(*changed, **added))

    def ordered(self, column: str, order: Sequence[str], *before: str) -> "Tally":
        """Sorts by the columns `before`, and then by the place of `column`'s value in `order`."""
        place = pl.col(column).cast(pl.String).cast(pl.Enum(order))
        return self.then(lambda table: table.sort(*before, place, maintain_order=True))

    def no_finer_than(self, unit: Sequence[str]) -> "Tally":
        return replace(self, finest=unit)

    def from_hands(self, rows: pl.LazyFrame) -> "Tally":
        """Adds a column that says how many hands `rows` are of."""
        hands = totals(rows, [], hands=hand_number.n_unique())
        return combined(lambda table, sums: table.with_columns(from_hands=sums["hands"].sum()), self, hands)

    def tied(self, tie: Callable[[pl.LazyFrame], pl.LazyFrame]) -> "Tally":
        """Has `tie` say which rows share their deals, in the sums that an interval is made from."""
        sums = (replace(sum_, rows=tie(sum_.rows)) if sum_.takes_ties else sum_ for sum_ in self.sums)
        return replace(self, sums=tuple(sums))

    def table(self) -> pl.DataFrame:
        """The table of just these rows, with no other part added."""
        return self.finish(*(added([sum_.collect()], sum_.by) for sum_ in self.sums))


def totals(rows: pl.LazyFrame, by: Sequence[str], **columns: pl.Expr) -> Tally:
    """Plain counts or sums for each group."""
    return Tally((Sum(rows, by, lambda rows, keys: grouped(rows, keys, **columns)),), lambda table: table)


def combined(finish: Callable[..., pl.DataFrame], *tallies: Tally) -> Tally:
    """One table made from the tables of several tallies."""
    # The closure below must not hold the tallies, whose rows would keep a whole part in memory.
    steps = [(tally.finish, len(tally.sums)) for tally in tallies]

    def finish_all(*sums: pl.DataFrame) -> pl.DataFrame:
        unused = iter(sums)
        return finish(*(make(*islice(unused, needed)) for make, needed in steps))

    finest = min((tally.finest for tally in tallies), key=len)
    return Tally(tuple(sum_ for tally in tallies for sum_ in tally.sums), finish_all, finest)


def grouped(rows: pl.LazyFrame, keys: Sequence[str], **columns: pl.Expr) -> pl.LazyFrame:
    """Aggregates by the keys. With no keys all the rows are one group, unless there are no rows."""
    if keys:
        return rows.group_by(keys).agg(**columns)
    return rows.select(**columns, any_rows=pl.len() > 0).filter("any_rows").drop("any_rows")


def added(parts: Sequence[pl.DataFrame], keys: Sequence[str]) -> pl.DataFrame:
    """The totals of some parts' sums, sorted by their keys."""
    sums = pl.concat(parts, how="diagonal_relaxed").lazy()
    columns = {
        # Floats add up a little differently in each order, and output must not vary from run to run.
        # The first rounding keeps that difference from deciding a half in the second.
        name: pl.col(name).sum().round(10).round(6) if dtype.is_float() else pl.col(name).cast(pl.Int64).sum()
        for name, dtype in sums.collect_schema().items()
        if name not in keys
    }
    total = grouped(sums, keys, **columns)
    return (total.sort(keys, nulls_last=True) if keys else total).collect()
