"""A quiz on one seat's mistakes. A question holds only what that seat knew, and nothing of the answer."""

from typing import Any

from msgspec.structs import replace

from paipu.coach.grading.model import FAULTS, Question
from paipu.coach.grading.questions import Asked, paper_of
from paipu.coach.reviews import Graded
from paipu.show.board.analysis import Grades, options_of
from paipu.show.board.entering import Tap
from paipu.show.board.moves import move_of
from paipu.show.board.payload import keys_for
from paipu.show.board.reading import Opened
from paipu.show.review.grades import advice
from paipu.show.view import as_seen_by
from paipu.show.web.viewer import match_data, with_pips
from paipu.words import say
from paipu.words.errors import PaipuError


class Quiz:
    def __init__(self, hand: Opened, seat: int, grades: Grades) -> None:
        self._hand, self._seat, self._grades = hand, seat, grades
        asked = paper_of(hand.course, [seat]).asked.get(seat, [])
        # Only what the quick look doubts is worth a longer one.
        doubted = [each for each in asked if grades.of(each.question, "quick").grade in FAULTS]
        self._mistakes = [each for each in doubted if grades.of(each.question, "normal").is_mistake]

    def question(self, number: int) -> dict[str, Any]:
        """Questions count from 1."""
        turn, question = self._asked(number)
        subject = self._hand.subject
        frames = subject.view.frames[: subject.frame_at(turn)]
        frames = [replace(frame, remarks=()) for frame in frames]  # A comment may tell what was played.
        is_on_lead = question.view.phase == "play" and not question.view.top
        so_far = replace(
            subject.view,
            frames=frames,
            outcome=say("board.quiz.your_lead" if is_on_lead else "board.quiz.your_move"),
            verdict=replace(subject.view.verdict, text="", extent=""),
        )
        if not any(frame.type == "kitty" for frame in frames) and so_far.kitty_size:
            so_far = replace(so_far, roles=[""] * len(so_far.roles), wilds=[])
        match = replace(subject.match, hands=[so_far], standings=None)
        return {
            "title": say("board.quiz.title", number=number, all=len(self._mistakes)),
            "hasNext": number < len(self._mistakes),
            "match": match_data(match if question.puzzle else as_seen_by(match, self._seat)),
            **keys_for(self._hand, question.view, only=self._seat),
        }

    def answer(self, number: int, tap: Tap) -> dict[str, Any]:
        turn, question = self._asked(number)
        view = question.view
        tried = Question(view, move_of(tap, view, self._hand.subject.match.names), question.puzzle)
        found = self._grades.of(tried, "normal")
        frame = self._hand.subject.view.frames[self._hand.subject.frame_at(turn)]
        return {
            "isRight": found.grade not in FAULTS,
            "text": with_pips(advice(Graded(turn, tried, found, "normal"), "board.quiz.your_answer")),
            "played": say("board.quiz.played", text=with_pips(frame.text)),
            "options": options_of(found, view),
        }

    def _asked(self, number: int) -> Asked:
        if number not in range(1, len(self._mistakes) + 1):
            raise PaipuError("board.no_mistakes")
        return self._mistakes[number - 1]
