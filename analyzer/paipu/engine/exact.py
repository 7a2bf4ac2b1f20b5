"""The exact outcome of each move, in a position whose cards all seats can see."""

from contextlib import suppress

from paipu.engine.solver import OutOfBudgetError, Solver
from paipu.engine.trials import likeness, meanings
from paipu.rules.move import Move
from paipu.rules.state import HandState


def solved(position: HandState, wanted: Move, solver: Solver) -> list[tuple[Move, int]]:
    """Moves with their outcomes for the mover's side, best first, and the one `wanted` first among equals.

    It is empty unless the solver's budget reaches to the best move and to the one wanted. What is left of
    it goes to the other moves.
    """
    sign = -1 if position.sides[position.turn] else 1

    def outcome(move: Move) -> int:
        return max(sign * solver.value(position.made(meant)) for meant in meanings(move, position))

    try:
        outcomes = {move: outcome(move) for move in (wanted, next(solver.best_line(position))[1])}
    except OutOfBudgetError:
        return []
    with suppress(OutOfBudgetError):
        for move in solver.moves(position):
            outcomes[move] = outcome(move)
    different: dict[object, tuple[Move, int]] = {}
    for move, value in outcomes.items():
        different.setdefault((likeness(move, position.table), value), (move, value))
    return sorted(different.values(), key=lambda option: -option[1])
