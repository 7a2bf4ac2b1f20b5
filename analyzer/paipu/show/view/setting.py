"""The title of a hand and the roles of its seats, which differ from game to game."""

from collections.abc import Sequence

from paipu.audit import HandReplay
from paipu.audit.course import Course
from paipu.log import Hand
from paipu.rules.cards import NO_CARDS, Cards, total
from paipu.rules.guandan import tribute
from paipu.rules.guandan.seating import team_of
from paipu.show.view.prose import side_by_side
from paipu.words import say

_NAMED_ROLES = ("landlord", "peasant", "dealer")


def title_of(course: Course) -> str:
    """A Guandan hand's level and tribute, or a position's wild rank, and nothing that happens later."""
    facts = course.replay.facts
    if course.table.level is None:
        is_wild_from_the_start = course.hand.position and course.hand.wild
        return say("view.wild_rank", rank=course.hand.wild) if is_wild_from_the_start else ""
    title = [say("view.level", level=facts["level"]) if facts.get("level") else say("view.level_unknown")]
    if facts.get("level_0") and facts.get("level_1"):
        title.append(say("view.levels", ours=facts["level_0"], theirs=facts["level_1"]))
    lists_tribute = any(action.type == "tribute" for action in course.hand.actions)
    is_unlisted = was_tribute_due(course.hand, course.replay) and not lists_tribute
    if (is_unlisted or facts.get("tribute") == "anti") and _shows_anti_tribute(course):
        title.append(say("view.anti_tribute"))
    elif is_unlisted:
        title.append(say("view.no_tribute"))
    return side_by_side(*title)


def roles_in(game: str, replay: HandReplay, teams: Sequence[str]) -> list[str]:
    if game == "guandan":
        return [teams[team_of(seat)] for seat in range(len(replay.seats))]
    return [say(f"view.{seat.role}") if seat.role in _NAMED_ROLES else "" for seat in replay.seats]


def was_tribute_due(hand: Hand, replay: HandReplay) -> bool:
    """Whether the hand before called for a tribute, paid or not. False for a hand with no actions."""
    return bool(hand.actions and (replay.facts.get("tribute") or replay.last_hand))


def _shows_anti_tribute(course: Course) -> bool:
    """Whether both big jokers are seen with the seats that owed tribute."""
    replay = course.replay
    seen = [seat.dealt or _played_by(number, replay) for number, seat in enumerate(replay.seats)]
    return replay.last_hand is not None and tribute.is_cancelled(replay.last_hand, seen, course.table.rules)


def _played_by(seat: int, replay: HandReplay) -> Cards:
    stood = (step.action for step in replay.steps if step.trick)
    return total(action.cards or NO_CARDS for action in stood if action.seat == seat)
