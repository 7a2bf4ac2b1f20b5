"""Puts each row of a table beside the field, which is all the other rows together."""

from collections.abc import Callable

import polars as pl


def beside_the_field(total: str, name: str, per: str = "hands") -> Callable[[pl.DataFrame], pl.DataFrame]:
    """Adds the column `name`, the others' `total` divided by their `per`. Rows with the most come first."""
    size, theirs = (pl.col(it).sum() - pl.col(it) for it in (per, total))
    field = pl.when(size > 0).then((theirs / size).round(9)).alias(name)
    return lambda table: table.with_columns(field).sort(per, descending=True, maintain_order=True)
