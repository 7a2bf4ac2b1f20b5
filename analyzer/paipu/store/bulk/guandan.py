"""Guandan in bulk: the cards that change hands, and what each hand sets for the next."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import cast

import numpy as np
import polars as pl

from paipu.audit.deal import Deal
from paipu.audit.guandan.exchange import ANY_LAST_HAND, NO_TRIBUTE, LastHands
from paipu.audit.guandan.hand import replay_hand
from paipu.audit.guandan.levels import starts_fresh
from paipu.audit.outcome import HandReplay, MatchReplay, SeatReplay
from paipu.log import Hand, Result
from paipu.rules.cards import Cards
from paipu.rules.guandan import HAND_SIZE, PACK, SEATS, Rules, table_for
from paipu.rules.guandan.level import LEVELS
from paipu.rules.guandan.seating import Finish, finishes
from paipu.store.bulk.hands import Hands, Played
from paipu.store.bulk.levels import levels_of
from paipu.store.bulk.piles import CARDS, Array, Piles
from paipu.store.bulk.plain import PlainMatch
from paipu.store.bulk.plays import Meanings
from paipu.store.bulk.tribute import exchange_in
from paipu.store.bulk.turns import Turns

#: The options that this check follows. Add a new one only once it does.
UNDERSTOOD = {
    *("tribute", "return_card", "double_tribute", "tribute_tie", "single_tribute_lead", "anti_tribute"),
    *("levels", "double_win_levels", "ace_tries", "ace_win", "failed_try", "ace_fall"),
    *("flush_as_straight", "lone_wilds", "wind", "play_seconds", "return_seconds"),
}

_NO_RESULT = Result()


def check(matches: Sequence[PlainMatch], rules: Rules, seats: int) -> tuple[Hands, list[MatchReplay | None]]:
    turns, meanings = _tables(rules)
    hands = Hands(matches, seats, ["tribute", "return"])
    clock = pl.coalesce(pl.when(type=type_).then(seconds) for type_, seconds in rules.clock.items())
    hands.doubt(hands.hand[hands.actions.where((pl.col("seconds") > clock) & (clock > 0) & ~pl.col("auto"))])
    hands.doubt_rows(hands.is_shown & (hands.deals.sizes != HAND_SIZE))
    sizes, gone = np.full(len(hands.is_shown), HAND_SIZE), hands.played(suitless=False)
    _add_gifts(hands, gone)
    revealed = gone if hands.is_shown.all() else gone + _said_to_be_left(hands)
    dealt, is_whole = hands.worked_out(hands.deals.table(), revealed, sizes, PACK)
    played = hands.play_out(turns, sizes, dealt - gone)
    if hands.is_shown.all():
        deals = [Deal(cast(list[Cards], hand.dealt), hand.dealt) for hand in played]
    else:
        at_least, are_whole = hands.by_hand(dealt), is_whole.reshape(-1, SEATS).tolist()
        deals = [
            Deal(cards, [own if whole else None for own, whole in zip(cards, wholes, strict=True)])
            for cards, wholes in zip(at_least, are_whole, strict=True)
        ]
    levels = np.zeros(len(hands.logs), int)
    replays = [
        _replay(match, its_hands, deals, rules, levels) if its_hands else None
        for match, its_hands in zip(matches, hands.by_match(played), strict=True)
    ]
    hands.read_plays(meanings, levels)
    return hands, replays


@lru_cache(maxsize=16)
def _tables(rules: Rules) -> tuple[Turns, Meanings]:
    tables = [table_for(rules, level.rank) for level in LEVELS]
    return Turns(tables[0].seating), Meanings(
        [table.ranking for table in tables], [level.wild for level in LEVELS]
    )


def _add_gifts(hands: Hands, gone: Array) -> None:
    """Counts in the table `gone` what each seat gave, less what it was given."""
    gifts = np.flatnonzero(hands.actions.where(pl.col("to").is_not_null() & (pl.col("size") == 1)))
    cards, givers = hands.actions.cards(gifts).card, hands.row[gifts]
    receivers = hands.rows(hands.hand[gifts], hands.actions.values("to")[gifts])
    np.add.at(gone, (givers, cards), 1)
    np.add.at(gone, (receivers, cards), -1)
    # An unseen seat that gets back the card it gave has shown a card which these sums forget.
    is_undone = np.isin(givers * len(CARDS) + cards, receivers * len(CARDS) + cards)
    hands.doubt(hands.hand[gifts[is_undone & ~hands.is_shown[givers] & (gone[givers, cards] <= 0)]])


def _said_to_be_left(hands: Hands) -> Array:
    nothing = (None,) * SEATS
    lefts = ((hand.result and hand.result.left) or nothing for hand in hands.logs)
    texts = [cards and str(cards) for left in lefts for cards in (left if len(left) == SEATS else nothing)]
    return Piles.read([text or None for text in texts])[0].table()


def _replay(
    match: PlainMatch, hands: list[Played], deals: Sequence[Deal], rules: Rules, levels: Array
) -> MatchReplay | None:
    """`deals` are those of all hands, by their numbers. It also notes each hand's level in `levels`."""
    if not (
        all(map(_claims_fit, hands)) and (climb := levels_of(match, [hand.out for hand in hands], rules))
    ):
        return None
    last_hands, replays = _before(match), []
    for hand, level, facts in zip(hands, climb.levels, climb.hand_facts, strict=True):
        deal = deals[hand.number]
        exchange = exchange_in(hand, deal, last_hands if rules.tribute else NO_TRIBUTE, LEVELS[level], rules)
        if exchange is None:
            return None
        kind, last_hand = exchange
        scored = _scored(hand.out, last_hand, rules)
        seats = [
            SeatReplay(seat.side, dealt, left, seat.place, seat.won, seat.points, seat.role)
            for seat, dealt, left in zip(scored.seats, deal.exact, hand.left, strict=True)
        ]
        facts = {**facts, **scored.facts, "level": LEVELS[level].name, "tribute": kind}
        replays.append(HandReplay("played", seats, facts=facts))
        levels[hand.number], last_hands = level, finishes(hand.out)
    return MatchReplay(replays, [], climb.match_facts)


def _before(match: PlainMatch) -> LastHands:
    if (order := match.hands[0].previous_order) is not None:
        return finishes(order)
    return NO_TRIBUTE if starts_fresh(match) else ANY_LAST_HAND


def _claims_fit(hand: Played) -> bool:
    log, result = hand.log, hand.log.result or _NO_RESULT
    order = result.order or ()
    return (
        _is_an_order(order)
        and _is_an_order(log.previous_order or ())
        and order[: len(hand.out)] == hand.out[: len(order)]
        and (result.left is None or list(result.left) == hand.left)
        and {log.dealer, log.landlord, result.winner, result.scores} == {None}
    )


def _is_an_order(seats: tuple[int | None, ...]) -> bool:
    return len(seats) <= SEATS and bool(finishes(seats))


@cache
def _scored(out: tuple[int, ...], last_hand: Finish | None, rules: Rules) -> HandReplay:
    """What the referee makes of such a finish on a score sheet: sides, roles, places and points."""
    line = Hand(result=Result(order=out))
    return replay_hand(line, [LEVELS[0].rank], {last_hand}, rules, passes_recorded=True, recover=False)[0]
