"""Many legal matches, no two dealt alike, from a few simulated ones."""

import json
import random
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any

from paipu.engine import simulate
from paipu.log.codec import match_as_json
from paipu.rules.cards import RANK_NAMES, SMALL_JOKER
from paipu.rules.options import Override

_SUITS = "SCD"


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
    chance = random.Random(1)
    for number, line in enumerate(cycle(lines)):
        match = json.loads(line)
        match["id"] += f"-{number}"
        for hand in match["hands"]:
            _respell(hand, chance, is_guandan=match["game"] == "guandan")
        yield json.dumps(match, separators=(",", ":")) + "\n"
        if (hands := hands - len(match["hands"])) <= 0:
            return


def _respell(hand: dict[str, Any], chance: random.Random, *, is_guandan: bool) -> None:
    """Exchanges the suits other than hearts, in another way for each rank, and shuffles every list of cards.

    In Guandan the ranks of a possible run keep together, so that no straight flush is made or broken.
    """
    groups = [action["cards"].split() for action in hand["actions"] if "cards" in action]
    runs = (
        cards for cards in groups if is_guandan and len({name[1] for name in cards}) >= len(cards) - 1 > 3
    )
    together, common = {name[1] for cards in runs for name in cards}, chance.sample(_SUITS, 3)
    names = {
        suit + rank: other + rank
        for rank in RANK_NAMES[:SMALL_JOKER]
        for suit, other in zip(_SUITS, common if rank in together else chance.sample(_SUITS, 3), strict=True)
    }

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
