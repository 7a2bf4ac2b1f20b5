"""What cards mean at one level, and which plays a hand can make."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from paipu.rules.cards import SUITS, Cards, Rank
from paipu.rules.combination import Combination, Reading, Remembering, following, strongest_first
from paipu.rules.guandan.level import LEVELS, Level
from paipu.rules.guandan.seating import PACK
from paipu.rules.guandan.shapes import BOMB_TIERS, FOUR_JOKERS, RUNS, SHAPES
from paipu.rules.shapes import Shape, choices, stand_ins, turns_the_corner

_REMEMBERED = 1 << 13
_SUITED = {suit: Cards.named(name for name in PACK - FOUR_JOKERS if name[0] == suit) for suit in SUITS}
_SHAPES_BY_SIZE = {size: [shape for shape in SHAPES if shape.needs.size == size] for size in range(1, 11)}


class Combinations(Remembering):
    """Guandan's `Ranking`. Get one from `combinations_at`, which shares what they remember."""

    beats = staticmethod(Reading.outranks)

    def __init__(self, level: Level, flush_as_straight: bool, lone_wilds: str) -> None:
        super().__init__(self._read)
        self.level = level
        self._flush_as_straight, self._lone_wilds = flush_as_straight, lone_wilds
        self._reading = {shape: self._reading_of(shape) for shape in SHAPES}
        self._by_ranks = lru_cache(maxsize=_REMEMBERED)(self._read_ranks)

    def __reduce__(self) -> tuple[Any, ...]:
        return combinations_at, (self.level.rank, self._flush_as_straight, self._lone_wilds)

    def plays(self, held: Cards, over: Sequence[Reading] = ()) -> Iterator[Combination]:
        wilds = held.count(self.level.wild)
        naturals = held.without(self.level.wild)
        bare = naturals.bare()
        listed = set()
        for shape, reading in self._reading.items():
            if (shape.needs - bare).size > wilds or not following(self, [reading], over):
                continue
            flush = shape.kind == "straight_flush"
            for source in [naturals & _SUITED[suit] for suit in SUITS] if flush else [naturals]:
                for chosen in choices(source, shape.needs, wilds):
                    play = chosen + self.level.wild * (shape.needs.size - chosen.size), reading
                    if play not in listed and reading in self.readings(play[0]):
                        listed.add(play)
                        yield play

    def outlines(self, size: int) -> list[Combination]:
        return [(shape.needs, self._reading[shape]) for shape in _SHAPES_BY_SIZE.get(size, ())]

    def order(self, rank: Rank) -> int:
        return self.level.order(rank)

    def stand_ins(self, cards: Cards, reading: Reading) -> list[tuple[str, Rank]]:
        wilds = cards - cards.without(self.level.wild)
        shapes = [shape for shape, its in self._reading.items() if its == reading] if wilds else []
        # Where wilds could be any pair of a full house, they are simply themselves.
        return stand_ins(cards, wilds, sorted(shapes, key=lambda shape: shape.needs != cards.bare()))

    def why_no_reading(self, cards: Cards) -> str:
        if turns_the_corner(cards.without(self.level.wild), cards.size, RUNS.values()):
            return "round_the_corner"
        wild_with_joker = cards.count(self.level.wild) and cards & FOUR_JOKERS
        return "wild_joker" if wild_with_joker and cards.size <= 5 else "plain"

    def why_not_higher(self, play: Reading, other: Reading) -> str | None:
        by_level = play.kind == other.kind and play.size == other.size and play.kind not in RUNS
        return "level" if by_level and other.rank == self.level.rank < play.rank else None

    def _reading_of(self, shape: Shape) -> Reading:
        kind, size = shape.kind, shape.needs.size
        height = shape.rank if kind in RUNS else self.level.order(shape.rank)
        tier = BOMB_TIERS.index((kind, size)) + 1 if (kind, size) in BOMB_TIERS else 0
        return Reading(kind, shape.rank, size, height, tier)

    def _read(self, cards: Cards) -> tuple[Reading, ...]:
        naturals = cards.without(self.level.wild)
        return self._by_ranks(naturals.bare(), cards.size, naturals.is_suited())

    def _read_ranks(self, naturals: Cards, size: int, suited: bool) -> tuple[Reading, ...]:
        shapes = _shapes_completing(naturals, size)
        if not naturals and self._lone_wilds == "level":
            # Wilds alone are what they look like: cards of the level rank.
            shapes = tuple(shape for shape in shapes if shape.rank == self.level.rank)
        if not suited:
            shapes = tuple(shape for shape in shapes if shape.kind != "straight_flush")
        elif naturals.size == size and not self._flush_as_straight:
            shapes = tuple(shape for shape in shapes if shape.kind != "straight")
        return strongest_first(self._reading[shape] for shape in shapes)


@cache
def combinations_at(level: Rank, flush_as_straight: bool, lone_wilds: str) -> Combinations:
    return Combinations(LEVELS[level], flush_as_straight, lone_wilds)


@lru_cache(maxsize=_REMEMBERED)
def _shapes_completing(naturals: Cards, size: int) -> tuple[Shape, ...]:
    """The shapes of `size` cards that wilds would complete. A wild is any card but a joker."""
    return tuple(
        shape
        for shape in _SHAPES_BY_SIZE.get(size, ())
        if shape.needs.holds(naturals) and naturals.holds(shape.needs & FOUR_JOKERS)
    )
