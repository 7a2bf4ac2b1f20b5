"""What all simulated matches share: the names, the shuffle, and how a play is logged."""

import random
from collections.abc import Sequence
from itertools import islice
from typing import Protocol, TypeVar, cast, runtime_checkable

from paipu.cards import RANK_NAMES, Cards, pack
from paipu.log import Action
from paipu.log.model import Kind
from paipu.rules.combination import Ranking, Reading

_Player = TypeVar("_Player")


@runtime_checkable
class _Watcher(Protocol):
    def watch(self, actions: Sequence[Action]) -> None:
        """A hand begins. The list grows as it is played."""


def show(actions: Sequence[Action], bots: Sequence[object]) -> None:
    for bot in bots:
        if isinstance(bot, _Watcher):
            bot.watch(actions)


def bot_names(seats: int) -> tuple[str, ...]:
    return tuple(f"bot-{seat}" for seat in range(seats))


def seated(bots: _Player | Sequence[_Player], seats: int) -> Sequence[_Player]:
    """One bot a seat. A lone bot plays them all."""
    return bots if isinstance(bots, Sequence) else [bots] * seats


def deal(packs: int, sizes: Sequence[int], rng: random.Random) -> tuple[list[Cards], list[str]]:
    """A hand of each size, and the rest of the cards in their order.

    Nothing that depends on the play may draw on `rng`, or other bots would get other cards.
    """
    names = list(pack() * packs)
    rng.shuffle(names)
    shuffled = iter(names)
    return [Cards.named(islice(shuffled, size)) for size in sizes], list(shuffled)


def logged_play(seat: int, cards: Cards, reading: Reading, ranking: Ranking) -> Action:
    """Its reading is declared only where the cards have several."""
    if len(ranking.readings(cards)) > 1:
        return Action(seat, "play", cards=cards, kind=cast(Kind, reading.kind), rank=RANK_NAMES[reading.rank])
    return Action(seat, "play", cards=cards)
