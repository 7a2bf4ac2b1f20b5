"""Finds the turn that a hint is for. In one seat's record, that is the writer's next."""

from collections.abc import Sequence

from paipu.audit.course import Course, Moment
from paipu.coach.grading.questions import lack_at, sound_moments, writers_of
from paipu.rules.findings import violations
from paipu.rules.move import Move
from paipu.rules.state import HandState
from paipu.words import phrase
from paipu.words.errors import PaipuError


def turn_after(
    course: Course, step: int | None, players: Sequence[str], names: Sequence[str | None]
) -> tuple[HandState, list[int]]:
    """The state to advise on, and the seats whose passes it supposes. Raises PaipuError if there is none."""
    state, later = course.state_after(step), _sound_after(course, step, names)
    state = _after_draws(course, state)
    if state.phase == "over":
        raise PaipuError("hint.over")
    writers = writers_of(course)
    state, supposed = _passed_to(writers, course, state, later) or (state, [])
    if not (lack := lack_at(course, state)):
        return state, supposed
    who = players[state.turn]
    if state.turn not in writers:
        raise _unseen(who, writers, later)
    if supposed:
        others = [players[seat] for seat in supposed]
        raise PaipuError("hint.lacking_after", others=others, who=who, what=phrase(f"coach.add.{lack}"))
    raise PaipuError("hint.lacking", who=who, what=phrase(f"coach.add.{lack}"))


def _sound_after(course: Course, step: int | None, names: Sequence[str | None]) -> Sequence[Moment]:
    """The moments after a step, up to any violation or gap. Raises PaipuError if the step is past one."""
    sound = sound_moments(course)
    numbers = [0, *(moment.step.number for moment in sound)]
    is_within = step is not None and step in numbers
    if len(sound) < len(course.moments) and not (is_within and sound):
        found = violations(course.replay.findings)
        raise PaipuError("hint.after_violation", why=found[0].sentence(names) if found else "")
    return sound[numbers.index(step) :] if is_within else ()


def _after_draws(course: Course, state: HandState) -> HandState:
    """The log's own draws, if it goes on so far, as they may name the cards."""
    while state.phase == "draw":
        logged = (moment.after for moment in course.moments if moment.before is state and moment.stood)
        state = next(logged, None) or state.made(Move(state.turn, "draw"))
    return state


def _passed_to(
    writers: Sequence[int], course: Course, state: HandState, later: Sequence[Moment]
) -> tuple[HandState, list[int]] | None:
    """A writer's next turn, and who is supposed to pass before it. None unless passes alone lead there."""
    moves = (moment for moment in later if moment.stood and moment.action.type != "draw")
    supposed = []
    while state.turn not in writers:
        moment = next(moves, None)
        if state.phase != "play" or not state.top or (moment and moment.action.type != "pass"):
            return None
        if not moment:
            supposed.append(state.turn)
        state = _after_draws(course, moment.after if moment else state.passed())
    return state, supposed


def _unseen(who: str, writers: Sequence[int], later: Sequence[Moment]) -> PaipuError:
    """Names the step before a writer's next turn, if the log goes on so far."""
    step = None
    for moment in later:
        step = moment.step.number or step
        if step and moment.after.turn in writers:
            return PaipuError("hint.unseen_until", who=who, step=step)
    return PaipuError("hint.unseen", who=who)
