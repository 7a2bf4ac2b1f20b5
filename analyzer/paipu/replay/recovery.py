"""One fault, one finding.

A faulty action may have stood, or it may be a slip in the log: doubled, swapped with the
next, given to the wrong seat, mistyped, or the sign that a play was lost. Each
explanation is played to the end of the hand, and the one that leaves least else wrong is
followed. The fault is reported whichever it is.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from paipu.findings import Finding
from paipu.log import Action, Hand
from paipu.replay.cardplay import CardPlay, Fault, Move, Start, UnknownPlay
from paipu.replay.outcome import Step

#: Past this many faults in a hand, the log is not worth guessing about.
_MOST_RECOVERIES = 8
#: Where the log has a result, a story in which the hand ends is likelier, but never worth a further finding.
_UNFINISHED_COST = 0.5


@dataclass(slots=True)
class Story:
    """The most plausible account of a hand's play."""

    play: CardPlay
    steps: list[Step]
    findings: list[Finding]
    cost: float


def best_story(hand: Hand, starts: Sequence[Start], contradicts_result: Callable[[CardPlay], bool]) -> Story:
    """Plays the hand out from each start that may be the true one. The first wins a tie."""

    unfinished = _UNFINISHED_COST if hand.result else 0

    def cost(play: CardPlay) -> float:
        return len(play.faults) + (contradicts_result(play) if play.is_over else unfinished)

    return min((_story(hand, start, cost) for start in starts), key=lambda story: story.cost)


def _story(hand: Hand, start: Start, cost: Callable[[CardPlay], float]) -> Story:
    moves: list[Move] = list(enumerate(hand.actions, start=1))
    before = [Step(*move) for move in moves[: start.first]]
    del moves[: start.first]
    play = start.play(moves)
    if not play.faults:
        return Story(play, before + play.steps, [], cost(play))
    mended: list[Finding] = []
    stood = 0
    while stood < len(play.faults) and stood + len(mended) < _MOST_RECOVERIES and cost(play) > stood + 1:
        fault = play.faults[stood]
        tries = [(start.play(edit), edit) for edit in _explanations(fault, moves, hand, start)]
        tries = [
            it for it in tries if it[0].overrun <= play.overrun
        ]  # No slip is made up to end a hand early.
        best, edit = min(tries, key=lambda it: cost(it[0]), default=(play, moves))
        if cost(best) + 1 < cost(play):
            play, moves = best, edit
            mended.append(fault.finding)
        else:
            stood += 1
    findings = mended + [fault.finding for fault in play.faults]
    return Story(play, _as_logged(play.steps, hand.actions), findings, cost(play) + len(mended))


def _explanations(fault: Fault, moves: list[Move], hand: Hand, start: Start) -> Iterator[list[Move]]:
    """The moves as they would be without each slip that could have caused `fault`."""
    at = next(index for index, (number, _) in enumerate(moves) if number == fault.finding.step)
    before, (number, action), after = moves[:at], moves[at], moves[at + 1 :]
    if action.refused or fault.finding.code == "after_end":
        return
    yield before + after
    if action.type == "draw":
        yield [*before, *((None, Action(seat, "pass")) for seat in fault.waiting), moves[at], *after]
    if fault.finding.code in ("out_of_turn", "bad_draw"):
        yield [*before, (number, replace(action, seat=fault.turn)), *after]
        yield [*before, *after[:1], moves[at], *after[1:]]
        for lost in _lost_plays(fault.turn, moves, hand, start):
            yield [*before, (None, lost), moves[at], *after]
    else:
        for meant in _lost_plays(action.seat, before + after, hand, start):
            yield [*before, (number, meant), *after]
    for back in range(max(at - start.table.seats, 0), at):
        number, earlier = moves[back]
        if earlier.type == "pass":
            for meant in _lost_plays(earlier.seat, moves, hand, start):
                yield [*moves[:back], (number, meant), *moves[back + 1 :]]


def _lost_plays(seat: int, moves: list[Move], hand: Hand, start: Start) -> list[UnknownPlay]:
    """A play of one card, and one of as many as the seat's other plays leave unaccounted for."""
    plays = [
        action for _, action in moves if action.seat == seat and action.type == "play" and not action.refused
    ]
    played = sum(play.size if isinstance(play, UnknownPlay) else len(play.cards or ()) for play in plays)
    left = hand.result.left[seat] if hand.result and hand.result.left else None
    drawn = sum(action.type == "draw" for _, action in moves if action.seat == seat)
    unaccounted = start.holdings.counts[seat] + drawn - played - len(left or ())
    return [UnknownPlay(seat, "play", size=size) for size in sorted({1, unaccounted}) if size > 0]


def _as_logged(steps: list[Step], actions: list[Action]) -> list[Step]:
    """The story's steps in the log's own order and words, as nothing is ever repaired silently."""
    told: dict[int, list[Step]] = {}
    inferred: list[Step] = []
    for step in steps:
        if step.number is not None:
            logged = actions[step.number - 1]
            as_logged = step if step.action is logged else Step(step.number, logged, over=step.over)
            told[step.number] = [*inferred, as_logged]
            inferred = []
        elif not isinstance(step.action, UnknownPlay):
            inferred.append(step)
    return [step for n, action in enumerate(actions, start=1) for step in told.get(n, [Step(n, action)])]
