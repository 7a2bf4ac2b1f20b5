"""Reads logs, replays them and adds them to a store."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from paipu.errors import PaipuError
from paipu.formats import format_names
from paipu.ingest.merge import Merged, merge
from paipu.ingest.sources import find_sources
from paipu.ingest.work import Settings, run_task, tasks_for
from paipu.log import Problem
from paipu.store import Store
from paipu.workers import ALONE, Workers

__all__ = ["Ingested", "Progress", "Settings", "copy_into", "ingest"]


class Progress:
    """Hears how far the work has got. This one keeps it to itself."""

    def waiting(self) -> None:
        """Another process is writing to the store."""

    def start(self, total_bytes: int) -> None:
        """Reading begins."""

    def advance(self, size: int) -> None:
        """So many more bytes have been read."""


@dataclass
class Ingested:
    merged: Merged = field(default_factory=Merged)
    problems: list[Problem] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Files that are no log at all."""
    files: list[Path] = field(default_factory=list)
    """The logs that were read."""

    @property
    def refused(self) -> int:
        return sum(problem.finding.severity == "error" for problem in self.problems)

    def require_logs(self, arguments: Sequence[str]) -> None:
        """Raises PaipuError if there was nothing even to try, which is likely a wrong folder."""
        if not self.files and not self.problems:
            raise PaipuError("no_logs", sources=list(arguments), known=format_names())


def ingest(
    arguments: Sequence[str],
    store: Store,
    settings: Settings,
    workers: Workers = ALONE,
    progress: Progress | None = None,
) -> Ingested:
    """Adds all that can be read to `store`, in one commit."""
    progress = progress or Progress()
    with store.writing(progress.waiting) as staging:
        found = find_sources(arguments, staging)
        progress.start(sum(source.size for source in found.sources))
        result = Ingested(problems=found.problems, skipped=found.skipped)
        batches: list[Path] = []
        work = partial(run_task, staging=staging, settings=settings)
        for staged in workers.map(work, tasks_for(found.sources)):
            progress.advance(staged.size)
            batches += staged.batches
            result.problems += staged.problems
            result.skipped += staged.skipped
        skipped = set(result.skipped)
        result.files = [source.path for source in found.sources if source.name not in skipped]
        result.merged = merge(store, batches, staging, settings.override)
    return result


def copy_into(store: Store, other: Store, settings: Settings, on_wait: Callable[[], None]) -> Merged:
    """Adds the matches of another store, which need no second replay."""
    with store.writing(on_wait) as staging:
        copies = [Path(shutil.copytree(batch, staging / f"copy-{batch.name}")) for batch in other.batches()]
        return merge(store, copies, staging, settings.override)
