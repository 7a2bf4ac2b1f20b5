"""Merges staged batches into a store, so that each match is in it once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl
from msgspec.structs import asdict

from paipu.ingest.kinship import Entry, Kin, find_kin
from paipu.log import Record, identity
from paipu.rules.games import GAMES
from paipu.rules.options import Override
from paipu.store import Store
from paipu.store.batch import scan_batches, write_batch
from paipu.tables import Tables
from paipu.tables.rows import Rows

_INDEX_COLUMNS = ("match", "game", "id", "opening", "digest", "source", "options", "hands")
_PATCH_ROWS = 200_000


@dataclass
class Merged:
    added: int = 0
    added_hands: int = 0
    added_invalid: int = 0
    """How many of the matches added have a violation."""
    updated: int = 0
    """Stored matches that grew, gained a seat's cards or a label, or were checked under other rules."""
    already_there: int = 0
    renamed: list[str] = field(default_factory=list)
    """The ids given to matches whose own id was taken by another."""


@dataclass
class _Edit:
    """What must change in one batch."""

    dropped: set[str] = field(default_factory=set)
    renamed: dict[str, str] = field(default_factory=dict)
    patches: list[Path] = field(default_factory=list)
    """Batches whose matches take the place of those with the same id."""
    rows: Rows = field(default_factory=Rows)


def merge(store: Store, staged: Sequence[Path], staging: Path, override: Override) -> Merged:
    return _Merge(store, staged, staging, override).run() if staged else Merged()


class _Merge:
    def __init__(self, store: Store, staged: Sequence[Path], staging: Path, override: Override) -> None:
        self._override = override
        self._store, self._staged, self._staging = store, staged, staging
        self._stored = store.batches()
        self._batches = [*self._stored, *staged]
        self._edits: dict[Path, _Edit] = defaultdict(_Edit)
        self._merged = Merged()
        self._written = 0

    def run(self) -> Merged:
        index = pl.concat(
            scan_batches([batch]).matches.select(
                *_INDEX_COLUMNS, batch=pl.lit(n), stored=n < len(self._stored)
            )
            for n, batch in enumerate(self._batches)
        ).collect()
        for kin in find_kin(index, self._batches):
            self._unite(kin)
        self._name(index)
        additions = [it for batch in self._staged if (it := self._edited(batch))]
        replacements = {
            batch: it for batch in self._stored if batch in self._edits and (it := self._edited(batch))
        }
        totals = scan_batches(additions).matches.select(
            pl.len(), pl.col("hands").sum(), (~pl.col("valid")).sum()
        )
        self._merged.added, self._merged.added_hands, self._merged.added_invalid = totals.collect().row(0)
        if additions or replacements:
            self._store.commit(additions, replacements)
        return self._merged

    def _unite(self, kin: Kin) -> None:
        """The first record keeps its place and its id, and takes in what the others add."""
        first, *others = kin.entries
        for entry in others:
            self._edits[entry.batch].dropped.add(entry.match)
        record = _united_record(kin, self._override)
        if record is None:
            self._merged.already_there += first.stored
            return
        self._merged.updated += first.stored
        edit = self._edits[first.batch]
        edit.rows.add(record, GAMES[record.match.game].rules.resolve(record.checked_under), first.match)
        if sum(it.rows.size for it in self._edits.values()) >= _PATCH_ROWS:
            for it in self._edits.values():
                self._flush(it)

    def _name(self, index: pl.DataFrame) -> None:
        """Gives each new match an id that no other has. Workers could only ensure that within a batch."""
        match = pl.col("match")
        base = match.str.replace(r"(~\d+)+$", "")
        contested = index.filter((pl.len() > 1).over(base) | (match != base))
        taken = set(contested.filter("stored")["match"])
        for row in contested.filter(~pl.col("stored")).iter_rows(named=True):
            batch = self._batches[row["batch"]]
            if batch in self._edits and row["match"] in self._edits[batch].dropped:
                continue
            final = identity.free_id(row["id"] or identity.made_id(row["game"], row["opening"]), taken)
            taken.add(final)
            if final != row["match"]:
                self._edits[batch].renamed[row["match"]] = final
            if row["id"] not in (None, final):
                self._merged.renamed.append(final)

    def _edited(self, batch: Path) -> Path | None:
        """The batch with its edits made; None if no match is left in it."""
        if batch not in self._edits:
            return batch
        edit = self._edits[batch]
        self._flush(edit)
        old, patch = scan_batches([batch]), scan_batches(edit.patches)
        kept = old.matches.select("match").with_row_index("rank_in_batch").collect()
        kept = kept.filter(~pl.col("match").is_in(pl.Series(list(edit.dropped), dtype=pl.String).implode()))
        if kept.is_empty():
            return None
        frames = {
            name: pl.concat(
                [rows.join(patch.matches, on="match", how="anti", maintain_order="left"), new_rows]
            )
            .join(kept.lazy(), on="match", maintain_order="left")
            .sort("rank_in_batch", maintain_order=True)
            .drop("rank_in_batch")
            .with_columns(pl.col("match").replace(edit.renamed))
            .collect()
            for name, rows, new_rows in zip(Tables._fields, old, patch, strict=True)
        }
        return write_batch(self._new_folder(), frames)

    def _flush(self, edit: _Edit) -> None:
        if edit.rows.size:
            edit.patches.append(write_batch(self._new_folder(), edit.rows.frames()))
            edit.rows = Rows()

    def _new_folder(self) -> Path:
        self._written += 1
        return self._staging / "merged" / str(self._written)


def _united_record(kin: Kin, override: Override) -> Record | None:
    """The record to put in place of the first one, or None if that one already says it all."""
    records = {entry: entry.record for entry in kin.entries if entry.record}
    if kin.match is None:
        return None

    def length(entry: Entry) -> tuple[int, int]:
        return identity.length(records[entry].match)

    first, fullest = kin.entries[0], records[max(kin.entries, key=length)]
    latest = records[max((entry for entry in reversed(kin.entries) if not entry.stored), key=length)]
    options = latest.checked_under
    if latest.match.rules != kin.match.rules:  # A record that names no rules does not undo those of another.
        options = asdict(GAMES[kin.match.game].rules.resolve(kin.match.rules, override))
    if (identity.digest(kin.match), options) == (first.digest, records[first].checked_under):
        return None
    notes = [*fullest.notes, *(note for note in kin.notes if note not in fullest.notes)]
    return Record(kin.match, fullest.source, fullest.line, notes, options)
