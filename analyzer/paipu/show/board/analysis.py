"""The coach on the board. It works only while a page asks, and for a moment at a time."""

import time
from collections import OrderedDict
from collections.abc import Sequence
from threading import Lock
from typing import Any

from msgspec.structs import replace

from paipu.coach.grading.assess import assess
from paipu.coach.grading.hint import hint
from paipu.coach.grading.model import EFFORTS, Assessment, Question
from paipu.coach.grading.questions import Asked, lack_at, question_at, sound_moments, writers_of
from paipu.coach.grading.suits import doubt_about_suits
from paipu.coach.grading.telling import doubts_in_words, move_in_words
from paipu.coach.reviews import Graded, digest_of
from paipu.engine.expert import Expert
from paipu.engine.unseen import Unseen
from paipu.rules.cards import RANKS
from paipu.rules.state import HandState
from paipu.show.board.reading import Opened
from paipu.show.review.grades import unit_of
from paipu.show.view.prose import as_cards
from paipu.show.web.viewer import with_pips
from paipu.words import say
from paipu.words.errors import PaipuError

#: Every decision is graded at the first effort before any is at the second.
_EFFORTS = ("quick", "normal")
_SECONDS_A_REQUEST, _MOST_KEPT, _DEALS = 0.7, 20_000, 200


class Grades:
    def __init__(self) -> None:
        self._kept, self._lock = OrderedDict[tuple[str, str], Assessment](), Lock()

    def so_far(self, hand: Opened) -> tuple[list[Graded], int]:
        """The grades that are known, and how many steps of work are left."""
        graded, left = [], 0
        for turn, question in _questions(hand):
            digest = digest_of(question)
            known = [(effort, found) for effort in _EFFORTS if (found := self._kept.get((digest, effort)))]
            graded += [Graded(turn, question, found, effort) for effort, found in known[-1:]]
            left += len(_EFFORTS) - len(known)
        return sorted(graded, key=lambda each: each.turn), left

    def work_on(self, hand: Opened) -> None:
        until, questions = time.monotonic() + _SECONDS_A_REQUEST, _questions(hand)
        for effort in _EFFORTS:
            for _, question in questions:
                self.of(question, effort)
                if time.monotonic() > until:
                    return

    def of(self, question: Question, effort: str) -> Assessment:
        key = digest_of(question), effort
        found = self._kept.get(key) or assess(question, EFFORTS[effort])
        with self._lock:
            self._kept[key] = found
            if len(self._kept) > _MOST_KEPT:
                self._kept.popitem(last=False)
        return found


def _questions(hand: Opened) -> list[Asked]:
    return [each for asked in hand.subject.paper.asked.values() for each in asked]


def question_at_frame(hand: Opened, frame: int) -> Question:
    """For the seat on turn. Raises PaipuError if it cannot be advised."""
    state = _state_at(hand, frame)
    if state.phase in ("over", "draw"):
        raise PaipuError("board.no_move")
    if lack := lack_at(hand.course, state):
        who = hand.subject.match.players[state.turn]
        if state.turn not in writers_of(hand.course):
            raise PaipuError("board.unseen", who=who)
        raise PaipuError("board.lacking", who=who, what=say(f"coach.add.{lack}"))
    return question_at(hand.course, state)


def _state_at(hand: Opened, frame: int) -> HandState:
    frames = hand.subject.view.frames
    if frame not in range(len(frames)):
        raise PaipuError("board.stale")
    if hand.subject.view.actions_through(frame) > len(sound_moments(hand.course)):
        raise PaipuError("board.unsure")
    return frames[frame].state


def best_moves(hand: Opened, frame: int, grades: Grades) -> dict[str, Any]:
    """Where the next move is graded, they come from the assessment that gives its final grade."""
    question = question_at_frame(hand, frame)
    graded = next((each for turn, each in _questions(hand) if hand.subject.frame_at(turn) == frame + 1), None)
    view = (graded or question).view
    if graded:
        found = grades.of(graded, "normal")
        # A move that was not faulted has no doubts of its own, but the list has.
        found = replace(found, doubts=doubt_about_suits(view, found.best.move, Expert()))
    elif question.puzzle:
        found = hint(question, EFFORTS["normal"]).assessment
    else:
        found = grades.of(question, "normal")
    key = "board.best.exact" if found.is_exact else "board.best.expected"
    return {
        "title": say(key, who=hand.subject.match.players[view.turn], unit=unit_of(view)),
        "options": options_of(found, view),
        "doubts": doubts_in_words(found),
        "mayTry": view.phase == "play",
    }


def options_of(found: Assessment, view: HandState) -> list[dict[str, Any]]:
    return [
        {
            "text": with_pips(move_in_words(move, view, as_cards)),
            "value": f"{value:+z.{0 if found.is_exact else 2}f}",
            "cards": str(move.cards or ""),
        }
        for move, value in found.options
    ]


def likely_cards(hand: Opened, frame: int) -> dict[str, Any] | None:
    """How many of each rank the other seats may be expected to hold. None where there is nothing to guess."""
    state, course = _state_at(hand, frame), hand.course
    known = [seat for seat, cards in enumerate(course.known_cards(state)) if cards]
    entered = [seat for seat in known if course.hand.deal and course.hand.deal[seat] is not None]
    viewer = next((seat for seat in (state.turn, *entered) if seat in entered), None)
    if viewer is None or state.phase != "play" or course.hand.position or not course.is_ranking_known:
        return None
    deals = list(Unseen(state.seen_by(viewer), seed=0).states(_DEALS))
    ranks, players = list(hand.subject.view.pack), hand.subject.match.players
    seats = [seat for seat, count in enumerate(state.holdings.counts) if count and seat != viewer]
    return {
        "title": say("board.likely", who=players[viewer]),
        "ranks": ranks,
        "seats": [
            (players[seat], _means([deal.holdings[seat].known.by_rank() for deal in deals], ranks))
            for seat in seats
        ],
    }


def _means(counts: Sequence[bytes], ranks: Sequence[str]) -> list[float]:
    return [round(sum(deal[RANKS[rank]] for deal in counts) / len(counts), 1) for rank in ranks]
