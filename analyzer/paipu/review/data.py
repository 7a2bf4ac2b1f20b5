"""A review for programs."""

from collections.abc import Sequence
from typing import Any

from paipu.cards import RANK_NAMES, Cards
from paipu.replay import Step
from paipu.review.model import Decision, Review
from paipu.review.subject import Subject
from paipu.rules.combination import Reading


def review_data(subject: Subject, review: Review) -> dict[str, Any]:
    first, prospect = review.solved_from, review.prospect
    return {
        "match": subject.match.id,
        "hand": subject.view.number,
        "game": subject.match.game,
        "skipped": subject.case.skipped,
        "solved_from": first and {"step": first.step, "cards": subject.cards_before(first.frame)},
        "plans": [
            {
                "seat": seat,
                "fewest": len(plays),
                "plays": [_play(*it) for it in plays],
                "used": used,
                "left": left,
            }
            for seat, plays, used, left in review.plans
        ],
        "moves": [_move(decision) for decision in review.decisions],
        "prospect": prospect
        and {"seat": prospect.seat, "best": prospect.outcome, "line": _line(prospect.line)},
    }


def _move(decision: Decision) -> dict[str, Any]:
    return {
        "step": decision.step,
        "seat": decision.seat,
        "best": decision.best,
        "played": decision.played,
        "verdict": "mistake" if decision.is_mistake else "ok",
        "forced": decision.forced,
        "line": _line(decision.line) or None,
    }


def _line(steps: Sequence[Step]) -> list[dict[str, Any]]:
    """As the actions of a log."""
    return [
        {"seat": it.action.seat, "type": it.action.type}
        | (_play(it.action.cards, it.reading) if it.action.cards and it.reading else {})
        for it in steps
    ]


def _play(cards: Cards, reading: Reading) -> dict[str, Any]:
    return {"cards": str(cards), "kind": reading.kind, "rank": RANK_NAMES[reading.rank]}
