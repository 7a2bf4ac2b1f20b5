"""What cards mean in Gan Deng Yan, where jokers are wild, and which plays a hand can make."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from paipu.rules.cards import BIG_JOKER, NATURAL_RANKS, SMALL_JOKER, Cards, Rank, card, pack, total
from paipu.rules.cards.ranks import TWO
from paipu.rules.combination import Combination, Reading, Remembering, following, strongest_first
from paipu.rules.gandengyan.options import Rules
from paipu.rules.race import HEIGHT, RUN_RANKS
from paipu.rules.shapes import Shape, choices, stand_ins, subsets, turns_the_corner

BOMB_KINDS = ("bomb", "rocket")
KINDS = ("single", "pair", "straight", "pair_run", *BOMB_KINDS)
BOMB_SIZE = 3
SHORTEST_STRAIGHT = 3

_ROCKET = Reading("rocket", BIG_JOKER, 2, HEIGHT[BIG_JOKER], tier=99)


class Combinations(Remembering):
    """Gan Deng Yan's `Ranking`."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(self._read)
        self._rules = rules
        self._shapes = [(shape, _reading_of(shape)) for shape in _shapes(rules)]

    def __reduce__(self) -> tuple[Any, ...]:
        return combinations_for, (self._rules,)

    def beats(self, play: Reading, other: Reading) -> bool:
        """Bombs aside, only the very next rank follows, or a 2."""
        in_step = play.height == other.height + 1 or play.rank == TWO or self._rules.follow == "higher"
        return play.outranks(other) and (in_step or play.tier > 0)

    def plays(self, held: Cards, over: Sequence[Reading] = ()) -> Iterator[Combination]:
        """Plays that differ only in suits are listed once. A lone joker is not listed."""
        jokers = _jokers(held)
        naturals = held.bare() - jokers
        listed = set()
        for shape, reading in self._shapes:
            if (shape.needs - naturals).size <= jokers.size and following(self, [reading], over):
                for chosen in filter(None, choices(naturals, shape.needs, jokers.size)):
                    for wilds in subsets(jokers, shape.needs.size - chosen.size):
                        if (play := (held.pick(chosen + wilds), reading)) not in listed:
                            listed.add(play)
                            yield play
        for pair in subsets(jokers, _ROCKET.size):
            yield from ((pair, rocket) for rocket in following(self, self.readings(pair), over))

    def outlines(self, size: int) -> list[Combination]:
        rockets = ((pair, _ROCKET) for pair in subsets(_jokers(pack() * self._rules.packs), _ROCKET.size))
        outlines = (*((shape.needs, reading) for shape, reading in self._shapes), *rockets)
        return [outline for outline in outlines if outline[1].size == size]

    def order(self, rank: Rank) -> int:
        return HEIGHT[rank]

    def stand_ins(self, cards: Cards, reading: Reading) -> list[tuple[str, Rank]]:
        return stand_ins(cards, _jokers(cards), (shape for shape, its in self._shapes if its == reading))

    def why_no_reading(self, cards: Cards) -> str:
        if turns_the_corner(cards - _jokers(cards), cards.size, [(cards.size, 1)]):
            return "twos_in_run"
        return "lone_joker" if cards.size == 1 else "plain"

    def why_not_higher(self, play: Reading, other: Reading) -> str | None:
        return "not_next" if play.outranks(other) else None

    def _read(self, cards: Cards) -> tuple[Reading, ...]:
        naturals = cards.bare() - _jokers(cards)
        if not naturals:
            return (_ROCKET,) if cards.size == _ROCKET.size else ()
        return strongest_first(
            reading
            for shape, reading in self._shapes
            if reading.size == cards.size and shape.needs.holds(naturals)
        )


@cache
def combinations_for(rules: Rules) -> Combinations:
    return Combinations(rules)


def lone_joker(cards: Cards) -> tuple[Reading, ...]:
    """Its reading, on the one occasion when a lone joker may be played. The state knows when that is."""
    return (
        (Reading("single", cards.rank, 1, HEIGHT[cards.rank]),) if cards.size == 1 and _jokers(cards) else ()
    )


def _jokers(cards: Cards) -> Cards:
    return cards.of_rank(SMALL_JOKER) + cards.of_rank(BIG_JOKER)


def _shapes(rules: Rules) -> Iterator[Shape]:
    # Four of a rank and two jokers come in each pack.
    longest_bomb = 6 * rules.packs if rules.long_bombs or rules.packs > 1 else 4
    for rank in NATURAL_RANKS:
        yield Shape("single", rank, card(rank))
        yield Shape("pair", rank, card(rank) * 2)
        yield from (Shape("bomb", rank, card(rank) * size) for size in range(BOMB_SIZE, longest_bomb + 1))
    longest = len(RUN_RANKS)
    runs = (
        ("straight", 1, SHORTEST_STRAIGHT, longest),
        ("pair_run", 2, 2, longest if rules.long_pair_runs else 2),
    )
    for kind, copies, fewest, most in runs:
        for length in range(fewest, most + 1):
            for low in range(longest - length + 1):
                run = RUN_RANKS[low : low + length]
                yield Shape(kind, run[-1], total(map(card, run)) * copies)


def _reading_of(shape: Shape) -> Reading:
    size = shape.needs.size
    return Reading(shape.kind, shape.rank, size, HEIGHT[shape.rank], size if shape.kind == "bomb" else 0)
