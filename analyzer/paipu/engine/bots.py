"""What a bot is, and the built-in ones by name."""

import random
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import TypeAlias

from paipu.engine import guandan_bot, race_bot
from paipu.rules.move import Move
from paipu.rules.state import HandState

#: Takes the view of the seat on turn, and gives its move. It cannot see what that seat could not.
Bot: TypeAlias = Callable[[HandState], Move]
#: Makes a bot for one seat of one match, given a source of chance.
Maker: TypeAlias = Callable[[random.Random], Bot]


def fast(view: HandState) -> Move:
    return guandan_bot.choose(view) if view.table.game == "guandan" else race_bot.choose(view)


@dataclass(frozen=True)
class Assisted:
    """A bot for which `fast` decides in some phases. The log marks those moves `auto`."""

    own: Bot
    by_fast: Set[str]

    def __call__(self, view: HandState) -> Move:
        return fast(view) if view.phase in self.by_fast else self.own(view)


def at_random(rng: random.Random, view: HandState) -> Move:
    """It picks a kind of move first. Otherwise a hand's many full houses would crowd out all else."""
    if view.phase != "play":
        return rng.choice(view.legal())
    plays = view.plays()
    kinds = sorted({reading.kind for _, reading in plays})
    kind = rng.choice([*kinds, None] if view.top else kinds)
    return view.move(rng.choice([play for play in plays if play[1].kind == kind]) if kind else None)


BOTS: Mapping[str, Maker] = {
    "fast": lambda _: fast,
    # These are imported only when they are seated, as they need the compiled kernel.
    "strong": lambda _: import_module("paipu.engine.strong_bot").choose,
    "expert": lambda _: import_module("paipu.engine.expert").Expert(),
    "master": lambda _: import_module("paipu.engine.master").Master(),
    "random": lambda rng: partial(at_random, rng),
}
