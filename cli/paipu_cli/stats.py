"""`paipu stats`"""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from paipu.words import say
from paipu_cli.options import Format, IncludeInvalid, OutputFormat, Topics
from paipu_cli.output import print_csv, print_json
from paipu_cli.reading import Input, exit_if_unreadable, reads_input, tell_problems

if TYPE_CHECKING:
    from paipu.stats.topics import Statistics

_MOST_ROWS = 25
_PIPED_WIDTH = 120


@reads_input
def stats(
    read: Callable[[], Input],
    topic: Topics = None,
    include_invalid: IncludeInvalid = False,
    format_: OutputFormat = Format.TEXT,
) -> None:
    """Print statistics on bombs, tribute and levels.

    Example: paipu stats logs/ --topic bombs
    """
    from paipu.stats.topics import read_topics, statistics

    topics = read_topics(topic or ())
    given = read()
    tell_problems(given.gathered.ingested)
    result = statistics(given.tables, topics, include_invalid=include_invalid)
    tables = {name: table.to_dicts() for name, table in result.tables.items()}
    if format_ is Format.JSON:
        print_json({"hands": result.sample.counted, "excluded": result.sample.excluded, "tables": tables})
    elif format_ is Format.CSV:
        columns = list(dict.fromkeys(name for table in result.tables.values() for name in table.columns))
        print_csv(
            ["table", *columns], ([name, *map(row.get, columns)] for name in tables for row in tables[name])
        )
    elif result.sample.counted or not given.gathered.ingested.refused:
        _print_text(result)
    exit_if_unreadable(given.gathered.ingested)


def _print_text(result: "Statistics") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from paipu.stats.presentation import present

    class Printer(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich would exit with 1, which here means a violation.

    console = Printer(
        markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else _PIPED_WIDTH
    )
    console.print(say("table.counted", hands=result.sample.counted, excluded=result.sample.excluded))
    console.print(say("table.method"), style="dim")
    for topic in result.topics:
        console.print()
        console.rule(Text(say(f"topic.{topic}"), style="bold"), align="left", style="dim")
        shown = [
            present(name, table, _MOST_ROWS) for name, table in result.of_topic(topic).items() if table.height
        ]
        if not shown:
            console.print(say("table.uninformed"))
        for it in shown:
            table = Table(box=box.SIMPLE_HEAD, show_edge=False)
            for heading, numeric in zip(it.headings, it.numeric, strict=True):
                table.add_column(heading, justify="right" if numeric else "left", overflow="fold")
            for row in it.rows:
                table.add_row(*map(Text, row))
            console.print(f"\n{it.title}", style="bold")
            console.print(it.note, style="dim")
            console.print(table)
