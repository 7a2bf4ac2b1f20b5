"""Follows each hand from its deal to its end: whose turn it is, and who holds what.

A seat whose deal is not shown has so many unseen cards. Each time that it parts with a card which it is not
known to hold, one of those is revealed.
"""

import numpy as np

from paipu.engine.kernel.compiling import Array, Record, compiled, inlined, record_type
from paipu.rules.trick import NOBODY
from paipu.store.quick.actions import BID, DRAW, GIFT, ODD, PASS, PLAY
from paipu.store.quick.piles import KINDS, MISSPELT, pile_of
from paipu.store.quick.pool import NONE, Pool, size_of

HAND = record_type(
    start=np.int64,  # Its actions are those from `start` up to `end`, and `opening` is the first lead.
    opening=np.int64,
    end=np.int64,
    kitty=np.int32,
    talon=np.int32,
    leader=np.int8,
    stage=np.int16,
    is_sure=np.bool_,
    may_hide_a_bomb=np.bool_,  # Some play in it may be read as a bomb, or as none.
    placed=(np.int8, KINDS),  # The cards that are known to be somewhere.
    played=(np.int8, KINDS),
)
#: The first five fields are piles: two that the log gives, and three that are known to be whole.
SEAT = record_type(
    deal=np.int32,
    said_left=np.int32,
    dealt=np.int32,
    held=np.int32,  # With the kitty.
    left=np.int32,
    count=np.int16,
    unseen=np.int16,
    began=(np.int8, KINDS),  # The cards that it is known to have begun with.
    holds=(np.int8, KINDS),
)


@compiled
def follow(
    numbers: Record,
    stages: Array,
    hands: Array,
    seats: Array,
    actions: Array,
    wordings: Array,
    seconds: Array,
    piles: Pool,
) -> None:
    """`seats` has a row for each of `hands`. Those that are in order throughout stay sure."""
    for number in range(len(hands)):
        hand, its_seats = hands[number], seats[number]
        hand.is_sure = (
            hand.is_sure
            and _are_plain(hand, actions, wordings, seconds, piles)
            and _deal(numbers, hand, its_seats, piles)
            and _hand_over(numbers, hand, its_seats, actions, wordings, piles)
            and _play(numbers, stages, hand, its_seats, actions, wordings, piles)
            and _show_down(numbers, hand, its_seats, piles)
        )
        if hand.is_sure:
            _sum_up(numbers, hand, its_seats, piles)


@compiled
def _are_plain(hand: Record, actions: Array, wordings: Array, seconds: Array, piles: Pool) -> bool:
    """Whether no action is odd or late, and any gifts and bids come first. Finds the first lead."""
    hand.opening = hand.start
    for place in range(hand.start, hand.end):
        action = actions[place]
        said = wordings[action.wording]
        if said.move == ODD or action.pile == MISSPELT or seconds[action.time] > said.most_seconds:
            return False
        if said.has_cards != (action.pile != NONE) or said.is_timed != (action.time != NONE):
            return False
        if said.has_cards and said.move != PLAY and size_of(piles, action.pile) != 1:
            return False
        if said.move == GIFT or said.move == BID:
            if place != hand.opening:
                return False
            hand.opening += 1
        action.trick = action.left = action.reading = 0
    if hand.opening == hand.end:
        return False
    hand.leader = wordings[actions[hand.opening].wording].seat
    return True


@compiled
def _deal(numbers: Record, hand: Record, seats: Array, piles: Pool) -> bool:
    for number in range(len(seats)):
        seat = seats[number]
        seat.count = seat.unseen = numbers.sizes[hand.leader, number]
        if not _show(numbers, hand, seat, seat.deal, seat.count, piles):
            return False
    leader = seats[hand.leader]
    leader.count += numbers.kitty_size
    leader.unseen += numbers.kitty_size
    if not _show(numbers, hand, leader, hand.kitty, numbers.kitty_size, piles):
        return False
    if not _has_size(hand.talon, numbers.talon_size, piles):
        return False
    for place in range(piles.starts[hand.talon], piles.ends[hand.talon]):
        hand.placed[numbers.counted_as[piles.content[place]]] += 1
    return _fits(hand.placed, numbers.pack)


@compiled
def _has_size(pile: int, size: int, piles: Pool) -> bool:
    """Whether a pile that the log may leave out is as it should be."""
    return pile == NONE or (pile != MISSPELT and 0 < size == size_of(piles, pile))


@compiled
def _show(numbers: Record, hand: Record, seat: Record, pile: int, size: int, piles: Pool) -> bool:
    if not _has_size(pile, size, piles):
        return False
    for place in range(piles.starts[pile], piles.ends[pile]):
        _reveal(hand, seat, numbers.counted_as[piles.content[place]])
    return True


@compiled
def _reveal(hand: Record, seat: Record, card: int) -> None:
    seat.unseen -= 1
    seat.began[card] += 1
    seat.holds[card] += 1
    hand.placed[card] += 1


