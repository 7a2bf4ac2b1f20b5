"""Gives a seat to each label that a typed hand uses: a number, a name, a wind, or a place such as 下家."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, permutations, product
from typing import NamedTuple

from paipu.log.formats.typed.statements import NUMBERED_SEAT
from paipu.log.formats.typed.vocabulary import ROLES, WINDS
from paipu.words.errors import PaipuError, nearest

ME, LANDLORD, _FIXED = "me", "landlord", ""
_BESIDE = {"next": 1, "previous": -1}
_ACROSS = ("partner", "opposite")
_AROUND = (*_BESIDE, *_ACROSS)
_FROM_THE_LANDLORD = {"landlord": 0, "peasant": 1, "after_landlord": 1, "before_landlord": -1}
_WIND_ORDER = ("east", "south", "west", "north")
#: Where turns are skipped, another order of the seats is taken as possible unless it skips so many more.
_MARGIN = 4


class LabelError(PaipuError):
    """It is reported at the first line that uses its `label`."""


class Evidence(NamedTuple):
    """What one hand shows of the order of its seats."""

    labels: Sequence[str]
    """Every use of a label, in order."""
    turns: Sequence[Sequence[str]]
    """The labels of each run of actions in which the turn goes round."""
    has_passes: bool
    holders: Sequence[str]
    landlord: str | None
    top_bidder: str | None
    """Who won the auction, if the lines show it to its end."""


class _Place(NamedTuple):
    anchor: str
    offset: int


def key_of(label: str) -> str:
    """Equal for two spellings of one label. A name's begins with a colon, which no name holds."""
    if number := re.fullmatch(NUMBERED_SEAT, label, re.IGNORECASE):
        return number[1] or number[2]
    return ROLES.meaning(label) or WINDS.meaning(label) or f":{label.casefold()}"


