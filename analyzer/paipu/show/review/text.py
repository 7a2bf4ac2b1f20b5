"""A review as plain text. It opens with the decisions that cost most."""

from collections.abc import Iterator

from paipu.coach.reviews import Graded
from paipu.rules.findings import violations
from paipu.show.review import grades, hindsight, hindsight_text
from paipu.show.review.subject import Reviewed, Subject
from paipu.show.view.prose import as_cards, side_by_side, written
from paipu.show.view.remarks import sentence_of
from paipu.show.view.transcript import GRADE_SIGNS, INDENT, hand_heading, match_heading
from paipu.words import say


def in_full(review: Reviewed) -> Iterator[str]:
    subject = review.subject
    yield from opening(review)
    if choices := [each for each in review.graded if each.assessment.grade != "forced"]:
        yield from ("", say("coach.legend", unit=grades.unit_of(subject.course.last)), say("coach.columns"))
        yield from (_row(subject, graded) for graded in choices)
    if review.hindsight:
        yield from ("", say("review.hindsight"), "")
        yield from hindsight_text.in_full(review, review.hindsight)


def opening(review: Reviewed) -> Iterator[str]:
    """The hand's result, the decisions that cost most, and a line on each seat.

    Those lines come first if some decisions could not be graded, as they say what to put right.
    """
    subject = review.subject
    yield match_heading(subject.match)
    yield hand_heading(subject.view)
    if subject.course.hand.wild and not subject.course.hand.position:  # A position's heading has it.
        yield say("view.wild_rank", rank=subject.course.hand.wild)
    yield subject.view.outcome
    yield ""
    if not review.graded:
        yield from _seats(review)
    elif subject.paper.lacking or subject.paper.is_cut_short:
        yield from (*_seats(review), "", *_costliest(review))
    else:
        yield from (*_costliest(review), "", *_seats(review))


def _costliest(review: Reviewed) -> Iterator[str]:
    worst = grades.costliest(review.graded)
    yield say("coach.costliest" if worst else "coach.nothing_costly")
    for graded in worst:
        yield from ("", *decision(review, graded))


def in_brief(review: Reviewed) -> Iterator[str]:
    subject = review.subject
    yield place_of(subject)
    yield from _seats(review)
    for graded in sorted(grades.costliest(review.graded), key=lambda each: each.turn):
        if graded.assessment.is_mistake:
            yield from (_action(subject, graded), INDENT + written(grades.advice(graded)))
    if review.hindsight:
        yield from hindsight_text.in_brief(subject, review.hindsight)


def place_of(subject: Subject) -> str:
    return side_by_side(match_heading(subject.match), say("view.hand", hand=subject.view.number))


def decision(review: Reviewed, graded: Graded) -> Iterator[str]:
    """The action, all that the seat had before it, and the coach's advice."""
    subject, seat = review.subject, graded.question.view.turn
    index, players = subject.frame_at(graded.turn), subject.match.players
    before = subject.view.frames[index - 1]
    yield _action(subject, graded)
    yield INDENT + written(say("view.holds", who=players[seat], cards=as_cards(" ".join(before.held[seat]))))
    if graded.question.view.phase == "play":
        counts = (say("coach.count", who=who, n=n) for who, n in zip(players, before.counts, strict=True))
        yield INDENT + say("coach.counts", counts=list(counts))
    if top := subject.view.play_to_beat(subject.view.frames[index]):
        yield INDENT + say("view.to_beat", text=written(top.text))
    yield INDENT + written(grades.advice(graded))
    if seen := grades.with_hindsight(review, graded):
        yield INDENT + seen


def step_to_replay(review: Reviewed) -> int | None:
    """That of the costliest decision, or else of hindsight's turning point. None if nothing went wrong."""
    if worst := grades.costliest(review.graded):
        index = review.subject.frame_at(worst[0].turn)
    elif review.hindsight and review.hindsight.mistakes:
        index = review.subject.indices[hindsight.turning_point(review.hindsight).move]
    else:
        return None
    return review.subject.view.step_at(index)


def _seats(review: Reviewed) -> Iterator[str]:
    subject = review.subject
    for found in violations(subject.course.replay.findings)[:1]:
        key = "coach.violation_at" if found.step else "coach.violation"
        yield say(key, step=found.step, text=written(sentence_of(found, subject.match.names)))
    yield from (summary for _, summary in grades.seat_summaries(review))
    yield from grades.extent(subject)


def _action(subject: Subject, graded: Graded) -> str:
    frame = subject.view.frames[subject.frame_at(graded.turn)]
    return f"{frame.step or '':>4}  {written(frame.text)}"


def _row(subject: Subject, graded: Graded) -> str:
    frame, found = subject.view.frames[subject.frame_at(graded.turn)], graded.assessment
    loss, sign = "" if found.grade == "best" else f"{found.loss:.2f}", GRADE_SIGNS.get(found.grade, "")
    return f"{frame.step or '':>4}{found.played.value:>+z10.2f}{loss:>7} {sign:<2} {written(frame.text)}"
