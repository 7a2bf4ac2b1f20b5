"""Deals that were played more than once, and the matches that they tie together."""

import numpy as np
import polars as pl

MOST_LISTED = 20_000


def repeats_among(hands: pl.DataFrame) -> pl.DataFrame:
    """Those of `hands` whose `deal` is also another's.

    `again` marks all but the first of a deal. Matches that share a deal, even through others, are in one
    `set`, and only different sets are independent. `listed` marks whole deals, from the first on, up to
    `MOST_LISTED` hands.
    """
    repeated = hands.filter(pl.col("deal").is_duplicated())
    deals = repeated.group_by("deal", maintain_order=True).len()
    listed = deals.filter(pl.col("len").cum_sum() <= MOST_LISTED)["deal"].implode()
    deal = pl.col("deal")
    return repeated.with_columns(
        again=~deal.is_first_distinct(), set=_sets(repeated), listed=deal.is_in(listed)
    )


def _sets(hands: pl.DataFrame) -> pl.Series:
    if hands.is_empty():
        return pl.Series(dtype=pl.Int32)
    from scipy.sparse import coo_array, csgraph  # It is slow to import, and most logs repeat no deal.

    matches = hands.select("deal", nth=pl.col("match").rle_id()).with_columns(
        first=pl.col("nth").first().over("deal")
    )
    size = matches["nth"].n_unique()
    links = coo_array((np.ones(hands.height, bool), (matches["nth"], matches["first"])), (size, size))
    return pl.Series(csgraph.connected_components(links, directed=False)[1][matches["nth"]], dtype=pl.Int32)
