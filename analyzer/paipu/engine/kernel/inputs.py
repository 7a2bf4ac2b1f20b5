"""Describes a position to the network, as one seat sees it. No other seat's secret is read here.

The inputs do the counting that a network would be slow to learn: how the hand groups, and how many unseen
plays could beat each group. Each is a small integer, in which `ON` is 1. A change here needs new weights.
"""

import numpy as np

from paipu.engine.kernel.cards import SLOTS, WILD, count, less, size
from paipu.engine.kernel.compiling import Array, Record, compiled, record_type
from paipu.engine.kernel.game import may_spring
from paipu.engine.kernel.grouping import GROUPING, group
from paipu.engine.kernel.tables import BOMB, FAMILIES, FOR_A_STAKE, MOST_READINGS, NONE, TRIPLE, WITH_KICKERS
from paipu.rules.cards import RANKS
from paipu.rules.table import MOST_SEATS

ON = 8
#: The inputs that depend on the move come first, then those of the table, then those of each other seat.
MOVE_INPUTS, TABLE_INPUTS, SEAT_INPUTS = 352, 144, 88
INPUTS = MOVE_INPUTS + TABLE_INPUTS + SEAT_INPUTS * (MOST_SEATS - 1)

_COUNTS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 16, 19, 23)
_TALONS = (1, 2, 3, 5, 9, 15, 25)
#: The fewest unseen plays that could beat a play, for each degree of threat to it.
_THREATS = (1, 2, 3, 5, 8, 13, 21)
_DEGREES = len(_THREATS) + 1
_UNKNOWN = -1
_NINE, _QUEEN = RANKS["9"], RANKS["Q"]

SIGHT = record_type(
    inputs=(np.int8, INPUTS),
    unseen=np.int64,
    longest=np.int64,  # The most cards that an opponent holds.
    threats=(np.int8, MOST_READINGS),
    grouping=GROUPING,
)


@compiled
def survey(table: Record, game: Record, seat: int, sight: Record) -> None:
    """Fills in the inputs that are the same whatever the seat plays."""
    inputs, own = sight.inputs, game.seats[seat]
    sight.unseen, sight.longest = less(table.pack, own.ranks), 0
    for number in range(MOVE_INPUTS, INPUTS):
        inputs[number] = 0
    for reading in range(MOST_READINGS):
        sight.threats[reading] = _UNKNOWN
    for other in range(table.seats):
        sight.unseen = less(sight.unseen, game.seats[other].played)
        if game.seats[other].side != own.side:
            sight.longest = max(sight.longest, game.seats[other].count + (table.drawers > 1))
        if other != seat:
            at = MOVE_INPUTS + TABLE_INPUTS + SEAT_INPUTS * _chair(table, seat, other)
            _other_seat(table, game, other, own.side, inputs, at)
    at = MOVE_INPUTS
    for place in range(SLOTS):
        at = _steps(inputs, at, count(sight.unseen, table.low_to_high[place]), 6)
    at = _which(inputs, at, table.level, WILD)
    at = _which(inputs, at, table.seats - 2, MOST_SEATS - 1)
    at = _which(inputs, at, game.phase - 1, 2)
    at = _reaches(inputs, at, game.talon_size, _TALONS)
    at = _steps(inputs, at, own.spared, 4)
    at = _flag(inputs, at, _is_landlord(table, own))
    at = _flag(inputs, at, game.had_auction)
    at = _flag(inputs, at, count(table.pack, _NINE) > 4)  # Two packs.
    at = _flag(inputs, at, count(table.pack, WILD) > 0)
    at = _flag(inputs, at, table.drawers > 1)
    any_higher_follows = table.beaten_by[table.sets[_NINE, 1], table.sets[_QUEEN, 1]]
    at = _flag(inputs, at, any_higher_follows)
    inputs[at] = size(sight.unseen) // 4


