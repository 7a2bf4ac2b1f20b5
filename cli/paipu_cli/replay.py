"""`paipu replay`"""

import sys
from collections.abc import Callable
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paipu.words import say
from paipu.words.errors import PaipuError
from paipu_cli.options import TheHand, TheMatch
from paipu_cli.output import new_file, print_json, show, show_lines, warn
from paipu_cli.reading import Input, exit_if_unreadable, library_of, reads_input
from paipu_cli.reviewing import BUDGET, Budget, Effort, EffortOption, coach_of, reviewed

if TYPE_CHECKING:
    from paipu.show.view import Library


class PositionFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


@reads_input
def replay(
    read: Callable[[], Input],
    match: TheMatch = None,
    hand: TheHand = None,
    step: Annotated[
        int | None, typer.Option("--step", min=0, metavar="N", help="The step, from 1; 0 is the deal.")
    ] = None,
    seat: Annotated[
        str | None,
        typer.Option(
            "--seat", metavar="S", help="Show only what this seat knew: its number, or its player's name."
        ),
    ] = None,
    html: Annotated[
        Path | None, typer.Option("--html", metavar="FILE", help="Write one offline page instead.")
    ] = None,
    review: Annotated[
        bool, typer.Option("--review", help="Add the grades, as paipu review gives them. It takes time.")
    ] = False,
    effort: EffortOption = Effort.NORMAL,
    budget: Budget = BUDGET,
    format_: Annotated[
        PositionFormat | None,
        typer.Option("--format", case_sensitive=False, help="Print, even on a terminal. json needs --step."),
    ] = None,
) -> None:
    """Step through a hand: in the terminal, as a transcript when piped, or as a page to share.

    Example: paipu replay logs/ --match club-night-14 --hand 2 --html hand.html
    """
    from paipu.show.web.viewer import MOST_MATCHES, replay_page

    if format_ is PositionFormat.JSON and step is None:
        raise PaipuError("json_needs_step")
    given = read()
    library = library_of(given, PaipuError("nothing_to_replay"))
    if html:
        given.guard(html)
    if match is None:
        library.narrow_to(seat)
    in_app = not html and format_ is None and sys.stdout.isatty() and sys.stdin.isatty()
    if in_app or (hand, step) != (None, None):
        match = library.point_at(match, hand, step)[0]
    coach = coach_of(given, effort, budget if seat is None else 0)  # Hindsight would show hidden cards.
    if review:
        from paipu.show.review.marks import marked

        matches = dict(islice(library.choose(match, hand).items(), MOST_MATCHES if html else None))
        for each in reviewed(coach, library, matches, hand, seat):
            library.show_instead(each.subject.match.id, marked(each))
    if html:
        page, left_out = replay_page(library, match, hand, step, seat)
        with new_file(html) as file:
            file.write(page.encode(errors="replace"))
        if left_out:
            warn(left_out)
        show(say("command.wrote_file", path=html.absolute()))
    elif in_app:
        from paipu_cli.tui import ReplayApp

        found = library.locate(match, hand, step, seat)
        ReplayApp(library, coach, found.match.id, found.hand.number, found.frame, seat).run()
    else:
        _print(library, match, hand, step, seat, as_json=format_ is PositionFormat.JSON)
    exit_if_unreadable(given.gathered.ingested)


def _print(
    library: "Library", match: str | None, hand: int | None, step: int | None, seat: str | None, as_json: bool
) -> None:
    from paipu.show.view import as_seen_by
    from paipu.show.view.position import position_data, position_text
    from paipu.show.view.transcript import transcript

    if step is not None and as_json:
        print_json(position_data(*library.locate(match, hand, step, seat)))
    elif step is not None:
        show_lines(position_text(*library.locate(match, hand, step, seat)))
    elif hand is not None:
        show_lines(transcript(library.locate(match, hand, step, seat).match))
    else:
        for number, view in enumerate(library.views(match)):
            lines = list(transcript(as_seen_by(view, seat)))
            show_lines(["", *lines] if number else lines)
