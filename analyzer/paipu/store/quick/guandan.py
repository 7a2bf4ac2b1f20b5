"""Guandan: the levels, the tribute, and what each hand sets for the next."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from paipu.audit.guandan.exchange import ANY_LAST_HAND, NO_TRIBUTE, LastHands
from paipu.audit.guandan.hand import replay_hand
from paipu.audit.guandan.levels import starts_fresh
from paipu.audit.outcome import HandReplay
from paipu.log import Hand, Result
from paipu.rules.guandan import HAND_SIZE, SEATS, Rules, table_for
from paipu.rules.guandan.level import LEVELS
from paipu.rules.guandan.seating import Finish, finishes
from paipu.store.quick.hands import Hands, Verdict
from paipu.store.quick.levels import Climb, climb_of
from paipu.store.quick.plain import NO_RESULT, PlainHand, PlainMatch
from paipu.store.quick.readings import Readings
from paipu.store.quick.setting import Setting
from paipu.store.quick.tribute import Account, Exchanges

#: The options that this check follows. Add a new one only once it does.
UNDERSTOOD = {
    *("tribute", "return_card", "double_tribute", "tribute_tie", "single_tribute_lead", "anti_tribute"),
    *("levels", "double_win_levels", "ace_tries", "ace_win", "failed_try", "ace_fall"),
    *("flush_as_straight", "lone_wilds", "wind", "play_seconds", "return_seconds"),
}


def check(matches: Sequence[PlainMatch], rules: Rules, seats: int) -> tuple[Hands, list[Verdict | None]]:
    setting, readings = _tables(rules)
    hands = Hands(matches, setting)
    levels, climbs = [0] * len(hands.logs), []
    for match, span, is_sure in zip(matches, hands.spans, hands.sure(), strict=True):
        climbs.append(climb := _climb(match, hands.outs[span.start : span.stop], rules) if is_sure else None)
        if climb:
            levels[span.start : span.stop] = climb.levels
    hands.read_plays(readings, np.array(levels))
    exchanges = Exchanges(hands, np.array(levels), rules)

    def verdict(match: PlainMatch, span: range, climb: Climb) -> Verdict | None:
        last_hands, outlines = _before(match), []
        for hand in span:
            if not (account := exchanges.account(hand, last_hands if rules.tribute else NO_TRIBUTE)):
                return None
            outlines.append(_outline(hands.outs[hand], account, rules))
            last_hands = finishes(hands.outs[hand])
        return Verdict(climb.match_facts, outlines, climb.hand_facts)

    return hands, [
        verdict(match, span, climb) if climb and is_sure else None
        for match, span, climb, is_sure in zip(matches, hands.spans, climbs, hands.sure(), strict=True)
    ]


@lru_cache(maxsize=16)
def _tables(rules: Rules) -> tuple[Setting, Readings]:
    tables, sizes = [table_for(rules, level.rank) for level in LEVELS], [[HAND_SIZE] * SEATS] * SEATS
    return Setting(tables[0], ("play", "pass", "tribute", "return"), sizes, clock=rules.clock), Readings(
        tables
    )


def _climb(match: PlainMatch, outs: Sequence[tuple[int, ...]], rules: Rules) -> Climb | None:
    ends = [end for end in map(_finish, match.hands, outs) if end]
    return climb_of(match, ends, rules) if len(ends) == len(outs) else None


def _finish(hand: PlainHand, out: tuple[int, ...]) -> Finish | None:
    """None if the log tells of another, or claims what Guandan does not have."""
    result = hand.result or NO_RESULT
    is_plain = (hand.dealer, hand.landlord, result.winner, result.scores) == (None,) * 4
    return _finish_as_told(out, result.order or (), hand.previous_order or ()) if is_plain else None


@lru_cache(maxsize=1 << 12)
def _finish_as_told(
    out: tuple[int, ...], order: tuple[int | None, ...], previous_order: tuple[int | None, ...]
) -> Finish | None:
    (finish,) = finishes(out)
    are_orders = all(len(seats) <= SEATS and finishes(seats) for seats in (order, previous_order))
    return finish if are_orders and order[: len(out)] == out[: len(order)] else None


def _before(match: PlainMatch) -> LastHands:
    if (order := match.hands[0].previous_order) is not None:
        return finishes(order)
    return NO_TRIBUTE if starts_fresh(match) else ANY_LAST_HAND


@cache
def _outline(out: tuple[int, ...], account: Account, rules: Rules) -> HandReplay:
    """What the referee makes of such a finish on a score sheet: sides, roles, places and points."""
    (kind, last_hand), line = account, Hand(result=Result(order=out))
    outline, _ = replay_hand(line, [LEVELS[0].rank], {last_hand}, rules, passes_recorded=True, recover=False)
    outline.facts["tribute"] = kind
    return outline
