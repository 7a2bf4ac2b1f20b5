"""`paipu sql`"""

from collections.abc import Callable
from typing import Annotated

import typer

from paipu.words import printable, say
from paipu_cli.options import Format, OutputFormat
from paipu_cli.output import print_csv, print_json, warn
from paipu_cli.reading import Input, exit_if_unreadable, reads_input, tell_problems
from paipu_cli.studying import shelf_of

_MOST_ROWS = 200


@reads_input
def sql(
    read: Callable[[], Input],
    query: Annotated[
        str, typer.Option("--query", metavar="TEXT", help="`paipu schema --tables` lists the columns.")
    ],
    format_: OutputFormat = Format.TEXT,
) -> None:
    """Run SQL over the tables matches, hands, seats, actions, findings, decisions, reviews and luck.

    Example: paipu sql logs/ --query "select kind, count(*) as n from actions group by kind"
    """
    from paipu.stats.export import frames
    from paipu.stats.export.rows import cell_rows, records
    from paipu_cli.tables import Printer

    given = read()
    tell_problems(given.gathered.ingested)
    result = frames.query(shelf_of(given), query)
    if frames.REVIEWS in frames.names_in(query) and not given.gathered.kept.hands():
        warn(say("coach.none_kept"))
    if format_ is Format.JSON:
        print_json(list(records(result.lazy())))
    elif format_ is Format.CSV:
        print_csv(result.columns, cell_rows(result.lazy()))
    else:
        shown = cell_rows(result.head(_MOST_ROWS).lazy())
        rows = (
            [say("phrase.none") if cell is None else printable(str(cell)) for cell in row] for row in shown
        )
        Printer().table(
            [*map(printable, result.columns)], rows, [dtype.is_numeric() for dtype in result.dtypes]
        )
        if result.height > _MOST_ROWS:
            warn(say("command.more_rows", shown=_MOST_ROWS, rows=result.height))
    exit_if_unreadable(given.gathered.ingested)
