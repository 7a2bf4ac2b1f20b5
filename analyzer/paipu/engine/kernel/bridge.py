"""Translates a state into the kernel's numbers, and the kernel's moves back."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from paipu.engine.kernel.cards import SUIT_BITS, WILD, slot_of
from paipu.engine.kernel.compiling import Array, Record, blank
from paipu.engine.kernel.game import GAME, IN_PLAY, OPENING, in_flushes
from paipu.engine.kernel.history import EVENT, NO_DRAW, recall
from paipu.engine.kernel.shapes import packed, wilds_in
from paipu.engine.kernel.tables import NONE, Tabulated, tabulated
from paipu.rules.cards import NATURAL_RANKS, NO_CARDS, RANKS, SUITS, Cards, card, total
from paipu.rules.doudizhu import DoudizhuState
from paipu.rules.gandengyan import GandengyanState
from paipu.rules.gandengyan.combinations import lone_joker
from paipu.rules.move import TRICK_MOVES, Move
from paipu.rules.state import HandState
from paipu.rules.table import Table
from paipu.rules.trick import NOBODY

#: The bit of each card that has a suit.
BITS = {
    str(card(rank, suit)): 1 << SUIT_BITS * row + rank
    for row, suit in enumerate(SUITS)
    for rank in NATURAL_RANKS
}


def game_of(state: HandState, events: Array | None = None) -> Record:
    """The state as a `GAME`, in which a seat holds only the cards that the state knows of."""
    table = tabulated(state.table)
    events = events_of(state) if events is None else events
    game = opening_of(state, events)
    if len(events):
        recall(table.numbers, game, events, 0, len(events))
    for holding, seat in zip(state.holdings.seats, game["seats"], strict=False):
        if holding.known:
            seat["shown"] = packed(holding.shown, state.table)
            seat["ranks"], seat["suits"], seat["twins"] = hand_of(holding.known, state.table)
    if isinstance(state, GandengyanState) and all(state.talon):
        slots = [slot_in(drawn or NO_CARDS, state.table) for drawn in reversed(state.talon)]
        game["talon"][: len(slots)] = slots
    game["stage"], game["top"] = table.stage_numbers[state.trick], top_of(state)
    game["phase"] = IN_PLAY if len(events) or state.top else OPENING
    return game


def top_of(state: HandState) -> int:
    """Of several open readings it is the weakest, as a play need only beat one of them."""
    return tabulated(state.table).reading_numbers.get(state.top[-1], NONE) if state.top else NONE


def slot_in(one_card: Cards, table: Table) -> int:
    return packed(one_card, table).bit_length() // 4


def opening_of(state: HandState, events: Array) -> Record:
    """The game before those events, with no cards in any hand."""
    game, counts, drawers = blank(GAME), state.holdings.counts, events["drawer"].tolist()
    for move in state.history:
        if move.type == "play" and move.cards:
            counts[move.seat] += move.cards.known.size
    seats = game["seats"][: state.table.seats]
    seats["count"] = [count - drawers.count(seat) for seat, count in enumerate(counts)]
    seats["side"], seats["spared"] = state.sides, state.table.spared[: len(seats)]
    if isinstance(state, GandengyanState):
        game["talon_size"] = len(state.talon) + len(drawers) - drawers.count(NO_DRAW)
    game["had_auction"] = isinstance(state, DoudizhuState) and state.table.rules.auction != "none"
    return game


def events_of(state: HandState) -> Array:
    """The plays, passes and draws so far, each as an `EVENT`."""
    return np.array(list(_events(state, tabulated(state.table))), EVENT)


def _events(state: HandState, table: Tabulated) -> Iterator[tuple[tuple[int, ...], int, int]]:
    moves = [move for move in state.history if move.type in (*TRICK_MOVES, "draw")]
    last_plays = {move.seat: number for number, move in enumerate(moves) if move.type == "play"}
    already_out = tuple(seat for seat in state.trick.out if seat not in last_plays)
    trick = None
    for number, move in enumerate(moves):
        if move.type == "draw":
            yield (0, 0, 0, NONE), 0, move.seat
            continue
        # A log may begin in a trick, or break the order of turns.
        if trick is None or trick.turn != move.seat:
            trick = state.table.seating.lead(move.seat, trick.out if trick else already_out)
        stage = table.stage_numbers[trick]
        if move.cards:
            if move.cards.known:
                yield numbered(move, state.table), stage, NO_DRAW
            goes_out = move.seat in state.trick.out and last_plays[move.seat] == number
            trick = trick.gone_out if goes_out else trick.played
        elif trick.owner != NOBODY:
            yield (0, 0, 0, NONE), stage, NO_DRAW
            trick = trick.passed


def hand_of(cards: Cards, table: Table) -> tuple[int, int, int]:
    """The `ranks`, `suits` and `twins` of a hand."""
    ranks = packed(cards, table)
    if not (table.suits_matter and cards):
        return ranks, 0, 0
    suits, twins = suits_of(cards, table)
    suits = in_flushes(tabulated(table).numbers, ranks, suits)
    return ranks, suits, twins & suits


def suits_of(cards: Cards, table: Table) -> tuple[int, int]:
    """The `suits` and `twins` of all these cards but the wilds."""
    return _suits(cards - wilds_in(cards, table))


@lru_cache(maxsize=256)
def _suits(cards: Cards) -> tuple[int, int]:
    suits = twins = 0
    for name in cards:
        bit = BITS.get(name, 0)
        suits, twins = suits | bit, twins | suits & bit
    return suits, twins


def move_of(move: Record, state: HandState) -> Move:
    """A `MOVE` of the seat on turn."""
    if not move["ranks"]:
        return state.move(None)
    table, (_, suits, twins) = state.table, hand_of(state.own, state.table)
    cards = cards_of(move, state.own, table, kept=_cards(suits) + _cards(twins))
    # The kernel has no reading for a lone joker, nor for a straight flush that holds a card of a wild rank.
    reading, readings = tabulated(table).readings[move["reading"]], table.ranking.readings(cards)
    return state.move(
        (cards, reading if reading and reading in readings else (readings or lone_joker(cards))[0])
    )


def numbered(move: Move, table: Table) -> tuple[int, int, int, int]:
    """A play or a pass as a `MOVE`. A play that leaves its reading open is given its strongest."""
    cards = (move.cards or NO_CARDS).known
    is_whole = cards and cards == move.cards
    reading = move.reading or (next(iter(table.ranking.readings(cards)), None) if is_whole else None)
    suits = suits_of(cards, table) if table.suits_matter else (0, 0)
    return packed(cards, table), *suits, tabulated(table).reading_numbers.get(reading, NONE)


def cards_of(move: Record, held: Cards, table: Table, kept: Cards = NO_CARDS) -> Cards:
    """A `MOVE` as real cards of a hand. Where it names no suit, it takes none of those that are `kept`."""
    ranks, wilds = int(move["ranks"]), wilds_in(held, table)
    suited = _cards(int(move["suits"])) + _cards(int(move["twins"]))
    counts = ((rank, ranks >> 4 * slot_of(rank) & 15) for rank in RANKS.values())
    naturals = total(card(rank) * count for rank, count in counts if count)
    others = (held - wilds - kept).pick(naturals - suited.bare())
    return suited + others + Cards.named(list(wilds)[: ranks >> 4 * WILD & 15])


def _cards(suits: int) -> Cards:
    return Cards.named(name for name, bit in BITS.items() if suits & bit) if suits else NO_CARDS
