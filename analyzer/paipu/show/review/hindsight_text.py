"""Hindsight on a hand as plain text: in full, or in brief as one of many."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from paipu.audit import ActionReplay
from paipu.coach.hindsight.model import Judgement, Review
from paipu.show.review import hindsight
from paipu.show.review.subject import Reviewed, Subject
from paipu.show.view.prose import as_cards, written
from paipu.show.view.transcript import INDENT
from paipu.words import paragraph, say


def in_full(whole: Reviewed, review: Review) -> Iterator[str]:
    subject = whole.subject
    if review.plans:
        yield from _plans(subject, review)
        yield ""
    yield hindsight.extent(subject, review)
    if review.judgements:
        yield hindsight.verdict(subject, review)
    if choices := [move for move in review.judgements if not move.forced]:
        yield ""
        yield say(f"review.legend.{subject.match.game}")
        yield say("review.columns")
        for judgement in choices:
            yield from map(written, _judgement(whole, judgement))
            if judgement.is_mistake and judgement is not choices[-1]:
                yield ""
    if review.prospect:
        yield ""
    yield from _prospect(subject, review)


def in_brief(subject: Subject, review: Review) -> Iterator[str]:
    if first := review.solved_from:
        yield paragraph([say("review.solved_from", step=first.step), hindsight.verdict(subject, review)])
    else:
        yield say("review.in_hindsight", text=hindsight.extent(subject, review))
    for mistake in review.mistakes:
        yield written(f"{mistake.step or '':>4}  {subject.frame_of(mistake.move).text}")
        yield INDENT + written(paragraph([hindsight.cost(subject, mistake), hindsight.better_move(mistake)]))
    yield from _prospect(subject, review)


def _plans(subject: Subject, review: Review) -> Iterator[str]:
    yield say("review.plans.drawing" if subject.match.game == "gandengyan" else "review.plans.heading")
    for seat, plays, used, left in review.plans:
        key = "review.plans.stuck" if left else "review.plans.out"
        yield "  " + say(key, who=subject.match.players[seat], fewest=len(plays), used=used, left=left)
        yield INDENT + " | ".join(written(as_cards(cards)) for cards, _ in plays)


def _judgement(whole: Reviewed, judgement: Judgement) -> Iterator[str]:
    subject = whole.subject
    frame, before = subject.frame_of(judgement.move), subject.view.frames[subject.indices[judgement.move] - 1]
    sign = "?" if judgement.is_mistake else " "
    yield f"{judgement.step or '':>4}{judgement.best:>+6}{judgement.played:>+8} {sign} {frame.text}"
    if judgement.is_mistake:
        for who, held in zip(subject.match.players, before.held, strict=True):
            if held:
                yield INDENT + say("view.holds", who=who, cards=as_cards(" ".join(held)))
        if top := subject.view.play_to_beat(frame):
            yield INDENT + say("view.to_beat", text=top.text)
        yield from (INDENT + line for line in hindsight.advice(subject, judgement))
        yield from (INDENT + line for line in filter(None, [hindsight.at_the_table(whole, judgement)]))
        yield INDENT + say("review.line", result=hindsight.result(subject, judgement.seat, judgement.best))
        yield from (INDENT + line for line in _tricks(subject, judgement.line))


def _prospect(subject: Subject, review: Review) -> Iterator[str]:
    if prospect := review.prospect:
        yield say("review.prospect", result=hindsight.result(subject, prospect.seat, prospect.outcome))
        yield from _tricks(subject, prospect.line)


def _tricks(subject: Subject, line: Sequence[ActionReplay]) -> Iterator[str]:
    """One row for each trick. A pass is told only if it is the first move of the line."""
    told = (step for step in line if step.reading or step is line[0])
    for _, steps in groupby(told, lambda step: step.trick):
        yield "  " + say("review.then").join(_move(subject, step) for step in steps)


def _move(subject: Subject, step: ActionReplay) -> str:
    key = "view.did.pass" if not step.reading else "review.plays" if step.left else "review.goes_out"
    return written(say(key, who=subject.match.players[step.action.seat], cards=as_cards(step.action.cards)))