@compiled
def _other_seat(table: Record, game: Record, other: int, own_side: int, inputs: Array, at: int) -> None:
    seat = game.seats[other]
    at = _reaches(inputs, at, seat.count, _COUNTS)
    at = _which(inputs, at, int(seat.side == own_side), 2)
    at = _which(inputs, at, table.stages[game.stage].place[other] - 1, 2)
    at = _flag(inputs, at, _is_landlord(table, seat))
    at = _flag(inputs, at, seat.plays == 0)
    at = _steps(inputs, at, seat.bombs, 3)
    inputs[at] = 2 * seat.spared
    at += 1
    if not seat.count:
        return
    for place in range(SLOTS):
        slot = table.low_to_high[place]
        inputs[at], inputs[at + 1] = 4 * count(seat.played, slot), ON * count(seat.shown, slot)
        at += 2
    for family in range(FAMILIES):
        declined = seat.declined[family]
        inputs[at], inputs[at + 1] = ON * (declined > 0), 17 - declined if declined else 0
        inputs[at + 2], inputs[at + 3] = 4 * min(seat.leads[family], 30), ON * (seat.last_lead == family + 1)
        at += 4


@compiled
def describe(table: Record, game: Record, seat: int, sight: Record) -> None:
    """Fills in the other inputs, from the position that a move of that seat leaves."""
    inputs, own, at = sight.inputs, game.seats[seat], 0
    for number in range(MOVE_INPUTS):
        inputs[number] = 0
    for place in range(SLOTS):
        at = _steps(inputs, at, count(own.ranks, table.low_to_high[place]), 5)
    at = _reaches(inputs, at, own.count, _COUNTS)
    at = _flag(inputs, at, own.plays == 0)
    at = _flag(inputs, at, may_spring(table, game, own.side))
    at = _flag(inputs, at, may_spring(table, game, 1 - own.side))
    group(table, own, sight.grouping)
    at = _groups(table, sight, at)
    _trick(table, game, seat, sight, at)


