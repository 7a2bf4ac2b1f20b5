"""Values the moves of one decision: exactly where the seats can see all the cards, and else by playouts."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from paipu.coach.grading.model import FAULTS, Assessment, Effort, Option, Question, grade_of
from paipu.coach.grading.reasons import reasons_for
from paipu.coach.grading.suits import doubt_about_suits
from paipu.engine.exact import solved
from paipu.engine.expert import Expert
from paipu.engine.search import Search
from paipu.engine.solvable import settled
from paipu.engine.solver import Solver
from paipu.engine.trials import Breadth, likeness, trial_at
from paipu.rules.move import Move
from paipu.rules.state import HandState

_SHOWN = 5
#: In units. No playouts make a gap surer than this, as people do not play on just as the network does.
_LEAST_ERROR = 0.03
#: A loss is in no more doubt once it is so many standard errors.
_CLEAR = 3


def assess(question: Question, effort: Effort) -> Assessment:
    view, made, expert = question.view, question.made, Expert()
    position = question.puzzle or (settled(view) if view.phase == "play" else None)
    exact = position and exactly(position, made or expert(view), Solver(position, effort.positions))
    found = exact or _by_playouts(view, made, effort, expert)
    if made is None:
        found = replace(found, played=found.best, grade="forced" if found.grade == "forced" else "best")
    elif found.grade in FAULTS:
        found.reasons = reasons_for(view, found.played.move, found.best.move)
    if made is None or found.grade in FAULTS:
        found.doubts = doubt_about_suits(view, found.best.move, expert)
    return found


def exactly(position: HandState, made: Move, solver: Solver) -> Assessment | None:
    """None if the solver's budget does not reach."""
    options = [Option(*option) for option in solved(position, made, solver)]
    if not options:
        return None
    played = next(option for option in options if option.move == made)
    is_forced = len({likeness(move, position.table) for move in solver.moves(position)}) == 1
    grade = "forced" if is_forced and len(options) == 1 else grade_of(options[0].value - played.value, 0)
    return Assessment(options=options[:_SHOWN], played=played, grade=grade, error=0, is_exact=True)


def _by_playouts(view: HandState, made: Move | None, effort: Effort, expert: Expert) -> Assessment:
    trial = trial_at(view, expert, Breadth(effort.moves, math.inf), effort.seed, made)
    search = Search(trial)
    search.settle(effort.work, _LEAST_ERROR)
    while search.work < effort.most_work and _is_close_and_costly(search):
        search.go_on(effort.most_work)
    options = [
        Option(trial.move(number), round(float(value), 3) + 0.0)
        for number, value in enumerate(search.standings.values)
    ]
    loss, error = _shortfall(search)
    return Assessment(
        options=_best_first(options, search.standings.values.tolist())[:_SHOWN],
        played=options[search.standings.best if trial.made is None else trial.made],
        grade="forced" if trial.is_forced else grade_of(loss, error),
        error=round(error * trial.unit, 3),
        is_exact=False,
    )


def _best_first(options: Sequence[Option], values: Sequence[float]) -> list[Option]:
    return [options[number] for number in sorted(range(len(options)), key=lambda number: -values[number])]


def _shortfall(search: Search) -> tuple[float, float]:
    """The loss of the move made and its standard error, in units."""
    standings, made, unit = search.standings, search.trial.made, search.trial.unit
    if made in (None, standings.best):
        return 0, 0
    loss = standings.values[standings.best] - standings.values[made]
    return float(loss / unit), math.hypot(standings.errors(standings.best)[made] / unit, _LEAST_ERROR)


def _is_close_and_costly(search: Search) -> bool:
    loss, error = _shortfall(search)
    return loss + error > FAULTS["mistake"][0] and loss < _CLEAR * error
