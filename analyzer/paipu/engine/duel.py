"""Two bots play the same deals from both sides. The two hands of one deal are a board."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from paipu.engine.bots import Assisted, Maker, fast
from paipu.engine.matches import Host, as_simulated
from paipu.log import Match
from paipu.rules import guandan
from paipu.rules.cards import NATURAL_RANKS
from paipu.rules.doudizhu import DoudizhuState
from paipu.rules.games import GAMES
from paipu.rules.guandan.seating import FINISHES
from paipu.rules.state import HandState


class Board(NamedTuple):
    gains: tuple[int, ...]
    """What the first bot's seats won in each of the two hands."""
    matches: list[Match]


@dataclass(frozen=True)
class Duel:
    game: str
    rules: Any
    seats: int
    seed: int
    names: Sequence[str]
    makers: Mapping[str, Maker]
    shared: frozenset[str] = frozenset()
    """The phases in which `fast` decides for both bots."""

    def board(self, number: int) -> Board:
        dealt = self._deal(random.Random(f"{self.seed}/{number}"))
        side, gains, matches = self._side(dealt, number), [], []
        for swapped in (False, True):
            is_first = [(seat in side) != swapped for seat in range(self.seats)]
            names = [self.names[0 if first else 1] for first in is_first]
            chance = random.Random(f"{self.seed}/{number}/bots/{swapped}")
            bots = [Assisted(self.makers[name](chance), self.shared) for name in names]
            host = Host(self.game, self.rules, bots)
            ended, _ = host.play_alone(dealt)
            won = [points for points, first in zip(ended.points() or (), is_first, strict=True) if first]
            # Partners in Guandan go up together, and in the other games each is paid.
            gains.append(won[0] if self.game == "guandan" else sum(won))
            matches.append(as_simulated(host.match, f"{self.seed}-board-{number}-{'ab'[swapped]}", names))
        return Board(tuple(gains), matches)

    def _deal(self, rng: random.Random) -> HandState:
        """In Guandan the level is drawn for both teams, and so is the finish that sets the tribute."""
        if self.game != "guandan":
            return GAMES[self.game].deal(GAMES[self.game].table(self.rules, 0, self.seats), rng)
        level, last_hand = rng.choice(NATURAL_RANKS), rng.choice(FINISHES)
        dealt = guandan.deal(self.rules, rng, level, last_hand if self.rules.tribute else None)
        return replace(dealt, levels=(level, level)) if self.rules.levels == "climb" else dealt

    def _side(self, dealt: HandState, number: int) -> Sequence[int]:
        """The seats that one bot takes. In Dou Dizhu that is the landlord's, unless the bots bid for it."""
        if not isinstance(dealt, DoudizhuState):
            return range(0, self.seats, 2)
        while dealt.phase == "bid" and "bid" in self.shared:
            dealt = dealt.after(fast(dealt.seen_by(dealt.turn)))
        return [number % self.seats if dealt.landlord is None else dealt.landlord]


def phases_of(game: str, rules: Any) -> list[str]:
    """The phases before the first lead in which a bot has a decision, under these rules."""
    if game == "doudizhu":
        return ["bid"] * (rules.auction != "none") + ["double"] * rules.asks_for_doubles
    return ["tribute", "return"] if game == "guandan" and rules.tribute else []
