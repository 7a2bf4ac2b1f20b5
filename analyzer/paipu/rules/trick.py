"""The trick and the order of turns, for any number of seats."""

from collections.abc import Hashable, Sequence
from copy import copy
from functools import cache
from typing import Protocol

from paipu.rules.combination import Ranking, Reading

NOBODY = -1


class Table(Protocol):
    """What the trick needs to know about a game."""

    @property
    def seats(self) -> int: ...

    @property
    def ranking(self) -> Ranking: ...

    def is_over(self, out: Sequence[int]) -> bool:
        """Whether the hand ends once these seats are out."""

    def heir(self, seat: int) -> int:
        """Who leads when `seat` wins a trick with its last cards."""

    def heir_leads_on_passing(self) -> bool:
        """Whether the heir's pass ends that trick, before the seats after it are asked."""


class Trick:
    """Whose turn it is and what lies on the table, from one trick of a hand to the next."""

    __slots__ = (
        "_after",
        "_before",
        "_last_to_speak",
        "_table",
        "leader",
        "number",
        "out",
        "owner",
        "top",
        "turn",
    )

    def __init__(self, table: Table, leader: int, out: Sequence[int] = ()) -> None:
        self._table = table
        self._last_to_speak = NOBODY
        self.number = 1
        self.leader = leader
        self.out = list(out)
        self.owner = NOBODY
        """The seat whose play lies on the table; NOBODY at a lead."""
        self.top: Sequence[Reading] = ()
        """The readings of that play that are still open."""
        self.turn = leader
        """The seat to act; NOBODY once the hand is over."""
        self._count_round()

    def play(self, readings: Sequence[Reading], goes_out: bool) -> None:
        """The seat on turn plays."""
        seat = self.owner = self.turn
        self.top = readings
        self.turn = self._after[seat]
        self._last_to_speak = self._before[seat]
        if goes_out:
            self.out.append(seat)
            self._count_round()
            if self._table.heir_leads_on_passing():
                self._last_to_speak = self._table.heir(seat)

    def pass_(self) -> None:
        """The seat on turn passes. If all others have, a new trick begins."""
        seat = self.turn
        self.turn = self._after[seat]
        if seat == self._last_to_speak:
            self.number += 1
            self.turn = self.leader = self.next_leader()
            self.owner, self.top, self._last_to_speak = NOBODY, (), NOBODY

    def after_play(self, readings: Sequence[Reading], goes_out: bool) -> "Trick":
        """As `play`, on a copy."""
        after = copy(self)
        after.out = self.out.copy()
        after.play(readings, goes_out)
        return after

    def after_pass(self) -> "Trick":
        """As `pass_`, on a copy."""
        after = copy(self)
        after.pass_()
        return after

    def turn_state(self) -> Hashable:
        """Equal for two tricks in which the turns go on alike, whatever the cards."""
        return self.turn, self.owner, tuple(self.out), tuple(self.yet_to_speak())

    def next_leader(self) -> int:
        """Who leads if nobody beats the play on the table."""
        return self._table.heir(self.owner) if self.owner in self.out else self.owner

    def yet_to_speak(self) -> list[int]:
        """The seats that would have to pass, in order, for this trick to end."""
        if self.owner == NOBODY or self.turn == NOBODY:
            return []
        seats = [self.turn]
        while seats[-1] != self._last_to_speak:
            seats.append(self._after[seats[-1]])
        return seats

    def _count_round(self) -> None:
        if self._table.is_over(self.out):
            self.turn = NOBODY
        seats, out = self._table.seats, frozenset(self.out)
        self._after, self._before = _neighbours(seats, out, 1), _neighbours(seats, out, -1)


@cache
def _neighbours(seats: int, out: frozenset[int], direction: int) -> tuple[int, ...]:
    """For each seat, the nearest one in that direction that still holds cards."""
    rounds = ([(seat + step * direction) % seats for step in range(1, seats + 1)] for seat in range(seats))
    return tuple(next((seat for seat in others if seat not in out), NOBODY) for others in rounds)
