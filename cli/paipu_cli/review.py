"""`paipu review`"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from paipu.words import say
from paipu.words.errors import PaipuError
from paipu_cli.options import Format, OnlyHand, OnlyMatch, OutputFormat
from paipu_cli.output import print_csv, print_json, show_lines
from paipu_cli.reading import Input, exit_if_unreadable, library_of, reads_input
from paipu_cli.reviewing import (
    BUDGET,
    Budget,
    Effort,
    EffortOption,
    coach_of,
    replay_command,
    reviewed,
)

if TYPE_CHECKING:
    import polars as pl

    from paipu.show.review import Reviewed

_MOST_ROWS = 50


@reads_input
def review(
    read: Callable[[], Input],
    match: OnlyMatch = None,
    hand: OnlyHand = None,
    seat: Annotated[
        str | None,
        typer.Option("--seat", metavar="S", help="Grade only this seat: its number, or its player's name."),
    ] = None,
    effort: EffortOption = Effort.NORMAL,
    budget: Budget = BUDGET,
    format_: OutputFormat = Format.TEXT,
) -> None:
    """Grade every decision from what the player could see, and solve the ending with all cards seen.

    Example: paipu review logs/ --match club-night-14 --hand 2 --seat 0
    """
    from paipu.show.review.data import MOVE_COLUMNS, move_rows, reviews_data

    given = read()
    library = library_of(given, PaipuError("nothing_to_review"))
    if match is None:
        library.narrow_to(seat)
    chosen = library.choose(match, hand)
    # The CSV is hindsight's alone, so no seat need be graded for it.
    done = reviewed(
        coach_of(given, effort, budget), library, chosen, hand, seat, graded=format_ is not Format.CSV
    )
    if format_ is Format.JSON:
        print_json(reviews_data(done, given.tables))
    elif format_ is Format.CSV:
        print_csv(MOVE_COLUMNS, list(move_rows(done)))  # The list waits until the progress bar has gone.
    else:
        usual = {"--seat": (seat, None), "--effort": (effort, Effort.NORMAL), "--budget": (budget, BUDGET)}
        flags = [
            word
            for flag, (value, default) in usual.items()
            if value != default
            for word in (flag, str(value))
        ]
        (_print_one if sum(chosen.values()) == 1 else _print_many)(given, done, ["--review", *flags])
    exit_if_unreadable(given.gathered.ingested)


def _print_one(given: Input, done: "Iterable[Reviewed]", flags: list[str]) -> None:
    from paipu.show.review.text import in_full

    (only,) = done
    commands = list(_command(given, only, flags))
    show_lines([*in_full(only), *(["", *commands] if commands else [])])


def _print_many(given: Input, done: "Iterable[Reviewed]", flags: list[str]) -> None:
    """Only the text of each hand is kept until all are in, as a whole review is large."""
    from paipu.show.review import grades, text
    from paipu.show.review.scorecard import Scorecard

    card, hands, graded = Scorecard(given.tables), [], 0
    worst: list[tuple[float, list[str]]] = []
    for each in done:
        card.add(each)
        graded += bool(each.graded)
        hands.append(["", *text.in_brief(each), *_command(given, each, flags)])
        place = text.place_of(each.subject)
        worst += [
            (costly.assessment.loss, ["", place, *text.decision(each, costly)])
            for costly in grades.costliest(each.graded)
        ]
        worst = sorted(worst, key=lambda told: -told[0])[: grades.COSTLIEST]
    if graded:
        show_lines([say("coach.costliest" if worst else "coach.nothing_costly")])
    for lines in (*(told for _, told in worst), *hands):
        show_lines(lines)
    show_lines(["", say("review.total", hands=len(hands), graded=graded), say("review.one_hand")])
    _print_tables(card.losses().tables() | {"review.players": card.in_hindsight()})


def _command(given: Input, review: "Reviewed", flags: list[str]) -> Iterator[str]:
    from paipu.show.review.text import step_to_replay

    if (step := step_to_replay(review)) is not None:
        yield "  " + replay_command(given, review.subject.match.id, review.subject.view.number, step, *flags)


def _print_tables(tables: "Mapping[str, pl.DataFrame]") -> None:
    from paipu.rules.games import GAMES
    from paipu.stats.presentation import present
    from paipu_cli.tables import Printer

    printer = Printer()
    for game in GAMES:
        for name, table in tables.items():
            if (rows := table.filter(game=game)).height:
                shown = present(
                    name, rows if game == "guandan" else rows.drop("levels_lost", strict=False), _MOST_ROWS
                )
                printer.heading(say("table.heading", game=game, topic=shown.title))
                printer.print(shown.note, style="dim")
                printer.table(shown.headings, shown.rows, shown.numeric)
