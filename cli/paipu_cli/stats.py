"""`paipu stats`"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from paipu.words import say
from paipu_cli.options import Format, IncludeInvalid, OutputFormat, Topics
from paipu_cli.output import print_csv, print_json
from paipu_cli.reading import Input, exit_if_unreadable, reads_input, tell_problems

if TYPE_CHECKING:
    from paipu.stats.topics import Statistics

_MOST_ROWS = 25


@reads_input
def stats(
    read: Callable[[], Input],
    topic: Topics = None,
    include_invalid: IncludeInvalid = False,
    format_: OutputFormat = Format.TEXT,
) -> None:
    """Print statistics on bombs, bidding, tribute and levels.

    Example: paipu stats logs/ --topic bombs
    """
    from paipu.stats.topics import check_topics, statistics

    check_topics(topics := topic or [])
    given = read()
    tell_problems(given.gathered.ingested)
    result = statistics(given.tables, topics, include_invalid=include_invalid)
    tables = {name: table.to_dicts() for name, table in result.tables.items()}
    if format_ is Format.JSON:
        print_json({"hands": result.counted, "excluded": result.excluded, "tables": tables})
    elif format_ is Format.CSV:
        columns = list(dict.fromkeys(name for table in result.tables.values() for name in table.columns))
        print_csv(
            ["table", *columns], ([name, *map(row.get, columns)] for name in tables for row in tables[name])
        )
    elif result.counted or not given.gathered.ingested.refused:
        _print_text(result)
    exit_if_unreadable(given.gathered.ingested)


def _print_text(result: "Statistics") -> None:
    from paipu.stats.presentation import present
    from paipu_cli.tables import Printer

    printer = Printer()
    printer.print(say("table.counted", hands=result.counted, excluded=result.excluded))
    printer.print(say("table.method"), style="dim")
    for game in result.games:
        for topic, tables in game.topics.items():
            printer.heading(say("table.heading", game=game.sample.game, topic=say(f"topic.{topic}")))
            shown = [present(name, table, _MOST_ROWS) for name, table in tables.items() if table.height]
            if not shown:
                printer.print(say("table.uninformed"))
            for it in shown:
                printer.print(f"\n{it.title}", style="bold")
                printer.print(it.note, style="dim")
                printer.table(it.headings, it.rows, it.numeric)
