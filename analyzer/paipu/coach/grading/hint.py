"""The best moves at any point of a logged hand."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from paipu.audit.course import Course
from paipu.coach.grading.assess import assess, exactly
from paipu.coach.grading.model import Assessment, Effort, Question
from paipu.coach.grading.questions import question_at
from paipu.coach.grading.turns import turn_after
from paipu.engine.solver import OutOfBudgetError, Solver
from paipu.rules.move import Move
from paipu.rules.state import HandState

#: A puzzle's verdict is worth more search than one decision of a review. The most takes about 1.5 GB.
_FOR_THE_VERDICT, _MOST_POSITIONS = 5, 30_000_000


class Hint(NamedTuple):
    question: Question
    assessment: Assessment
    replies: Sequence[tuple[Move, Move | None]] = ()
    """In a puzzle that the best move wins: each move of the next seat, and best play's next move."""
    supposed: Sequence[int] = ()
    """The seats that are taken to pass first, though the log ends before they do."""


def hint_after(
    course: Course, step: int | None, players: Sequence[str], names: Sequence[str | None], effort: Effort
) -> Hint:
    """None is where the log ends. Raises PaipuError if there is nothing to advise on.

    `players` is what to call each seat, and `names` is what the log calls it, if anything.
    """
    state, supposed = turn_after(course, step, players, names)
    return hint(question_at(course, state), effort)._replace(supposed=supposed)


def hint(question: Question, effort: Effort) -> Hint:
    if puzzle := question.puzzle:
        solver = Solver(puzzle, min(_FOR_THE_VERDICT * effort.positions, _MOST_POSITIONS))
        with suppress(OutOfBudgetError):
            best = next(solver.best_line(puzzle))[1]
            wins = solver.value(puzzle) * (-1 if puzzle.sides[puzzle.turn] else 1) > 0
            solver.allow(effort.positions)
            replies = list(_replies(puzzle.made(best), solver)) if wins else []
            if found := exactly(puzzle, best, solver):
                return Hint(question, found, replies)
    return Hint(question, assess(Question(question.view), effort))


def _replies(position: HandState, solver: Solver) -> Iterator[tuple[Move, Move | None]]:
    for reply in solver.moves(position) if position.phase == "play" else ():
        answers = (answer for _, answer in solver.best_line(position.made(reply)))
        yield reply, next(answers, None)
