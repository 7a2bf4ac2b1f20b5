"""`paipu hint`"""

from collections.abc import Callable
from typing import Annotated

import typer

from paipu.words.errors import PaipuError
from paipu_cli.options import Format, OutputFormat, TheHand, TheMatch
from paipu_cli.output import print_csv, print_json, show_lines, warn
from paipu_cli.reading import Input, exit_if_unreadable, library_of, reads_input
from paipu_cli.reviewing import Effort, EffortOption


@reads_input
def hint(
    read: Callable[[], Input],
    match: TheMatch = None,
    hand: TheHand = None,
    step: Annotated[
        int | None,
        typer.Option(
            "--step", min=0, metavar="N", help="Advise after this step. Default: where the log ends."
        ),
    ] = None,
    effort: EffortOption = Effort.NORMAL,
    format_: OutputFormat = Format.TEXT,
) -> None:
    """Rank the moves of the seat on turn, from what it can see. A puzzle is solved exactly.

    Example: paipu hint logs/ --match club-night-14 --hand 2 --step 17
    """
    from paipu.coach.grading.hint import hint_after
    from paipu.coach.grading.model import EFFORTS
    from paipu.show.review.hint import HINT_COLUMNS, hint_data, hint_rows, hint_text, supposition
    from paipu.show.view.match import view_and_courses

    given = read()
    library = library_of(given, PaipuError("nothing_to_review"))
    match_id, number = library.point_at(match, hand, step or 0)
    ((_, record),) = library.records([match_id])
    view, (course,) = view_and_courses(match_id, record, [number])
    found = hint_after(course, step, view.players, view.names, EFFORTS[effort])
    if format_ is Format.JSON:
        print_json(hint_data(found))
    elif format_ is Format.CSV:
        print_csv(HINT_COLUMNS, hint_rows(found))
        if found.supposed:
            warn(supposition(found, view.players))
    else:
        show_lines(hint_text(found, view.players))
    exit_if_unreadable(given.gathered.ingested)
