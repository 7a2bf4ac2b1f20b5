"""Settles what a log leaves open before a variation, so that the cards that are dealt anew fit its plays."""

import random

from msgspec.structs import replace

from paipu.audit import replay_plainly
from paipu.audit.course import Course
from paipu.audit.deal import is_vague
from paipu.audit.guandan.exchange import gifts_in
from paipu.audit.guandan.wilds import marks_wilds, payers_below_the_level
from paipu.audit.outcome import HandReplay
from paipu.log import Hand, Match, Record
from paipu.log.shape import rules_for
from paipu.rules.cards import FORGOTTEN, RANK_NAMES, Cards
from paipu.rules.findings import violations
from paipu.rules.guandan import GuandanState
from paipu.rules.guandan.level import Level
from paipu.rules.state import HandState
from paipu.words.errors import PaipuError

#: A guess at one play may take the only card that fits another. Then we start again, with that other first.
_MOST_ATTEMPTS = 8


def as_it_began(course: Course) -> HandState:
    """The deal. A partly known hand whose tribute is not written begins with the cards held after it."""
    is_unwritten = course.replay.at_first_lead and _leaves_tribute_open(course.hand)
    return course.opened if course.opened and is_unwritten else course.dealt


def make_up_the_past(match: Match, state: HandState) -> None:
    """Changes the match's last hand, which ends in `state`. Raises PaipuError if no cards seem to fit."""
    hand, level = match.hands[-1], state.level if isinstance(state, GuandanState) else None
    logged = [
        replace(action, cards=None) if action.type == "draw" and action.seat != state.turn else action
        for action in hand.actions
    ]
    # Unless the writer marks wilds, the audit takes a level card for one wherever it must.
    wilds = list(level.wild) if level and marks_wilds(hand, level) else []
    places = list(range(len(logged)))
    for _ in range(_MOST_ATTEMPTS):
        hand.actions = list(logged)
        stuck = next((place for place in places if not _name_the_forgotten(match, place, wilds)), None)
        if stuck is not None:
            places.insert(0, places.pop(places.index(stuck)))
            continue
        if level:
            _take_the_audits_suits(match)
            _mark_wilds_kept_back(hand, level)
        if _is_legal(match):
            return
    raise PaipuError("board.no_cards_fit")


def _name_the_forgotten(match: Match, place: int, wilds: list[str]) -> bool:
    """Names the forgotten cards of one play. Returns False, and changes nothing, if no names fit."""
    actions = match.hands[-1].actions
    logged, cards = actions[place], actions[place].cards
    if logged.type != "play" or not (cards and cards.forgotten):
        return True
    beside = list(cards.known.bare())
    # Each miss costs an audit, so the ranks beside it go first. Wilds go last, as other plays may need them.
    ranks = sorted(random.sample(RANK_NAMES, len(RANK_NAMES)), key=lambda name: name not in beside)
    for guess in (*ranks, *wilds):
        named = Cards.named([*cards.known, guess, *FORGOTTEN * (cards.forgotten - 1)])
        actions[place] = replace(logged, cards=named)
        if _is_legal(match) and _name_the_forgotten(match, place, wilds):
            return True
    actions[place] = logged
    return False


def _take_the_audits_suits(match: Match) -> None:
    """A wild or a straight flush that was played without its suits would be dealt again."""
    hand, state = match.hands[-1], _audited(match).state
    assert state
    suited = (move.cards for move in state.history if move.type == "play")
    hand.actions = [
        replace(action, cards=next(suited)) if action.type == "play" else action for action in hand.actions
    ]


def _mark_wilds_kept_back(hand: Hand, level: Level) -> None:
    """The level cards of a seat that paid a lower card were wilds."""
    payers = payers_below_the_level(hand, level)

    def marked(seat: int, cards: Cards | None) -> Cards | None:
        if not (cards and seat in payers):
            return cards
        return Cards.named(str(level.wild) if name[-1] == level.name else name for name in cards)

    hand.deal = hand.deal and tuple(marked(seat, cards) for seat, cards in enumerate(hand.deal))
    hand.actions = [replace(action, cards=marked(action.seat, action.cards)) for action in hand.actions]


def _leaves_tribute_open(hand: Hand) -> bool:
    return is_vague(hand) and not gifts_in(hand)


def _is_legal(match: Match) -> bool:
    return not violations(_audited(match).findings)


def _audited(match: Match) -> HandReplay:
    """A guess must fit the cards as they are shown, and not only after a tribute that nobody wrote."""
    rules, hand = rules_for(Record(match, "", 1)), match.hands[-1]
    if match.game == "guandan" and _leaves_tribute_open(hand):
        rules = replace(rules, tribute=False)
    return replay_plainly(match, rules, recover=False).hands[-1]
