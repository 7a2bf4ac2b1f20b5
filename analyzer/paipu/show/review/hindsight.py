"""What hindsight says of a hand and of each mistake."""

from typing import Any

from paipu.coach.grading.model import FAULTS
from paipu.coach.hindsight.model import Judgement, Review
from paipu.rules.cards import ACE, RANKS
from paipu.rules.guandan.seating import team_of
from paipu.show.review.subject import Reviewed, Subject
from paipu.show.view.prose import as_cards
from paipu.words import paragraph, say


def summary(subject: Subject, review: Review) -> str:
    """What the review covered and found, with nothing of how the hand ends."""
    if not (first := review.solved_from):
        return say("review.summary.unsolved", why=extent(subject, review))
    key = "review.summary.mistakes" if review.mistakes else "review.summary.faultless"
    return say(key, step=first.step, mistakes=len(review.mistakes))


def extent(subject: Subject, review: Review) -> str:
    """How much of the hand is solved, or why none of it is."""
    if subject.case.skipped:
        return say(f"review.skipped.{subject.case.skipped}")
    if first := review.solved_from:
        return solved_part(subject, first)
    return say("review.only_the_end" if review.prospect else "review.unsolved")


def solved_part(subject: Subject, first: Judgement) -> str:
    return say(
        "review.solved" if first.move else "review.solved_whole",
        step=first.step,
        cards=subject.cards_before(first.move),
        result=result(subject, first.seat, first.best),
    )


def turning_point(review: Review) -> Judgement:
    """The last mistake that changed who wins. If no mistake did, the one that cost the most."""
    if fatal := [mistake for mistake in review.mistakes if mistake.loses_the_win]:
        return fatal[-1]
    return max(reversed(review.mistakes), key=lambda mistake: mistake.best - mistake.played)


def verdict(subject: Subject, review: Review) -> str:
    if not review.mistakes:
        return say("review.verdict.faultless")
    worst = turning_point(review)
    return say(
        "review.verdict.thrown_away" if worst.loses_the_win else "review.verdict.margin",
        mistakes=len(review.mistakes),
        who=subject.match.players[worst.seat],
        where=say("review.at_step", step=worst.step) if worst.step else say("review.at_unlogged_pass"),
        levels=worst.best - worst.played,
    )


def cost(subject: Subject, mistake: Judgement) -> str:
    best, played = (_outcome(subject, mistake.seat, outcome) for outcome in (mistake.best, mistake.played))
    return say("review.cost", who=subject.match.players[mistake.seat], best=best, played=played)


def better_move(mistake: Judgement) -> str:
    better = mistake.line[0]
    if not better.reading:
        return say("review.better.pass")
    return say("review.better.play", cards=as_cards(better.action.cards), play=better.reading.as_fact())


def advice(subject: Subject, mistake: Judgement) -> list[str]:
    """Two paragraphs: what the mistake cost, and the better move with the reasons for it."""

    def worded(name: str, fact: Any) -> Any:
        if name in ("who", "other"):
            return subject.match.players[fact]
        return as_cards(fact) if name == "cards" else fact

    reasons = (
        say(f"review.reason.{key}", **{name: worded(name, fact) for name, fact in facts.items()})
        for key, facts in mistake.reasons
    )
    return [cost(subject, mistake), paragraph([better_move(mistake), *reasons])]


def at_the_table(review: Reviewed, mistake: Judgement) -> str:
    """Whether the coach, seeing only the seat's own cards, faults the move too. Empty if it was not asked."""
    moment = review.subject.case.moves[mistake.move]
    for graded in review.graded:
        if review.subject.course.moments[graded.turn - 1] is moment and not graded.assessment.is_exact:
            return say("review.bad_decision" if graded.assessment.grade in FAULTS else "review.bad_luck")
    return ""


def result(subject: Subject, seat: int, outcome: int) -> str:
    """Who wins, given the outcome for that seat's side."""
    sides = subject.course.last.sides
    players = zip(subject.match.players, sides, strict=True)
    winners = [name for name, side in players if (side == sides[seat]) == (outcome > 0)]
    return say(f"review.result.{_measure(subject, seat, outcome)}", winners=winners, **_margin(outcome))


def _outcome(subject: Subject, seat: int, outcome: int) -> str:
    return say(
        f"review.{'win' if outcome > 0 else 'loss'}.{_measure(subject, seat, outcome)}", **_margin(outcome)
    )


def _measure(subject: Subject, seat: int, outcome: int) -> str:
    """A win in Guandan is told in levels only if its team would climb them all, and otherwise by places."""
    if subject.match.game != "guandan":
        return subject.match.game
    level = subject.course.replay.facts.get(f"level_{team_of(seat if outcome > 0 else seat + 1)}")
    return "guandan" if level and RANKS[level] + abs(outcome) <= ACE else "places"


def _margin(outcome: int) -> dict[str, Any]:
    return {"levels": abs(outcome), "places": say(f"review.places.{min(abs(outcome), 3)}")}
