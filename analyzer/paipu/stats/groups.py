"""Sums by a few keys of few values each, in a fraction of the time that a query takes."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[Any]

#: Each combination of the keys has a slot while there are at most so many, and this many more for each row.
_SLOTS, _SLOTS_A_ROW = 1 << 16, 4


def groups_in(frame: pl.DataFrame, keys: Sequence[str]) -> "Groups":
    """The rows that agree in these keys. Null is a value like any other."""
    codes = frame.select(_code(frame[key]) for key in keys)
    return Groups(frame[list(keys)], np.arange(frame.height), {key: codes[key].to_numpy() for key in keys})


def _code(key: pl.Series) -> pl.Expr:
    """A whole number for each value. Those of one key are never far apart."""
    code = pl.col(key.name)
    if key.dtype == pl.String:
        code = code.cast(pl.Categorical).to_physical()
    elif key.dtype == pl.Enum:
        code = code.to_physical()
    elif key.dtype not in (pl.Int8, pl.Int16, pl.Int32):
        code = code.rank("dense")
    return (
        code.cast(pl.Int64).fill_null(code.max().cast(pl.Int64).fill_null(0) + 1) if key.has_nulls() else code
    )


class Groups:
    """Some items, put in groups by their `codes`. With no codes they are one group, unless there are none."""

    def __init__(self, keys: pl.DataFrame, rows: Numbers, codes: Mapping[str, Numbers]) -> None:
        """`rows` says which row of `keys` has each item's own."""
        self._slots, size = np.zeros(len(rows), np.intp), 1
        for code in codes.values() if len(rows) else ():
            low, high = int(code.min()), int(code.max())
            self._slots *= high - low + 1
            self._slots += code
            self._slots -= low
            if (size := size * (high - low + 1)) > _SLOTS + _SLOTS_A_ROW * len(rows):
                taken, self._slots = np.unique(self._slots, return_inverse=True)
                size = len(taken)
        sizes = np.bincount(self._slots)
        self._taken = np.flatnonzero(sizes)
        self.sizes = sizes[self._taken]
        item_in = np.empty_like(sizes)
        item_in[self._slots] = np.arange(len(rows))
        samples = item_in[self._taken]
        self._keys, self._rows = keys, rows[samples]
        self._codes = {key: code[samples] for key, code in codes.items()}

    def by(self, keys: Sequence[str]) -> "Groups":
        """Larger groups, whose items are these groups."""
        return Groups(self._keys, self._rows, {key: self._codes[key] for key in keys})

    def sum(self, values: Numbers) -> Numbers:
        """For each group, from a value for each item."""
        sums = np.bincount(self._slots, values)[self._taken]
        return sums.astype(np.float64 if values.dtype.kind == "f" else np.int64)

    def sum_beside(self, counts: Numbers) -> Numbers:
        """For each item, the sum of its group."""
        return np.bincount(self._slots, counts)[self._slots].astype(np.int64)

    def totals(self, **values: Numbers) -> pl.DataFrame:
        """A row for each group, with its keys and the sums of these values."""
        keys = self._keys[list(self._codes)][self._rows].get_columns() if self._codes else []
        return pl.DataFrame([*keys, *(pl.Series(name, self.sum(values[name])) for name in values)])
