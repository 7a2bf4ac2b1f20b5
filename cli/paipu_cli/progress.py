"""The progress bar. It appears only on a terminal, and leaves no trace."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from paipu.ingest import Progress
from paipu.words import say
from paipu_cli.output import warn


class _Bar(Progress):
    def __init__(self, display: bars.Progress) -> None:
        self._display = display
        self._task = display.add_task(say("command.reading"), total=None, visible=False)

    def waiting(self) -> None:
        warn(say("command.waiting"))

    def start(self, total_bytes: int) -> None:
        self._display.update(self._task, total=total_bytes, visible=True)

    def advance(self, size: int) -> None:
        self._display.advance(self._task, size)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    with bars.Progress(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as display:
        yield _Bar(display)
