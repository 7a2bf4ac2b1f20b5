"""The order of turns as a table, made by trying every move on the rules' own `Trick`."""

from collections.abc import Hashable

import numpy as np

from paipu.bulk.piles import Array
from paipu.rules.trick import NOBODY, Table, Trick

PASS, PLAY, GO_OUT = _MOVES = range(3)
#: The state after any move that the rules do not allow.
_WRONG = 0


class Turns:
    """Every state that a hand's tricks can be in, whatever the cards, and the moves between them."""

    def __init__(self, table: Table) -> None:
        seats = range(table.seats)
        self._tricks: list[Trick | None] = [None]
        self._states: dict[Hashable, int] = {}
        self._openings = np.array([self._state_of(Trick(table, leader)) for leader in seats])
        # The list grows while it is walked.
        self._next = np.array(
            [[[self._after(it, seat, move) for move in _MOVES] for seat in seats] for it in self._tricks]
        )
        self.is_lead = np.array([it is not None and it.owner == NOBODY for it in self._tricks])
        self.out = [tuple(it.out) if it and it.turn == NOBODY else () for it in self._tricks]
        """For each state that ends a hand, the seats in the order that they went out."""

    def follow(self, seats: Array, moves: Array, starts: Array, ends: Array) -> Array:
        """The state after each move. The hands, each from its start to its end, all move in step."""
        states = np.full(len(moves), _WRONG)
        at, state = starts, self._openings[seats[starts]]
        while len(at):
            states[at] = state = self._next[state, seats[at], moves[at]]
            goes_on = (at + 1 < ends) & (state != _WRONG)
            at, ends, state = at[goes_on] + 1, ends[goes_on], state[goes_on]
        return states

    def _after(self, before: Trick | None, seat: int, move: int) -> int:
        if before is None or seat != before.turn or (move == PASS and before.owner == NOBODY):
            return _WRONG
        return self._state_of(before.after_pass() if move == PASS else before.after_play((), move == GO_OUT))

    def _state_of(self, trick: Trick) -> int:
        state = self._states.setdefault(trick.turn_state(), len(self._tricks))
        if state == len(self._tricks):
            self._tricks.append(trick)
        return state
