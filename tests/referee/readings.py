"""What cards mean, straight from the rules' text and by brute force. A reading is a kind and a rank."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

FACES = "23456789TJQKA"
JOKERS = ("SB", "HR")
#: The ranks of Dou Dizhu and Gan Deng Yan, from low to high.
ORDER = [*"3456789TJQKA2", *JOKERS]
_RUN_ORDER = "A" + FACES
_BOMBS = [("bomb", 4), ("bomb", 5), ("straight_flush", 5), *(("bomb", n) for n in range(6, 11))]
_BOMBS += [("joker_bomb", 4)]

Readings = set[tuple[str, str]]


class Play(NamedTuple):
    cards: Sequence[str]
    kind: str
    rank: str


def rank_of(card: str) -> str:
    return card if card in JOKERS else card[-1]


def level_order(level: str) -> list[str]:
    return [*FACES.replace(level, ""), level, *JOKERS]


@cache
def guandan_readings(cards: tuple[str, ...], level: str) -> Readings:
    """Tries every card for every wild."""
    naturals = [card for card in cards if card != "H" + level]
    if not naturals:
        return _without_wilds(cards)
    # One suit beside the first card's is enough to tell a flush from a straight.
    suits = {naturals[0][0], "C" if naturals[0][0] != "C" else "D"}
    stand_ins = combinations_with_replacement(
        [s + f for s in suits for f in FACES], len(cards) - len(naturals)
    )
    return {reading for extra in stand_ins for reading in _without_wilds([*naturals, *extra])}


def _without_wilds(cards: Sequence[str]) -> Readings:
    ranks = Counter(map(rank_of, cards))
    pattern, top = tuple(sorted(ranks.values())), ranks.most_common(1)[0][0]
    if ranks == {"SB": 2, "HR": 2}:
        return {("joker_bomb", "HR")}
    if len(ranks) == 1:
        return {({1: "single", 2: "pair", 3: "triple"}.get(len(cards), "bomb"), top)}
    if pattern == (2, 3):
        return {("full_house", top)}
    runs: dict[tuple[int, ...], str] = {(1, 1, 1, 1, 1): "straight", (2, 2, 2): "tube", (3, 3): "plate"}
    for low in range(len(_RUN_ORDER)) if pattern in runs else ():
        run = _RUN_ORDER[low : low + len(ranks)]
        if len(run) == len(ranks) and set(run) == set(ranks):
            flush = runs[pattern] == "straight" and len({card[0] for card in cards}) == 1
            return {("straight_flush" if flush else runs[pattern], run[-1])}
    return set()


def guandan_beats(play: Play, other: Play, level: str) -> bool:
    def strength(cards: Sequence[str], kind: str, rank: str) -> tuple[int, int]:
        order = list(FACES) if kind in ("straight", "straight_flush", "tube", "plate") else level_order(level)
        return _BOMBS.index((kind, len(cards))) + 1 if (kind, len(cards)) in _BOMBS else 0, order.index(rank)

    ours, theirs = strength(*play), strength(*other)
    return ours > theirs and (ours[0] > 0 or play[1] == other[1])


@cache
def doudizhu_readings(cards: tuple[str, ...]) -> Readings:
    """Tries each run of triples, and each four, as the body."""
    counts = Counter(map(ORDER.index, cards))
    low, top, sizes = min(counts), max(counts), set(counts.values())
    if counts == {13: 1, 14: 1}:
        return {("rocket", "HR")}
    if len(counts) == 1:
        return {(["single", "pair", "triple", "bomb"][len(cards) - 1], ORDER[top])}
    for copies, (kind, shortest) in {1: ("straight", 5), 2: ("pair_run", 3), 3: ("airplane", 2)}.items():
        if sizes == {copies} and top < 12 and shortest <= top - low + 1 == len(counts):
            return {(kind, ORDER[top])}
    bodies = [("triple_single", "triple_pair", [rank], 3, 1) for rank in counts]
    bodies += [("four_singles", "four_pairs", [rank], 4, 2) for rank in counts]
    bodies += [
        ("airplane_singles", "airplane_pairs", list(range(a, b + 1)), 3, b - a + 1)
        for a, b in combinations(range(12), 2)
    ]
    found = set()
    for singles, pairs, body, copies, kickers in bodies:
        rest = {rank: count for rank, count in counts.items() if rank not in body}
        if (
            all(counts[rank] == copies for rank in body)
            and 4 not in rest.values()
            and not {13, 14} <= set(rest)
        ):
            if sum(rest.values()) == kickers:
                found.add((singles, ORDER[body[-1]]))
            if list(rest.values()) == [2] * kickers:
                found.add((pairs, ORDER[body[-1]]))
    return found


def doudizhu_beats(play: Play, other: Play) -> bool:
    if play.kind == other.kind:
        return len(play.cards) == len(other.cards) and ORDER.index(play.rank) > ORDER.index(other.rank)
    return play.kind == "rocket" or (play.kind == "bomb" and other.kind != "rocket")


@cache
def gandengyan_readings(cards: tuple[str, ...]) -> Readings:
    """Tries every rank for every joker."""
    naturals = [ORDER.index(card) for card in cards if card not in JOKERS]
    found = set() if naturals or len(cards) != 2 else {("rocket", "HR")}
    for extra in combinations_with_replacement(range(13), len(cards) - len(naturals)) if naturals else ():
        counts = Counter([*naturals, *extra])
        top, shape = max(counts), sorted(counts.values())
        in_a_row = top < 12 and top - min(counts) + 1 == len(counts)
        if len(counts) == 1 and len(cards) <= 4:
            found.add((["single", "pair", "bomb", "bomb"][len(cards) - 1], ORDER[top]))
        elif in_a_row and (shape == [2, 2] or (shape[-1] == 1 and len(counts) >= 3)):
            found.add(("pair_run" if shape == [2, 2] else "straight", ORDER[top]))
    return found


def gandengyan_beats(play: Play, other: Play) -> bool:
    rise = ORDER.index(play.rank) - ORDER.index(other.rank)
    if play.kind == other.kind == "bomb":
        return (len(play.cards), rise) > (len(other.cards), 0)
    return doudizhu_beats(play, other) and (play.kind != other.kind or rise == 1 or play.rank == "2")
