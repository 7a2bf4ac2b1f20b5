"""Works out how staged batches go into a store, so that each match is in it once."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

import polars as pl
from msgspec.structs import asdict, replace

from paipu.log import Record, identity
from paipu.log.shape import rules_for
from paipu.rules.games import GAMES
from paipu.rules.options import Override
from paipu.store.batch import SMALL_BATCH_BYTES, bytes_in, scan_batches
from paipu.store.ingest.corrections import Delivery, reconcile
from paipu.store.ingest.edits import Edits
from paipu.store.ingest.index import Index
from paipu.store.ingest.kinship import Entry, Kin, find_kin
from paipu.store.ingest.outcome import Merged, Staged
from paipu.store.ingest.scorelines import ScoreLine, grouped
from paipu.store.ingest.settings import Settings
from paipu.words.errors import FieldError


class Merge:
    """The constructor does all the work. The store then commits the `additions` and `replacements`."""

    def __init__(
        self, stored: Sequence[Path], staged: Staged, staging: Path, settings: Settings, seen: Set[int]
    ) -> None:
        """`seen` are the places of stored matches that count as already there, unless they are updated."""
        self.merged = Merged()
        self.overruled = False
        """Whether some record says what the store now does not."""
        self._settings, self._edits = settings, Edits(staging)
        self._index = Index(stored, staged.batches)
        self._first_of: dict[int, int] = {}
        """For each record that is united with another, the place of the first of its match."""
        self._seen, self._updated = set(seen), set[int]()
        in_kin = set()
        for kin in find_kin(self._index):
            self._unite(kin)
            in_kin |= {entry.place for entry in kin.entries}
        lines = [line for line in self._index.score_lines() if line.position not in in_kin]
        self._reconcile(lines, staged)
        self._name(lines)
        self.additions = [edited for batch in staged.batches if (edited := self._edits.edited(batch))]
        self.replacements = self._edits.replacements(stored)
        self._count()
        self._join_small_batches(stored)

    @property
    def places(self) -> Iterator[int]:
        """Where each staged match is, among all those in the store. It holds only if none is overruled."""
        dropped = pl.Series(sorted(self._first_of), dtype=pl.Int64)
        firsts = pl.int_range(self._index.stored, self._index.size, eager=True).replace(self._first_of)
        return iter(firsts - dropped.search_sorted(firsts))

    def _unite(self, kin: Kin) -> None:
        """The first record keeps its place and its id, and takes in what the others add."""
        first, *others = kin.entries
        for entry in others:
            self._edits.drop(entry.batch, entry.match)
            self._first_of[entry.place] = first.place
        self._count_united(sum(not entry.stored for entry in kin.entries))
        self.overruled |= _is_contested(kin)
        record = _united_record(kin, self._settings.override)
        if first.stored:
            (self._updated if record else self._seen).add(first.place)
        if record:
            self._edits.rewrite(first.batch, first.match, record)

    def _reconcile(self, lines: Sequence[ScoreLine], staged: Staged) -> None:
        stored = [line for line in lines if line.stored]
        arriving = [line for line in lines if not line.stored]
        deliveries = _deliveries(arriving, staged, self._index.stored)
        reconcile(stored, deliveries, self.merged, self._settings)
        self._edits.follow(lines)
        for first, others in grouped(arriving, _first_of).items():
            others = [line for line in others if line is not first]
            self._first_of |= {line.position: first.position for line in others}
            self._count_united(len(others) + (not first.stored))
            if first.stored:
                (self._updated if first.is_updated else self._seen).add(first.position)
        self.overruled |= any(line.is_updated or (line.is_dropped and not line.into) for line in lines)

    def _count_united(self, of_this_run: int) -> None:
        if of_this_run > 1:
            self.merged.united_records += of_this_run
            self.merged.united_matches += 1

    def _name(self, lines: Sequence[ScoreLine]) -> None:
        """Gives each new match an id that no other has. Workers could only ensure that within a batch."""
        contested = self._index.sharing(pl.col("match").str.replace(r"(~\d+)+$", ""))
        ids = identity.Ids(contested.filter("stored")["match"])
        dropped = self._first_of.keys() | {line.position for line in lines if line.is_dropped}
        # A club numbers its matches afresh each day, or at each table, and means no id by it.
        numbered = {line.position for line in lines if line.is_from_sheet}
        for row in contested.filter(~pl.col("stored")).iter_rows(named=True):
            if row["place"] not in dropped:
                final = ids.take(row["id"] or identity.made_id(row["game"], row["opening"]))
                if final != row["match"]:
                    self._edits.rename(self._index.batches[row["batch"]], row["match"], final)
                if row["id"] not in (None, final) and row["place"] not in numbered:
                    self.merged.renamed.append(final)

    def _count(self) -> None:
        merged, added = self.merged, scan_batches(self.additions).matches
        totals = added.select(pl.len(), pl.col("hands").cast(pl.Int64).sum(), (~pl.col("valid")).sum())
        merged.added, merged.added_hands, merged.added_invalid = totals.collect().row(0)
        merged.updated, merged.already_there = len(self._updated), len(self._seen - self._updated)

    def _join_small_batches(self, stored: Sequence[Path]) -> None:
        runs: list[list[Path]] = []
        room = 0
        last = self.replacements.get(stored[-1], stored[-1]) if stored else None
        for batch in filter(None, [last, *self.additions]):
            size = bytes_in(batch)
            if size > room or not runs:
                runs.append([])
                room = SMALL_BATCH_BYTES
            runs[-1].append(batch)
            room -= size
        self.additions = [
            run[0] if len(run) == 1 else self._edits.written(*scan_batches(run)) for run in runs
        ]
        if last and (joined := self.additions.pop(0)) != stored[-1]:
            self.replacements[stored[-1]] = joined


def _first_of(line: ScoreLine) -> ScoreLine:
    return _first_of(line.into) if line.into else line


def _deliveries(lines: Sequence[ScoreLine], staged: Staged, first: int) -> list[Delivery]:
    """`first` is the position of the first staged match."""
    if not staged.matches:
        return [Delivery(list(lines), is_store=True, is_read=staged.is_of_files)]
    sources, ends = list(staged.matches), list(accumulate(staged.matches.values(), initial=first))[1:]

    def delivered_by(line: ScoreLine) -> tuple[str, bool]:
        source = sources[bisect_right(ends, line.position)]
        return source.name, source.kind == "batch"

    by_source = grouped(lines, delivered_by)
    return [Delivery(its_lines, is_store, not is_store) for (_, is_store), its_lines in by_source.items()]


def _is_contested(kin: Kin) -> bool:
    records = [entry.record for entry in kin.entries if entry.record]
    return len({entry.options for entry in kin.entries}) > 1 or any(
        kin.match and identity.united(kin.match, record.match) != kin.match for record in records
    )


def _united_record(kin: Kin, override: Override) -> Record | None:
    """The record to put in place of the first one, or None if that one already says it all."""
    records = {entry: entry.record for entry in kin.entries if entry.record}
    if kin.match is None:
        return None

    def length(entry: Entry) -> tuple[int, int]:
        return identity.length(records[entry].match)

    first, fullest = records[kin.entries[0]], records[max(kin.entries, key=length)]
    latest = records[max((entry for entry in reversed(kin.entries) if not entry.stored), key=length)]
    options = latest.checked_under
    # A record that names no rules does not undo those of another.
    if kin.match.rules not in (None, latest.match.rules):
        options = asdict(GAMES[kin.match.game].rules.resolve(kin.match.rules, override))
    if identity.say_the_same(kin.match, first.match) and options == first.checked_under:
        return None
    notes = [*fullest.notes, *(note for note in kin.notes if note not in fullest.notes)]
    # The latest rules may not seat all who play in the fullest record.
    for choice in (options, fullest.checked_under):
        with suppress(FieldError):
            rules_for(record := replace(fullest, match=kin.match, notes=notes, checked_under=choice))
            return record
    return None
