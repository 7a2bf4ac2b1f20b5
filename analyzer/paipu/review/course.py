"""The positions that a hand went through, as far as its log makes sure of them."""

from collections.abc import Iterator, Sequence
from copy import copy

from paipu.cards import Cards
from paipu.review.model import Case
from paipu.rules.combination import Ranking, Reading, as_declared, following
from paipu.rules.trick import Trick
from paipu.strategy.solver import Contest, Position
from paipu.view import Frame


def course_of(case: Case, contest: Contest) -> list[list[Position]]:
    """The table after each frame: once for each reading that the play on it may have been meant as."""
    trick = Trick(contest.table, case.leader, case.out)
    course = [_positions(case.frames[0], trick)]
    for frame, readings in zip(
        case.frames[1:], _meanings(case.frames[1:], contest.table.ranking), strict=True
    ):
        goes_out = not frame.counts[trick.turn]
        trick = trick.after_play(readings, goes_out) if frame.type == "play" else trick.after_pass()
        course.append(_positions(frame, trick))
    return course


def unsure_frames(frames: Sequence[Frame], ranking: Ranking) -> Iterator[int]:
    """Where passes are not logged, a play that seems to catch the wind may have beaten the partner instead.

    Then neither that play's position is sure, nor the passes that were inferred from its seat on.
    """
    for index, frame in enumerate(frames):
        if frame.type == "play" and not frame.over and frame.reading:
            first = index - 1
            while first > 0 and frames[first].step is None and frames[first].seat != frame.seat:
                first -= 1
            own_pass, readings = frames[first], ranking.readings(Cards.named(frame.cards))
            if first > 0 and own_pass.step is None and following(ranking, readings, own_pass.over):
                yield from range(first, index + 1)


def _positions(frame: Frame, trick: Trick) -> list[Position]:
    held, positions = tuple(map(Cards.named, frame.held)), []
    for top in [[reading] for reading in trick.top] or [[]]:
        positions.append(Position(held, copy(trick)))
        positions[-1].trick.top = top
    return positions


def _meanings(frames: Sequence[Frame], ranking: Ranking) -> list[Sequence[Reading]]:
    """For each play, the readings that fit its declaration, the play before it and the play after it."""
    meanings: list[Sequence[Reading]] = []
    later: Sequence[Reading] = ()
    for frame in reversed(frames):
        action, readings = frame.action, []
        if action and action.cards:
            declared = as_declared(ranking.readings(action.cards), action.kind, action.rank)
            legal = following(ranking, declared, frame.over)
            readings = [it for it in legal if not later or following(ranking, later, [it])]
            later = readings if frame.over else ()
        meanings.append(readings)
    return meanings[::-1]
