"""An assessment in a player's words."""

from collections.abc import Callable

from paipu.coach.grading.model import Assessment
from paipu.rules.doudizhu.auction import PASS
from paipu.rules.doudizhu.doubling import DECLINE, DOUBLE, factor_of
from paipu.rules.move import Move
from paipu.rules.state import HandState
from paipu.words import paragraph, say

#: Writes some cards into a sentence.
Spell = Callable[[object], str]


def move_in_words(move: Move, view: HandState, spell: Spell = str) -> str:
    key: str = move.type
    if move.type == "bid":
        verb = "rob" if any(earlier.value for earlier in view.history) else "call"
        key = (verb if view.table.rules.is_robbing else "bid") if (move.value or PASS) != PASS else "no_bid"
    elif move.type == "double":
        key = {DECLINE: "no_double", DOUBLE: "double"}.get(factor_of(move.value), "super_double")
    elif move.cards and move.reading and len(view.table.ranking.readings(move.cards)) > 1:
        return say("coach.move.play_as", cards=spell(move.cards), play=move.reading.as_fact())
    return say(f"coach.move.{key}", cards=spell(move.cards or ""), value=move.value)


def facts_in_words(assessment: Assessment, spell: Spell = str) -> str:
    """Empty where the engine found no fact to point to."""
    return paragraph(
        say(f"coach.reason.{key}", **facts | ({"cards": spell(facts["cards"])} if "cards" in facts else {}))
        for key, facts in assessment.reasons
    )


def doubts_in_words(assessment: Assessment) -> list[str]:
    return [say(f"coach.doubt.{key}", **facts) for key, facts in assessment.doubts]


def reason_of(assessment: Assessment, view: HandState) -> str | None:
    """The facts against a move that lost something, or else just the figures."""
    if assessment.grade in ("forced", "best"):
        return None
    best, played = assessment.best, assessment.played
    figures = say("coach.figures", move=move_in_words(best.move, view), best=best.value, played=played.value)
    return paragraph([facts_in_words(assessment) or figures, *doubts_in_words(assessment)])