@inlined
def _take(numbers: Record, hand: Record, seat: Record, pile: int, piles: Pool) -> bool:
    """Takes some cards from a seat. False if it cannot have held them."""
    for place in range(piles.starts[pile], piles.ends[pile]):
        card = numbers.counted_as[piles.content[place]]
        if not seat.holds[card]:
            if not seat.unseen or hand.placed[card] == numbers.pack[card]:
                return False
            _reveal(hand, seat, card)
        seat.holds[card] -= 1
        seat.count -= 1
    return True


@compiled
def _give(numbers: Record, seat: Record, pile: int, piles: Pool) -> None:
    for place in range(piles.starts[pile], piles.ends[pile]):
        seat.holds[numbers.counted_as[piles.content[place]]] += 1
        seat.count += 1


@compiled
def _hand_over(
    numbers: Record, hand: Record, seats: Array, actions: Array, wordings: Array, piles: Pool
) -> bool:
    for place in range(hand.start, hand.opening):
        said, pile = wordings[actions[place].wording], actions[place].pile
        if not _take(numbers, hand, seats[said.seat], pile, piles):
            return False
        _give(numbers, seats[said.to], pile, piles)
    return True


@compiled
def _play(
    numbers: Record, stages: Array, hand: Record, seats: Array, actions: Array, wordings: Array, piles: Pool
) -> bool:
    """Whether every turn is taken, with cards that are held, until the hand is over."""
    stage, trick, drawn = int(hand.leader), 1, 0
    for place in range(hand.opening, hand.end):
        action, now = actions[place], stages[stage]
        said = wordings[action.wording]
        seat, is_draw_due = seats[said.seat], drawn < min(trick - 1, numbers.talon_size)
        if said.seat != now.turn or (said.move == DRAW) != is_draw_due:
            return False
        if said.move == DRAW:
            if not _draw(numbers, hand, seat, action.pile, drawn, piles):
                return False
            drawn += 1
            continue
        action.trick = trick
        if said.move == PASS:
            if now.is_lead:
                return False
            stage = now.passed
            trick += stages[stage].is_lead
        else:
            if not _take(numbers, hand, seat, action.pile, piles):
                return False
            for card in range(piles.starts[action.pile], piles.ends[action.pile]):
                hand.played[piles.content[card]] += 1
            stage = now.played if seat.count else now.gone_out
        action.left = seat.count
    hand.stage = stage
    return bool(stages[stage].turn == NOBODY and _fits(hand.played, numbers.playable))


@compiled
def _draw(numbers: Record, hand: Record, seat: Record, pile: int, drawn: int, piles: Pool) -> bool:
    """A draw that does not name its card is followed only where the talon and the seat's deal are unseen."""
    if pile == NONE:
        seat.count += 1
        seat.unseen += 1
        return bool(hand.talon == NONE and seat.deal == NONE)
    _give(numbers, seat, pile, piles)
    card = numbers.counted_as[piles.content[piles.starts[pile]]]
    if hand.talon != NONE:
        return bool(card == numbers.counted_as[piles.content[piles.starts[hand.talon] + drawn]])
    hand.placed[card] += 1
    return bool(hand.placed[card] <= numbers.pack[card])


@compiled
def _show_down(numbers: Record, hand: Record, seats: Array, piles: Pool) -> bool:
    """Whether each seat may have had just those cards left that the result says."""
    for number in range(len(seats)):
        seat = seats[number]
        if seat.said_left != NONE:
            if seat.said_left == MISSPELT or size_of(piles, seat.said_left) != seat.count:
                return False
            unseen = seat.unseen
            if not _take(numbers, hand, seat, seat.said_left, piles):
                return False
            _give(numbers, seat, seat.said_left, piles)
            if numbers.talon_size:  # Where cards are drawn, the referee works out nothing from the result.
                seat.unseen = unseen
    return True


@compiled
def _sum_up(numbers: Record, hand: Record, seats: Array, piles: Pool) -> None:
    """Makes piles of what is known. A seat that has all the cards not yet placed is known too."""
    unplaced = 0
    for card in range(KINDS):
        unplaced += numbers.pack[card] - hand.placed[card]
    for number in range(len(seats)):
        seat = seats[number]
        seat.dealt = seat.deal
        if seat.unseen and seat.unseen == unplaced and not numbers.talon_size:
            for card in range(KINDS):
                for _ in range(numbers.pack[card] - hand.placed[card]):
                    _reveal(hand, seat, card)
        if seat.unseen:
            continue
        seat.left = pile_of(piles, seat.holds)
        if numbers.kitty_size:
            seat.held = pile_of(piles, seat.began)
        takes_kitty = numbers.kitty_size and number == hand.leader
        if seat.deal == NONE and not numbers.talon_size and not (takes_kitty and hand.kitty == NONE):
            kitty = hand.kitty if takes_kitty else NONE
            for place in range(piles.starts[kitty], piles.ends[kitty]):
                seat.began[numbers.counted_as[piles.content[place]]] -= 1
            seat.dealt = pile_of(piles, seat.began)


@compiled
def _fits(counts: Array, most: Array) -> bool:
    is_over = False
    for card in range(KINDS):
        is_over |= not 0 <= counts[card] <= most[card]
    return not is_over
