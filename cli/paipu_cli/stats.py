"""`paipu stats`"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from paipu.words import say
from paipu_cli.options import Format, OutputFormat, Topics
from paipu_cli.output import print_csv, print_json
from paipu_cli.reading import Input, exit_if_unreadable, reads_input
from paipu_cli.studying import By, IncludeInvalid, Planner, SampleSize, study

if TYPE_CHECKING:
    from paipu.stats.topics import Statistics

#: How many rows of a table are printed: among all the usual topics, and where the user asked for more.
_MOST_ROWS, _MOST_ROWS_ASKED = 25, 200


@reads_input
def stats(
    read: Callable[[], Input],
    topic: Topics = None,
    by: By = None,
    include_invalid: IncludeInvalid = False,
    sample: SampleSize = None,
    planner: Planner = False,
    format_: OutputFormat = Format.TEXT,
) -> None:
    """Print statistics on bombs, bidding, tribute, levels, players, deals and standings.

    Example: paipu stats logs/ --topic bombs --by player
    """
    from paipu.stats.study import Terms

    given, result = study(read, topic or [], by, Terms(include_invalid, sample, planner))
    if format_ is Format.JSON:
        tables = {name: table.to_dicts() for name, table in result.tables.items()}
        print_json({"hands": result.counted, "excluded": result.excluded, "tables": tables})
    elif format_ is Format.CSV:
        _print_csv(result)
    elif result.counted or not given.gathered.ingested.refused:
        _print_text(result, _MOST_ROWS_ASKED if topic or by else _MOST_ROWS, asked=bool(topic))
    exit_if_unreadable(given.gathered.ingested)


def _print_csv(result: "Statistics") -> None:
    from paipu.export.sheets import as_cell

    tables = result.tables
    columns = list(dict.fromkeys(name for table in tables.values() for name in table.columns))
    rows = ((name, row) for name, table in tables.items() for row in table.iter_rows(named=True))
    print_csv(["table", *columns], ([name, *(as_cell(row.get(it)) for it in columns)] for name, row in rows))


def _print_text(result: "Statistics", most_rows: int, asked: bool) -> None:
    from paipu.stats.presentation import present
    from paipu_cli.tables import Printer

    printer = Printer()
    printer.print(say("table.counted", hands=result.counted, excluded=result.excluded))
    printer.print(say("table.method"), style="dim")
    for game in result.games:
        for topic, tables in game.topics.items():
            shown = [present(name, it, most_rows, result.by) for name, it in tables.items() if it.height]
            if shown or asked:
                printer.heading(say("table.heading", game=game.study.game, topic=say(f"topic.{topic}")))
            if asked and not shown:
                printer.print(say("table.uninformed", needs=say(f"needs.{topic}")))
            for it in shown:
                printer.print(f"\n{it.title}", style="bold")
                printer.print(it.note, style="dim")
                printer.table(it.headings, it.rows, it.numeric)
