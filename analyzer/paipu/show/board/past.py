"""Settles what a log leaves open before a variation, so that the cards that are dealt anew fit its plays."""

import random

from msgspec.structs import replace

from paipu.audit import replay_plainly
from paipu.audit.outcome import HandReplay
from paipu.log import Match, Record
from paipu.log.shape import rules_for
from paipu.rules.cards import RANK_NAMES, Cards
from paipu.rules.combination import Ranking
from paipu.rules.findings import violations
from paipu.rules.guandan import GuandanState
from paipu.rules.state import HandState


def make_up_the_past(match: Match, state: HandState) -> None:
    """Changes the actions of the match's last hand, which ends in `state`."""
    hand = match.hands[-1]
    hand.actions = [
        replace(action, cards=None) if action.type == "draw" and action.seat != state.turn else action
        for action in hand.actions
    ]
    wilds = list(state.level.wild) if isinstance(state, GuandanState) else []
    for wild in wilds:
        _mark_wilds_in_faults(match, wild)
    for place, action in enumerate(hand.actions):
        for _ in range(action.cards.forgotten if action.type == "play" and action.cards else 0):
            _name_a_forgotten_card(match, place, [*random.sample(RANK_NAMES, len(RANK_NAMES)), *wilds])
    for wild in wilds:
        _mark_wilds_as_read(match, wild, state.table.ranking)
        _mark_wilds_in_faults(match, wild)


def _mark_wilds_in_faults(match: Match, wild: str) -> None:
    """Once one wild is marked, the audit takes no level card without a suit for another."""
    actions, plain = match.hands[-1].actions, wild[1:]
    while (faults := violations(_audited(match).findings)) and (step := faults[0].step):
        cards = actions[step - 1].cards
        if not cards or plain not in list(cards):
            return
        actions[step - 1] = replace(actions[step - 1], cards=_swapped(cards, plain, wild))


def _mark_wilds_as_read(match: Match, wild: str, ranking: Ranking) -> None:
    """A wild that was played without its suit would be dealt again."""
    actions, plain = match.hands[-1].actions, wild[1:]
    for step in _audited(match).steps:
        if not (step.number and step.reading and (cards := actions[step.number - 1].cards)):
            continue
        ways = [cards]
        while plain in list(ways[-1]):
            ways.append(_swapped(ways[-1], plain, wild))
        legal = [way for way in ways if not way.forgotten and ranking.readings(way)]
        # Without its suits, a straight flush has only the reading of a straight.
        fitting = [way for way in legal if step.reading in ranking.readings(way)] or legal or [cards]
        actions[step.number - 1] = replace(actions[step.number - 1], cards=fitting[0])


def _name_a_forgotten_card(match: Match, place: int, guesses: list[str]) -> None:
    actions = match.hands[-1].actions
    logged = actions[place]
    assert logged.cards
    beside = list(logged.cards.known.bare())
    for guess in sorted(guesses, key=lambda name: name not in beside):  # Each miss costs an audit.
        actions[place] = replace(logged, cards=_swapped(logged.cards, "?", guess))
        if not violations(_audited(match).findings):
            return
    actions[place] = logged


def _swapped(cards: Cards, old: str, new: str) -> Cards:
    names = list(cards)
    names[names.index(old)] = new
    return Cards.named(names)


def _audited(match: Match) -> HandReplay:
    return replay_plainly(match, rules_for(Record(match, "", 1)), recover=False).hands[-1]
