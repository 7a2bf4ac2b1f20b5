"""Builds the view of a whole match."""

from collections.abc import Container, Sequence

from paipu.audit import HandReplay, replay_match
from paipu.audit.course import Course
from paipu.audit.position import seats_out
from paipu.log import Hand, Record
from paipu.log.names import names_at
from paipu.log.shape import rules_for, seats_at
from paipu.rules.cards import NO_CARDS, RANK_NAMES, Cards, total
from paipu.rules.doudizhu import DoudizhuState
from paipu.rules.games import GAMES
from paipu.rules.table import Table
from paipu.show.view.evidence import source_of, verdict_on
from paipu.show.view.frames import frames_of, highest_first
from paipu.show.view.model import HandView, MatchView
from paipu.show.view.players import Names, labels_of, team_labels_of
from paipu.show.view.result import outcome_of, previous_order
from paipu.show.view.series import standings_of
from paipu.show.view.setting import roles_in, title_of


def view_of(match_id: str, record: Record, only: Container[int] | None = None) -> MatchView:
    """`only` are the numbers of the hands wanted; the default is all."""
    return view_and_courses(match_id, record, only)[0]


def view_and_courses(
    match_id: str, record: Record, only: Container[int] | None
) -> tuple[MatchView, list[Course]]:
    """The view, and the course from which each of its hands was laid out."""
    match, rules = record.match, rules_for(record)
    replays = replay_match(match, rules).hands
    seats = seats_at(match, rules)
    names = names_at(match, seats) or [None] * seats
    teams = team_labels_of(record)
    hands, courses = [], []
    for number, (hand, replay) in enumerate(zip(match.hands, replays, strict=True), start=1):
        if only is None or number in only:
            courses.append(Course(match.game, hand, replay, rules))
            previous = replays[number - 2] if number > 1 else None
            hands.append(_hand_view(number, courses[-1], previous, names, teams))
    players, rules_name = labels_of(names), GAMES[match.game].rules.name_of(rules)
    view = MatchView(
        id=match_id,
        game=match.game,
        rules=rules_name,
        source=source_of(record, rules_name),
        names=names,
        players=players,
        hands=hands,
        standings=standings_of(replays, players, teams),
    )
    return view, courses


def _hand_view(
    number: int, course: Course, previous: HandReplay | None, names: Names, teams: Sequence[str]
) -> HandView:
    hand, replay, table = course.hand, course.replay, course.table
    players, frames = labels_of(names), frames_of(course, names)
    has_kitty = isinstance(course.dealt, DoudizhuState) and not hand.position
    in_play = _left_in_position(hand, table) if hand.position else table.pack
    counts = (table.pack if in_play is None else in_play).by_rank()
    high_to_low = sorted(table.pack.ranks(), key=table.ranking.order, reverse=True)
    return HandView(
        number=number,
        title=title_of(course),
        level=replay.facts.get("level"),
        previous_order=previous_order(hand, replay, previous, players),
        outcome=outcome_of(table.game, hand, replay, table.rules, players),
        verdict=verdict_on(hand, replay),
        roles=roles_in(table.game, replay, teams),
        roles_from=next((index for index, frame in enumerate(frames) if frame.type == "kitty"), 0),
        wilds=list(table.wilds) if course.is_ranking_known else [],
        kitty=highest_first(hand.kitty or NO_CARDS, course) if has_kitty else [],
        kitty_size=table.rules.layout.kitty_size if has_kitty else 0,
        pack={RANK_NAMES[rank]: counts[rank] for rank in high_to_low},
        pack_is_exact=in_play is not None,
        frames=frames,
    )


def _left_in_position(hand: Hand, table: Table) -> Cards | None:
    """The cards that are still in play in a position. None unless it shows every hand."""
    out = {*seats_out(hand, table), *table.seating.absent}
    if not hand.deal or any(cards is None and seat not in out for seat, cards in enumerate(hand.deal)):
        return None
    return total(filter(None, [*hand.deal, *(hand.talon.cards if hand.talon else ())]))