class Seats:
    """The seats of one match. A name keeps the seat that it first gets, and the landlord may change."""

    def __init__(self, count: int, players: Sequence[str | None]) -> None:
        self.count, self.names = count, [*players] or [None] * count
        self._listed = {key_of(name): seat for seat, name in enumerate(players) if name}
        self._anchors, self._places = {_FIXED: 0} | self._listed, dict[str, _Place]()
        self.roles: list[str | None] = [None] * count
        """What the last hand calls each seat after its landlord."""
        self.landlord: int | None = None

    def __getitem__(self, label: str) -> int:
        return self._seat(key_of(label), self._anchors)

    def settle(self, hand: Evidence) -> None:
        """For the next hand."""
        keys = {key_of(label): label for label in reversed(hand.labels)}
        self._anchors = {
            anchor: seat for anchor, seat in self._anchors.items() if anchor != LANDLORD
        } | self._listed
        self._places = {key: self._place(key, label, keys) for key, label in keys.items()}
        in_order = (self._places[key_of(label)].anchor for label in hand.labels)
        free = [anchor for anchor in dict.fromkeys(in_order) if anchor not in self._anchors]
        ways = [way for way in self._ways(free, hand) if self._is_possible(way, hand)]
        if not ways:
            raise self._one_too_many(hand)
        self._anchors = self._likeliest(ways, hand)
        self.landlord = self[hand.landlord] if hand.landlord else self._anchors.get(LANDLORD)
        for key, label in keys.items():
            names = self.roles if self._places[key].anchor == LANDLORD else self.names
            word = ROLES.word(key, in_chinese=not label.isascii()) if ROLES.meaning(label) else label
            names[self[label]] = names[self[label]] or (None if key.isdecimal() else word)

    def _place(self, key: str, label: str, keys: dict[str, str]) -> _Place:
        if key in self._anchors:
            return _Place(key, 0)
        if key.isdecimal() and int(key) < self.count:
            return _Place(_FIXED, int(key))
        if key == "peasant" and self.count > 2:
            one, other = (
                ROLES.word(side, in_chinese=not label.isascii())
                for side in ("after_landlord", "before_landlord")
            )
            raise LabelError("two_meanings", label=label, text=label, one=one, other=other)
        if key in _FROM_THE_LANDLORD:
            return _Place(LANDLORD, _FROM_THE_LANDLORD[key])
        if key.isdecimal() or (key in _ACROSS and self.count % 2):
            raise LabelError("typed.no_such_seat", label=label, seats=self.count)
        if key in _AROUND:
            is_by_landlord = LANDLORD in keys and ME not in (*keys, *self._anchors)
            return _Place(LANDLORD if is_by_landlord else ME, _BESIDE.get(key, self.count // 2))
        return _Place(key, 0)

    def _seat(self, key: str, anchors: dict[str, int]) -> int:
        anchor, offset = self._places[key]
        return (anchors[anchor] + offset) % self.count

    def _ways(self, free: Sequence[str], hand: Evidence) -> list[dict[str, int]]:
        """The first is the order that people would expect. With no seat fixed yet, one is put in seat 0."""
        holders = [self._places[key_of(label)].anchor for label in hand.holders]
        expected = [ME, *_WIND_ORDER, *(holders if len(set(holders)) == self.count else ()), *free]
        people = [anchor for anchor in dict.fromkeys(expected) if anchor in free and anchor != LANDLORD]
        is_anchored = len(self._anchors) > 1 or any(key.isdecimal() for key in self._places)
        ways = product(
            permutations(range(self.count), len(people)), range(self.count if LANDLORD in free else 1)
        )
        return [
            self._anchors
            | dict(zip(people, seats, strict=True))
            | ({LANDLORD: landlord} if LANDLORD in free else {})
            for seats, landlord in ways
            if is_anchored or (*seats, landlord)[0] == 0
        ]

    def _is_possible(self, way: dict[str, int], hand: Evidence) -> bool:
        """No two people share a seat, and no seat holds two hands."""
        people = {anchor: seat for anchor, seat in way.items() if anchor not in (_FIXED, LANDLORD)}
        around = [self._seat(key, way) for key in self._places if key in _AROUND and not self._listed]
        taken = [*people.values(), *set(around)]
        holders = {key_of(label) for label in hand.holders}
        if hand.landlord and LANDLORD in way and way[LANDLORD] != self._seat(key_of(hand.landlord), way):
            return False
        return len(set(taken)) == len(taken) and len({self._seat(key, way) for key in holders}) == len(
            holders
        )

    def _likeliest(self, ways: list[dict[str, int]], hand: Evidence) -> dict[str, int]:
        """The one that skips the fewest turns, if that is clear."""
        steps = Counter(pair for run in hand.turns for pair in pairwise(map(key_of, run)))

        def skipped(way: dict[str, int]) -> int:
            return sum(
                n * ((self._seat(b, way) - self._seat(a, way) - 1) % self.count)
                for (a, b), n in steps.items()
            )

        costs, expected = list(map(skipped, ways)), ways[0]
        least = min(costs)
        close = [way for way, cost in zip(ways, costs, strict=True) if cost <= least + _MARGIN * (least > 0)]
        is_open = LANDLORD in expected and len({way[LANDLORD] for way in close}) > 1
        if is_open and hand.top_bidder:
            by_bids = [way for way in ways if way[LANDLORD] == self._seat(key_of(hand.top_bidder), way)]
            if any(way in close for way in by_bids):
                return self._likeliest(by_bids, hand._replace(top_bidder=None))
        is_given = len(set(hand.holders)) == self.count or set(self._places) <= set(_WIND_ORDER)
        if len(ways) == 1 or (
            not is_open and (expected in close or (is_given and least and not hand.has_passes))
        ):
            return expected
        if len(close) == 1 and (hand.has_passes or not least):
            return close[0]
        one, other, *_ = (
            self._spelt(way, hand) for way in [*close, *(way for way in ways if way not in close)]
        )
        raise LabelError("typed.which_order", label=hand.labels[0], one=one, other=other)

    def _spelt(self, way: dict[str, int], hand: Evidence) -> str:
        labels = {key_of(label): label for label in hand.labels}
        by_seat = (
            [label for key, label in labels.items() if self._seat(key, way) == seat]
            for seat in range(self.count)
        )
        return " → ".join("=".join(same) or "?" for same in by_seat)

    def _one_too_many(self, hand: Evidence) -> LabelError:
        """The rarest new name is the likeliest slip."""
        uses = Counter(label for label in hand.labels if key_of(label) not in self._anchors)
        label = min(reversed(uses or hand.labels), key=lambda label: (key_of(label)[0] != ":", uses[label]))
        others = [
            *filter(None, self.names),
            *(other for other in hand.labels if other != label),
            *ROLES.meanings,
        ]
        near = nearest(label, others, 0.5)
        return LabelError(
            "typed.stranger_near" if near else "typed.stranger", label=label, near=near, seats=self.count
        )


def people_among(labels: Sequence[str]) -> int:
    """How many seats these labels call for, at the least."""
    keys = set(map(key_of, labels))
    numbers = [int(key) + 1 for key in keys if key.isdecimal()]
    return max(len(keys), *numbers, 4 if keys.intersection(_ACROSS) else 2)
