"""How to play: the planner, the solver, the bots, and the matches that bots play."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from paipu.errors import PaipuError, unknown_name
from paipu.log import Match
from paipu.rules.games import game_named
from paipu.rules.options import Override
from paipu.strategy.bots import BOTS, Maker
from paipu.strategy.guandan_match import play_match
from paipu.strategy.planner import plan
from paipu.strategy.race_match import play_doudizhu, play_gandengyan

__all__ = ["plan", "simulate"]

_PLAY_MATCH: dict[str, Callable[..., Match]] = {
    "guandan": play_match,
    "doudizhu": play_doudizhu,
    "gandengyan": play_gandengyan,
}


def simulate(
    game: str,
    matches: int,
    seed: int,
    override: Override,
    hands: int | None = None,
    seats: int | None = None,
    *,
    bots: Sequence[str] | None = None,
    makers: Mapping[str, Maker] = BOTS,
) -> Iterator[Match]:
    """Legal matches between bots. The same seed gives the same matches.

    `hands` is the length of a match, unless it is won before. `seats` is for a game that leaves them open.
    `bots` names the bot in each seat, and so the players. The cards do not depend on them.
    """
    known = game_named(game)
    book, play_one = known.rules, _PLAY_MATCH[game]
    if override.name not in (None, *book.sets):
        raise unknown_name("rule_set", str(override.name), book.sets)
    for name, value in override.options.items():
        book.read_option(name, value)
    rules: Any = book.resolve(None, override)
    allowed = list(known.seats(rules))
    if seats is not None and seats not in allowed:
        raise PaipuError("seats", count=seats, allowed=allowed)
    if bots is not None:
        _check_bots(bots, makers, allowed if seats is None else [seats])
        seats = len(bots)
    if seats is not None and len(allowed) > 1:
        play_one = partial(play_one, seats=seats)

    def play(number: int) -> Match:
        chance = random.Random(f"{seed}/{number}/bots")
        seated = [makers[name](game, rules, chance) for name in bots or ()]
        match = play_one(rules, random.Random(f"{seed}/{number}"), hands, seated)
        match.players = tuple(bots) if bots else match.players
        match.id = "-".join([f"simulated-{game}-{seed}-{number}", *(bots or ())])
        match.rules = book.as_logged(rules)
        match.tags = {"simulated": "true"}
        return match

    return map(play, range(1, matches + 1))


def _check_bots(bots: Sequence[str], makers: Mapping[str, Maker], seats: Sequence[int]) -> None:
    for name in bots:
        if name not in makers:
            raise unknown_name("bot", name, makers)
    if len(bots) not in seats:
        raise PaipuError("bots_for_seats", count=len(bots), seats=seats)
