"""The exact outcome of each move, in a position whose cards all seats can see."""

from collections.abc import Sequence
from contextlib import suppress

from paipu.engine.solver import OutOfBudgetError, Solver
from paipu.engine.trials import likeness, meanings
from paipu.rules.move import Move
from paipu.rules.state import HandState


def solved(position: HandState, wanted: Sequence[Move], budget: int) -> list[tuple[Move, int]]:
    """Moves with their outcomes for the mover's side, best first, and those `wanted` first among equals.

    It is empty unless the budget reaches to the best move and to those wanted. What is left of the budget
    goes to the other moves.
    """
    solver, sign = Solver(position, budget), -1 if position.sides[position.turn] else 1

    def outcome(move: Move) -> int:
        return max(sign * solver.value(position.made(meant)) for meant in meanings(move, position))

    try:
        outcomes = {move: outcome(move) for move in [*wanted, next(solver.best_line(position))[1]]}
    except OutOfBudgetError:
        return []
    with suppress(OutOfBudgetError):
        for move in solver.moves(position):
            outcomes[move] = outcome(move)
    different: dict[object, tuple[Move, int]] = {}
    for move, value in outcomes.items():
        different.setdefault((likeness(move, position.table), value), (move, value))
    return sorted(different.values(), key=lambda option: -option[1])
