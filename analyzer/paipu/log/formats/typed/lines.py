"""Cuts a line, as it is pasted from a chat or a document, into its statements, its JSON and its comment."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple
from unicodedata import normalize

from paipu.log.formats.typed.vocabulary import ALL_PASS, DEEDS, FIELDS, GAMES, ROLES, SETTINGS
from paipu.rules.cards import read_cards
from paipu.rules.cards.jokers import plain
from paipu.rules.cards.kinds import KIND_WORD
from paipu.rules.cards.spoken import Setting
from paipu.words.errors import PaipuError

LONGEST_LINE = 2000
_END_OF_CODE = re.compile(r"[#＃{]|//|／／")
_COMMENT_SIGN = re.compile(r"^\s*(?:[#＃]|//|／／)")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufe0e\ufe0f\x00]")
_NUMBER_OR_BULLET = re.compile(
    r"^\s*(?:[①-⑳•·*]|-\s|[(（]?\d+\s*[.．、)）:：](?!\.)|\d+\s+(?=[^\d\s]{2}|[^\x00-\x7f号]))"
)
#: Who sent a message and when. Its colon has no space after it, as one between a seat and its cards may.
_CHAT_HEADER = re.compile(
    rf"(?!\s*{FIELDS.pattern})(?:[^:：]*\s)?(?:[01]\d|2[0-3]|(?:[上下中]午|晚上|凌晨)\s?\d\d?):[0-5]\d(?::\d\d)?\s*",
    re.IGNORECASE,
)
_BETWEEN_STATEMENTS = re.compile(rf";|。(?!。)(?<!。。)|,(?=\s*{ROLES.pattern}\s*[^\s,])", re.IGNORECASE)
#: A list of seats has commas that begin no new statement.
_LIST = re.compile(r"[^:]*(?:order|players|名次|玩家)", re.IGNORECASE)
#: A seat that is called in two ways, as in 我(地主) or 老王(下家).
_TWO_LABELS = re.compile(r"([^\s:()]+) ?\( ?([^\s:()]+) ?\)(?= ?\S)")
_GAME_WITH_BRACKETS = re.compile(rf"^(\s*{GAMES.pattern})\s*\(([^()]*)\)", re.IGNORECASE)
_LAST_BRACKETS = re.compile(r"[(（]([^()（）]*)[)）](?=\s*(?:$|[;；。!！]))")
_SETTING = re.compile(rf"{SETTINGS.pattern}\s*(?:10|\S)", re.IGNORECASE)
_WITH_ANY_WILD = Setting(wild="2")
_TRAILING = re.compile(r"(?<=[^。\s])\s*[,!。]+$")
_ALIKE = str.maketrans({"—": "-", "–": "-", "−": "-", "’": "'", "∶": ":", "︰": ":"})


class Line(NamedTuple):
    statements: list[str]
    more: dict[str, Any]
    """Fields of the log format that the notation has no word for. They belong to the last statement."""
    comment: str


def split(line: str) -> Line:
    end = found.start() if (found := _END_OF_CODE.search(line)) else len(line)
    code, rest, more = line[:end], line[end:], dict[str, Any]()
    if len(code) > LONGEST_LINE:
        raise PaipuError("typed.long_line", most=LONGEST_LINE)
    if rest.startswith("{"):
        try:
            more, end = json.JSONDecoder().raw_decode(rest)
        except (ValueError, RecursionError):
            raise PaipuError("typed.braces", text=rest[:40]) from None
        rest = rest[end:]
    code, remarks = _without_remarks(code)
    return Line(statements_in(code), more, " ".join([*remarks, _COMMENT_SIGN.sub("", rest).strip()]).strip())


def _without_remarks(code: str) -> tuple[str, list[str]]:
    """Brackets that end a statement hold a remark, unless the notation has a meaning for what is in them."""
    remarks: list[str] = []

    def replace(found: re.Match[str]) -> str:
        inside = found[1].strip()
        if KIND_WORD.fullmatch(plain(inside)):
            return f" {inside}"
        if _is_notation(inside):
            return found[0]
        remarks.append(inside)
        return ""

    keeps_brackets = _LIST.match(code) or _GAME_WITH_BRACKETS.match(normalize("NFKC", code))
    return code if keeps_brackets else _LAST_BRACKETS.sub(replace, code), remarks


def _is_notation(text: str) -> bool:
    with suppress(PaipuError):
        return bool(read_cards(text, _WITH_ANY_WILD))
    return bool(ROLES.meaning(text) or _SETTING.fullmatch(text))


def statements_in(code: str) -> list[str]:
    if _CHAT_HEADER.fullmatch(code):
        return []
    text = normalize("NFKC", _NUMBER_OR_BULLET.sub("", _INVISIBLE.sub("", code))).translate(_ALIKE)
    text = _GAME_WITH_BRACKETS.sub(r"\1 \2 ", text)
    parts = text.split(";") if _LIST.match(text) else _BETWEEN_STATEMENTS.split(text)
    trimmed = (_TRAILING.sub("", " ".join(part.split())) for part in parts)
    return [each for part in trimmed if part and not ALL_PASS.meaning(part) for each in _with_one_label(part)]


def _with_one_label(statement: str) -> list[str]:
    """A place beside me is preferred to a name. That a seat is the landlord's becomes a statement."""
    found = _TWO_LABELS.match(statement)
    if not (found and any(map(ROLES.meaning, found.groups()))):
        return [statement]
    sides = {ROLES.meaning(label): label for label in found.groups()}
    landlord = sides.pop("landlord", None)
    sides.pop("peasant", None)
    if not sides:
        return [statement]
    label = sides[next(filter(None, sides), None)]
    is_landlord = f"{label} {DEEDS.word('landlord', in_chinese=True)}"
    return [*[is_landlord] * bool(landlord), f"{label} {statement[found.end() :].strip()}"]
