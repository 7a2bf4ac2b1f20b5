"""The order of turns as a table, made by trying every move on the rules' own `Trick`."""

import numpy as np

from paipu.rules.trick import NOBODY, Seating, Trick
from paipu.store.bulk.piles import Array

PASS, PLAY, GO_OUT, DRAW = _MOVES = range(4)
#: The state after any move that the rules do not allow.
_WRONG = 0


class Turns:
    """Every state that a hand's tricks can be in, whatever the cards, and the moves between them."""

    def __init__(self, seating: Seating) -> None:
        seats = range(len(seating.partners))
        self._tricks: list[Trick | None] = [None]
        self._openings = np.array([self._state_of(seating.lead(leader)) for leader in seats])
        # The list grows while it is walked.
        self._next = np.array(
            [
                [[self._after(trick, seat, move) for move in _MOVES] for seat in seats]
                for trick in self._tricks
            ]
        )
        self.is_lead = np.array([trick is not None and trick.owner == NOBODY for trick in self._tricks])
        self.out = [trick.out if trick and trick.turn == NOBODY else () for trick in self._tricks]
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
        if move == PASS:
            return self._state_of(before.passed)
        return self._state_of({PLAY: before.played, GO_OUT: before.gone_out, DRAW: before}[move])

    def _state_of(self, trick: Trick) -> int:
        if trick not in self._tricks:
            self._tricks.append(trick)
        return self._tricks.index(trick)
