"""What the commands that count share: their options, and the way from sources to statistics."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from paipu_cli.reading import Input, tell_doubts

if TYPE_CHECKING:
    from paipu.stats.shelf import Shelf
    from paipu.stats.study import Terms
    from paipu.stats.topics import Statistics

By = Annotated[
    str | None,
    typer.Option("--by", metavar="DIMENSION", help="Split by player, seat, level, month, rules or a tag."),
]
IncludeInvalid = Annotated[
    bool, typer.Option("--include-invalid", help="Also count finished hands with violations.")
]
Planner = Annotated[
    bool, typer.Option("--planner", help="Judge deals by their fewest plays too. It is slow.")
]
SampleSize = Annotated[
    int | None,
    typer.Option(
        "--sample", min=1, metavar="N", help="How many hands of a game to judge habits from. Default: 1,000."
    ),
]


def shelf_of(given: Input) -> "Shelf":
    from paipu.stats.shelf import Shelf
    from paipu_cli.progress import with_bar

    return Shelf(given.gathered, given.tables, given.workers, with_bar)


def study(
    read: Callable[[], Input], topics: Sequence[str], by: str | None, terms: "Terms"
) -> tuple[Input, "Statistics"]:
    from paipu.stats.topics import check_topics, statistics

    check_topics(topics)
    given = read()
    tell_doubts(given)
    return given, statistics(shelf_of(given), topics, terms, by)
