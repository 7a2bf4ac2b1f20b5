"""Reads logs, replays them and adds them to a store.

Polars is imported only once there is something to write.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from importlib import import_module
from pathlib import Path

from paipu.store.folder import Store
from paipu.store.ingest.ledger import Ledger
from paipu.store.ingest.outcome import Ingested, Merged, Staged
from paipu.store.ingest.progress import Meter, Progress, watching
from paipu.store.ingest.settings import Settings
from paipu.store.ingest.sources import Source, find_sources
from paipu.store.ingest.tasks import SourcePiece, tasks_for
from paipu.store.workers import ALONE, Workers

__all__ = ["Ingested", "Progress", "Settings", "copy_into", "ingest"]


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
        found, ledger = find_sources(arguments, staging), Ledger(store.ledger(), settings)
        changed = ledger.changed(found.sources)
        staged = _stage(changed, store, staging, settings, workers, progress)
        merged = _commit(store, staged, staging, settings, ledger)
    skipped = [
        name for source in found.sources for name in staged.skipped.get(source) or ledger.skipped_in(source)
    ]
    no_logs = set(skipped)
    files = [source.path for source in found.sources if source.name not in no_logs]
    problems = [*found.problems, *staged.problems, *merged.doubled, *merged.remarks]
    return Ingested(merged, problems, found.skipped + skipped, files)


def copy_into(
    store: Store,
    other: Store,
    settings: Settings,
    on_wait: Callable[[], None],
    only: Sequence[str] | None = None,
) -> Merged:
    """Adds the matches of another store, or `only` some of them. They need no second replay."""
    from paipu.store.batch import copy_batch

    snapshot = other.snapshot()
    with store.writing(on_wait) as staging:
        copies = [copy_batch(batch, staging / f"copy-{batch.name}", only) for batch in snapshot.batches]
        staged = Staged(list(filter(None, copies)), is_of_files=other.is_temporary)
        return _commit(store, staged, staging, settings, Ledger(store.ledger(), settings))


def _stage(
    sources: Sequence[Source],
    store: Store,
    staging: Path,
    settings: Settings,
    workers: Workers,
    progress: Progress,
) -> Staged:
    staged = Staged()
    if sources:
        size = sum(source.size for source in sources)
        with watching(progress, size, staging) as meter:
            work = partial(_run_task, staging=staging, settings=settings, meter=meter, size=size)
            with closing(workers.map(work, tasks_for(sources))) as results:
                for result in results:
                    staged.extend(result)
                    # This process would only wait for the workers, so it makes ready for the commit.
                    store.flush(result.batches)
                    import_module("paipu.store.ingest.merge")
    return staged


def _run_task(
    pieces: Sequence[SourcePiece], staging: Path, settings: Settings, meter: Meter, size: int
) -> Staged:
    from paipu.store.ingest.work import run_task

    return run_task(pieces, staging, settings, meter, size)


def _commit(store: Store, staged: Staged, staging: Path, settings: Settings, ledger: Ledger) -> Merged:
    merged, additions, replacements = Merged(already_there=len(ledger.matches)), [], {}
    if staged.batches:
        from paipu.store.ingest.merge import Merge

        merge = Merge(store.batches(), staged, staging, settings, ledger.matches)
        merged, additions, replacements = merge.merged, merge.additions, merge.replacements
        ledger.record(staged, merge.places, trusted=not merge.overruled)
    elif staged.matches:
        ledger.record(staged, [], trusted=True)
    if additions or replacements or ledger.is_changed:
        store.commit(additions, replacements, ledger.as_json())
    return merged
