"""A review in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from paipu.replay import Step
from paipu.review.model import Decision, Review
from paipu.review.subject import Subject
from paipu.view.transcript import hand_heading, match_heading
from paipu.words import paragraph, say

_INDENT = " " * 6


def review_text(subject: Subject, review: Review) -> Iterator[str]:
    yield match_heading(subject.match)
    yield hand_heading(subject.view)
    yield subject.view.outcome
    if review.plans:
        yield ""
        yield from _plans(subject, review)
    yield ""
    yield extent(subject, review)
    if review.decisions:
        yield _verdict(subject, review)
    if choices := [it for it in review.decisions if not it.forced]:
        yield ""
        yield say("review.columns")
        for decision in choices:
            yield from _decision(subject, decision)
            yield from [""] * (decision.is_mistake and decision is not choices[-1])
    if prospect := review.prospect:
        yield ""
        yield say("review.prospect", result=result(subject, prospect.seat, prospect.outcome))
        yield from _tricks(subject, prospect.line)


def extent(subject: Subject, review: Review) -> str:
    """How much of the hand is solved, or why none of it is."""
    if subject.case.skipped:
        return say(f"review.skipped.{subject.case.skipped}")
    if not (first := review.solved_from):
        return say("review.only_the_end" if review.prospect else "review.unsolved")
    return say(
        "review.solved" if first.frame > 1 else "review.solved_whole",
        step=first.step,
        cards=subject.cards_before(first.frame),
        result=result(subject, first.seat, first.best),
    )


def advice(subject: Subject, mistake: Decision) -> list[str]:
    """What it cost; and the better move, with the reasons for it."""
    players, better = subject.match.players, mistake.line[0]
    best, played = (_outcome(subject, it) for it in (mistake.best, mistake.played))
    move = (
        say("review.better.play", cards=better.action.cards, play=better.reading.as_fact())
        if better.reading
        else say("review.better.pass")
    )
    reasons = (
        say(
            f"review.reason.{key}",
            **facts | {it: players[facts[it]] for it in ("who", "other") if it in facts},
        )
        for key, facts in mistake.reasons
    )
    return [say("review.cost", best=best, played=played), paragraph([move, *reasons])]


def result(subject: Subject, seat: int, outcome: int) -> str:
    """Who wins, given the outcome for that seat's side."""
    seats = subject.replay.seats
    sides = zip(subject.match.players, seats, strict=True)
    winners = [name for name, it in sides if (it.side == seats[seat].side) == (outcome > 0)]
    return say(f"review.result.{subject.match.game}", winners=winners, levels=abs(outcome))


def _outcome(subject: Subject, outcome: int) -> str:
    return say(f"review.{'win' if outcome > 0 else 'loss'}.{subject.match.game}", levels=abs(outcome))


def _plans(subject: Subject, review: Review) -> Iterator[str]:
    yield say("review.plans.drawing" if subject.match.game == "gandengyan" else "review.plans.heading")
    for seat, plays, used, left in review.plans:
        key = "review.plans.stuck" if left else "review.plans.out"
        yield "  " + say(key, who=subject.match.players[seat], fewest=len(plays), used=used, left=left)
        yield _INDENT + " | ".join(str(cards) for cards, _ in plays)


def _decision(subject: Subject, decision: Decision) -> Iterator[str]:
    frame, before = subject.case.frames[decision.frame], subject.case.frames[decision.frame - 1]
    sign = "?" if decision.is_mistake else " "
    yield f"{decision.step or '':>4}{decision.best:>+6}{decision.played:>+8} {sign} {frame.text}"
    if decision.is_mistake:
        for who, held in zip(subject.match.players, before.held, strict=True):
            yield from [_INDENT + say("view.holds", who=who, cards=" ".join(held))] * bool(held)
        if frame.over and before.top is not None:
            yield _INDENT + say("view.to_beat", text=subject.view.frames[before.top].text)
        yield from (_INDENT + it for it in advice(subject, decision))
        yield _INDENT + say("review.line", result=result(subject, decision.seat, decision.best))
        yield from (_INDENT + it for it in _tricks(subject, decision.line))


def _tricks(subject: Subject, line: Sequence[Step]) -> Iterator[str]:
    """A row a trick. Of its passes only the line's first move is told."""
    told = (step for step in line if step.reading or step is line[0])
    for _, steps in groupby(told, lambda it: it.trick):
        yield "  " + say("review.then").join(_move(subject, step) for step in steps)


def _move(subject: Subject, step: Step) -> str:
    key = "view.did.pass" if not step.reading else "review.plays" if step.left else "review.goes_out"
    return say(key, who=subject.match.players[step.action.seat], cards=step.action.cards)


def _verdict(subject: Subject, review: Review) -> str:
    if not (mistakes := review.mistakes):
        return say("review.verdict.faultless")
    # The last mistake that changed the winners was never given back. Failing that, the dearest tells most.
    fatal = [it for it in mistakes if it.played < 0 < it.best]
    worst = fatal[-1] if fatal else max(reversed(mistakes), key=lambda it: it.best - it.played)
    where = say("review.at_step", step=worst.step) if worst.step else say("review.at_unlogged_pass")
    who, levels = subject.match.players[worst.seat], worst.best - worst.played
    key = "review.verdict.thrown_away" if fatal else "review.verdict.margin"
    return say(key, mistakes=len(mistakes), who=who, where=where, levels=levels)
