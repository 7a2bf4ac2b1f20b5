"""A worker's job: read some files, replay their matches, and write them as staged batches."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from uuid import uuid4

from paipu.errors import FieldError
from paipu.formats import read_logs
from paipu.formats.unreadable import unreadable
from paipu.ingest.sources import Source, cannot_read
from paipu.log import Problem, Record
from paipu.log.shape import rules_for
from paipu.rules.games import GAMES
from paipu.rules.options import STANDARD, Override
from paipu.store.batch import scan_batches, write_batch
from paipu.tables.restore import restore_records
from paipu.tables.rows import Rows

#: About 10,000 Guandan hands. This bounds a worker's memory.
_BATCH_ROWS = 1_000_000
#: About how much of the input one task takes on.
_TASK_BYTES = 1 << 24


@dataclass(frozen=True)
class Settings:
    override: Override = field(default_factory=Override)
    own_rules: bool = True
    """False to read each match under the first rule set that seats it, whatever it names."""
    labels: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Staged:
    size: int
    batches: list[Path] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def tasks_for(sources: Sequence[Source]) -> list[list[Source]]:
    """Groups small files. The grouping does not depend on the number of workers, so nor does the output."""
    tasks: list[list[Source]] = []
    size = _TASK_BYTES
    for source in sources:
        if size >= _TASK_BYTES:
            tasks.append([])
            size = 0
        tasks[-1].append(source)
        size += source.size
    return tasks


def run_task(sources: Sequence[Source], staging: Path, settings: Settings) -> Staged:
    staged, rows, folder = Staged(sum(source.size for source in sources)), Rows(), staging / uuid4().hex

    def flush() -> None:
        staged.batches.append(write_batch(folder / str(len(staged.batches)), rows.frames()))

    for source in sources:
        for item in _read(source, staged):
            if problem := item if isinstance(item, Problem) else _add(item, rows, settings):
                staged.problems.append(problem)
            if rows.size >= _BATCH_ROWS:
                flush()
                rows = Rows()
    if rows.size:
        flush()
    return staged


def _add(record: Record, rows: Rows, settings: Settings) -> Problem | None:
    match = record.match
    try:
        rules = rules_for(record, settings.override) if settings.own_rules else _any_rules(record)
    except FieldError as error:
        return unreadable(error, record.source, record.line, match.id)
    match.tags = {**match.tags, **settings.labels}
    rows.add(record, rules)
    return None


def _any_rules(record: Record) -> Any:
    for name in GAMES[record.match.game].rules.sets:
        with suppress(FieldError):
            return rules_for(record, Override(name))
    return rules_for(record, Override(STANDARD))


def _read(source: Source, staged: Staged) -> Iterator[Record | Problem]:
    if source.kind == "batch":
        yield from (record for _, record in restore_records(scan_batches([source.path])))
    else:
        try:
            with source.path.open("rb") as stream:
                yield from read_logs(
                    stream, source.name, staged.skipped.append if source.kind == "found" else None
                )
        except OSError as error:
            yield cannot_read(error, source.name)
