"""Finds the cheapest way to make up a hand of plays.

Where suits do not matter and wilds are few, the hand's plays are listed, and some play must take its lowest
card. Guandan has far too many plays for that. There, straight flushes are tried first, and then the other
runs. What is left goes in sets and full houses, for which only the numbers of cards matter, not their ranks.
"""

from typing import Any

import numpy as np

from paipu.engine.kernel.cards import SLOTS, WILD, count, filled, less, one, size, without_suits
from paipu.engine.kernel.compiling import Array, Record, compiled, record_type
from paipu.engine.kernel.game import MOVE, SEAT
from paipu.engine.kernel.grouping import run_from
from paipu.engine.kernel.memory import home_of
from paipu.engine.kernel.moves import MOST_MOVES, MOVES, list_moves
from paipu.engine.kernel.tables import BOMB, FOR_LEVELS, NONE, STRAIGHT

#: A play that a plan may use. In Guandan wilds may fill its gaps.
_PART = record_type(needs=np.int64, price=np.int64)
PLANNING = record_type(
    plain=np.int64,  # These three are the `Prices`.
    bomb=np.int64,
    height=np.int64,
    hand=SEAT,
    play=MOVE,
    run_count=np.int64,
    part_count=np.int64,
    parts=(_PART, MOST_MOVES),  # The runs of Guandan are first.
    moves=MOVES,
)
_WITH_RUNS, _WITHOUT_RUNS = 1, 2
_ENDLESS = 1 << 40
#: Numba gives the literal `False` a type of its own, and a recursive call must pass the types that it got.
_NOT_ROOT: Any = np.False_


@compiled
def list_parts(table: Record, planning: Record) -> None:
    """Prepares to plan `hand`, or any part of it."""
    planning.part_count = planning.run_count = 0
    if table.played_for != FOR_LEVELS:
        list_moves(table, planning.hand, NONE, False, planning.moves)
        if planning.moves.count == MOST_MOVES:  # The list was cut short, so wilds must only fill gaps.
            list_moves(table, planning.hand, NONE, True, planning.moves)
        for number in range(planning.moves.count):
            move = planning.moves.listed[number]
            _add_part(table, planning, move.ranks, move.reading, planning.height)
        return
    for run in range(table.flush_count, table.run_count):
        pattern = table.patterns[table.runs[run]]
        if filled(pattern.body, planning.hand.ranks):
            _add_part(table, planning, pattern.body, pattern.reading, 0)
    planning.run_count = planning.part_count
    for number in range(table.pattern_count):
        pattern = table.patterns[number]
        if not (pattern.flush or STRAIGHT <= table.readings[pattern.reading].family < BOMB):
            for shape in range(pattern.first, pattern.end):
                _add_part(table, planning, table.shapes[shape], pattern.reading, 0)


@compiled
def _add_part(table: Record, planning: Record, needs: int, number: int, for_height: int) -> None:
    part, reading = planning.parts[planning.part_count], table.readings[number]
    part.needs, part.price = (
        needs,
        planning.bomb if reading.tier else planning.plain - for_height * reading.height,
    )
    planning.part_count += 1


@compiled
def find_play(table: Record, planning: Record, known: Array) -> None:
    """Sets `play` to one play of the cheapest plan for `hand`. `known` is a table of costs found so far."""
    hand = planning.hand
    planning.play.suits = 0
    _by_rank(table, planning, known, hand.ranks, _WITH_RUNS, True)
    _with_flushes(table, planning, known, hand.ranks, hand.suits, hand.twins, 0, True)


@compiled
def _with_flushes(
    table: Record,
    planning: Record,
    known: Array,
    ranks: int,
    suits: int,
    twins: int,
    first: int,
    is_root: bool,
) -> int:
    best = _by_rank(table, planning, known, ranks, _WITH_RUNS, False)
    for run in range(first, table.flush_count if table.played_for == FOR_LEVELS else 0):
        pattern = table.patterns[table.runs[run]]
        cards = run_from(pattern, ranks, suits)
        if cards:
            left, left_twice = without_suits(suits, twins, pattern.flush)
            cost = planning.bomb + _with_flushes(
                table, planning, known, ranks - cards, left, left_twice, run, _NOT_ROOT
            )
            if cost < best and is_root:
                planning.play.ranks, planning.play.suits = cards, suits & pattern.flush
            best = min(best, cost)
    return best


@compiled
def _by_rank(table: Record, planning: Record, known: Array, ranks: int, phase: int, is_root: bool) -> int:
    """The least cost without straight flushes. At the root it also sets `play`."""
    if not ranks:
        return 0
    is_guandan = table.played_for == FOR_LEVELS
    if is_guandan and phase == _WITHOUT_RUNS and not is_root:
        ranks = _sorted(ranks)
    row = known[home_of(known, ranks, phase)]
    if row.first == ranks and row.second == phase and not is_root:
        return int(row.value)
    has_runs = phase == _WITH_RUNS and planning.run_count > 0
    best, least_waste, lowest = _ENDLESS, 0, _lowest(table, ranks)
    if has_runs:
        best = _by_rank(table, planning, known, ranks, phase + 1, is_root)
    for number in range(
        0 if has_runs else planning.run_count, planning.run_count if has_runs else planning.part_count
    ):
        needs = planning.parts[number].needs
        if not (has_runs or count(needs, lowest)):
            continue
        cards = filled(needs, ranks) if is_guandan else 0 if less(needs, ranks) else needs
        if cards:
            onward = _WITH_RUNS if has_runs else _WITHOUT_RUNS
            cost = planning.parts[number].price + _by_rank(
                table, planning, known, ranks - cards, onward, _NOT_ROOT
            )
            waste = _waste(table, ranks, cards) if is_root and not has_runs else 0
            if cost < best or (cost == best and waste < least_waste):
                best, least_waste = cost, waste
                planning.play.ranks = cards if is_root else planning.play.ranks
    if best == _ENDLESS:  # A lone joker of Gan Deng Yan can so seldom be led that it counts double.
        best = 2 * planning.plain
        planning.play.ranks = ranks if is_root else planning.play.ranks
    row.first, row.second, row.value = ranks, phase, best
    return best


@compiled
def _lowest(table: Record, ranks: int) -> int:
    place = 0
    while not count(ranks, table.low_to_high[place]):
        place += 1
    return int(table.low_to_high[place])


@compiled
def _sorted(ranks: int) -> int:
    """The hand with its natural sets moved to the lowest slots by size, so that like hands share a cost."""
    having, result, slot = 0, ranks >> 4 * WILD << 4 * WILD, 0
    for natural in range(WILD):
        having += one(count(ranks, natural))
    for cards in range(1, SLOTS):
        for _ in range(count(having, cards)):
            result, slot = result + cards * one(slot), slot + 1
    return result


@compiled
def _waste(table: Record, ranks: int, cards: int) -> int:
    """Of equally cheap sets, players take one that splits no rank, needs no wild, is long and is low."""
    split = heights = 0
    for place in range(SLOTS - 1):
        slot = table.low_to_high[place]
        if count(cards, slot):
            split, heights = split + (count(cards, slot) < count(ranks, slot)), heights + place
    return ((split * 16 + count(cards, WILD)) * 64 - size(cards)) * 256 + heights
