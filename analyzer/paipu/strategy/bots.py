"""The built-in bots, by name."""

import random
from collections.abc import Callable, Mapping
from typing import Any

from paipu.rules.games import ranking_of
from paipu.strategy.guandan_bot import SensibleBot
from paipu.strategy.guandan_match import Bot
from paipu.strategy.race_bot import RaceBot, SensibleRaceBot
from paipu.strategy.random_bot import RandomBot
from paipu.strategy.strong_bot import StrongGuandanBot, StrongRaceBot

#: Makes a bot for one seat of one match, given the game, its rules and a source of chance.
Maker = Callable[[str, Any, random.Random], Bot | RaceBot]


def _fast(game: str, rules: Any, rng: random.Random) -> Bot | RaceBot:
    return SensibleBot() if game == "guandan" else SensibleRaceBot()


def _strong(game: str, rules: Any, rng: random.Random) -> Bot | RaceBot:
    if game == "guandan":
        return StrongGuandanBot()
    return StrongRaceBot(ranking_of(game, rules), wary=game == "doudizhu")


def _random(game: str, rules: Any, rng: random.Random) -> Bot | RaceBot:
    return RandomBot(rng)


BOTS: Mapping[str, Maker] = {
    "fast": _fast,
    "strong": _strong,
    "random": _random,
}
