"""`paipu stats`"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paipu.store.workers import tune_libraries
from paipu.words import say
from paipu.words.errors import PaipuError
from paipu_cli.options import Format, OutputFormat, Topics
from paipu_cli.output import new_file, print_csv, print_json, show
from paipu_cli.reading import Input, exit_if_unreadable, reads_input
from paipu_cli.studying import By, IncludeInvalid, Planner, SampleSize, study

if TYPE_CHECKING:
    from paipu.stats.digest import Digest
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
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Write the tables to an .xlsx file instead."),
    ] = None,
) -> None:
    """Print statistics on bombs, bidding, tribute, levels, players, deals and standings.

    Example: paipu stats logs/ --topic bombs --by player
    """
    tune_libraries()
    from paipu.stats.digest import Digest
    from paipu.stats.export.rows import stacked
    from paipu.stats.study import Terms

    if output and (output.suffix.lower() != ".xlsx" or format_ is not Format.TEXT):
        raise PaipuError("only_a_workbook")
    terms = Terms(include_invalid, sample, planner, rules_apart=format_ is Format.TEXT)
    given, result = study(read, topic or [], by, terms)
    digests = [Digest(game, result.by, bool(topic), given.selection.player) for game in result.games]
    if output:
        _write_workbook(given, digests, output)
    elif format_ is Format.JSON:
        tables = {name: table.to_dicts() for name, table in result.tables.items()}
        counts = {"hands": result.counted, "excluded": result.excluded, "partly_known": result.partly_known}
        print_json(counts | {"tables": tables})
    elif format_ is Format.CSV:
        print_csv(*stacked(result.tables))
    elif result.counted or any(digest.league for digest in digests) or not given.gathered.ingested.refused:
        _print_text(result, digests, _MOST_ROWS_ASKED if topic or by else _MOST_ROWS)
    exit_if_unreadable(given.gathered.ingested)


def _write_workbook(given: Input, digests: list["Digest"], path: Path) -> None:
    from paipu.stats.export.sheets import write_worksheets
    from paipu.stats.export.statistics import worksheets_of

    given.guard(path)
    if not (worksheets := list(worksheets_of(digests))):
        exit_if_unreadable(given.gathered.ingested)
        raise PaipuError("no_tables")
    with new_file(path) as file:
        write_worksheets(file, worksheets)
    show(say("command.wrote_file", path=path.absolute()))


def _print_text(result: "Statistics", digests: list["Digest"], most_rows: int) -> None:
    from paipu_cli.tables import Printer

    printer = Printer()
    if len(digests) == 1 and (league := digests[0].league):
        printer.print(league.sentence())
    else:
        printer.print(result.extent())
        printer.print(say("table.method"), style="dim")
    for digest in digests:
        for topic, tables in digest.topics.items():
            shown = digest.presented(tables, most_rows)
            left_out = digest.left_out if topic == "standings" else []
            if shown or left_out or digest.asked:
                printer.heading(say("table.heading", game=digest.game, topic=say(f"topic.{topic}")))
            for line in left_out:
                printer.print(line)
            if digest.asked and not (shown or left_out):
                printer.print(say("table.uninformed", needs=say(f"needs.{topic}")))
            if topic == "pairs" and digest.game == "guandan" and (digest.league or not shown):
                printer.print(say("table.not_partnerships"))
            for table in shown:
                printer.print(f"\n{table.title}", style="bold")
                printer.print(table.note, style="dim")
                printer.table(table.headings, table.rows, table.numeric)
