"""The hands of many matches at one kind of table, once the compiled check has been through them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, starmap
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from paipu.audit.outcome import HandReplay
from paipu.audit.race import Plays
from paipu.engine.kernel.compiling import Array
from paipu.log import Match
from paipu.log.identity import OPENING_EVENTS
from paipu.rules.cards import Cards
from paipu.rules.combination import Reading
from paipu.store.quick.actions import Actions
from paipu.store.quick.course import HAND, SEAT, follow
from paipu.store.quick.cutting import SHORTEST
from paipu.store.quick.piles import MOST_CARDS, read_piles, text_of
from paipu.store.quick.plain import NO_RESULT, PlainAction, PlainMatch
from paipu.store.quick.pool import NONE, Pool
from paipu.store.quick.readings import Readings
from paipu.store.quick.setting import Setting

#: A seat has up to five piles, and a hand a few more.
_PILES_A_SEAT = 7


class Verdict(NamedTuple):
    """What a game's check makes of a clean match. Hands that are alike may share their objects."""

    facts: dict[str, Any]
    """The game's own columns of the `matches` table."""
    outlines: Sequence[HandReplay]
    """For each hand, what the referee makes of its result alone: its winner, and the seats' parts."""
    hand_facts: Sequence[dict[str, Any]]
    """The columns of the `hands` table that the outlines leave open."""
    points: Sequence[Sequence[float]] | None = None
    """Each hand's, by seat, if they are not those of its outline."""


class Hands:
    """Each check doubts the hands that fail it. What later steps make of those hands means nothing."""

    def __init__(self, matches: Sequence[PlainMatch], setting: Setting) -> None:
        self.matches, self.setting = matches, setting
        firsts = accumulate([len(match.hands) for match in matches], initial=0)
        self.spans = list(starmap(range, pairwise(firsts)))
        """For each match, the numbers of its hands."""
        self.logs = logs = [hand for match in matches for hand in match.hands]
        seats, lists = setting.table.seats, [hand.actions for hand in logs]
        size, others = sum(map(len, lists)), len(logs) * seats * _PILES_A_SEAT
        self.piles = piles = Pool.for_up_to(size // SHORTEST + others, size + others * MOST_CARDS)
        self.actions = actions = Actions(lists, piles)
        self.piles_in_actions = int(piles.last[0]) + 1
        """Those piles are the first."""
        self.wordings = actions.described(setting.types, seats, setting.clock)

        self.rows = hands = np.zeros(len(logs), HAND)
        self.seats = np.zeros((len(logs), seats), SEAT)
        hands["start"][1:], hands["end"], hands["is_sure"] = actions.ends[:-1], actions.ends, True
        hands["kitty"] = read_piles(piles, [_as_text(hand.kitty) for hand in logs])
        hands["talon"] = read_piles(piles, [hand.talon for hand in logs], as_listed=True)
        self.seats["deal"] = self._by_seat([hand.deal for hand in logs])
        lefts = [(hand.result or NO_RESULT).left for hand in logs]
        self.seats["said_left"] = self._by_seat(
            [None if left is None else list(map(_as_text, left)) for left in lefts]
        )
        times = actions.seconds.fill_null(0).to_numpy(writable=True)
        follow(setting.numbers, setting.stages, hands, self.seats, actions.rows, self.wordings, times, piles)

        self.leaders: list[int] = hands["leader"].tolist()
        """For each hand, the seat that leads its first trick."""
        outs = [trick.out for trick in setting.tricks]
        self.outs = [outs[stage] for stage in hands["stage"].tolist()]
        """For each hand, the seats in the order that they went out."""
        self.readings: list[Reading | None] = []
        """By their numbers, once the plays are read."""

    def sure(self) -> list[bool]:
        """For each match, whether none of its hands is in doubt."""
        return list(np.logical_and.reduceat(self.rows["is_sure"], [span.start for span in self.spans]))

    def read_plays(self, readings: Readings, tables: Array | None = None) -> None:
        """`tables` has the place of each hand's table, where there are several."""
        tables = np.zeros(len(self.logs), np.int64) if tables is None else tables
        readings.read(self.rows, tables, self.actions, self.wordings, self.piles)
        self.readings = readings.by_number

    def plays(self) -> list[Plays]:
        """Those of each sure hand, once they are read."""
        seats, rows = self.setting.table.seats, self.actions.rows
        is_sure = np.repeat(self.rows["is_sure"], self.rows["end"] - self.rows["start"])
        places = np.flatnonzero(is_sure & (rows["reading"] != NONE))
        pairs = np.fromiter(((seat, reading) for reading in self.readings for seat in range(seats)), object)
        numbers = rows["reading"][places].astype(int) * seats + self.wordings["seat"][rows["wording"][places]]
        plays, ends = pairs[numbers].tolist(), places.searchsorted(self.rows["end"]).tolist()
        return [plays[start:end] for start, end in pairwise([0, *ends])]

    def first_actions(self, hand: int, most: int) -> Iterator[PlainAction]:
        """With their cards as we write them."""
        start, end = self.actions.ends[hand - 1] if hand else 0, self.actions.ends[hand]
        for wording, pile, *_ in self.actions.rows[start : min(start + most, end)].tolist():
            action = self.actions.wordings[wording]
            yield action if pile == NONE else replace(action, cards=text_of(self.piles, pile))

    def with_opening(self, number: int) -> Match:
        """A match in which just those actions are read that tell it from other matches."""
        match, wanted = self.matches[number], OPENING_EVENTS
        hands = list(match.hands)
        for place, hand in enumerate(self.spans[number]):
            if wanted:
                actions = list(self.first_actions(hand, wanted))
                hands[place], wanted = replace(hands[place], actions=actions), wanted - len(actions)
        return replace(match, hands=hands)

    def _by_seat(self, lists: Sequence[Sequence[str | None] | None]) -> Array:
        """The piles of a field that has cards for each seat, and that a hand may leave out."""
        seats, piles = self.setting.table.seats, np.zeros(self.seats.shape, np.int32)
        lengths = np.array([-1 if texts is None else len(texts) for texts in lists])
        self.rows["is_sure"] &= (lengths == seats) | (lengths < 0)
        texts = [text for texts in lists if texts and len(texts) == seats for text in texts]
        piles[lengths == seats] = read_piles(self.piles, texts).reshape(-1, seats)
        return piles


def _as_text(cards: Cards | None) -> str | None:
    return None if cards is None else str(cards)
