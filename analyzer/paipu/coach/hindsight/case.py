"""Sets a logged hand up for the solver, or says why it cannot be solved."""

from paipu.audit.course import Course
from paipu.coach.hindsight.model import Case, Skip
from paipu.engine.solvable import why_unsolvable
from paipu.rules.cards import any_lack_suits
from paipu.rules.doudizhu import DoudizhuState
from paipu.rules.findings import is_partly_known, violations
from paipu.rules.state import HandState


def case_of(course: Course) -> Case:
    moves = [moment for moment in course.moments if moment.trick]
    opening = moves[0].before if moves else course.last
    skipped = _why_skipped(course, opening)
    held = (
        [] if skipped in ("violation", "level_unknown") or course.hand.gaps else course.known_cards(opening)
    )
    return Case(opening=opening, moves=moves, held=held, skipped=skipped)


def _why_skipped(course: Course, opening: HandState) -> Skip | None:
    table, held = course.table, course.known_cards(opening)
    if violations(course.replay.findings):
        return "violation"
    if not course.is_ranking_known:
        return "level_unknown"
    if not (course.hand.position or any(moment.trick for moment in course.moments)):
        return "no_play"
    if why := why_unsolvable(table):
        return why
    played = (action.cards for action in course.hand.actions)
    if course.hand.gaps or is_partly_known(course.replay.findings):
        return "cards_unknown"
    if None in held or (table.suits_matter and any_lack_suits(filter(None, [*held, *played]))):
        return "cards_unknown"
    return "landlord_unknown" if isinstance(opening, DoudizhuState) and opening.landlord is None else None
