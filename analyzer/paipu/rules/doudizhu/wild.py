"""Dou Dizhu with a wild rank (癞子), whose cards stand for any but a joker. Alone, they are themselves."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import Any

from msgspec.structs import replace

from paipu.rules.cards import NATURAL_RANKS, SMALL_JOKER, Cards, Rank, card, total
from paipu.rules.combination import Combination, Reading, following, strongest_first
from paipu.rules.doudizhu.combinations import Combinations, kicker_choices
from paipu.rules.doudizhu.forms import BOMB_SIZE, PURE, SOFT, Body, bomb_tier
from paipu.rules.doudizhu.options import Rules
from paipu.rules.shapes import Shape, choices, stand_ins


class WildCombinations(Combinations):
    """A bomb with a wild is soft, and below a natural one of its size. Wilds alone make one above it."""

    def __init__(self, rules: Rules, suits_unknown: bool, wild: Rank) -> None:
        super().__init__(rules, suits_unknown, wilds=BOMB_SIZE * rules.layout.packs)
        self._wild = wild

    def __reduce__(self) -> tuple[Any, ...]:
        return wild_combinations_for, (self._rules, self._suits_unknown, self._wild)

    def plays(self, held: Cards, over: Sequence[Reading] = ()) -> Iterator[Combination]:
        """Plays that differ only in suits are listed once."""
        wilds = held.bare().of_rank(self._wild)
        if not wilds:
            yield from super().plays(held, over)
            return
        naturals, candidates = held.bare() - wilds, dict[Cards, None]()
        for body, reading in self.bodies:
            if (body.cards - naturals).size <= wilds.size and (
                reading.tier or following(self, [reading], over)
            ):
                for chosen in choices(naturals, body.cards, wilds.size):
                    cards = chosen + card(self._wild) * (body.cards.size - chosen.size)
                    candidates |= dict.fromkeys(
                        cards + more for more in self._kickers(held.bare() - cards, body)
                    )
        # Only a straight flush depends on its suits, and it holds no wild that stands for another card.
        flushes = (play for play in super().plays(held, over) if play[1].kind == "straight_flush")
        plays = ((held.pick(ranks), self.readings(held.pick(ranks))) for ranks in candidates)
        yield from dict.fromkeys(
            [
                *((cards, one) for cards, readings in plays for one in following(self, readings, over)),
                *flushes,
            ]
        )

    def outlines(self, size: int) -> list[Combination]:
        plain = super().outlines(size)
        return plain + [
            (cards, _of_sort(reading, PURE if reading.rank == self._wild else SOFT))
            for cards, reading in plain
            if reading.kind == "bomb"
        ]

    def stand_ins(self, cards: Cards, reading: Reading) -> list[tuple[str, Rank]]:
        wilds = cards.of_rank(self._wild)
        shapes = (
            Shape(one.kind, one.rank, whole) for one, whole in self._meanings(cards.bare()) if one == reading
        )
        return stand_ins(cards, wilds, shapes) if wilds else []

    def _kickers(self, rest: Cards, body: Body) -> list[Cards]:
        if body.form.kicker_size == 1:
            return kicker_choices(rest, body.kicker_cards, 1)
        pairs = {card(rank) + card(other) for rank in rest.ranks() for other in (rank, self._wild)}
        held = sorted((pair for pair in pairs if rest.holds(pair)), key=str)
        return list(filter(rest.holds, map(total, combinations(held, body.kicker_cards // 2))))

    def _read_ranks(self, bare: Cards) -> tuple[Reading, ...]:
        return strongest_first(reading for reading, _ in self._meanings(bare))

    def _meanings(self, bare: Cards) -> Iterator[tuple[Reading, Cards]]:
        """Each reading, with the ranks that it takes the cards for. Wilds as themselves come first."""
        naturals = bare.without(card(self._wild))
        for reading in super()._read_ranks(bare):
            is_pure = reading.kind == "bomb" and not naturals
            yield _of_sort(reading, PURE) if is_pure else reading, bare
        for body, reading in self._by_size.get(bare.size, ()) if 0 < naturals.size < bare.size else ():
            gaps, spare = body.cards - naturals, bare.size - naturals.size
            if gaps.size <= spare and max(gaps.ranks(), default=0) < SMALL_JOKER:
                kickers = _completed(naturals - body.cards, spare - gaps.size, body)
                if not body.kicker_cards or reading in super()._read_ranks(body.cards + kickers):
                    is_soft = reading.kind == "bomb"
                    yield _of_sort(reading, SOFT) if is_soft else reading, body.cards + kickers


@cache
def wild_combinations_for(rules: Rules, suits_unknown: bool, wild: Rank) -> WildCombinations:
    return WildCombinations(rules, suits_unknown, wild)


def _of_sort(bomb: Reading, sort: int) -> Reading:
    return replace(bomb, tier=bomb_tier(bomb.size, sort))


def _completed(kickers: Cards, wilds: int, body: Body) -> Cards:
    """The kickers with so many wilds, which complete their pairs and otherwise take ranks that are unused."""
    size = body.form.kicker_size
    halves = [rank for rank in NATURAL_RANKS if kickers.by_rank()[rank] % size][:wilds]
    unused = [
        rank for rank in NATURAL_RANKS if rank not in (*body.ranks, *kickers.ranks()) for _ in range(size)
    ]
    return total(map(card, [*halves, *unused][:wilds])) + kickers
