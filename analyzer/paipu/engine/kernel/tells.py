"""Describes what each seat's play so far tells of each rank in its hand. All of it is known to every seat.

A seat that led one 7 has seldom another, and one that passed on a pair of 9s has seldom a pair of 10s. A
small network learns how much such things count. A change here needs new weights for it.
"""

from paipu.engine.kernel.cards import SLOTS, WILD, count, size
from paipu.engine.kernel.compiling import Array, Record, compiled
from paipu.engine.kernel.history import NO_DRAW, recall
from paipu.engine.kernel.tables import BOMB, FAMILIES, NONE, WITH_KICKERS

#: The sets that a seat might have played: a single, a pair, a triple and a bomb. Each has so many marks.
_SETS, _MARKS_A_SET = 4, 8
#: A move leaves its marks twice. The second copy fades with each later move of that seat.
_MARKS, _FADING = 3 * FAMILIES + _SETS * _MARKS_A_SET, 0.6
_COUNTS = (2, 3, 4, 5, 6, 7, 9, 11, 14, 18, 23)
#: Whether a seat passed in the auction, its highest bid, whether it is the landlord, and whether it doubled.
SAID = 4
#: The inputs for one seat and one slot.
TELLS = 2 * _MARKS + 2 * SLOTS + len(_COUNTS) + 13 + SAID


@compiled
def read_tells(table: Record, game: Record, events: Array, tells: Array) -> None:
    """Moves the game on through the events, and fills in all of `tells[seat, slot]` but what was `SAID`."""
    for number in range(len(events)):
        event = events[number]
        if event.drawer == NO_DRAW:
            game.stage = event.stage
            _mark(table, game, event.move, tells[table.stages[event.stage].turn])
        else:  # The older marks say nothing of the new card.
            held = game.seats[event.drawer].count
            _fade(tells[event.drawer], 0, held / (held + 1))
        recall(table, game, events, number, number + 1)
    for seat in range(table.seats):
        for place in range(SLOTS):
            _describe(table, game, seat, place, tells[seat, table.low_to_high[place]])


@compiled
def _fade(tells: Array, start: int, share: float) -> None:
    for slot in range(SLOTS):
        for mark in range(start, 2 * _MARKS):
            tells[slot, mark] *= share


@compiled
def _mark(table: Record, game: Record, move: Record, tells: Array) -> None:
    stage, top, made = table.stages[game.stage], table.readings[game.top], table.readings[move.reading]
    seat, owner, leads = game.seats[stage.turn], game.seats[stage.owner], game.top == NONE
    declines = not move.ranks and owner.side != seat.side
    _fade(tells, _MARKS, _FADING)
    for slot in range(SLOTS):
        marks = tells[slot]
        _add(marks, 2 * made.family + leads, count(move.ranks, slot))
        _add(marks, 2 * FAMILIES + top.family, declines)
        for cards in range(1, _SETS + 1):
            answer, at = table.sets[slot, cards], 3 * FAMILIES + (cards - 1) * _MARKS_A_SET
            height = table.readings[answer].height
            with_kickers = top.family == WITH_KICKERS and size(top.body) == cards and height > top.height
            if answer == NONE or not (leads or with_kickers or table.beaten_by[game.top, answer]):
                continue
            if declines:
                _add(marks, at, 1.0)
                _add(marks, at + 1, 2 / (owner.count + 1))
                _add(marks, at + 2, seat.count - seat.spared <= max(cards, top.size))
            elif not move.ranks:
                _add(marks, at + 3, 1.0)
            elif size(made.body) == cards:
                _add(marks, at + 4 + leads, height < made.height)
                _add(marks, at + 6, height > made.height)
            else:
                _add(marks, at + 7, made.family == BOMB)


@compiled
def _add(marks: Array, at: int, amount: float) -> None:
    marks[at] += amount / 2
    marks[_MARKS + at] += amount


@compiled
def _describe(table: Record, game: Record, seat: int, place: int, tells: Array) -> None:
    own, slot, at = game.seats[seat], table.low_to_high[place], 2 * _MARKS
    tells[at + place] = tells[at + SLOTS + slot] = 1
    at += 2 * SLOTS
    for fewest in _COUNTS:
        tells[at], at = own.count >= fewest, at + 1
    tells[at], tells[at + 1] = count(own.shown, slot), count(table.pack, slot) / 4
    tells[at + 2], tells[at + 3], tells[at + 4] = own.bombs / 2, own.plays / 8, own.spared
    tells[at + 5], tells[at + 6], tells[at + 7] = game.talon_size / 20, table.seats / 4, table.drawers > 1
    for other in range(table.seats):
        theirs = game.seats[other]
        tells[at + 8] += count(theirs.played, slot) / 4
        if other != seat and theirs.count:
            urgency = at + 9 + (theirs.side == own.side)
            tells[urgency] = max(tells[urgency], 2 / (theirs.count + 1))
    for near in range(max(slot - 2, 0), min(slot + 3, WILD) if slot < WILD else 0):
        tells[at + 10 + abs(near - slot)] += count(own.played, near) / 2 * (near != slot)
