"""A list of all records, stored and staged, that is searched without being held in memory."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from paipu.store.batch import scan_batches
from paipu.store.ingest.known import path_of, paths_of
from paipu.store.ingest.scorelines import ScoreLine, is_on_days_of, restore_lines, score_lines_listed

_COLUMNS = ("match", "game", "id", "opening", "source", "options", "hands")


class Index:
    def __init__(self, stored: Sequence[Path], staged: Sequence[Path]) -> None:
        self.batches = [*stored, *staged]
        # All at once, Polars would take a thread for each batch, and run out of them in a large store.
        counts = [scan_batches([batch]).matches.select(pl.len()).collect() for batch in self.batches]
        sizes = pl.Series([count.item() for count in counts])
        self.stored, self.size = int(sizes[: len(stored)].sum()), int(sizes.sum())
        """How many records are stored, and how many there are in all. The stored ones come first."""
        self._ends = sizes.cum_sum()
        self._firsts, self._stored_batches = self._ends - sizes, len(stored)
        nothing = score_lines_listed(staged[0]).clear()
        arriving = (
            list(map(score_lines_listed, staged)) if _lacks_actions(staged) else [nothing] * len(staged)
        )
        are_any = any(listed.height for listed in arriving)
        self._lines = [score_lines_listed(batch) if are_any else nothing for batch in stored] + arriving
        self.line_places = pl.concat(
            listed["row"].cast(pl.Int64) + first
            for listed, first in zip(self._lines, self._firsts, strict=True)
        )
        """The places of the score lines. Stored ones are listed only if some are staged."""
        self.records = (
            scan_batches(self.batches)
            .matches.select(_COLUMNS)
            .with_row_index("place")
            .with_columns(stored=pl.col("place") < self.stored)
        )

    def sharing(self, key: pl.Expr) -> pl.DataFrame:
        """The records that may have the same `key` as another, where one of the two is staged."""
        hashes = self.records.select(key.hash()).collect(engine="streaming").to_series()
        shared = hashes[self.stored :].filter(hashes.is_duplicated()[self.stored :]).unique()
        wanted = (
            self.records.filter(key.hash().is_in(shared.implode())) if len(shared) else self.records.clear()
        )
        rows = wanted.collect(engine="streaming")
        return rows.with_columns(batch=self._ends.search_sorted(rows["place"].cast(pl.Int64), side="right"))

    def score_lines(self) -> Iterator[ScoreLine]:
        """The staged score lines, after the stored ones of any day that the same files have or had."""
        staged, every = pl.concat(self._lines[self._stored_batches :]), pl.concat(self._lines)
        paths = {path for source in staged["source"].unique() for path in paths_of(source)}
        sources = [source for source in every["source"].unique() if path_of(source) in paths]
        of_same_files = every.filter(pl.col("source").is_in(pl.Series(sources, dtype=pl.String).implode()))
        is_wanted = is_on_days_of(of_same_files["played_at"])
        for number, (batch, listed) in enumerate(zip(self.batches, self._lines, strict=True)):
            is_stored = number < self._stored_batches
            yield from restore_lines(batch, listed.filter(is_wanted), self._firsts[number], stored=is_stored)


def _lacks_actions(batches: Sequence[Path]) -> bool:
    """Whether any match has no hands, or a hand without actions. One look spares a search of each batch."""
    tables = scan_batches(batches)
    counts = pl.concat([tables.matches.select(count="hands"), tables.hands.select(count="actions")])
    return bool(counts.select(pl.col("count").min()).collect().item() == 0)
