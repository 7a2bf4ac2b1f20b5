"""`paipu duel`"""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paipu.words import say
from paipu.words.errors import PaipuError
from paipu_cli.options import Format, OutputFormat, RuleOptions, RuleSet, TheGame, pairs
from paipu_cli.output import is_standard_output, print_csv, print_json, show
from paipu_cli.playing import Seats, Seed, refuse_to_overwrite, writing_matches

if TYPE_CHECKING:
    from paipu.stats.duel import Margin

_INTERRUPTED = 130
_BOT = "fast, strong, expert, master, random, or your own FILE.py."


def duel(
    first: Annotated[str, typer.Argument(metavar="FIRST", help=_BOT)],
    second: Annotated[str, typer.Argument(metavar="SECOND", help="The bot to compare it with.")],
    game: TheGame = "guandan",
    hands: Annotated[
        int | None,
        typer.Option(
            "--hands",
            min=1,
            metavar="N",
            help="Play so many, two on each deal. Default: until one bot is surely better, or 12,800.",
        ),
    ] = None,
    seed: Seed = 0,
    seats: Seats = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="LOG", help="Also write the hands to this log.")
    ] = None,
    rules: RuleSet = None,
    set_: RuleOptions = None,
    jobs: Annotated[
        int | None, typer.Option("--jobs", min=1, metavar="N", help="Worker processes. Default: one a core.")
    ] = None,
    format_: OutputFormat = Format.TEXT,
) -> None:
    """Find out which of two bots is better, by having them play the same deals from both sides.

    Example: paipu duel mybot.py strong --game doudizhu
    """
    from paipu.api.lineup import in_a_duel, played_in_order
    from paipu.api.own_bot import FUNCTIONS
    from paipu.engine.duel import Duel, phases_of
    from paipu.rules.games import game_named, read_override
    from paipu.stats.duel import LOOKS, is_decided, margin_of
    from paipu.store.workers import Workers
    from paipu_cli.progress import with_bar

    if output and is_standard_output(output):
        raise PaipuError("duel.log_to_output")
    refuse_to_overwrite([first, second], output)
    known = game_named(game)
    chosen = known.rules.chosen(read_override(rules, pairs(set_), game))
    lineup = in_a_duel(first, second, seed)
    shared = [phase for phase in phases_of(game, chosen) if phase in lineup.phases_left_out()]
    contest = Duel(
        game, chosen, known.seats_for(chosen, seats), seed, list(lineup), lineup, frozenset(shared)
    )
    most = (hands + 1) // 2 if hands else LOOKS[-1]
    with (
        writing_matches(output) as write,
        closing(played_in_order(contest.board, most, Workers(jobs))) as boards,
    ):
        gains: list[Sequence[int]] = []
        # Ctrl-C only ends the play. The hands so far are still scored, and kept.
        with suppress(KeyboardInterrupt), closing(with_bar(boards, most, "duel.playing")) as played:
            for board in played:
                gains.append(board.gains)
                for match in board.matches if output else ():
                    write(match)
                if not hands and is_decided(gains):
                    break
    is_whole = len(gains) == most or (not hands and is_decided(gains))
    if not gains:
        raise typer.Exit(_INTERRUPTED)
    margin = margin_of(gains, 1 if hands and is_whole else len(LOOKS))
    unit, by_fast = "levels" if game == "guandan" else "points", [FUNCTIONS[phase] for phase in shared]
    result = {
        "game": game,
        "first": contest.names[0],
        "second": contest.names[1],
        "unit": unit,
    } | margin._asdict()
    if format_ is Format.JSON:
        print_json(result | {"decided_by_fast": by_fast})
    elif format_ is Format.CSV:
        print_csv([*result, "decided_by_fast"], [[*result.values(), " ".join(by_fast)]])
    else:
        for line in _told(margin, contest.names, unit, by_fast):
            show(line)
    if not is_whole:
        raise typer.Exit(_INTERRUPTED)


def _told(margin: "Margin", names: Sequence[str], unit: str, by_fast: Sequence[str]) -> Iterator[str]:
    facts = margin._asdict() | {"first": names[0], "second": names[1], "unit": say(f"duel.{unit}")}
    if margin.leader is not None:
        yield say("duel.better", better=names[margin.leader], worse=names[1 - margin.leader])
    else:
        yield say("duel.unclear", **facts)
    if margin.gain < 0:
        yield say("duel.loss", **facts | {"loss": -margin.gain, "low": -margin.high, "high": -margin.low})
    else:
        yield say("duel.gain", **facts)
    yield say("duel.won", **facts)
    if by_fast:
        yield say("duel.by_fast", functions=[f"{name}(turn)" for name in by_fast])
