"""Finds the decisions of a logged hand that can be graded, each as its seat faced it."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from paipu.audit.course import Course, Moment
from paipu.coach.grading.model import Question
from paipu.coach.hindsight.positions import unsure_moves
from paipu.engine.solvable import why_unsolvable
from paipu.rules.cards import total
from paipu.rules.doudizhu import DoudizhuState
from paipu.rules.findings import BEFORE_PLAY, violations
from paipu.rules.guandan import PACK, GuandanState
from paipu.rules.move import TRICK_MOVES, Move
from paipu.rules.state import HandState

Lack: TypeAlias = Literal[
    "level", "landlord", "counts", "cards", "forgotten", "tribute", "kitty", "draws", "play"
]
#: The cards that a seat gets after the deal.
_TAKEN_LATER: dict[str, Lack] = {"guandan": "tribute", "doudizhu": "kitty", "gandengyan": "draws"}


class Asked(NamedTuple):
    turn: int
    """Its moment in the course, from 1."""
    question: Question


class Paper(NamedTuple):
    """The questions that a hand puts to the coach."""

    asked: dict[int, list[Asked]]
    """By seat."""
    lacking: dict[int, Lack]
    """For each seat with decisions that cannot be graded, what the log does not tell."""
    is_cut_short: bool
    """Whether a violation or a gap leaves some decisions out."""
    unasked: Sequence[int] = ()
    """The seats that are left out because the log is another seat's record."""


def paper_of(course: Course, seats: Collection[int] | None = None) -> Paper:
    sound = sound_moments(course)
    paper = Paper({}, {}, len(sound) < len(course.moments))
    for turn, moment in _decisions(sound):
        seat = moment.action.seat
        if seats is not None and seat not in seats:
            continue
        if lack := lack_at(course, moment.before) or (
            "play" if _is_forgotten(moment.after.history[-1]) else None
        ):
            paper.lacking.setdefault(seat, lack)
        else:
            question = question_at(course, moment.before, moment.after.history[-1])
            paper.asked.setdefault(seat, []).append(Asked(turn, question))
    return paper


def writers_of(course: Course) -> list[int]:
    """The seats whose hands the log gives, as it is their record. If it gives none, all."""
    shown = [seat for seat, cards in enumerate(course.hand.deal or ()) if cards is not None]
    return shown or list(range(course.table.seats))


def writers_paper(course: Course) -> Paper:
    """Without the other seats, even if the play reveals their cards."""
    writers = writers_of(course)
    deciders = {moment.action.seat for _, moment in _decisions(sound_moments(course))}
    return paper_of(course, writers)._replace(unasked=sorted(deciders.difference(writers)))


def sound_moments(course: Course) -> Sequence[Moment]:
    """Those before the first violation or gap, and before any passes that were only inferred from it."""
    found = violations(course.replay.findings)
    if any(finding.code in BEFORE_PLAY and not finding.step for finding in found):
        return []
    first = min(
        [*(finding.step for finding in found if finding.step), *(gap + 1 for gap in course.hand.gaps)],
        default=None,
    )
    numbers = [moment.step.number for moment in course.moments]
    if first is None or first not in numbers:
        return course.moments
    end = numbers.index(first)
    while end and numbers[end - 1] is None:
        end -= 1
    return course.moments[:end]


def _decisions(moments: Sequence[Moment]) -> Iterator[tuple[int, Moment]]:
    """A move that the table made for a seat was no decision of that seat."""
    in_tricks = [moment for moment in moments if moment.trick]
    unsure = {id(in_tricks[index]) for index in unsure_moves(in_tricks)}
    for turn, moment in enumerate(moments, start=1):
        action, before = moment.action, moment.before
        is_due = before.turn == action.seat and before.phase == ("play" if moment.trick else action.type)
        is_open = moment.trick or action.type not in (*TRICK_MOVES, "draw")
        if moment.stood and is_open and is_due and not action.auto and id(moment) not in unsure:
            yield turn, moment


def lack_at(course: Course, state: HandState) -> Lack | None:
    """What the log would have to tell, for the decision of the seat on turn to be judged."""
    if not course.is_ranking_known and state.phase != "bid":
        return "level"
    if isinstance(state, DoudizhuState) and state.landlord is None and not state.auction:
        return "landlord"
    if state.holdings[state.turn].cards is None or state.turn in course.uncounted:
        was_shown = course.dealt.holdings[state.turn].cards is not None and not course.uncounted
        if state.holdings[state.turn].is_blurred and was_shown:
            return "play"
        if was_shown:
            return _TAKEN_LATER[state.table.game]
        logged = course.hand.deal[state.turn] if course.hand.deal else None
        return "forgotten" if logged and logged.forgotten else "cards"
    if state.phase == "play" and _is_forgotten(state.to_beat):
        return "play"
    return "counts" if course.uncounted else None


def _is_forgotten(move: Move | None) -> bool:
    return bool(move and move.cards and move.cards.forgotten)


def question_at(course: Course, state: HandState, made: Move | None = None) -> Question:
    view = state.seen_by(state.turn)
    if isinstance(view, GuandanState):
        # Where the log leaves the tribute out, its absence says nothing of the jokers.
        view = replace(view, last_hand=None) if course.opened else view
        view = _with_public_gifts(view) if view.gifts_due else _with_wilds_counted(view)
    is_puzzle = course.hand.position and None not in course.known_cards(state)
    return Question(view, made, state if is_puzzle and not why_unsolvable(state.table) else None)


def _with_public_gifts(view: GuandanState) -> GuandanState:
    """Later actions tell which gifts follow and who leads. A seat knows only what was paid so far."""
    due, paid = view.gifts_due[0], [move for move in view.history if move.type == "tribute"]
    answered = {move.to for move in (*view.history, due) if move.type == "return"}
    owed = [
        Move(move.to or 0, "return", to=move.seat)
        for move in (*paid, due)
        if move.type == "tribute" and move.seat not in answered
    ]
    highest = max(paid, key=lambda move: view.level.order(move.cards.rank if move.cards else 0), default=due)
    return replace(view, gifts_due=(due, *owed), trick=view.table.seating.lead(highest.seat))


def _with_wilds_counted(view: GuandanState) -> GuandanState:
    """Of more level cards without a suit than the pack has plain ones, the last played are taken as wild."""
    level, history = view.level, list(view.history)
    plays = {index: move.cards for index, move in enumerate(history) if move.type == "play" and move.cards}
    seen = total([view.own, *plays.values()])
    excess = (seen.without(level.wild).bare() - PACK.without(level.wild).bare()).size
    for index, cards in reversed(plays.items()):
        if count := min(excess, cards.count(level.unsuited)):
            history[index] = replace(history[index], cards=level.with_wilds(cards, count))
            excess -= count
    own = replace(view.holdings[view.turn], known=level.with_wilds(view.own, excess))
    return replace(view, history=tuple(history), holdings=view.holdings.with_seat(view.turn, own))