@compiled
def _groups(table: Record, sight: Record, at: int) -> int:
    """For each family, how many groups stand under each degree of threat, and how high they are."""
    inputs, grouping = sight.inputs, sight.grouping
    bombs = winners = exposed = 0
    heights = at + FAMILIES * _DEGREES
    for play in range(grouping.count):
        reading, cards = table.readings[grouping.readings[play]], grouping.sizes[play]
        family = WITH_KICKERS if reading.family == TRIPLE and cards > 3 else reading.family
        threat = _threat(table, sight, grouping.readings[play], cards)
        inputs[at + family * _DEGREES + threat] += ON // 2
        spot = heights + 4 * family
        inputs[spot] += ON // 2
        inputs[spot + 1] = max(inputs[spot + 1], reading.height + 1)
        inputs[spot + 2] = max(inputs[spot + 2], 16 - reading.height)
        inputs[spot + 3] += cards if family >= WITH_KICKERS else 4 * (reading.height < 7)
        bombs += family == BOMB
        winners += family != BOMB and threat == 0
        exposed += family != BOMB and threat > 2
    at = _steps(inputs, heights + 4 * FAMILIES, grouping.count - bombs, 12)
    at = _steps(inputs, at, grouping.count - bombs - winners, 10)
    at = _steps(inputs, at, exposed, 8)
    at = _steps(inputs, at, bombs, 5)
    at = _steps(inputs, at, winners, 4)
    at = _steps(inputs, at, grouping.count - 2 * (bombs + winners) + 4, 12)
    at = _steps(inputs, at, (grouping.burden + 30) // 10, 12)
    inputs[at] = min(grouping.burden // 2, 100)
    return at + 1


@compiled
def _trick(table: Record, game: Record, seat: int, sight: Record, at: int) -> None:
    """The play on the table, whose it is, and who may still beat it."""
    inputs, grouping, stage, side = (
        sight.inputs,
        sight.grouping,
        table.stages[game.stage],
        game.seats[seat].side,
    )
    at = _which(inputs, at, _chair(table, seat, stage.next_leader) + 1, MOST_SEATS)
    at = _flag(inputs, at, game.seats[stage.next_leader].side == side)
    at = _flag(inputs, at, game.top == NONE)
    if game.top == NONE:
        return
    top, threat = table.readings[game.top], _threat(table, sight, game.top, table.readings[game.top].size)
    relation = 0 if stage.owner == seat else 1 if game.seats[stage.owner].side == side else 2
    at = _which(inputs, at, relation, 3)
    at = _which(inputs, at, top.family, FAMILIES)
    at = _steps(inputs, at, (top.height + 1) // 2, 8)
    at = _steps(inputs, at, top.size - 1, 6)
    at = _steps(inputs, at, threat, _DEGREES - 1)
    at = _flag(inputs, at, relation == 0 and threat == 0)
    inputs[at] = top.height
    answers, safest = 0, _DEGREES
    for play in range(grouping.count):
        reading = table.readings[grouping.readings[play]]
        if reading.family != BOMB and grouping.sizes[play] == top.size and reading.height > top.height:
            answers += 1
            safest = min(safest, _threat(table, sight, grouping.readings[play], top.size))
    at = _steps(inputs, at + 1, answers, 3)
    at = _steps(inputs, at, 4 - safest, 4)
    for other in range(table.seats):
        if other != seat and stage.yet_to_speak[other]:
            spot, cards = (
                at + 3 * _chair(table, seat, other),
                game.seats[other].count - game.seats[other].spared,
            )
            inputs[spot], inputs[spot + 1], inputs[spot + 2] = (
                ON,
                ON * (cards == top.size),
                ON * (cards < top.size),
            )


@compiled
def _threat(table: Record, sight: Record, reading: int, cards: int) -> int:
    """How many times over the unseen cards could beat a play in its own kind, as a degree."""
    is_bomb = table.readings[reading].family == BOMB
    if cards > sight.longest and not is_bomb:
        return 0
    if sight.threats[reading] == _UNKNOWN:
        plays = 0
        for number in range(1, table.reading_count):
            other = table.readings[number]
            if (
                table.beaten_by[reading, number]
                and (other.tier > 0) == is_bomb
                and other.size <= sight.longest
            ):
                unseen = sight.unseen
                while other.body and not less(other.body, unseen):
                    plays, unseen = plays + 1, 0 if is_bomb else unseen - other.body
        degree = 0
        for fewest in _THREATS:
            degree += (plays // 2 if is_bomb and plays > 1 else plays) >= fewest
        sight.threats[reading] = degree
    return int(sight.threats[reading])


@compiled
def _is_landlord(table: Record, seat: Record) -> bool:
    return bool(table.played_for == FOR_A_STAKE and seat.side == 0)


@compiled
def _chair(table: Record, seat: int, other: int) -> int:
    """Where another seat sits: 0 is next, 1 is before, and the rest follow. One's own seat is -1."""
    later = (other - seat) % table.seats
    return int(later - 1 if later < 2 else 1 if later == table.seats - 1 else later)


@compiled
def _flag(inputs: Array, at: int, is_on: bool) -> int:
    """Like those below, it writes from `at` on, and returns where the next inputs go."""
    inputs[at] = ON * is_on
    return at + 1


@compiled
def _which(inputs: Array, at: int, value: int, width: int) -> int:
    if 0 <= value < width:
        inputs[at + value] = ON
    return at + width


@compiled
def _steps(inputs: Array, at: int, value: int, width: int) -> int:
    for step in range(width):
        inputs[at + step] = ON * (value > step)
    return at + width


@compiled
def _reaches(inputs: Array, at: int, value: int, marks: tuple[int, ...]) -> int:
    for mark in marks:
        at = _flag(inputs, at, value >= mark)
    return at
