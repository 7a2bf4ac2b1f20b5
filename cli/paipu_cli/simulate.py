"""`paipu simulate`"""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from paipu.log.limits import MOST_HANDS
from paipu_cli.options import RuleOptions, RuleSet, TheGame, comma_separated, pairs
from paipu_cli.playing import Seats, Seed, refuse_to_overwrite, writing_matches


def simulate(
    game: TheGame = "guandan",
    matches: Annotated[int, typer.Option("--matches", min=1, metavar="N", help="How many matches.")] = 1,
    seed: Seed = 0,
    hands: Annotated[
        int | None,
        typer.Option(
            "--hands", min=1, max=MOST_HANDS, metavar="N", help="Hands a match, unless it is won sooner."
        ),
    ] = None,
    seats: Seats = None,
    bots: Annotated[
        str | None,
        typer.Option(
            "--bots",
            metavar="A,B,…",
            help="The bot in each seat: fast (the default), strong, expert, master, random, "
            "or your own FILE.py. The cards stay the same.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Default: standard output. A .gz is gzipped."),
    ] = None,
    rules: RuleSet = None,
    set_: RuleOptions = None,
    jobs: Annotated[int, typer.Option("--jobs", min=1, metavar="N", help="Worker processes.")] = 1,
) -> None:
    """Have bots, built-in or your own, play legal matches, and write them as JSON Lines.

    Example: paipu simulate --game guandan --matches 20 --seed 1 -o bots.jsonl
    """
    from paipu.api.lineup import at_a_table, played_in_order
    from paipu.engine import simulator
    from paipu.rules.games import read_override
    from paipu.store.workers import Workers

    words = comma_separated(bots)
    refuse_to_overwrite(words, output)
    names, lineup = at_a_table(words, seed)
    play = simulator(game, seed, read_override(rules, pairs(set_), game), hands, seats, names or None, lineup)
    with writing_matches(output) as write, closing(played_in_order(play, matches, Workers(jobs))) as played:
        for match in played:
            write(match)
