"""How to play: the bots, the planner, the solver, and the matches that bots play."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from paipu.engine.bots import BOTS, Maker, fast
from paipu.engine.matches import as_simulated, play_match
from paipu.log import Match
from paipu.rules.games import game_named
from paipu.rules.options import Override
from paipu.words.errors import PaipuError

__all__ = ["simulate", "simulator"]


def simulate(
    game: str,
    matches: int,
    seed: int,
    override: Override,
    hands: int | None = None,
    seats: int | None = None,
    *,
    bots: Sequence[str] | None = None,
) -> Iterator[Match]:
    """Legal matches between bots. The same seed gives the same matches."""
    return map(simulator(game, seed, override, hands, seats, bots, BOTS), range(1, matches + 1))


def simulator(
    game: str,
    seed: int,
    override: Override,
    hands: int | None,
    seats: int | None,
    bots: Sequence[str] | None,
    makers: Mapping[str, Maker],
) -> Callable[[int], Match]:
    """A function that plays the match of each number.

    `hands` is the length of a match, unless it is won before. `seats` is for a game that leaves them open.
    `bots` names the bot in each seat, and so the players. The cards do not depend on them.
    """
    known = game_named(game)
    rules = known.rules.chosen(override)
    usual, allowed = known.seats_for(rules, seats), known.seats(rules) if seats is None else [seats]
    if bots is not None and len(bots) not in allowed:
        raise PaipuError("bots_for_seats", count=len(bots), seats=list(allowed))
    return partial(_play, game, rules, seed, hands, usual, bots, makers)


def _play(
    game: str,
    rules: Any,
    seed: int,
    hands: int | None,
    seats: int,
    bots: Sequence[str] | None,
    makers: Mapping[str, Maker],
    number: int,
) -> Match:
    chance = random.Random(f"{seed}/{number}/bots")
    seated = [makers[name](chance) for name in bots] if bots else [fast] * seats
    match = play_match(game, rules, seated, random.Random(f"{seed}/{number}"), hands)
    return as_simulated(match, f"{seed}-{number}", bots)
