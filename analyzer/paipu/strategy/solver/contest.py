"""A game as the solver sees it: two sides, and what each finish is worth."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from paipu.cards import NO_CARDS, Cards
from paipu.rules import doudizhu, guandan
from paipu.rules.doudizhu.combinations import table_for
from paipu.rules.doudizhu.score import side_of
from paipu.rules.guandan.ladder import gain
from paipu.rules.guandan.level import Level
from paipu.rules.guandan.seating import finishes, team_of
from paipu.rules.guandan.table import GuandanTable
from paipu.rules.trick import Table, Trick
from paipu.strategy.planner import Play


class Contest(NamedTuple):
    table: Table
    sides: Sequence[int]
    """Each seat's side, 0 or 1."""
    worth: Callable[[Sequence[int]], int]
    """What side 0 wins when the hand ends with these seats out, in this order."""
    wild: Cards = NO_CARDS

    def for_seat(self, seat: int, outcome: int) -> int:
        """An outcome for side 0, as that seat's side sees it."""
        return -outcome if self.sides[seat] else outcome


class Position(NamedTuple):
    held: tuple[Cards, ...]
    trick: Trick
    """Never changed. The play on its table has one reading."""

    def after(self, move: Play | None) -> "Position":
        """The seat on turn makes this play, or passes."""
        if move is None:
            return Position(self.held, self.trick.after_pass())
        held, seat = list(self.held), self.trick.turn
        held[seat] -= move[0]
        return Position(tuple(held), self.trick.after_play([move[1]], goes_out=not held[seat]))


def guandan_contest(level: Level, rules: guandan.Rules) -> Contest:
    """For the levels that the finish earns, before any stop at A."""

    def worth(out: Sequence[int]) -> int:
        (finish,) = finishes(tuple(out))
        return gain(finish.partner_place, rules) * (-1 if finish.team else 1)

    return Contest(GuandanTable(level, rules), list(map(team_of, range(guandan.SEATS))), worth, level.wild)


def doudizhu_contest(landlord: int, rules: doudizhu.Rules) -> Contest:
    """For the win alone, whatever the stake. Side 0 is the landlord."""
    sides = [side_of(seat, landlord) for seat in range(rules.layout.seats)]
    return Contest(table_for(rules), sides, lambda out: 1 if out[0] == landlord else -1)
