"""Solves the end of a hand exactly, with all cards seen."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache

import numpy as np

from paipu.engine.kernel import solver as kernel
from paipu.engine.kernel.bridge import hand_of, move_of, top_of
from paipu.engine.kernel.compiling import Array, blank
from paipu.engine.kernel.memory import ROW, copy_rows
from paipu.engine.kernel.tables import tabulated
from paipu.rules.move import Move
from paipu.rules.state import HandState
from paipu.rules.trick import NOBODY

_FIRST_SIZE = 1 << 12


class OutOfBudgetError(Exception):
    """The position is not solved, and nothing is known of it."""


class Solver:
    """Solves positions of one hand. Outcomes are for side 0.

    Ask about the positions nearest the end first, as their answers shorten the search of earlier ones.
    """

    def __init__(self, state: HandState, budget: int) -> None:
        """`state` is any of the hand. `budget` is how many positions it may search in all."""
        self._table, self._search, seats = tabulated(state.table), blank(kernel.SEARCH), state.table.seats
        self._keys, self._answers = np.zeros(_FIRST_SIZE, ROW), np.zeros(_FIRST_SIZE, ROW)
        self._pool = np.zeros(_FIRST_SIZE, np.int64)
        self.allow(budget)
        self._search["sides"][:seats] = state.sides
        self._search["spared"][:seats] = state.table.spared[:seats]

        @cache
        def outcomes(out: tuple[int, ...]) -> list[int]:
            """All that side 0 could still win or lose, whatever the cards, from the worst up."""
            if state.table.seating.is_over(out):
                return [state.outcome(out)]
            still_in = (seat for seat in range(seats) if seat not in (*out, *state.table.seating.absent))
            return sorted({outcome for seat in still_in for outcome in outcomes((*out, seat))})

        self._outcomes = outcomes
        for trick, stage in self._table.stage_numbers.items():
            ladder = outcomes(trick.out)
            self._search["least"][stage], self._search["most"][stage] = ladder[0], ladder[-1]
            for outcome in reversed(ladder):
                self._search["goals"][stage, : outcome + kernel.BIAS + 1] = outcome

    def allow(self, budget: int) -> None:
        """It may search so many positions from now on, in place of what was left."""
        self._search["left"] = min(budget, np.iinfo(np.int64).max)

    def value(self, position: HandState, reachable: int | None = None) -> int:
        """The outcome with best play. `reachable` is this solver's value after some move from here."""
        if position.trick.turn == NOBODY:
            return position.outcome(position.trick.out)
        # Goals are tried from the mover's worst up, so that just one fails. Those take longest.
        side = position.sides[position.trick.turn]
        ladder = self._outcomes(position.trick.out)[:: -1 if side else 1]
        rung = ladder.index(reachable) if reachable in ladder else 0
        while rung + 1 < len(ladder) and self._secures(side, ladder[rung + 1], position):
            rung += 1
        self._run(position, lambda stage, top: self._remember(stage, top, ladder[rung]))
        return ladder[rung]

    def moves(self, position: HandState) -> list[Move]:
        """The different moves of the seat on turn, the most promising first."""
        self._run(position, lambda stage, top: kernel.list_in_order(*self._arrays[:-1], stage, top))
        moves = self._search["moves"]
        in_order = np.argsort(self._search["promise"][: moves["count"]], kind="stable")
        return [move_of(moves["listed"][number], position) for number in in_order]

    def best_line(self, position: HandState) -> Iterator[tuple[HandState, Move]]:
        """Best play by all from a solved position to the end: each position, and the move from it."""
        outcome = self.value(position)
        while position.trick.turn != NOBODY:
            move = next(
                option for option in self.moves(position) if self._is_proved(position, option, outcome)
            )
            yield position, move
            position = position.made(move)

    def _is_proved(self, position: HandState, move: Move, outcome: int) -> bool:
        """Whether the answers so far show that this move keeps the outcome. Solving left one that does."""
        left, self._search["left"], proved = int(self._search["left"]), 0, False
        with suppress(OutOfBudgetError):
            proved = self._secures(position.sides[position.trick.turn], outcome, position.made(move))
        self._search["left"] = left
        return proved

    def _secures(self, side: int, outcome: int, position: HandState) -> bool:
        """Whether `side` can get this outcome, or one that is better for it."""
        goal = outcome + side  # Side 1 gets an outcome just when side 0 cannot get more.
        answer = self._run(position, lambda stage, top: kernel.reaches(*self._arrays, stage, top, goal, 0))
        return answer == (kernel.NO if side else kernel.YES)

    def _remember(self, stage: int, top: int, outcome: int) -> int:
        _, _, moves, row = kernel.locate(*self._arrays, stage, top)
        if moves < 0:
            return -moves
        self._answers["value"][row] = kernel.bounds(outcome, outcome)
        return kernel.YES

    @property
    def _arrays(self) -> tuple[Array, Array, Array, Array, Array]:
        return self._table.numbers, self._search, self._keys, self._pool, self._answers

    def _run(self, position: HandState, search: Callable[[int, int], int]) -> int:
        """Runs a search from the position's stage and top, with more room as often as it asks."""
        self._make_room()
        for seat, holding in enumerate(position.holdings.seats):
            hand = hand_of(holding.known, position.table)
            self._search["held"][seat] = kernel.hand_number(*self._arrays[:-1], *hand)
        while (
            result := search(self._table.stage_numbers[position.trick], top_of(position))
        ) == kernel.NO_ROOM:
            self._make_room(for_moves=int(self._search["moves"]["count"]))
        if result == kernel.OUT_OF_BUDGET:
            raise OutOfBudgetError
        return result

    def _make_room(self, for_moves: int = 0) -> None:
        spare = 16 * (for_moves + kernel.SOLVED_SEATS)
        while 4 * (self._search["key_count"] + spare) > len(self._keys):
            self._keys = _larger(self._keys)
        while 4 * self._search["answer_count"] > 3 * len(self._answers):
            self._answers = _larger(self._answers)
        while 2 * (self._search["pool_count"] + spare) > len(self._pool):
            self._pool = np.pad(self._pool, (0, len(self._pool)))


def _larger(rows: Array) -> Array:
    larger = np.zeros(len(rows) * (4 if len(rows) < 1 << 20 else 2), ROW)
    copy_rows(rows, larger)
    return larger
