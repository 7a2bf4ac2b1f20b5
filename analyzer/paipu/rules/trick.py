"""The order of turns, for any number of seats and whatever the cards."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

NOBODY = -1


class Seating(NamedTuple):
    """Who plays on together with whom. A hand ends when a seat and its partner are both out."""

    partners: tuple[int, ...]
    """For each seat, the one that inherits its lead (接风). A seat that plays alone is its own partner."""
    heir_leads_on_passing: bool = False
    """Whether the partner's pass ends the trick of a seat that went out, before the next seat is asked."""
    absent: tuple[int, ...] = ()
    """The seats that take no part, as the third does in a two-handed ending."""

    @classmethod
    def alone(cls, seats: int, absent: tuple[int, ...] = ()) -> "Seating":
        """For a game that ends with the first seat out."""
        return cls(tuple(range(seats)), absent=absent)

    def is_over(self, out: tuple[int, ...]) -> bool:
        return any(self.partners[seat] in out for seat in out)

    def lead(self, leader: int, out: tuple[int, ...] = ()) -> "Trick":
        return _trick(self, NOBODY if self.is_over(out) else leader, NOBODY, NOBODY, out)

    def tricks(self) -> list["Trick"]:
        """Every `Trick` that a hand can come to. The first leads come first, in the order of the seats."""
        found = [self.lead(seat) for seat in range(len(self.partners)) if seat not in self.absent]
        seen = set(found)
        for trick in found:  # The list grows while it is walked.
            new = [other for other in dict.fromkeys(trick.onward) if other not in seen]
            found += new
            seen.update(new)
        return found


@dataclass(frozen=True, eq=False)
class Trick:
    """Whose turn it is, whose play lies on the table and who is out. Get one from `Seating.lead`.

    There are so few of these that each is made once, and remembers where every kind of move leads.
    """

    seating: Seating
    turn: int
    """The seat to act; NOBODY once the hand is over."""
    owner: int
    """The seat whose play lies on the table; NOBODY at a lead."""
    last_to_speak: int
    """The seat whose pass would end the trick."""
    out: tuple[int, ...]
    """The seats that have gone out, in that order."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _trick, (self.seating, self.turn, self.owner, self.last_to_speak, self.out)

    @cached_property
    def played(self) -> "Trick":
        """After the seat on turn plays, and still holds cards."""
        return _trick(self.seating, self._neighbour(1), self.turn, self._neighbour(-1), self.out)

    @cached_property
    def gone_out(self) -> "Trick":
        """After the seat on turn plays its last cards."""
        seating, out = self.seating, (*self.out, self.turn)
        if seating.is_over(out):
            return _trick(seating, NOBODY, self.turn, NOBODY, out)
        last = seating.partners[self.turn] if seating.heir_leads_on_passing else self._neighbour(-1)
        return _trick(seating, self._neighbour(1), self.turn, last, out)

    @cached_property
    def passed(self) -> "Trick":
        """After the seat on turn passes. If all others have, this is the next trick's lead."""
        if self.turn == self.last_to_speak:
            return self.seating.lead(self.next_leader, self.out)
        return self.with_turn(self._neighbour(1))

    @property
    def onward(self) -> tuple["Trick", "Trick", "Trick"]:
        """After a play, after a pass, and after going out. A move that cannot be made changes nothing."""
        if self.turn == NOBODY:
            return self, self, self
        return self.played, self if self.owner == NOBODY else self.passed, self.gone_out

    @cached_property
    def next_leader(self) -> int:
        """Who leads if nobody beats the play on the table."""
        return self.seating.partners[self.owner] if self.owner in self.out else self.owner

    @cached_property
    def yet_to_speak(self) -> tuple[int, ...]:
        """The seats that would have to pass, in order, for this trick to end."""
        return () if NOBODY in (self.owner, self.turn) else (self.turn, *self.passed.yet_to_speak)

    def with_turn(self, seat: int) -> "Trick":
        return _trick(self.seating, seat, self.owner, self.last_to_speak, self.out)

    def _neighbour(self, direction: int) -> int:
        """The nearest seat to the one on turn, in that direction, that still holds cards."""
        seats = len(self.seating.partners)
        others = ((self.turn + step * direction) % seats for step in range(1, seats + 1))
        return next(seat for seat in others if seat not in (*self.out, *self.seating.absent))


@cache
def _trick(seating: Seating, turn: int, owner: int, last_to_speak: int, out: tuple[int, ...]) -> Trick:
    return Trick(seating, turn, owner, last_to_speak, out)
