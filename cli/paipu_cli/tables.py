"""Prints tables for people to read."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.table import Table
from rich.text import Text

#: In a file or a pipe, prose is wrapped, and a row of a table is one line however long.
_PIPED_PROSE, _PIPED_ROW = 120, 10_000
_BOX, _GAP = box.SIMPLE_HEAD, "   "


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
        """Rich is slow to lay out a table, so it is asked only for one that has to be folded."""
        lines, numeric = [headings, *rows], numeric or [False] * len(headings)
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
        room = self.width if sys.stdout.isatty() else _PIPED_ROW
        whole = sum(widths) + len(_GAP) * len(widths) - 1
        is_plain = all(cell.isprintable() and cell == cell.strip() for line in lines for cell in line)
        if whole > room or not is_plain or self.options.ascii_only:
            self._fold(lines, numeric, room)
            return
        head, *body = (f" {_GAP.join(map(_padded, line, widths, numeric))} \n" for line in lines)
        rule = _BOX.head_row_horizontal * whole + "\n"
        self.print(Segments([Segment(head, Style(bold=True)), Segment("".join([rule, *body]))]), crop=False)

    def _fold(self, lines: Sequence[Sequence[str]], numeric: Sequence[bool], room: int) -> None:
        table = Table(box=_BOX, show_edge=False)
        for heading, is_number in zip(lines[0], numeric, strict=True):
            table.add_column(heading, justify="right" if is_number else "left", overflow="fold")
        for row in lines[1:]:
            table.add_row(*map(Text, row))
        width, self.width = self.width, room
        self.print(table)
        self.width = width


def _padded(cell: str, width: int, is_number: bool) -> str:
    spaces = " " * (width - cell_len(cell))
    return spaces + cell if is_number else cell + spaces
