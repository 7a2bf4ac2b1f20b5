"""Makes a study's tables in one pass over its parts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import polars as pl
import polars.selectors as cs

from paipu.stats.memory import Frames
from paipu.stats.part import Part
from paipu.stats.sample import held, with_ids
from paipu.stats.shelf import Portion
from paipu.stats.split import Split
from paipu.stats.study import Study
from paipu.stats.tally import Tally, added

TableMaker = Callable[[Part], Tally]
_Adding = Callable[[Sequence[pl.DataFrame], Sequence[str]], pl.DataFrame]

#: Sums are added up after so many parts, so that memory does not grow with the store.
_PARTS_AT_ONCE = 16


class _Plan(NamedTuple):
    """How a table is made from its sums. It does not keep a part in memory, as a tally would."""

    finish: Callable[..., pl.DataFrame]
    keys: list[Sequence[str]]


def count(
    study: Study, tables: Mapping[str, TableMaker], splits: Mapping[str, Split], *, may_keep: bool
) -> dict[str, pl.DataFrame]:
    """Makes each table. One that `splits` names is split that way, if its rows allow it."""
    plans: dict[str, _Plan] = {}

    def planned(part: Part) -> dict[str, Tally]:
        tallies = _tallies(tables, splits, part)
        plans.update(
            {name: _Plan(one.finish, [sum_.by for sum_ in one.sums]) for name, one in tallies.items()}
        )
        return tallies

    def work(part: Part) -> Frames:
        return {name: [sum_.collect() for sum_ in tally.sums] for name, tally in planned(part).items()}

    def total(parts: Sequence[Frames], add: _Adding) -> Frames:
        if not plans:  # The store had kept every part so far.
            planned(Part(study, Portion([], None)))
        alike = {name: zip(*(part[name] for part in parts), strict=True) for name in tables}
        return {name: list(map(add, alike[name], plans[name].keys)) for name in tables}

    what = list(tables), [(name, split.column, str(split.value)) for name, split in splits.items()]
    waiting: list[Frames] = []
    # Parts are small, and for thousands of small queries the streaming engine is the slower.
    with pl.Config(engine_affinity="in-memory"):
        for sums in study.sums(what, work) if may_keep else study.map(work):
            waiting.append(sums)
            if len(waiting) > _PARTS_AT_ONCE:
                waiting = [total(waiting, _subtotal)]
        totals = total(waiting, added)
        return {name: _in_words(plans[name].finish(*sums), study) for name, sums in totals.items()}


def _subtotal(parts: Sequence[pl.DataFrame], keys: Sequence[str]) -> pl.DataFrame:
    """No two parts share a match, so adding would not shorten sums that are kept by match."""
    return pl.concat(parts, how="diagonal_relaxed") if "match" in keys else added(parts, keys)


def _tallies(tables: Mapping[str, TableMaker], splits: Mapping[str, Split], part: Part) -> dict[str, Tally]:
    tallies = {name: table(part).tied(part.tied) for name, table in tables.items()}
    different = {split.column: split for split in splits.values()}
    groups = {column: held(split.groups(part)) for column, split in different.items()}
    for name, split in splits.items():
        if _takes(tallies[name], split):
            tallies[name] = _split(tallies[name], split, groups[split.column])
    return tallies


def _in_words(table: pl.DataFrame, study: Study) -> pl.DataFrame:
    if "match" in table.columns:
        table = with_ids(table, study.matches["match"])
    return table.with_columns(cs.enum().cast(pl.String))


def _takes(tally: Tally, split: Split) -> bool:
    """Whether the split suits the table. One with a row for each player is split by player already."""
    return tally.splits_by(split.unit) and all(split.column not in sum_.by for sum_ in tally.sums)


def _split(tally: Tally, split: Split, groups: pl.LazyFrame) -> Tally:
    """The same tally with every sum keyed by `group` too, so that each group gets a table of its own."""
    sums = tuple(
        replace(
            sum_, rows=sum_.rows.join(groups, on=split.unit, maintain_order="left"), by=["group", *sum_.by]
        )
        for sum_ in tally.sums
    )

    def finish(*totals: pl.DataFrame) -> pl.DataFrame:
        values = split.in_order(pl.concat(total["group"] for total in totals))
        groups = [total.partition_by("group", as_dict=True, include_key=False) for total in totals]
        empties = [total.clear().drop("group") for total in totals]
        tables = []
        for value in values.to_list() or [None]:
            own = (sums.get((value,), empty) for sums, empty in zip(groups, empties, strict=True))
            tables.append(
                tally.finish(*own).select(pl.lit(value, values.dtype).alias(split.column), pl.all())
            )
        return pl.concat(tables, how="vertical_relaxed")

    return Tally(sums, finish)
