"""What `simulate` and `duel` share: their options, the log that they write, and a bot's failure."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paipu.words import say
from paipu.words.errors import PaipuError
from paipu_cli.output import UNREADABLE, is_standard_output, new_file_or_output, warn

if TYPE_CHECKING:
    from paipu.log import Match

Seed = Annotated[int, typer.Option("--seed", metavar="S", help="The same seed gives the same matches.")]
Seats = Annotated[int | None, typer.Option("--seats", metavar="N", help="Gan Deng Yan: 2 to 6. Default: 4.")]


def refuse_to_overwrite(bots: Sequence[str], output: Path | None) -> None:
    if output and output.exists() and any(Path(word).is_file() and output.samefile(word) for word in bots):
        raise PaipuError("own_bot.overwritten", path=str(output))


@contextmanager
def writing_matches(output: Path | None) -> Iterator[Callable[["Match"], None]]:
    """Gives a function that writes a match. If a bot fails, those so far are kept and its turn is shown.

    A run that finishes no match leaves an earlier file as it was.
    """
    from paipu.engine.matches import BotError
    from paipu.log.codec import match_as_json

    written, failure = 0, None
    with ExitStack() as opened:
        files = []

        def write(match: "Match") -> None:
            nonlocal written
            if not written:
                files.append(opened.enter_context(new_file_or_output(output)))
            files[0].write(match_as_json(match) + b"\n")
            written += 1

        try:
            yield write
        except PaipuError as error:
            failure = error
    if written and not is_standard_output(output):
        warn(say("command.wrote_matches", n=written, path=output))
    if isinstance(failure, BotError):
        warn(say("command.error", message=str(failure)))
        warn(say("bot.position"))
        warn(match_as_json(failure.position).decode())
        raise typer.Exit(UNREADABLE)
    if failure:
        raise failure
