"""What the commands that review share: their options, the coach, and its work under a progress bar."""

from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from paipu_cli.reading import Input
from paipu_cli.shell import command_line

if TYPE_CHECKING:
    from paipu.coach.reviews import Coach
    from paipu.show.review import Reviewed
    from paipu.show.view import Library


class Effort(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    DEEP = "deep"


EffortOption = Annotated[
    Effort,
    typer.Option(
        "--effort",
        metavar="E",
        case_sensitive=False,
        help="How much work the coach spends: quick, normal or deep.",
    ),
]
#: A search of this many positions takes a second or two.
BUDGET = 3_000_000
Budget = Annotated[
    int,
    typer.Option("--budget", min=1, metavar="N", help="Positions that hindsight may search in each hand."),
]


def coach_of(given: Input, effort: Effort, budget: int = 0) -> "Coach":
    from paipu.coach.reviews import Coach

    return Coach(given.gathered.kept, given.workers, effort.value, budget)


def reviewed(
    coach: "Coach",
    library: "Library",
    matches: dict[str, int],
    hand: int | None,
    seat: str | None,
    *,
    graded: bool = True,
) -> "Iterator[Reviewed]":
    """Reviews the hands that `Library.choose` gave, under a progress bar."""
    from paipu.show.review import reviews, subjects_of
    from paipu_cli.progress import with_bar

    only, count = None if hand is None else [hand], sum(matches.values())
    records = library.records(list(matches))
    subjects = (subject for named in records for subject in subjects_of(*named, only, seat, graded=graded))
    return with_bar(reviews(subjects, count, coach), count, "review.working")


def replay_command(given: Input, match: str, hand: int | None, step: int | None, *more: str) -> str:
    """The command that replays a place, from the same sources and under the same rules."""
    override = given.gathered.settings.override
    words = ["replay", *given.sources, *(["--rules", override.name] if override.name else [])]
    words += [word for name, value in override.options.items() for word in ("--set", f"{name}={value}")]
    place = {"--match": match, "--hand": hand, "--step": step}
    words += [word for flag, value in place.items() if value is not None for word in (flag, str(value))]
    return command_line([*words, *more])
