"""What cards mean in Dou Dizhu, and which plays a hand can make."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import Any

from paipu.rules.cards import NO_CARDS, Cards, Rank, any_lack_suits, card
from paipu.rules.cards.ranks import TWO
from paipu.rules.combination import Combination, Reading, Remembering, following, strongest_first
from paipu.rules.doudizhu.forms import (
    BOMB_SIZE,
    FLUSH,
    FLUSH_SIZE,
    SHORTEST_STRAIGHT,
    Body,
    bodies,
    bomb_tier,
    kickers_fit,
)
from paipu.rules.doudizhu.options import Rules
from paipu.rules.race import HEIGHT, RUN_RANKS
from paipu.rules.shapes import choices, turns_the_corner

_FLUSH_TIER, _ROCKET_TIER = bomb_tier(BOMB_SIZE, FLUSH), 99


class Combinations(Remembering):
    """Dou Dizhu's `Ranking`."""

    beats = staticmethod(Reading.outranks)

    def __init__(self, rules: Rules, suits_unknown: bool, wilds: int = 0) -> None:
        """With `suits_unknown`, any five in a row without suits may have been a straight flush."""
        super().__init__(self._read)
        self._rules, self._suits_unknown = rules, suits_unknown
        self.bodies = [(body, _reading_of(body)) for body in bodies(rules, wilds)]
        self._by_size: dict[int, list[tuple[Body, Reading]]] = defaultdict(list)
        for body, reading in self.bodies:
            self._by_size[body.size].append((body, reading))
        self._by_ranks = lru_cache(maxsize=1 << 15)(self._read_ranks)

    def __reduce__(self) -> tuple[Any, ...]:
        return combinations_for, (self._rules, self._suits_unknown)

    def plays(self, held: Cards, over: Sequence[Reading] = ()) -> Iterator[Combination]:
        """Where suits do not matter, plays that differ only in suits are listed once."""
        bare = held.bare()
        flushes = self._rules.straight_flush and not any_lack_suits([held])
        for body, reading in self.bodies:
            if not bare.holds(body.cards):
                continue
            if flushes and (reading.kind, reading.size) == ("straight", FLUSH_SIZE):
                for cards in choices(held, body.cards, 0):
                    yield from ((cards, meaning) for meaning in following(self, self.readings(cards), over))
            elif following(self, [reading], over):
                for kickers in kicker_choices(bare - body.cards, body.kicker_cards, body.form.kicker_size):
                    if not kickers or reading in self.readings(body.cards + kickers):
                        yield held.pick(body.cards + kickers), reading

    def outlines(self, size: int) -> list[Combination]:
        plain = [(body.cards, reading) for body, reading in self._by_size.get(size, ())]
        flushes = [(cards, flush) for cards, reading in plain for flush in _flushes([reading])]
        return plain + flushes if self._rules.straight_flush else plain

    def order(self, rank: Rank) -> int:
        return HEIGHT[rank]

    def stand_ins(self, cards: Cards, reading: Reading) -> list[tuple[str, Rank]]:
        return []

    def why_no_reading(self, cards: Cards) -> str:
        bare = cards.bare()
        if any(bare.holds(body.cards) for body, _ in self._by_size.get(cards.size, ())):
            return "kickers"
        return "twos_in_run" if _runs_into_twos(cards) else "plain"

    def why_not_higher(self, play: Reading, other: Reading) -> str | None:
        return None

    def _read(self, cards: Cards) -> tuple[Reading, ...]:
        readings = self._by_ranks(cards.bare())
        if not self._rules.straight_flush or cards.size != FLUSH_SIZE:
            return readings
        flushes = _flushes(Combinations._read_ranks(self, cards.bare()))  # No wild fills a gap in a flush.
        if cards.is_suited():
            return flushes or readings
        return (*readings, *flushes) if self._suits_unknown and any_lack_suits([cards]) else readings

    def _read_ranks(self, bare: Cards) -> tuple[Reading, ...]:
        fitting = [
            (body, reading) for body, reading in self._by_size.get(bare.size, ()) if bare.holds(body.cards)
        ]
        # Cards that need no kickers, such as 333444555666, are only that.
        plain = tuple(reading for body, reading in fitting if not body.kicker_cards)
        return plain or strongest_first(
            reading for body, reading in fitting if kickers_fit(body, bare - body.cards, self._rules)
        )


@cache
def combinations_for(rules: Rules, suits_unknown: bool) -> Combinations:
    return Combinations(rules, suits_unknown)


def _runs_into_twos(cards: Cards) -> bool:
    """Whether the cards would be a run, with or without kickers, if a run could go on from A to 2."""
    if cards.size < SHORTEST_STRAIGHT:
        return False
    counts = cards.by_rank()
    copies = min(counts[TWO], 3)
    length = 1 + len(list(takewhile(lambda rank: counts[rank] >= copies, reversed(RUN_RANKS))))
    cards_a_rank = (3, 4, 5) if copies == 3 else (copies,)  # Each triple may take a single or a pair.
    ends_in_twos = length > 1 and any(cards.size == length * each for each in cards_a_rank)
    runs = [(cards.size // each, each) for each in (1, 2, 3)]
    return ends_in_twos or turns_the_corner(cards, cards.size, runs)


def _flushes(readings: Sequence[Reading]) -> tuple[Reading, ...]:
    """What these readings would be if all the cards were of one suit."""
    return tuple(
        Reading("straight_flush", reading.rank, reading.size, reading.height, _FLUSH_TIER)
        for reading in readings
        if (reading.kind, reading.size) == ("straight", FLUSH_SIZE)
    )


def _reading_of(body: Body) -> Reading:
    kind, rank = body.form.kind, body.ranks[-1]
    tier = {"bomb": bomb_tier(body.size), "rocket": _ROCKET_TIER}.get(kind, 0)
    return Reading(kind, rank, body.size, HEIGHT[rank], tier)


def kicker_choices(rest: Cards, size: int, kicker_size: int) -> list[Cards]:
    """Every set of `size` cards from `rest` that is made of singles, or of pairs."""
    chosen = [NO_CARDS]
    for rank, count in enumerate(rest.by_rank() if size else ()):
        parts = [card(rank) * n for n in range(kicker_size, count + 1, kicker_size)]
        chosen += [cards + part for cards in chosen for part in parts if cards.size + part.size <= size]
    return [cards for cards in chosen if cards.size == size]
