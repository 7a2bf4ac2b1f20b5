"""Where a match was played: its date, event, round, table and board."""

import re
from collections.abc import Mapping
from itertools import product
from typing import TypeAlias
from unicodedata import normalize

from paipu.log.dates import read_date
from paipu.log.model import Match

#: The parts of a place that a log gives, by their names.
Place: TypeAlias = Mapping[str, str]

#: Each part of a place, with the other tags that give it.
_TAGS = {
    "event": "tournament competition league 赛事 赛事名称 比赛名称 联赛",
    "season": "赛季",
    "stage": "phase 阶段 赛段",
    "group": "division section 组别 分组 小组",
    "week": "周次",
    "session": "时段 时间 time",
    "round": "",
    "table": "",
    "board": "",
    "game": "盘 盘次 第几盘",
}
_PART_BY_TAG = {tag: part for part, tags in _TAGS.items() for tag in (part, *tags.split())}
#: The parts that are numbers, however people spell them.
NUMBERED = ("round", "table", "board")
_AROUND_NUMBER = re.compile(r"(?:第|round|table|board)? ?0*(\w+?) ?(?:轮|号?[桌台]|副|号)?", re.IGNORECASE)
_DIGITS = ("", *"一二三四五六七八九")
_TENS = ("", "十", *(f"{digit}十" for digit in _DIGITS[2:]))
_IN_FIGURES = {"".join(word): str(number) for number, word in enumerate(product(_TENS, _DIGITS))}


def plain_number(text: str) -> str:
    """`第1轮`, `第一轮`, `Round 1` and `01` are all `1`. Any other text stays as it is."""
    number = found[1] if (found := _AROUND_NUMBER.fullmatch(normalize("NFKC", text))) else text
    return number if number.isdecimal() else _IN_FIGURES.get(number, text) if number else text


def place_of(match: Match) -> dict[str, str]:
    return {
        part: plain_number(str(value)) if part in NUMBERED else str(value)
        for tag, value in match.tags.items()
        if (part := _PART_BY_TAG.get(tag.lower())) and value is not None
    }


def could_be_one(place: Place, other: Place) -> bool:
    """What only one of the two gives does not tell them apart."""
    return all(other.get(part, value) == value for part, value in place.items())


def moment_of(match: Match) -> float | str | None:
    """Equal for all spellings of one date, and for one moment in any time zone."""
    if not match.played_at:
        return None
    date = read_date(match.played_at)
    return date.timestamp() if date.tzinfo else date.isoformat()
