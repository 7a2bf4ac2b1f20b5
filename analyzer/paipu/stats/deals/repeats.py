"""Deals that were played more than once, and the matches that they tie together."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from paipu.stats.tally import HAND, MATCH

MOST_LISTED = 20_000
#: Where a row of a tied match belongs. A `piece` of a set is one deal, or the rest of one match's hands.
TIE = ("set", "piece")
#: Past so many, sets and pieces share numbers. Units that are lumped together are still independent of
#: the others, and so the sums of a large store stay small.
_MOST_NUMBERS = 1000
_LEAST_SETS = 10
#: What `repeats_among` gives where no deal comes again.
NO_REPEATS = pl.DataFrame(
    schema={"match": pl.Int32, "hand": pl.Int32, "deal": pl.UInt64, "set": pl.Int32}
    | {
        "again": pl.Boolean,
        "listed": pl.Boolean,
        "replays": pl.Int64,
        "piece": pl.Int32,
        "other_piece": pl.Int32,
    }
)


class Lookout:
    """Watches the deals of one part after another, for the first that comes again."""

    def __init__(self) -> None:
        self._seen: list[pl.Series] = []
        self._are_all_new = True

    def are_all_new(self, deals: pl.Series) -> bool:
        """Whether these are, and all before them were."""
        if self._are_all_new:
            is_known = pl.concat([deals.clear(), *self._seen]).is_in(deals.implode()).any()
            self._are_all_new = not is_known and deals.n_unique() == len(deals)
            self._seen.append(deals)
        return self._are_all_new


def repeats_among(hands: pl.DataFrame) -> pl.DataFrame:
    """Those of `hands` whose `deal` is also another's, with how many `replays` it has in all.

    `again` marks all but the first of a deal. Matches that share a deal, even through others, are in one
    `set`, and only different sets are independent. `listed` marks whole deals, from the first on, up to
    `MOST_LISTED` hands.
    """
    deal = pl.col("deal")
    repeated = hands.filter(deal.is_duplicated()).sort(HAND)
    deals = repeated.group_by("deal", maintain_order=True).len()
    listed = deals.filter(pl.col("len").cum_sum() <= MOST_LISTED)["deal"].implode()

    def number_in_set(column: str) -> pl.Expr:
        return pl.col(column).rank("dense").over("set").cast(pl.Int32) % _MOST_NUMBERS

    return repeated.with_columns(set=_sets(repeated)).with_columns(
        again=~deal.is_first_distinct(),
        listed=deal.is_in(listed),
        replays=pl.len().over(deal).cast(pl.Int64),
        set=pl.col("set") % _MOST_NUMBERS,
        piece=number_in_set("deal"),
        other_piece=_MOST_NUMBERS + number_in_set("match"),
    )


def tied(rows: pl.LazyFrame, repeats: pl.LazyFrame) -> pl.LazyFrame:
    """Adds `set` and `piece`, which are null outside the matches that share a deal, and `replays`.

    Rows that name no hand are of whole matches, which cannot be taken apart by deal.
    """
    matches = repeats.group_by(MATCH).agg(pl.col("set", "other_piece").first(), pl.col("replays").max())
    if "hand" in rows.collect_schema():
        rows = rows.join(matches.drop("replays"), on=MATCH, how="left", maintain_order="left")
        rows = rows.join(
            repeats.select(*HAND, "piece", "replays"), on=HAND, how="left", maintain_order="left"
        )
        piece = pl.coalesce("piece", "other_piece")
    else:
        rows = rows.join(matches, on=MATCH, how="left", maintain_order="left")
        piece = pl.col("other_piece") * 0
    return rows.with_columns(pl.col("replays").fill_null(1), piece=piece).drop("other_piece")


def with_units(sums: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """Numbers the independent `unit` of each sum of `n` rows, within each group.

    It is the set, or the piece where the sets are too few to go by. A sum with no set goes by its `match`.
    """
    group = [*map(pl.col, by)] or [pl.lit(0)]
    n = pl.when(pl.col("set").is_not_null()).then(pl.col("n").cast(pl.Float64))
    sums = sums.with_columns(of_set=n.sum().over(*by, "set"))
    effective_sets = n.sum().over(group) ** 2 / (n * pl.col("of_set")).sum().over(group)
    piece = pl.when(effective_sets.round(6) < _LEAST_SETS).then("piece").otherwise(0)
    unit = -1 - (pl.col("set") * 2 * _MOST_NUMBERS + piece)
    return sums.with_columns(unit=unit.fill_null(pl.col("match")) if "match" in sums else unit).drop("of_set")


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
