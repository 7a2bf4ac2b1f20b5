"""Finds suits under which a hand that lacks some is legal.

A card without a suit is first taken as written: it is no wild, and makes no straight flush. Only where that
faults the play are other suits tried, and then as few as will do.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from paipu.audit.guandan.wilds import marks_wilds
from paipu.log import Action, Hand
from paipu.rules.cards import NATURAL_RANKS, RANKS, SUITS, Cards
from paipu.rules.combination import Ranking
from paipu.rules.findings import Finding
from paipu.rules.guandan import PACK
from paipu.rules.guandan.level import Level
from paipu.rules.guandan.shapes import FLUSH_SIZE

#: No legal hand has been seen to need a tenth of this.
_MOST_TRIES = 400


def other_suits(cards: Cards, level: Level, *, may_be_wild: bool) -> Iterator[Cards]:
    """The same cards with wilds among those that have no suit, and with all of those in one suit."""
    plain, wild = level.unsuited, level.wild
    most = min(cards.count(plain), PACK.count(wild) - cards.count(wild)) if may_be_wild else 0
    for count in range(most + 1):
        names = list(level.with_wilds(cards, count))
        if count:
            yield Cards.named(names)
        bare = [name for name in names if RANKS.get(name) in NATURAL_RANKS]
        is_a_run = len(set(bare)) == len(bare) > 0 and cards.size == FLUSH_SIZE and not cards.forgotten
        for suit in SUITS if is_a_run else ():
            yield Cards.named(suit + name if name in bare else name for name in names)


class _Try(NamedTuple):
    hand: Hand
    reach: float
    """The step of its first fault."""
    wants_a_card: bool
    """Whether that fault might come of a suit that an earlier play was given."""


class SuitSearch:
    def __init__(
        self, hand: Hand, level: Level, ranking: Ranking, first_fault: Callable[[Hand], Finding | None]
    ) -> None:
        self._logged, self._level, self._ranking, self._first_fault = hand, level, ranking, first_fault
        self._may_be_wild, self._tries = not marks_wilds(hand, level), 0

    def best(self) -> Hand:
        """The hand with the suits that keep it legal for longest."""
        return self._improved(self._tried(self._logged)).hand

    def _tried(self, hand: Hand) -> _Try:
        self._tries += 1
        fault = self._first_fault(hand)
        return (
            _Try(hand, fault.step or 0, fault.code == "card_not_held")
            if fault
            else _Try(hand, math.inf, False)
        )

    def _improved(self, start: _Try) -> _Try:
        best, wants_a_card = start, start.wants_a_card
        for index in self._suspects(start):
            hopeless = set()
            for cards, meaning in self._choices(start.hand.actions[index]):
                if best.reach == math.inf or self._tries >= _MOST_TRIES:
                    return best
                if meaning not in hopeless:
                    tried = self._tried(_with_cards(start.hand, index, cards))
                    tried = self._improved(tried) if tried.reach >= start.reach else tried
                    best = tried if tried.reach > best.reach else best
                    if tried.wants_a_card:
                        wants_a_card = True
                    else:  # No other suits with the same meaning can do better.
                        hopeless.add(meaning)
        return best._replace(wants_a_card=wants_a_card)

    def _suspects(self, start: _Try) -> Sequence[int]:
        """The play at fault and the one that it had to beat, unless their suits are already chosen."""
        if start.reach == math.inf:
            return []
        actions = start.hand.actions[: int(start.reach)]
        plays = [index for index, action in enumerate(actions) if action.type == "play" and action.cards]
        return [index for index in plays[:-3:-1] if actions[index] is self._logged.actions[index]]

    def _choices(self, action: Action) -> Iterator[tuple[Cards, object]]:
        """The suits that give the play a new meaning, each with that meaning."""
        written = action.cards or Cards.named([])
        for cards in other_suits(written, self._level, may_be_wild=self._may_be_wild):
            readings = self._ranking.readings(cards)
            if cards.forgotten or set(readings).difference(self._ranking.readings(written)):
                yield cards, (readings, cards.count(self._level.wild))


def _with_cards(hand: Hand, index: int, cards: Cards) -> Hand:
    actions = list(hand.actions)
    actions[index] = replace(actions[index], cards=cards)
    return replace(hand, actions=actions)
