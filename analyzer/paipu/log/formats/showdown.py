"""Reads the Dou Dizhu replays of RLCard Showdown."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from paipu.log import Action, Hand, Match, Problem, Record
from paipu.log.formats.fields import DOUDIZHU_SEATS, DoudizhuSeat, missing, name_in, shaped
from paipu.log.formats.reader import Reader
from paipu.log.formats.records import JSON_LINE, is_object_with, records_in
from paipu.rules.cards import Cards, read_cards
from paipu.words.errors import in_field

_WORDS = """
    initHands initHand playerInfo moveHistory index role agentInfo name move playerIdx playerId
"""
_TELLTALE = re.compile(r"""["']initHands?\\?["']\s*:\s*\[""")
_STRING_LINE = re.compile(r'^[ \t]*"\{.*', re.MULTILINE)
_NUMPY_NUMBER = re.compile(r"\bnp\.\w+\(([^()]*)\)")
_KEYS = ("initHands", "initHand", "moveHistory")
_PASSES = ("pass", "p")

_OneASeat = Meta(min_length=DOUDIZHU_SEATS, max_length=DOUDIZHU_SEATS)
_Deal = Annotated[list[Cards], _OneASeat]


class _Player(Struct, rename="camel"):
    index: DoudizhuSeat | None = None
    role: str = ""
    agent_info: dict[str, Any] | None = None


class _Move(Struct, rename="camel"):
    move: str | list[str]
    player_idx: DoudizhuSeat | None = None
    player_id: DoudizhuSeat | None = None


class _Replay(Struct, rename="camel"):
    move_history: list[_Move]
    init_hands: _Deal | None = None
    init_hand: _Deal | None = None
    player_info: Annotated[list[_Player], _OneASeat] | None = None


def recognises(head: str) -> bool:
    return bool(_TELLTALE.search(head) and JSON_LINE.search(head))


def read(blocks: Iterator[str], source: str) -> Iterator[Record | Problem]:
    unquoted = (_STRING_LINE.sub(_unquoted, block) for block in blocks)
    return records_in(unquoted, source, _KEYS, _read_match)


def _unquoted(line: re.Match[str]) -> str:
    """The server sends a JSON string that holds the replay as Python prints it."""
    try:
        return _NUMPY_NUMBER.sub(r"\1", msgspec.json.decode(line[0], type=str)).replace("\n", " ")
    except msgspec.DecodeError:
        return line[0]


def _read_match(value: dict[str, Any]) -> Match:
    replay = shaped(value, _Replay)
    deal = replay.init_hands or replay.init_hand
    if deal is None:
        raise missing("initHands")
    seated = {
        place if player.index is None else player.index: player
        for place, player in enumerate(replay.player_info or ())
    }
    players = [seated.get(seat, _Player()) for seat in range(DOUDIZHU_SEATS)]
    names = tuple(name_in((player.agent_info or {}).get("name")) for player in players)
    landlords = (seat for seat, player in enumerate(players) if player.role.strip().lower() == "landlord")
    hand = Hand(landlord=next(landlords, deal.index(max(deal, key=len))), deal=tuple(deal))
    hand.actions = [_action(move, f"moveHistory[{n}]") for n, move in enumerate(replay.move_history)]
    return Match(game="doudizhu", players=names if any(names) else None, rules="rlcard", hands=[hand])


def _action(move: _Move, at: str) -> Action:
    seat = move.player_id if move.player_idx is None else move.player_idx
    if seat is None:
        raise missing(f"{at}.playerIdx")
    text = move.move if isinstance(move.move, str) else " ".join(move.move)
    with in_field(f"{at}.move"):
        cards = None if text.strip().lower() in _PASSES else read_cards(text)
    return Action(seat, "play", cards=cards) if cards else Action(seat, "pass")


READER = Reader(
    "showdown", recognises, read, precedence=2, words=_WORDS, is_whole=partial(is_object_with, _KEYS)
)
