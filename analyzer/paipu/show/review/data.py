"""A review for programs."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from paipu.audit import ActionReplay
from paipu.coach.grading.model import Option
from paipu.coach.grading.telling import reason_of
from paipu.coach.hindsight.model import Judgement, Review
from paipu.coach.reviews import Graded
from paipu.log.codec import encode
from paipu.log.recording import logged_move
from paipu.rules.move import Move
from paipu.rules.state import HandState
from paipu.show.review.scorecard import Scorecard
from paipu.show.review.subject import Reviewed, Subject
from paipu.show.view.position import play_data
from paipu.store.tables import Tables

MOVE_COLUMNS = ("match", "hand", "step", "seat", "best", "played", "verdict", "forced")


def reviews_data(reviews: Iterable[Reviewed], tables: Tables) -> dict[str, Any]:
    scorecard, hands = Scorecard(tables), []
    for review in reviews:
        hands.append(_hindsight(review.subject, review.hindsight or Review([])) | _grades(review))
        scorecard.add(review)
    losses = scorecard.losses().tables()
    players = scorecard.players(losses.pop("loss.players")).to_dicts()
    return {
        "hands": hands,
        "players": players,
        "tables": {name: table.to_dicts() for name, table in losses.items()},
    }


def move_rows(reviews: Iterable[Reviewed]) -> Iterator[list[Any]]:
    """A row of `MOVE_COLUMNS` for each move that hindsight judged."""
    for subject, _, review in reviews:
        for judgement in review.judgements if review else ():
            row = {"match": subject.match.id, "hand": subject.view.number} | _move(judgement)
            yield [row[column] for column in MOVE_COLUMNS]


def move_data(move: Move, view: HandState) -> dict[str, Any]:
    """As an action of a log, without its seat."""
    action = msgspec.json.decode(encode(logged_move(move, view.table)))
    return {name: value for name, value in action.items() if name != "seat"}


def option_data(option: Option, view: HandState) -> dict[str, Any]:
    return {"move": move_data(option.move, view), "value": option.value}


def _grades(review: Reviewed) -> dict[str, Any]:
    paper = review.subject.paper
    lacking = {**paper.lacking, **dict.fromkeys(paper.unasked, "cards")}
    return {
        "decisions": [_decision(review.subject, graded) for graded in review.graded],
        "ungraded": [{"seat": seat, "lacks": lack} for seat, lack in sorted(lacking.items())],
        "cut_short": paper.is_cut_short,
    }


def _decision(subject: Subject, graded: Graded) -> dict[str, Any]:
    found, view = graded.assessment, graded.question.view
    return {
        "step": subject.course.moments[graded.turn - 1].step.number,
        "seat": view.turn,
        "grade": found.grade,
        "loss": found.loss,
        "error": found.error,
        "played": option_data(found.played, view),
        "options": [option_data(option, view) for option in found.options],
        "reason": reason_of(found, view),
        "exact": found.is_exact,
    }


def _hindsight(subject: Subject, review: Review) -> dict[str, Any]:
    first, prospect = review.solved_from, review.prospect
    return {
        "match": subject.match.id,
        "hand": subject.view.number,
        "game": subject.match.game,
        "skipped": subject.case.skipped,
        "solved_from": first and {"step": first.step, "cards": subject.cards_before(first.move)},
        "plans": [
            {
                "seat": seat,
                "fewest": len(plays),
                "plays": [play_data(*play) for play in plays],
                "used": used,
                "left": left,
            }
            for seat, plays, used, left in review.plans
        ],
        "moves": [_move(judgement) for judgement in review.judgements],
        "prospect": prospect
        and {"seat": prospect.seat, "best": prospect.outcome, "line": _line(prospect.line)},
    }


def _move(judgement: Judgement) -> dict[str, Any]:
    return {
        "step": judgement.step,
        "seat": judgement.seat,
        "best": judgement.best,
        "played": judgement.played,
        "verdict": "mistake" if judgement.is_mistake else "ok",
        "forced": judgement.forced,
        "line": _line(judgement.line) or None,
    }


def _line(steps: Sequence[ActionReplay]) -> list[dict[str, Any]]:
    """The steps, written as the actions of a log."""
    return [
        {"seat": step.action.seat, "type": step.action.type}
        | (play_data(step.action.cards, step.reading) if step.action.cards and step.reading else {})
        for step in steps
    ]
