"""Reads the records that NJUPT contestants' bots keep for themselves: one JSON object a hand."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct, field

from paipu.log import Hand, Match, Problem, Record
from paipu.log.dates import read_date
from paipu.log.formats.fields import GuandanSeat, level_in, name_in, shaped
from paipu.log.formats.njupt.messages import by_seat, read_result, read_triple, suited
from paipu.log.formats.reader import Reader
from paipu.log.formats.records import JSON_LINE, is_object_with, records_in
from paipu.rules.cards import NO_CARDS, Cards
from paipu.rules.guandan import HAND_SIZE, PACK
from paipu.words.errors import PaipuError, in_field

_WORDS = """
    player_id player_name initial_hand actions action cur_pos cur_action game_info start_time my_decisions
    result order curRank restCards tribute back
"""
_KEYS = ("initial_hand", "actions")
_TELLTALES = [re.compile(rf"""["']{key}["']\s*:""") for key in ("initial_hand", "(?:cur_action|game_info)")]


class _Move(Struct):
    cur_pos: GuandanSeat
    cur_action: Any


class _Result(Struct, rename="camel"):
    order: tuple[GuandanSeat, ...] = ()
    cur_rank: str | int | None = None
    rest_cards: list[tuple[GuandanSeat, Cards]] | None = None


class _Record(Struct):
    player_id: GuandanSeat
    initial_hand: list[Any]
    actions: list[_Move]
    result: _Result | None = None
    player_name: Any = None
    start_time: Any = None
    decisions: Any = field(default=None, name="my_decisions")


def recognises(head: str) -> bool:
    return all(telltale.search(head) for telltale in (*_TELLTALES, JSON_LINE)) and '"hands"' not in head


def read(blocks: Iterator[str], source: str) -> Iterator[Record | Problem]:
    return records_in(blocks, source, _KEYS, _read_match)


def _read_match(value: dict[str, Any]) -> Match:
    record = shaped(value, _Record)
    result = record.result or _Result()
    # Only the result's level is sure. That of `game_info` can be the last hand's, or a default.
    with in_field("result.curRank"):
        hand = Hand(level=level_in(result.cur_rank or None))
    hand.actions = [
        read_triple(move.cur_pos, move.cur_action, f"actions[{index}].cur_action")
        for index, move in enumerate(record.actions)
    ]
    if result.order or result.rest_cards:
        hand.result = read_result(result.order, result.rest_cards or None)
    held = suited(record.initial_hand, "initial_hand")
    if _decided_on_a_gift(record.decisions) or _differs_by_a_gift(held, record.player_id, hand):
        hand.comment = f"initial_hand of seat {record.player_id}, before or after a tribute: {held}"
    elif held:
        hand.deal = by_seat({record.player_id: held}, None)
    # Each bot has its own id, clock and name for a hand. With them, partners' records would count twice.
    name = name_in(record.player_name)
    tags = {f"seat{record.player_id}": name} if name else {}
    return Match(game="guandan", played_at=_day(record.start_time), rules="njupt", tags=tags, hands=[hand])


def _day(time: Any) -> str | None:
    with suppress(PaipuError):
        return read_date(str(time)).date().isoformat()
    return None


def _decided_on_a_gift(decisions: Any) -> bool:
    for decision in decisions if isinstance(decisions, list) else ():
        match decision:
            case {"action": ["tribute" | "back", *_]}:
                return True
    return False


def _differs_by_a_gift(held: Cards, seat: int, hand: Hand) -> bool:
    """Whether `held` fits the play only after a tribute and a return, which `actions` never shows."""
    shown = [(action.seat, action.cards) for action in hand.actions]
    shown += enumerate(hand.result.left or () if hand.result else ())
    unseen, own, received = PACK - held, held, NO_CARDS
    given = 0
    for holder, cards in shown:
        if cards and holder == seat:
            received, own = received + (cards - own), own - cards
        elif cards:
            given, unseen = given + (cards - unseen).size, unseen - cards
        if received.size > 1 or given > 1:
            return False
    return bool(received or given or abs(held.size - HAND_SIZE) == 1)


READER = Reader("njupt_records", recognises, read, words=_WORDS, is_whole=partial(is_object_with, _KEYS))
