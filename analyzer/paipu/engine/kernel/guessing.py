"""Deals the cards that a seat cannot see, each way as often as it is likely.

It swaps two cards at a time, and keeps a swap as often as the odds favour it, as Metropolis described.
"""

import numpy as np

from paipu.engine.kernel.cards import SLOTS, one
from paipu.engine.kernel.compiling import Array, Record, compiled, record_type
from paipu.engine.kernel.game import GAME, in_flushes
from paipu.rules.table import MOST_SEATS

#: The place of the unseen cards that no seat holds, such as the talon.
ASIDE = MOST_SEATS
PLACES, MOST_CARDS, MOST_OF_A_SLOT = ASIDE + 1, 108, 8
#: An unseen card, and where it now lies. `suit` is its bit among `suits`, or 0.
CARD = record_type(slot=np.int64, suit=np.int64, place=np.int64)
GUESS = record_type(
    known=GAME,  # Here the other seats hold only what they have shown.
    card_count=np.int64,
    cards=(CARD, MOST_CARDS),
    held=(np.int64, (PLACES, SLOTS)),  # How many of the unseen cards lie in each place.
    # By what factor one more of them makes a deal likelier, where a place has so many already.
    odds=(np.float64, (PLACES, SLOTS, MOST_OF_A_SLOT)),
)
#: After so many swaps for each card, a deal has all but forgotten the one before.
_SWAPS = 30


@compiled
def guess_deals(table: Record, guess: Record, seed: int, deals: Array, places: Array) -> None:
    """Fills `deals` with `GAME`s, and each row of `places` with where the cards of that deal lie."""
    np.random.seed(seed)
    for number in range(len(deals)):
        for _ in range(_SWAPS * guess.card_count):
            here, there = np.random.randint(guess.card_count), np.random.randint(guess.card_count)
            _swap(guess, guess.cards[here], guess.cards[there])
        deals[number] = guess.known
        _deal(table, guess, deals[number])
        for card in range(guess.card_count):
            places[number, card] = guess.cards[card].place


@compiled
def _swap(guess: Record, first: Record, second: Record) -> None:
    if first.place != second.place and first.slot != second.slot:
        odds = _odds_of_moving(guess, first, second.place) * _odds_of_moving(guess, second, first.place)
        if np.random.random() > odds:
            return
        guess.held[first.place, first.slot] -= 1
        guess.held[second.place, first.slot] += 1
        guess.held[second.place, second.slot] -= 1
        guess.held[first.place, second.slot] += 1
    first.place, second.place = second.place, first.place


@compiled
def _odds_of_moving(guess: Record, card: Record, to: int) -> float:
    gained = guess.odds[to, card.slot, guess.held[to, card.slot]]
    return float(gained / guess.odds[card.place, card.slot, guess.held[card.place, card.slot] - 1])


@compiled
def _deal(table: Record, guess: Record, game: Record) -> None:
    stacked = 0
    for number in range(guess.card_count):
        card = guess.cards[number]
        if card.place != ASIDE:
            seat = game.seats[card.place]
            seat.ranks, seat.twins = seat.ranks + one(card.slot), seat.twins | seat.suits & card.suit
            seat.suits |= card.suit
        elif game.talon_size:
            at = np.random.randint(stacked + 1)
            game.talon[stacked], game.talon[at], stacked = game.talon[at], card.slot, stacked + 1
    for number in range(table.seats):
        seat = game.seats[number]
        seat.suits = in_flushes(table, seat.ranks, seat.suits)
        seat.twins &= seat.suits
