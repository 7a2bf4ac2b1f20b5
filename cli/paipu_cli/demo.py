"""`paipu demo`"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from paipu.words import say
from paipu.words.errors import PaipuError
from paipu_cli.output import new_file, show_lines
from paipu_cli.reading import library_of, read_input
from paipu_cli.reviewing import Effort, coach_of, reviewed
from paipu_cli.shell import command_line

_LOG = "simulated.jsonl"
#: A short hand with a blunder that is easy to see: the landlord splits its rocket.
_COACHED_MATCH, _COACHED_HAND, _COACHED_SEAT = "simulated-doudizhu-1-1", 2, "1"


def demo(
    context: typer.Context,
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="DIR", help="A new folder for the logs and pages.")
    ] = Path("paipu-demo"),
) -> None:
    """Try Paipu with no files of your own: bots play, the referee checks, and the coach grades a hand.

    Example: paipu demo
    """
    from paipu.engine.demo import FAULTY_HAND, FAULTY_MATCH, demo_matches
    from paipu.log.codec import match_as_json

    log = output / _LOG
    if output.is_dir() and any(output.iterdir()) and not log.exists():
        raise PaipuError("demo_folder", path=str(output))
    with new_file(log) as file:
        file.writelines(match_as_json(match) + b"\n" for match in demo_matches())
    show_lines([say("demo.played", path=log)])
    hand = ["--match", FAULTY_MATCH, "--hand", str(FAULTY_HAND)]
    for command, *options in (
        ["audit"],
        ["report", "-o", str(output / "report.html")],
        ["replay", *hand, "--html", str(output / "replay.html")],
    ):
        show_lines(["", f"$ {command_line([command, str(log), *options])}"])
        context.find_root().command.main([command, str(log), *options], standalone_mode=False)
    show_lines(["", say("demo.coached"), ""])
    sys.stdout.flush()  # The notice of compiling goes to standard error, and must come after these lines.
    show_lines(_coached_hand(log))
    show_lines(["", say("demo.next")])
    coached = ["--match", _COACHED_MATCH, "--hand", str(_COACHED_HAND), "--seat", _COACHED_SEAT]
    for command, *options in (["review", *coached], ["replay", *hand], ["stats", "--topic", "bombs"]):
        show_lines([f"  {command_line([command, str(log), *options])}"])
    show_lines(["", say("demo.board"), f"  {command_line(['serve', str(log)])}"])


def _coached_hand(log: Path) -> Iterator[str]:
    from paipu.show.review.text import opening

    given = read_input([str(log)])()
    library = library_of(given, PaipuError("nothing_to_review"))
    chosen = library.choose(_COACHED_MATCH, _COACHED_HAND)
    (review,) = reviewed(coach_of(given, Effort.QUICK), library, chosen, _COACHED_HAND, _COACHED_SEAT)
    return opening(review)
