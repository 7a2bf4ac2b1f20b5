"""Bots, and the matches that they play."""

import random
from collections.abc import Iterator

from paipu.log import Match
from paipu.rules.games import game_named
from paipu.rules.options import Override
from paipu.strategy.guandan_match import play_match

_PLAY_MATCH = {"guandan": play_match}


def simulate(
    game: str, matches: int, seed: int, override: Override, hands: int | None = None
) -> Iterator[Match]:
    """Legal matches between the built-in bots. The same seed gives the same matches.

    `hands` stops each match after so many, if it has not ended before.
    """
    book = game_named(game).rules
    rules = book.resolve(None, override)

    def play(number: int) -> Match:
        match = _PLAY_MATCH[game](rules, random.Random(f"{seed}/{number}"), hands)
        match.id = f"simulated-{game}-{seed}-{number}"
        match.rules = book.as_logged(rules)
        match.tags = {"simulated": "true"}
        return match

    return map(play, range(1, matches + 1))
