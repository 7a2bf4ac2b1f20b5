"""`paipu review`"""

import sys
from collections.abc import Callable
from typing import Annotated

import typer

from paipu.errors import PaipuError
from paipu.words import say
from paipu_cli.options import Format, OutputFormat
from paipu_cli.output import print_csv, print_json, show_lines
from paipu_cli.reading import Input, exit_if_unreadable, reads_input
from paipu_cli.reviewing import BUDGET, Budget, Reviewed, library_of, reviewed

_MOVE_COLUMNS = ("step", "seat", "best", "played", "verdict", "forced")
_MOST_ROWS = 50


@reads_input
def review(
    read: Callable[[], Input],
    match: Annotated[str | None, typer.Option("--match", metavar="ID", help="Only this match.")] = None,
    hand: Annotated[
        int | None, typer.Option("--hand", min=1, metavar="N", help="Only this hand, from 1.")
    ] = None,
    budget: Budget = BUDGET,
    format_: OutputFormat = Format.TEXT,
) -> None:
    """Show where a hand was won or thrown away, by solving its ending with all cards seen.

    Example: paipu review logs/ --match club-night-14 --hand 2
    """
    given = read()
    library = library_of(given, PaipuError("nothing_to_review"))
    done = reviewed(given, library, library.choose(match, hand), hand, budget)
    {Format.TEXT: _print_text, Format.JSON: _print_json, Format.CSV: _print_csv}[format_](done)
    exit_if_unreadable(given.gathered.ingested)


def _print_text(done: Reviewed) -> None:
    from paipu.review.coach import review_text
    from paipu.review.players import Scorecard
    from paipu.stats.presentation import present
    from paipu_cli.tables import Printer

    card, skipped, printer = Scorecard(), [], Printer()
    show_lines([say("review.hindsight"), say("review.legend")])
    for subject, its in done:
        show_lines(["", *review_text(subject, its)])
        sys.stdout.flush()
        card.add(subject, its)
        skipped.append(subject.case.skipped is not None)
    show_lines(["", say("review.total", hands=skipped.count(False), skipped=skipped.count(True))])
    for (game,), players in card.table().group_by("game", maintain_order=True):
        table = present(
            "review.players", players if game == "guandan" else players.drop("levels_lost"), _MOST_ROWS
        )
        printer.heading(say("table.heading", game=game, topic=table.title))
        printer.print(table.note, style="dim")
        printer.table(table.headings, table.rows, table.numeric)


def _print_json(done: Reviewed) -> None:
    from paipu.review.data import review_data
    from paipu.review.players import Scorecard

    card, hands = Scorecard(), []
    for subject, its in done:
        hands.append(review_data(subject, its))
        card.add(subject, its)
    print_json({"hands": hands, "players": card.table().to_dicts()})


def _print_csv(done: Reviewed) -> None:
    from paipu.review.data import review_data

    hands = (review_data(*it) for it in done)
    rows = ([it["match"], it["hand"], *map(move.get, _MOVE_COLUMNS)] for it in hands for move in it["moves"])
    print_csv(["match", "hand", *_MOVE_COLUMNS], list(rows))  # Not while the progress bar is drawn.
