"""A progress bar for work that comes in pieces. It appears only on a terminal, and leaves no trace."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich import progress as bars
from rich.console import Console

from paipu.words import say

T = TypeVar("T")


def with_bar(results: Iterable[T], total: int, doing: str = "command.counting") -> Iterator[T]:
    with bars.Progress(
        *bars.Progress.get_default_columns(),
        bars.MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not (total and sys.stderr.isatty()),
    ) as bar:
        yield from bar.track(results, total, description=say(doing))
