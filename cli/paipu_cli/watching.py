"""A progress bar for work that comes in pieces. It appears only on a terminal, and leaves no trace."""

import sys
from collections.abc import Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from paipu.words import say

T = TypeVar("T")


def with_bar(results: Iterator[T], total: int) -> Iterator[T]:
    shown = sys.stderr.isatty() and total > 1
    yield from track(
        results,
        say("command.counting"),
        total,
        console=Console(stderr=True),
        transient=True,
        disable=not shown,
    )
