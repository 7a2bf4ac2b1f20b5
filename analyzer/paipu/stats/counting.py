"""Makes a study's tables in one pass over its parts."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import polars as pl

from paipu.stats.split import Split
from paipu.stats.study import Part, Study
from paipu.stats.tally import Sum, Tally, added

Table = Callable[[Part], Tally]

#: Sums are added up after so many parts, so that memory does not grow with the store.
_PARTS_AT_ONCE = 8


def count(study: Study, tables: Mapping[str, Table], split: Split | None = None) -> dict[str, pl.DataFrame]:
    """Each table, split where that makes sense for it."""
    gathered: dict[tuple[str, int], list[pl.DataFrame]] = defaultdict(list)
    tallies: dict[str, Tally] = {}
    for part in study.parts():
        tallies.clear()  # They hold the last part in memory.
        tallies |= {name: table(part) for name, table in tables.items()}
        if split:
            groups = split.groups(part).collect().lazy()
            tallies |= {name: _split(it, split, groups) for name, it in tallies.items() if _takes(it, split)}
        sums = {(name, n): it for name, tally in tallies.items() for n, it in enumerate(tally.sums)}
        for key, frame in zip(sums, _collected(list(sums.values())), strict=True):
            gathered[key].append(frame)
            if len(gathered[key]) > _PARTS_AT_ONCE:
                gathered[key] = [added(gathered[key], sums[key].by)]
    return {
        name: tally.finish(*(added(gathered.pop((name, n)), it.by) for n, it in enumerate(tally.sums)))
        for name, tally in tallies.items()
    }


def _collected(sums: Sequence[Sum]) -> list[pl.DataFrame]:
    return [it.add(it.rows, it.by).collect() for it in sums]


def _takes(tally: Tally, split: Split) -> bool:
    """A table that has a row a player is split by player already."""
    return tally.splits_by(split.unit) and all(split.column not in it.by for it in tally.sums)


def _split(tally: Tally, split: Split, groups: pl.LazyFrame) -> Tally:
    sums = tuple(
        replace(it, rows=it.rows.join(groups, on=split.unit, maintain_order="left"), by=["group", *it.by])
        for it in tally.sums
    )

    def finish(*totals: pl.DataFrame) -> pl.DataFrame:
        values = split.in_order(pl.concat(it["group"] for it in totals))
        each = [it.partition_by("group", as_dict=True, include_key=False) for it in totals]
        nothing = [it.clear().drop("group") for it in totals]
        tables = [
            tally.finish(*(its.get((value,), none) for its, none in zip(each, nothing, strict=True))).select(
                pl.lit(value, values.dtype).alias(split.column), pl.all()
            )
            for value in values.to_list() or [None]
        ]
        return pl.concat(tables, how="vertical_relaxed")

    return Tally(sums, finish)
