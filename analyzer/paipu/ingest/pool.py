"""Runs the tasks of an ingest, in this process or in several, and gives their results in order."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path

from paipu.ingest.sources import Source
from paipu.ingest.work import Settings, Staged, run_task

_SECONDS_BETWEEN_REPORTS = 0.2
_bytes_read: "Synchronized[int]"
"""In a worker, the count that it shares with all the others."""


def run_tasks(
    tasks: list[list[Source]],
    staging: Path,
    settings: Settings,
    jobs: int | None,
    advance: Callable[[int], None],
) -> Iterator[Staged]:
    work = [(task, staging / f"task-{number}", settings) for number, task in enumerate(tasks)]
    workers = min(jobs or os.cpu_count() or 1, len(tasks))
    if workers <= 1:
        yield from (run_task(*it, advance) for it in work)
        return
    spawn = multiprocessing.get_context("spawn")  # Polars' threads do not survive a fork.
    bytes_read, reported = spawn.Value("q", 0), 0
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, spawn, _start_worker, (bytes_read,))
    try:
        for future in [pool.submit(run_task, *it, _count) for it in work]:
            done = False
            while not done:
                done = bool(wait([future], _SECONDS_BETWEEN_REPORTS).done)
                advance((now := bytes_read.get_obj().value) - reported)
                reported = now
            yield future.result()
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(bytes_read: "Synchronized[int]") -> None:
    global _bytes_read
    _bytes_read = bytes_read
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends its workers.


def _count(size: int) -> None:
    with _bytes_read.get_lock():
        _bytes_read.value += size
