"""Runs a function over many tasks: in this process, in several, or on a Dask cluster."""

import atexit
import gc
import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeVar

from paipu.words import language, use_language

Task = TypeVar("Task")
Result = TypeVar("Result")

#: How many tasks a worker may be ahead of the result that is awaited. It bounds the results in memory.
_AHEAD = 4
#: Python cannot wait on more processes than this on Windows.
_MOST_JOBS = 61 if sys.platform == "win32" else sys.maxsize
_SECONDS_A_WAIT = 0.2


@dataclass(frozen=True)
class Workers:
    jobs: int | None = 1
    """How many processes to use on this machine. None is one a core."""
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers then do all the tasks."""

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result, None, None]:
        """The result of each task, in the order of the tasks. The function and both must pickle.

        On a cluster a task is run again if its worker dies, so running it twice must do no harm.
        Closing the iterator, as Ctrl-C or an error does, ends the work.
        """
        if self.scheduler:
            from paipu.store.workers.cluster import cluster

            with cluster(self.scheduler) as (executor, size):
                yield from _in_order(executor, size, function, tasks)
            return
        tasks = iter(tasks)
        first = list(islice(tasks, min(self.jobs or cores(), _MOST_JOBS)))
        if len(first) <= 1:
            yield from map(function, chain(first, tasks))
            return
        from paipu.store.workers.pool import pool

        with pool(len(first)) as executor:
            yield from _in_order(executor, len(first), function, chain(first, tasks))


ALONE = Workers(1)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def tune_libraries() -> None:
    """For a process of our own, before it imports Polars and NumPy."""
    # Polars would hand memory back after each task, only to fault it in again.
    os.environ["_RJEM_MALLOC_CONF"] = "dirty_decay_ms:10000,muzzy_decay_ms:0"
    # So would the C library, in the processes that this one starts.
    os.environ |= {"MALLOC_TRIM_THRESHOLD_": str(1 << 27), "MALLOC_MMAP_THRESHOLD_": str(1 << 25)}
    # OpenBLAS's idle threads spin, on cores that have work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The libraries' many objects would be searched for garbage again and again as they load, and at the exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _speaking(language: str, function: Callable[[Task], Result], task: Task) -> Result:
    use_language(language)
    return function(task)


def _in_order(
    executor: Executor, size: int, function: Callable[[Task], Result], tasks: Iterable[Task]
) -> Iterator[Result]:
    running: deque[Future[Result]] = deque()
    for task in tasks:
        running.append(executor.submit(_speaking, language(), function, task))
        if len(running) >= size * _AHEAD:
            yield _result(running.popleft())
    while running:
        yield _result(running.popleft())


def _result(future: Future[Result]) -> Result:
    """Windows hears Ctrl-C only between waits."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(_SECONDS_A_WAIT)
    return future.result()
