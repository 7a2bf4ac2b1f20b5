"""Many legal matches, no two dealt alike, from a few simulated ones."""

import json
import random
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any

from paipu.engine import simulate
from paipu.log.codec import match_as_json
from paipu.rules.cards import RANK_NAMES, SMALL_JOKER, read_cards
from paipu.rules.options import Override

_SUITS, _RANKS, _FLUSH = "SCD", RANK_NAMES[:SMALL_JOKER], 5


def simulated(game: str, hands: int) -> list[bytes]:
    """Whole matches of about so many hands in all, as lines of a log."""
    lines = []
    for match in simulate(game, hands, seed=1, override=Override()):
        lines.append(match_as_json(match))
        if (hands := hands - len(match.hands)) <= 0:
            break
    return lines


def varied(lines: Sequence[bytes], hands: int) -> Iterator[str]:
    """Variants of the matches in turn, until there are enough hands."""
    chance, dealt = random.Random(1), set[int]()
    for number, line in enumerate(cycle(lines)):
        match = json.loads(line)
        match["id"] += f"-{number}"
        for hand in match["hands"]:
            _respell(hand, _new_names(hand, chance), chance)
        deals = {hash(tuple(map(read_cards, hand["deal"]))) for hand in match["hands"]}
        if not dealt.isdisjoint(deals):  # A hand with many flushes has few variants.
            continue
        dealt |= deals
        yield json.dumps(match, separators=(",", ":")) + "\n"
        if (hands := hands - len(match["hands"])) <= 0:
            return


def _new_names(hand: dict[str, Any], chance: random.Random) -> dict[str, str]:
    """Exchanges the suits other than hearts, in another way for each rank. No flush is made or broken."""
    groups = (action["cards"].split() for action in hand["actions"] if "cards" in action)
    wild = f"H{hand.get('level')}"
    fives = [[name for name in cards if name != wild] for cards in groups if len(cards) == _FLUSH]

    def flushes(names: dict[str, str]) -> list[list[str]]:
        return [cards for cards in fives if len({names.get(name, name)[0] for name in cards}) == 1]

    together = {name[1] for cards in flushes({}) for name in cards}
    while True:
        common = chance.sample(_SUITS, 3)
        orders = {rank: common if rank in together else chance.sample(_SUITS, 3) for rank in _RANKS}
        names = {
            old + rank: new + rank for rank in _RANKS for old, new in zip(_SUITS, orders[rank], strict=True)
        }
        if flushes(names) == flushes({}):
            return names


def _respell(hand: dict[str, Any], names: dict[str, str], chance: random.Random) -> None:
    """Gives the cards their new names, and shuffles every list of them."""

    def respelt(cards: str) -> list[str]:
        return [names.get(name, name) for name in cards.split()]

    def shuffled(cards: str) -> str:
        return " ".join(sorted(respelt(cards), key=lambda _: chance.random()))

    hand["deal"] = list(map(shuffled, hand["deal"]))
    if "talon" in hand:
        hand["talon"] = " ".join(respelt(hand["talon"]))
    for action in hand["actions"]:
        if "cards" in action:
            action["cards"] = shuffled(action["cards"])
