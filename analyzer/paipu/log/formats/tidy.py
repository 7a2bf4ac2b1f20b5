"""Brings a match as people write it into the form that we write, or says exactly what is wrong.

Only spelling changes here: letter case, stray spaces, `10` for `T`, numbers as strings.
"""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, get_args
from unicodedata import normalize

import msgspec

from paipu.log import FORMAT_VERSION, Action, Hand, Match, Position, Result, Ruling
from paipu.log.codec import check_writable, convert
from paipu.log.formats.fields import explained
from paipu.log.limits import check_count
from paipu.log.model import UNKNOWN, Claims, GameName, Kind
from paipu.rules.cards import read_rank
from paipu.rules.cards.record import with_spellings_settled
from paipu.rules.findings import Finding, finding, placed
from paipu.rules.move import MoveType
from paipu.words import catalogue, phrase
from paipu.words.errors import FieldError, PaipuError, nearest, unknown_name

_PARTS: dict[str, type[Claims]] = {"position": Position, "result": Result, "ruling": Ruling}
_LISTS: dict[str, type[Claims]] = {"hands": Hand, "actions": Action}
#: For a match and a hand, the parts whose fields people put there by mistake.
_MISPLACED: dict[type[Claims], dict[str, type[Claims]]] = {
    Match: {"hands": Hand},
    Hand: {"result": Result, "match": Match},
}
_OF_A_HAND = ("deal", "actions", "result")
#: Wherever these stand, nothing is checked the less for it. A hand's `hands` is more likely its deal.
_HARMLESS = ("comment", "id", "played_at", "players", "tags", "game", "paipu", "hands")
#: What other programs call a field, in lower case and without `_`.
_SYNONYMS = {
    "deal": ("hands", "cards", "handcards", "initialhands", "inithands", "holdings"),
    "actions": ("moves", "plays", "history", "steps", "turns"),
    "level": ("rank", "currank", "levelrank", "levelcard", "trump"),
    "wild": ("laizi", "wildrank", "wildcard"),
    "kitty": ("bottom", "bottomcards", "publiccards", "landlordcards"),
    "previous_order": ("lastorder",),
    "order": ("ranking", "finishorder"),
    "scores": ("points", "rewards", "payoffs"),
}
_CHOICES = {"game": get_args(GameName), "type": get_args(MoveType), "kind": get_args(Kind)}


def tidy_match(value: dict[str, Any], notes: list[Finding]) -> Match:
    """Raises FieldError if it cannot be read. Misspelt and misplaced fields are added to `notes`."""
    check_writable(value, "")
    misspelt: dict[str, Finding] = {}
    tidied = _tidy(with_spellings_settled(value), Match, "", misspelt)
    version = tidied.get("paipu")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise FieldError("paipu", "newer_log", version=version, ours=FORMAT_VERSION)
    if "hands" not in tidied and any(_field_named(key, Hand)[0] in _OF_A_HAND for key in value):
        raise FieldError("hands", "bare_hand")
    try:
        match = convert(tidied, Match)
    except msgspec.ValidationError as error:
        raise explained(error, tidied, "", _missing, _wrong) from None
    notes += misspelt.values()
    return match


def _tidy(value: Any, kind: type[Claims], path: str, misspelt: dict[str, Finding]) -> Any:
    if not isinstance(value, dict):
        return value
    tidied: dict[str, Any] = {}
    for key, item in value.items():
        name, near = _field_named(key, kind)
        if name is None:
            tidied.setdefault(UNKNOWN, {})[key] = item
            if key not in misspelt and (note := _note_on(key, near, value, kind)):
                misspelt[key] = placed(note, path)
        elif name in _LISTS and isinstance(item, list):
            check_count(path + name, len(item))
            tidied[name] = [
                _tidy(part, _LISTS[name], f"{path}{name}[{n}].", misspelt) for n, part in enumerate(item)
            ]
        elif name in _PARTS and item is not None:
            tidied[name] = _tidy(item, _PARTS[name], f"{path}{name}.", misspelt)
        elif item is not None and item != "":
            try:
                tidied[name] = _SPELLINGS[name](item) if name in _SPELLINGS else item
            except PaipuError as error:
                raise FieldError.caused_by(path + name, error) from None
        elif name == "level":
            tidied[name] = None
    return tidied


def _note_on(key: str, near: str | None, value: dict[str, Any], kind: type[Claims]) -> Finding | None:
    """An unknown field gets one where it seems meant as a field that the log does not give."""
    for place, home in _MISPLACED.get(kind, {}).items():
        name = _field_named(key, home)[0]
        if name and name not in _HARMLESS and not any(name in part for part in _parts(value, place)):
            return finding("misspelt_field.misplaced", name=key, place=phrase(f"place.{place}"))
    if near and near not in value:
        return finding("misspelt_field.ignored", name=key, near=near)
    return None


def _parts(value: dict[str, Any], name: str) -> list[dict[str, Any]]:
    found = value.get(name)
    return [part for part in (found if isinstance(found, list) else [found]) if isinstance(part, dict)]


@lru_cache(maxsize=1024)
def _field_named(key: str, kind: type[Claims]) -> tuple[str | None, str | None]:
    """The field that `key` names; or else None, and the field that it looks like a misspelling of."""
    fields = [name for name in kind.__struct_encode_fields__ if name != UNKNOWN]
    folded = re.sub(r"[\s_-]", "", key).lower()
    name = next((name for name in fields if name.replace("_", "") == folded), None)
    if name:
        return name, None
    synonym = next((field for field in fields if folded in _SYNONYMS.get(field, ())), None)
    return None, synonym or nearest(key[:40].lower(), fields, cutoff=0.8)


def _word(value: Any) -> Any:
    return (
        re.sub(r"[\s-]+", "_", normalize("NFKC", value).strip().lower()) if isinstance(value, str) else value
    )


def _name(value: Any) -> Any:
    return (str(value).strip() or None) if type(value) in (str, int, float) else value


def _rank(value: Any) -> Any:
    return read_rank(str(_whole(value))) if type(value) in (str, int, float) else value


def _whole(value: Any) -> Any:
    return int(float(value)) if re.fullmatch(r"\s*\d{1,9}(\.0*)?\s*", str(value)) else value


def _each(spelling: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: [spelling(item) for item in value] if isinstance(value, list) else value


_SPELLINGS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(["game", "type", "kind", "not_played"], _word),
    **dict.fromkeys(["id", "played_at"], _name),
    **dict.fromkeys(["level", "rank", "wild"], _rank),
    **dict.fromkeys(["levels", "final_levels"], _each(_rank)),
    **dict.fromkeys(["paipu", "winner", "won_by", "levels_gained"], _whole),
    **dict.fromkeys(["players", "team_names"], _each(_name)),
}


def _missing(path: str) -> FieldError:
    return FieldError(path, "field_missing", name=path.rpartition(".")[2])


def _wrong(path: str, value: Any) -> FieldError:
    name = path.rpartition(".")[2].partition("[")[0]
    if name in _CHOICES and isinstance(value, str):
        return FieldError.caused_by(path, unknown_name(name, value[:40], _CHOICES[name]))
    expected = f"expected.{name}" if f"expected.{name}" in catalogue() else "expected.other"
    shown = json.dumps(value, ensure_ascii=False)
    return FieldError(path, "wrong_value", value=shown[:60], expected=phrase(expected))
