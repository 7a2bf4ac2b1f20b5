"""Puts a review into a hand's view: the grades, each seat's outlook, and hindsight's better lines."""

from msgspec.structs import replace

from paipu.audit.course import Course
from paipu.coach.hindsight.model import Judgement, Review
from paipu.show.review import grades
from paipu.show.review.hindsight import advice, at_the_table, result, solved_part, summary
from paipu.show.review.subject import Reviewed, Subject
from paipu.show.view import Frame, HandView, Remark
from paipu.show.view.frames import frames_of
from paipu.show.view.model import Expectation
from paipu.show.view.prose import side_by_side
from paipu.words import paragraph, say


def marked(review: Reviewed) -> HandView:
    subject, frames = review.subject, [replace(frame) for frame in review.subject.view.frames]
    for graded in review.graded:
        frame, found = frames[subject.frame_at(graded.turn)], graded.assessment
        if found.grade != "forced":
            frame.expectation = Expectation(found.grade, found.best.value, found.played.value)
            _add(
                frame, Remark("mistake" if found.is_mistake else "advice", grades.advice(graded), frame.seat)
            )
    told = [Remark("advice", text, seat) for seat, text in grades.seat_summaries(review)]
    told += [Remark("advice", text, public=text) for text in grades.extent(subject)]
    lines = {}
    if review.hindsight:
        lines = _with_hindsight(review, review.hindsight, frames)
        told.append(Remark("hindsight", summary(subject, review.hindsight)))
    unit = grades.unit_of(subject.course.last)
    return replace(subject.view, frames=frames, review=told, unit=unit, lines=lines)


def _add(frame: Frame, remark: Remark) -> None:
    frame.remarks = [*frame.remarks, remark]
    if remark.kind == "mistake" or remark.kind == "hindsight":
        frame.marks = [*frame.marks, remark.kind]


def _with_hindsight(whole: Reviewed, review: Review, frames: list[Frame]) -> dict[int, HandView]:
    """Marks the frames, and returns the better line from each that was a mistake."""
    subject = whole.subject
    if first := review.solved_from:
        _add(frames[subject.indices[first.move]], Remark("note", solved_part(subject, first)))
    for mistake in review.mistakes:
        told = [say("review.with_all_seen"), *advice(subject, mistake), at_the_table(whole, mistake)]
        _add(frames[subject.indices[mistake.move]], Remark("hindsight", paragraph(filter(None, told))))
    return {subject.indices[mistake.move]: _better_line(subject, mistake) for mistake in review.mistakes}


def _better_line(subject: Subject, mistake: Judgement) -> HandView:
    """The hand as it would have gone. Its frames before the mistake are those that were played."""
    replay, view = subject.course.replay, subject.view
    before = subject.course.moments.index(subject.case.moves[mistake.move])
    imagined = replace(replay, steps=[*replay.steps[:before], *mistake.line], findings=[])
    course = Course(subject.match.game, subject.course.hand, imagined, subject.course.table.rules)
    return replace(
        view,
        title=side_by_side(say("review.better_line"), view.title),
        outcome=say("review.line_ends", result=result(subject, mistake.seat, mistake.best)),
        frames=frames_of(course, subject.match.names),
    )
