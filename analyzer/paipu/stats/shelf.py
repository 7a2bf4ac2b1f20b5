"""Cuts the chosen matches of a store into parts that fit in memory."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

import polars as pl

from paipu.rules.games import GAMES
from paipu.store.batch import SMALL_BATCH_BYTES, bytes_in, scan_batches
from paipu.store.cache import Cache, sums_in
from paipu.store.gather import Gathered
from paipu.store.tables import Tables
from paipu.store.workers import ALONE, Workers

T = TypeVar("T")

_PART_HANDS, _TASK_HANDS = 15_000, 250


class Portion(NamedTuple):
    """Some matches, and where they lie. It is small enough to send to a worker."""

    batches: list[Path]
    matches: list[str] | None
    """None for all that these batches hold."""

    first: int = 0
    """How many of the game's chosen matches come before these."""
    size: int = 0
    """How many matches these are."""

    @property
    def end(self) -> int:
        return self.first + self.size

    def tables(self) -> Tables:
        tables = scan_batches(self.batches)
        return tables if self.matches is None else tables.only(self.matches)


class Task(NamedTuple):
    portion: Portion
    hands: dict[str, list[int]]
    """For each match, the numbers of the hands wanted."""


class Watch(Protocol):
    """Passes results on as they come, and may show how many of the `total` are done."""

    def __call__(self, results: Iterator[T], total: int) -> Iterator[T]: ...


def _unwatched(results: Iterator[T], total: int) -> Iterator[T]:
    return results


class Shelf:
    def __init__(
        self, gathered: Gathered, tables: Tables, workers: Workers = ALONE, watch: Watch = _unwatched
    ) -> None:
        """`tables` are those that were gathered, or those of some of their matches."""
        self.batches, self.kept = gathered.batches, gathered.kept
        self._store, self._is_whole = gathered.store, tables is gathered.tables
        self.checksums = gathered.checksums or {batch.name: {} for batch in self.batches}
        """A temporary store has none, and never changes."""
        self.tables, self.workers, self.watch = tables, workers, watch

    @property
    def games(self) -> list[str]:
        """The games of the chosen matches, in the order in which Paipu lists games."""
        return [game for game in GAMES if game in self._index["game"]]

    @cached_property
    def sums(self) -> Cache | None:
        """None for so few hands that counting is quick."""
        return sums_in(self._store.path) if self._index["hands"].sum() > _PART_HANDS else None

    def matches(self, game: str) -> pl.DataFrame:
        """The game's chosen matches in order, each with its id, its `rules` and its `options`."""
        return self._index.filter(game=game).select("match", "rules", "options")

    def parts(self, game: str) -> list[Portion]:
        """Whole batches, several together where they are small. There is always at least one part."""
        chosen = self._index.filter(game=game).with_row_index("first")
        sizes = chosen.group_by("batch", maintain_order=True).agg(pl.col("hands").sum())
        part = pl.when(~pl.col("batch").is_in(self._growing())).then(
            _run_number(pl.col("hands"), _PART_HANDS)
        )
        numbers = sizes.select("batch", part=part)
        parts = chosen.join(numbers, on="batch", maintain_order="left")
        portions = [self._portion(rows, rows["first"][0]) for rows in parts.partition_by("part")]
        return portions or [Portion([], None)]

    def map(self, function: Callable[[Task], T], hands: pl.DataFrame) -> Iterator[T]:
        """Has the workers go through these hands, a few at a time and in order."""
        wanted = hands.group_by("match", maintain_order=True).agg("hand")
        chosen = self._index.join(wanted, on="match", maintain_order="left")
        each = chosen.with_columns(task=_run_number(pl.col("hand").list.len(), _TASK_HANDS)).partition_by(
            "task"
        )
        tasks = (Task(self._portion(rows), dict(rows.select("match", "hand").iter_rows())) for rows in each)
        return self.watch(self.workers.map(function, tasks), len(each))

    def _growing(self) -> list[int]:
        """The batch that may grow, if any. It is a part by itself, so that little is then counted again."""
        if self.sums is None or self._store.is_temporary:
            return []
        return [len(self.batches) - 1] if bytes_in(self.batches[-1]) < SMALL_BATCH_BYTES else []

    def _portion(self, rows: pl.DataFrame, first: int = 0) -> Portion:
        whole = rows.height == rows.unique("batch")["batch_size"].sum()
        batches = [self.batches[number] for number in rows["batch"].unique(maintain_order=True)]
        return Portion(batches, None if whole else rows["match"].to_list(), first, rows.height)

    @cached_property
    def _index(self) -> pl.DataFrame:
        """A row for each chosen match, with the number of its batch and how many matches that holds."""
        columns = ("match", "game", "hands", "rules", "options")
        each = [
            scan_batches(folders).matches.select(*columns, batch=number, batch_size=pl.len())
            for number, folders in enumerate([[batch] for batch in self.batches] or [[]])
        ]
        index = pl.concat(each)
        if not self._is_whole:
            index = index.join(self.tables.matches, on="match", how="semi", maintain_order="left")
        return index.collect(engine="in-memory")


def _run_number(sizes: pl.Expr, enough: int) -> pl.Expr:
    """Cuts the rows into runs whose sizes add up to about `enough`, and gives each row its run's number."""
    return (sizes.cum_sum() - sizes) // enough
