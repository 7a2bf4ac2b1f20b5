"""Progress bars. They appear only on a terminal, and leave no trace."""

import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rich import progress as bars
from rich.console import Console

from paipu.store.ingest import Progress
from paipu.words import say
from paipu_cli.storing import tell_waiting

T = TypeVar("T")


class _Bar(Progress):
    def __init__(self, display: bars.Progress) -> None:
        self._display = display
        self._task = display.add_task(say("command.reading"), total=None, visible=False)

    def waiting(self) -> None:
        tell_waiting()

    def start(self, total_bytes: int) -> None:
        self._display.update(self._task, total=total_bytes, visible=True)

    def advance(self, size: int) -> None:
        self._display.advance(self._task, size)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that counts the bytes of the logs as they are read."""
    with bars.Progress(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as display:
        yield _Bar(display)


def with_bar(results: Iterable[T], total: int, doing: str = "command.counting") -> Generator[T, None, None]:
    """Yields the results under a bar that counts them."""
    with bars.Progress(
        *bars.Progress.get_default_columns(),
        bars.MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not (total and sys.stderr.isatty()),
    ) as bar:
        yield from bar.track(results, total, description=say(doing))
