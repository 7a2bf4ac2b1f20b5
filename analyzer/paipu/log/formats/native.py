"""Reads the Paipu log format."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from paipu.log import Match, Problem, Record
from paipu.log.codec import decode_match
from paipu.log.formats.jsonstream import Broken, Parsed, json_objects
from paipu.log.formats.reader import Reader
from paipu.log.formats.tidy import tidy_match
from paipu.log.formats.unreadable import unreadable
from paipu.log.model import GameName
from paipu.log.notes import take_notes
from paipu.log.seats import renumber_from_0
from paipu.rules.findings import Finding, finding
from paipu.words.errors import FieldError, PaipuError

_TELLTALE = re.compile(
    r"""["']paipu["']\s*:\s*["']?\d|["'“‘]hands["'”’]\s*[:：]\s*\["""
    r"""|\A[\s\[]*\{\s*(?-i:["“]game["”])\s*[:：]\s*["“]"""
    r"""|["']actions["']\s*:\s*\[\s*\{[^{}]{0,200}["']seat["']\s*:""",
    re.IGNORECASE,
)
_REMAINS = re.compile(r'"\s*:|"\s*\}|\}\s*\]')


def recognises(head: str) -> bool:
    return bool(_TELLTALE.search(head))


def read(blocks: Iterator[str], source: str) -> Iterator[Record | Problem]:
    in_remains = False
    for item in json_objects(blocks, decode_match):
        if isinstance(item, Broken):
            yield unreadable(item.error, source, item.line)
        elif isinstance(item, Parsed) and _is_match(item.value):
            in_remains = False
            yield _record(item.value, source, item.line)
        elif not in_remains and (isinstance(item, Parsed) or _REMAINS.search(item.text)):
            # A record without its start falls apart into hands and actions. One error covers them all.
            in_remains = True
            is_hand = isinstance(item, Parsed) and "actions" in item.value
            yield unreadable(PaipuError("hand_alone" if is_hand else "not_a_match"), source, item.line)


class _Outline(msgspec.Struct):
    game: GameName
    hands: list[msgspec.Raw]


def is_whole_match(line: str) -> bool:
    with suppress(msgspec.DecodeError, RecursionError):
        return bool(msgspec.json.decode(line, type=_Outline))
    return False


def _is_match(value: Match | dict[str, Any]) -> bool:
    return isinstance(value, Match) or any(key.strip().lower() in ("paipu", "game", "hands") for key in value)


def _record(value: Match | dict[str, Any], source: str, line: int) -> Record | Problem:
    notes: list[Finding] = []
    try:
        match = value if isinstance(value, Match) else tidy_match(value, notes)
        notes += [finding("assumed.seats_from_1")] if renumber_from_0(match) else []
        return Record(match, source, line, [*notes, *take_notes(match)])
    except FieldError as error:
        name = None if isinstance(value, Match) else value.get("id")
        return unreadable(error, source, line, name if isinstance(name, str) and name.isprintable() else None)


#: Some platforms' logs have a `game` field too, so their readers are asked first.
READER = Reader("paipu", recognises, read, precedence=1, is_whole=is_whole_match)
