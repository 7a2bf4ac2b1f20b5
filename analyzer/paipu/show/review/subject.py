"""A hand that is up for review, with what it takes to put its review into words."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from paipu.audit.course import Course
from paipu.coach.grading.questions import Paper, paper_of, writers_paper
from paipu.coach.hindsight.case import case_of
from paipu.coach.hindsight.model import Case, Review
from paipu.coach.reviews import Graded
from paipu.log import Record
from paipu.show.view import Frame, HandView, MatchView
from paipu.show.view.match import view_and_courses
from paipu.show.view.players import seats_of


@dataclass(frozen=True)
class Subject:
    match: MatchView
    view: HandView
    course: Course
    paper: Paper
    case: Case

    @cached_property
    def indices(self) -> Sequence[int]:
        """Where the frame of each of the case's moves is in `view`."""
        return [index for index, frame in enumerate(self.view.frames) if frame.trick]

    def frame_at(self, turn: int) -> int:
        """Where the frame of a moment is in `view`. Turns count from 1."""
        return [index for index, frame in enumerate(self.view.frames) if frame.action][turn - 1]

    def frame_of(self, move: int) -> Frame:
        return self.view.frames[self.indices[move]]

    def cards_before(self, move: int) -> int:
        """How many cards were left at the table before a move of the case."""
        return sum(self.case.moves[move].before.holdings.counts)


class Reviewed(NamedTuple):
    subject: Subject
    graded: Sequence[Graded]
    hindsight: Review | None


def subjects_of(
    match_id: str,
    record: Record,
    only: Container[int] | None = None,
    who: int | str | None = None,
    *,
    graded: bool = True,
) -> Iterator[Subject]:
    """`only` are the numbers of the hands wanted, and `who` the seat or player to grade.

    If nobody is named, those are graded whose hands the log gives.
    """
    match, courses = view_and_courses(match_id, record, only)
    seats = None if who is None else seats_of(match.names, who)
    for view, course in zip(match.hands, courses, strict=True):
        paper = writers_paper(course) if graded and who is None else paper_of(course, seats if graded else ())
        yield Subject(match, view, course, paper, case_of(course))
