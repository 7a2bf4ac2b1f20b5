"""Reads one word of cards as players say them: 对3, 三个5带对7, 黑桃34567, 666配, 678910 or XD."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from paipu.rules.cards.jokers import plain
from paipu.words.errors import PaipuError, nearest


class Setting(NamedTuple):
    """What some words need before they name any cards."""

    wild: str | None = None
    """The card that 配 stands for."""
    packs: int = 1
    """How many packs are in play. 王炸 means the jokers of all of them."""


def _table(**spellings: str) -> dict[str, str]:
    return {word: ours.lstrip("_") for ours, words in spellings.items() for word in words.split()}


SUITS = _table(S="S ♠ ♤ 黑桃", H="H ♥ ♡ 红桃 紅桃 红心 紅心", C="C ♣ ♧ 梅花 草花", D="D ♦ ♢ 方块 方塊 方片")
FACES = _table(T="T 10 0 O 十", J="J 勾 钩 鉤", Q="Q 圈", K="K 老K", A="A 尖")
FACES |= {
    word: digit
    for digit, numeral in zip("23456789", "二三四五六七八九", strict=True)
    for word in (digit, numeral)
}
JOKERS = _table(SB="SB BJ X Y 小王 小鬼", HR="HR RJ D Z 大王 大鬼")
_COUNTS = {numeral: count for count, numeral in enumerate("一二三四五六七八九十", start=1)} | {
    "两": 2,
    "兩": 2,
}
_WILDS, _ROCKETS = ("逢人配", "配", "癞子", "癩子", "WILD"), ("王炸", "火箭", "ROCKET")
_FOUR_JOKERS, _FLUSHES = ("天王炸", "四大天王", "四王"), ("同花顺", "同花順", "FLUSH")
_JOINERS = ("带单", "帶单", "带", "帶", "和", "+")
_SHORTEST_SUITED_RUN = 3


def _any_of(*words: str) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


#: Without its setting, a text with one of these cannot be read for sure.
NEEDS_SETTING = re.compile(_any_of(*_WILDS, *_ROCKETS, *_FLUSHES))
SAYS_FLUSH = re.compile(_any_of(*_FLUSHES))
#: A space may follow these, and they still belong to the next card.
PREFIX = re.compile(rf"(?:[对對个個张張]|{_any_of(*(word for word in SUITS if len(word) > 1))})(?=\s)")
_PART = re.compile(
    rf"(?P<four>{_any_of(*_FOUR_JOKERS)})|(?P<rocket>{_any_of(*_ROCKETS)})"
    rf"|(?:{_any_of(*_JOINERS)})"
    rf"|(?:(?P<pair>一?[对對]|俩)|(?P<count>[{''.join(_COUNTS)}2-9])[个個张張条條])?"
    rf"(?:(?P<wild>{_any_of(*_WILDS)})|(?P<forgotten>\?)"
    rf"|(?P<suit>{_any_of(*SUITS)})?(?P<face>{_any_of(*FACES)})|(?P<joker>{_any_of(*JOKERS)}))"
)


def names_in(word: str, setting: Setting) -> list[str]:
    parts = list(_parts(word))
    names: list[str] = []
    suit = ""
    for at, part in enumerate(parts):
        if part["suit"] == "D" and at == 0 and _is_a_joker_first(parts, word):
            names.append("HR")
        elif part["suit"]:
            suit = SUITS[part["suit"]]
        elif part["pair"] or part["count"] or not part["face"]:
            suit = suit if part["wild"] else ""
        count = 2 if part["pair"] else int(_COUNTS.get(part["count"], part["count"] or 1))
        names += _named(part, suit, setting) * count
        if part["suit"] and not _opens_a_run(parts[at:], word):
            suit = ""
    return names


def _parts(written: str) -> Iterator[re.Match[str]]:
    at, word = 0, plain(written)
    while at < len(word):
        if not (part := _PART.match(word, at)):
            raise _stranger(written, at)
        at = part.end()
        if part.lastgroup:
            yield part


def _named(part: re.Match[str], suit: str, setting: Setting) -> list[str]:
    if part["four"] or part["rocket"]:
        return ["SB", "HR"] * (2 if part["four"] else setting.packs)
    if part["wild"]:
        if setting.wild is None:
            raise PaipuError("which_wild", text=part["wild"])
        return [setting.wild]
    return [suit + FACES[part["face"]] if part["face"] else JOKERS.get(part["joker"], "?")]


def _faces_from(parts: list[re.Match[str]]) -> list[str]:
    """The face of the first part, and those of the next parts until one has its own suit or count."""
    following = takewhile(lambda part: part[0] in (part["face"], part["wild"]), parts[1:])
    return [FACES.get(part["face"], part[0]) for part in (parts[0], *following)]


def _opens_a_run(parts: list[re.Match[str]], word: str) -> bool:
    """A suit is for a run, as in 黑桃34567, or else for the next card alone."""
    faces = _faces_from(parts)
    if faces[1:2] == faces[:1]:
        card = SUITS[parts[0]["suit"]] + faces[0]
        raise PaipuError("two_meanings", text=word, one=f"{card} {card}", other=f"{card} {faces[0]}")
    natural = [face for face in faces if face not in _WILDS]
    return len(faces) >= _SHORTEST_SUITED_RUN and len(set(natural)) == len(natural)


def _is_a_joker_first(parts: list[re.Match[str]], word: str) -> bool:
    """`D` is the big joker to DouZero, and diamonds to us."""
    faces = _faces_from(parts)
    if len(faces) == len(parts) >= _SHORTEST_SUITED_RUN and len(set(faces)) == len(faces):
        raise PaipuError(
            "two_meanings", text=word, one=" ".join(f"D{face}" for face in faces), other=f"HR {word[1:]}"
        )
    return not any(part["suit"] for part in parts[1:]) and len(parts) > 1


def _stranger(written: str, at: int) -> PaipuError:
    """The error for a word that cannot be read from that place on, with its likeliest meaning."""
    word = plain(written)
    rest = word[at:].lstrip("一对對")
    if rest.startswith(("王", "鬼")):
        return PaipuError("two_meanings", text=word[:40], one="大王", other="小王")
    slips = {
        "1": "10",
        "I": "J",
        "L": "J",
        "队": "对",
        "兑": "对",
        "各": "个",
        "红": "红桃",
        "黑": "黑桃",
        "方": "方块",
    }
    near = word[:at] + slips[word[at]] + word[at + 1 :] if word[at] in slips else None
    near = near or nearest(
        word, [*JOKERS, *_ROCKETS, *_FOUR_JOKERS, *_WILDS, *_FLUSHES, "不要", "不出", "PASS"], 0.5
    )
    return PaipuError("not_a_card_near" if near else "not_a_card", text=written[:40], near=near)
