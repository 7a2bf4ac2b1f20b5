"""What the coach says of a decision, of a seat and of a hand."""

from collections.abc import Iterator, Sequence

from paipu.coach.grading.model import FAULTS, Assessment
from paipu.coach.grading.telling import doubts_in_words, facts_in_words, move_in_words
from paipu.coach.reviews import Graded
from paipu.rules.state import HandState
from paipu.show.review.subject import Reviewed, Subject
from paipu.show.view.prose import as_cards
from paipu.words import paragraph, say

COSTLIEST, _ALTERNATIVES = 3, 3


def costliest(graded: Sequence[Graded]) -> list[Graded]:
    """Of the decisions that clearly lost something."""
    faulty = (each for each in graded if each.assessment.grade in FAULTS)
    return sorted(faulty, key=lambda each: -each.assessment.loss)[:COSTLIEST]


def unit_of(view: HandState) -> str:
    return say("coach.unit.levels" if view.table.game == "guandan" else "coach.unit.points")


def verdict(graded: Graded) -> str:
    found, view = graded.assessment, graded.question.view
    if found.grade in ("forced", "best"):
        return say(f"coach.verdict.{found.grade}", value=found.played.value, unit=unit_of(view))
    key = "exact" if found.is_exact else "fault" if found.grade in FAULTS else "good"
    grade = say(f"coach.grade.{found.grade}")
    return say(f"coach.verdict.{key}", grade=grade, loss=found.loss, error=found.error, unit=unit_of(view))


def alternatives(found: Assessment, view: HandState, called: str) -> str:
    """The moves that are worth more than the one made. Empty if none is."""
    better = [option for option in found.options if option.value > found.played.value][:_ALTERNATIVES]
    if found.grade in ("forced", "best") or not better:
        return ""
    moves = [
        say("coach.option", move=move_in_words(move, view, as_cards), value=value) for move, value in better
    ]
    key = "coach.better" if found.grade in FAULTS else "coach.perhaps_better"
    return say(
        key, moves=say("coach.between_options").join(moves), played=found.played.value, called=say(called)
    )


def advice(graded: Graded, called: str = "coach.the_move") -> str:
    """`called` is the key of the words for the move made."""
    found = graded.assessment
    told = verdict(graded), facts_in_words(found, as_cards), alternatives(found, graded.question.view, called)
    return paragraph(filter(None, [*told, *doubts_in_words(found)]))


def with_hindsight(review: Reviewed, graded: Graded) -> str:
    """What came of a fault with all cards seen, if the solver got so far."""
    subject, moment = review.subject, review.subject.course.moments[graded.turn - 1]
    for judgement in (
        review.hindsight.judgements if review.hindsight and not graded.assessment.is_exact else ()
    ):
        if subject.case.moves[judgement.move] is moment:
            return say("coach.hindsight.agrees" if judgement.is_mistake else "coach.hindsight.harmless")
    return ""


def seat_summaries(review: Reviewed) -> Iterator[tuple[int, str]]:
    """For each seat, how it did, and what the log lacks for any decisions that were not graded."""
    paper, players = review.subject.paper, review.subject.match.players
    for seat in sorted({*paper.asked, *paper.lacking}):
        own = [each for each in review.graded if each.question.view.turn == seat]
        sentences = [_tally(players[seat], own)] if own else []
        if lack := paper.lacking.get(seat):
            key = "coach.partly_skipped" if own else "coach.skipped"
            sentences.append(say(key, who=players[seat], what=say(f"coach.add.{lack}")))
        if sentences:
            yield seat, paragraph(sentences)


def extent(subject: Subject) -> Iterator[str]:
    """Why not all of a hand's decisions were asked about. Nothing if they were."""
    paper = subject.paper
    if paper.is_cut_short:
        yield say("coach.cut_short")
    elif not (paper.asked or paper.lacking):
        yield say("coach.no_decisions")
    if paper.unasked:
        yield say("coach.unasked", others=[subject.match.players[seat] for seat in paper.unasked])


def _tally(who: str, graded: Sequence[Graded]) -> str:
    grades = [each.assessment.grade for each in graded]
    faults = [
        say(f"count.{grade}.{'one' if n == 1 else 'many'}", n=n)
        for grade in FAULTS
        if (n := grades.count(grade))
    ]
    return say(
        "coach.tally" if faults else "coach.clean_tally",
        who=who,
        choices=len(grades) - grades.count("forced"),
        faults=faults,
        loss=sum(each.assessment.loss for each in graded),
        unit=unit_of(graded[0].question.view),
    )
