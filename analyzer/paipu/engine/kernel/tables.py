"""The rules of one table as numbers, which is all that the compiled code knows of a game."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from paipu.engine.kernel.cards import SLOTS, WILD, slot_of
from paipu.engine.kernel.compiling import Record, blank, record_type
from paipu.engine.kernel.shapes import Pattern, packed, patterns_at
from paipu.rules.cards import RANKS, Cards
from paipu.rules.combination import Reading
from paipu.rules.doudizhu.score import doublings_for
from paipu.rules.guandan.state import levels_won
from paipu.rules.table import MOST_SEATS, Table
from paipu.rules.trick import NOBODY, Trick

MOST_READINGS, MOST_PATTERNS, MOST_STAGES, MOST_SHAPES = 768, 1024, 1024, 1 << 19
#: The reading of no play: a pass, or the table at a lead.
NONE = 0
#: Families of plays, which mean much the same in all three games.
SINGLE, PAIR, TRIPLE, WITH_KICKERS, STRAIGHT, PAIR_RUN, TRIPLE_RUN, BOMB = range(FAMILIES := 8)
#: What a hand is played for: Guandan's levels, Dou Dizhu's stake, or the cards left in Gan Deng Yan.
FOR_LEVELS, FOR_A_STAKE, FOR_CARDS = range(3)

_READING = record_type(
    body=np.int64,
    size=np.int8,
    height=np.int8,
    family=np.int8,
    tier=np.int8,
    doublings=np.int8,
)
#: The fields of `Pattern`. Its shapes are those from `first` up to `end`.
_PATTERN = record_type(
    body=np.int64,
    flush=np.int64,
    first=np.int32,
    end=np.int32,
    reading=np.int16,
    takes_wilds=np.bool_,
    needs_two_suits=np.bool_,
)
#: A `Trick`, with the stage that each kind of move leads to.
_STAGE = record_type(
    turn=np.int8,
    owner=np.int8,
    next_leader=np.int8,
    yet_to_speak=(np.int8, MOST_SEATS),
    place=(np.int8, MOST_SEATS),  # In the order of going out, from 1. It is 0 for a seat that is still in.
    levels=np.int8,  # What team 0 has won, once a hand of Guandan is over.
    played=np.int64,
    passed=np.int64,
    gone_out=np.int64,
)
TABLE = record_type(
    seats=np.int64,
    played_for=np.int64,
    has_spring=np.bool_,
    drawers=np.int64,  # How many seats draw after a trick.
    level=np.int64,  # Negative in a game that has none.
    pack=np.int64,
    low_to_high=(np.int64, SLOTS),  # The slots as single cards rank, and then the wilds.
    sets=(np.int16, (SLOTS, 16)),  # The reading of so many cards of one slot.
    kickers=(np.int8, 3),  # Whether a triple may take so many cards along.
    rocket=np.int64,
    pattern_count=np.int64,
    patterns=(_PATTERN, MOST_PATTERNS),
    run_count=np.int64,
    # The patterns of several ranks without kickers. The straight flushes are first.
    runs=(np.int16, MOST_PATTERNS),
    flush_count=np.int64,
    reading_count=np.int64,
    readings=(_READING, MOST_READINGS),
    beaten_by=(np.int8, (MOST_READINGS, MOST_READINGS)),
    stages=(_STAGE, MOST_STAGES),
    shapes=(np.int64, MOST_SHAPES),
)


class Tabulated(NamedTuple):
    """A `TABLE`, with what its numbers stand for."""

    numbers: Record
    readings: Sequence[Reading | None]
    reading_numbers: dict[Reading | None, int]
    stage_numbers: dict[Trick, int]


def tabulated(table: Table) -> Tabulated:
    """A handicap is left to the game, so that tables which differ only in that are one."""
    return _tabulated(replace(table, spared=()))


@lru_cache(maxsize=64)
def _tabulated(table: Table) -> Tabulated:
    numbers, patterns = blank(TABLE), list(patterns_at(table))
    readings = [None, *dict.fromkeys(pattern.reading for pattern in patterns)]
    index = {reading: number for number, reading in enumerate(readings)}
    _add_settings(numbers, table)
    _add_patterns(numbers, patterns, index)
    _add_readings(numbers, table, patterns, index)
    return Tabulated(numbers, readings, index, _add_stages(numbers, table))


def _add_settings(numbers: Record, table: Table) -> None:
    numbers["seats"], numbers["pack"] = table.seats, packed(table.pack, table)
    numbers["low_to_high"] = [*map(slot_of, sorted(RANKS.values(), key=table.ranking.order)), WILD]
    numbers["level"] = -1 if table.level is None else table.level
    numbers["kickers"] = [bool(n and table.ranking.readings(Cards.named("999" + "8" * n))) for n in range(3)]
    if table.game == "doudizhu":
        numbers["played_for"], numbers["has_spring"] = FOR_A_STAKE, table.rules.spring
    elif table.game == "gandengyan":
        numbers["played_for"] = FOR_CARDS
        numbers["drawers"] = table.seats if table.rules.draw == "all" else 1


def _add_patterns(numbers: Record, patterns: Sequence[Pattern], index: dict[Reading | None, int]) -> None:
    first, runs = 0, []
    for number, pattern in enumerate(patterns):
        end, reading, slots = first + len(pattern.shapes), index[pattern.reading], _slots(pattern.body)
        numbers["shapes"][first:end] = pattern.shapes
        row = pattern.body, pattern.flush, first, end, reading, pattern.takes_wilds, pattern.needs_two_suits
        numbers["patterns"][number], first = row, end
        if pattern.shapes != [pattern.body]:
            continue
        naturals = [slot for slot in slots if slot != WILD]
        if len(naturals) > 1 and slots[0] > WILD:
            numbers["rocket"] = reading
        elif len(naturals) > 1:
            runs.append(number)
        elif pattern.reading.size < 16 and not numbers["sets"][slots[0], pattern.reading.size]:
            numbers["sets"][slots[0], pattern.reading.size] = reading
    numbers["pattern_count"], numbers["run_count"] = len(patterns), len(runs)
    numbers["flush_count"] = sum(bool(pattern.flush) for pattern in patterns)
    numbers["runs"][: len(runs)] = sorted(runs, key=lambda number: not patterns[number].flush)


def _add_readings(
    numbers: Record, table: Table, patterns: Sequence[Pattern], index: dict[Reading | None, int]
) -> None:
    firsts = {pattern.reading: pattern for pattern in reversed(patterns)}
    readings = sorted(firsts, key=index.__getitem__)
    for reading in readings:
        body, doublings = firsts[reading].body, 0
        if reading.tier and table.game != "guandan":
            doublings = doublings_for(reading, table.rules) if table.game == "doudizhu" else 1
        row = body, reading.size, reading.height, _family(reading, body), reading.tier, doublings
        numbers["readings"][index[reading]] = row
    beats, end = table.ranking.beats, len(index)
    numbers["beaten_by"][1:end, 1:end] = [[beats(play, top) for play in readings] for top in readings]
    numbers["beaten_by"][NONE], numbers["reading_count"] = True, end


def _family(reading: Reading, body: int) -> int:
    if reading.tier:
        return BOMB
    counts = [body >> 4 * slot & 15 for slot in _slots(body) if slot != WILD]
    if len(counts) > 1:
        return STRAIGHT + min(max(counts), 3) - 1
    return reading.size - 1 if reading.size <= 3 else WITH_KICKERS


def _slots(ranks: int) -> list[int]:
    return [slot for slot in range(SLOTS) if ranks >> 4 * slot & 15]


def _add_stages(numbers: Record, table: Table) -> dict[Trick, int]:
    index = {trick: number for number, trick in enumerate(table.seating.tricks())}
    for trick in index:
        is_over, is_lead = trick.turn == NOBODY, trick.owner == NOBODY
        numbers["stages"][index[trick]] = (
            trick.turn,
            trick.owner,
            trick.turn if is_lead else trick.next_leader,
            [seat in trick.yet_to_speak for seat in range(MOST_SEATS)],
            [trick.out.index(seat) + 1 if seat in trick.out else 0 for seat in range(MOST_SEATS)],
            levels_won(trick.out, table.rules) if is_over and table.game == "guandan" else 0,
            *(index[other] for other in trick.onward),
        )
    return index
