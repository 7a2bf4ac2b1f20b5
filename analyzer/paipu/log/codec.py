"""Matches to JSON and back."""

from typing import Any, TypeVar

import msgspec

from paipu.log.limits import DEEPEST_VALUE
from paipu.log.model import FORMAT_VERSION, UNKNOWN, Match
from paipu.rules.cards import Cards, Talon, read_cards, read_talon
from paipu.words.errors import FieldError, PaipuError

_T = TypeVar("_T")

#: These hold the user's own keys, which may be any.
_FREE_FIELDS = ("tags", "rules")


def _decode_cards(kind: type, value: Any, alone: bool = True) -> Cards | Talon:
    if not isinstance(value, (str, list)):
        raise PaipuError("cards_not_text")
    return read_cards(value, alone=alone) if kind is Cards else read_talon(value, alone=alone)


def _decode_cards_of_record(kind: type, value: Any) -> Cards | Talon:
    return _decode_cards(kind, value, False)


decode_match = msgspec.json.Decoder(Match, dec_hook=_decode_cards_of_record).decode
"""Reads a match that is written exactly as we write it."""

encode = msgspec.json.Encoder(enc_hook=str).encode
"""Any part of a match as JSON for our own use, with its unknown fields still under their one key."""


def decode(text: str | bytes, kind: type[_T]) -> _T:
    """The inverse of `encode`."""
    return msgspec.json.decode(text, type=kind, dec_hook=_decode_cards)


def convert(value: Any, kind: type[_T]) -> _T:
    """Builds part of a match from plain JSON values. Numbers may be strings."""
    return msgspec.convert(value, kind, strict=False, dec_hook=_decode_cards)


def check_writable(value: Any, field: str) -> None:
    """Python's parser lets through some JSON that cannot be written again. Raises FieldError for that."""
    try:
        encode(value)
    except UnicodeEncodeError:
        raise FieldError(field, "json.not_text") from None
    except RecursionError:
        raise FieldError(field, "limit.depth", most=DEEPEST_VALUE) from None


def match_as_json(match: Match) -> bytes:
    """A match as one line of a log."""
    text = encode(msgspec.structs.replace(match, paipu=FORMAT_VERSION))
    return encode(_flattened(msgspec.json.decode(text))) if UNKNOWN.encode() in text else text


def _flattened(value: Any) -> Any:
    if isinstance(value, list):
        return [_flattened(item) for item in value]
    if isinstance(value, dict):
        known = {
            key: part if key in _FREE_FIELDS else _flattened(part)
            for key, part in value.items()
            if key != UNKNOWN
        }
        return known | value.get(UNKNOWN, {})
    return value
