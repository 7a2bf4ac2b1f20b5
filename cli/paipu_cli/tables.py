"""Prints tables for people to read."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

#: In a file or a pipe, prose is wrapped, and a row of a table is one line however long.
_PIPED_PROSE, _PIPED_ROW = 120, 10_000


class Printer(Console):
    """A console that never takes users' text for markup or emoji codes."""

    def __init__(self) -> None:
        width = None if sys.stdout.isatty() else _PIPED_PROSE
        super().__init__(markup=False, emoji=False, highlight=False, width=width)

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which here means a violation.

    def heading(self, text: str) -> None:
        self.print()
        self.rule(Text(text, style="bold"), align="left", style="dim")

    def table(
        self, headings: Sequence[str], rows: Iterable[Sequence[str]], numeric: Sequence[bool] = ()
    ) -> None:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False)
        for index, heading in enumerate(headings):
            is_number = numeric and numeric[index]
            table.add_column(heading, justify="right" if is_number else "left", overflow="fold")
        for row in rows:
            table.add_row(*map(Text, row))
        width = self.width
        self.width = width if sys.stdout.isatty() else _PIPED_ROW
        self.print(table)
        self.width = width
