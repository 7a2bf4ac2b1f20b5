"""`paipu simulate`"""

import gzip
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from paipu.words import say
from paipu_cli.options import RuleOptions, RuleSet, pairs
from paipu_cli.output import new_file, warn


def simulate(
    game: Annotated[
        str, typer.Option("--game", metavar="GAME", help="guandan, doudizhu or gandengyan.")
    ] = "guandan",
    matches: Annotated[int, typer.Option("--matches", min=1, metavar="N", help="How many matches.")] = 1,
    seed: Annotated[
        int, typer.Option("--seed", metavar="S", help="The same seed gives the same matches.")
    ] = 0,
    hands: Annotated[
        int | None,
        typer.Option("--hands", min=1, metavar="N", help="Hands a match, unless it is won sooner."),
    ] = None,
    seats: Annotated[
        int | None, typer.Option("--seats", metavar="N", help="Gan Deng Yan: 2 to 6. Default: 4.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Default: standard output. A .gz is gzipped."),
    ] = None,
    rules: RuleSet = None,
    set_: RuleOptions = None,
) -> None:
    """Have the built-in bots play legal matches, and write them as JSON Lines.

    Example: paipu simulate --game guandan --matches 20 --seed 1 -o bots.jsonl
    """
    from paipu import strategy
    from paipu.log.codec import match_as_json
    from paipu.rules.games import read_override

    played = strategy.simulate(game, matches, seed, read_override(rules, pairs(set_)), hands, seats)
    to_file = output is not None and str(output) != "-"
    with ExitStack() as stack:
        file: BinaryIO | gzip.GzipFile = (
            stack.enter_context(new_file(output)) if output and to_file else sys.stdout.buffer
        )
        if output and output.suffix == ".gz":
            file = stack.enter_context(gzip.GzipFile("", "wb", fileobj=file, mtime=0))
        for match in played:
            file.write(match_as_json(match) + b"\n")
    if to_file:
        warn(say("command.wrote_matches", n=matches, path=output))
