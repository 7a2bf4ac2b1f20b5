"""The words that say what kind of play some cards make, such as 顺子 or bomb."""

import re
from collections.abc import Container
from typing import NamedTuple

_MORE_THAN_ANY_PLAY = 34


class KindWord(NamedTuple):
    kinds: tuple[str, ...]
    """Those that it may mean, in any of the games."""
    sizes: Container[int]
    copies: int = 1
    """In a run, how many cards it has of each rank."""


def _from(least: int, step: int = 1) -> range:
    return range(least, _MORE_THAN_ANY_PLAY, step)


PAIR = KindWord(("pair",), [2])
BOMB = KindWord(("bomb", "straight_flush", "rocket", "joker_bomb"), range(2, 13))
_AIRPLANES = ("airplane", "airplane_singles", "airplane_pairs", "plate")
_SPELLINGS = {
    "SINGLE|单张|单牌|单": KindWord(("single",), [1]),
    "PAIR|对子": PAIR,
    "TRIPLE|三不带|三同张": KindWord(("triple",), [3]),
    "三带一": KindWord(("triple_single",), [4]),
    "FULL HOUSE|三带二|三带一对|三带对": KindWord(("triple_pair", "full_house"), [5]),
    "四带二": KindWord(("four_singles", "four_pairs"), [6, 8]),
    "四带两对|四带二对": KindWord(("four_pairs",), [8]),
    "STRAIGHT|顺子|順子|单顺|顺": KindWord(("straight", "straight_flush"), _from(3)),
    "STRAIGHT FLUSH|FLUSH|同花顺|同花順": KindWord(("straight_flush",), [5]),
    "RUN OF PAIRS|连对|双顺": KindWord(("pair_run", "tube"), _from(4, 2), copies=2),
    "TUBE|三连对|木板": KindWord(("pair_run", "tube"), [6], copies=2),
    "PLATE|钢板": KindWord(("plate", "airplane"), [6], copies=3),
    "AIRPLANE|飞机": KindWord(_AIRPLANES, {*_from(6, 3), *_from(8, 4), *_from(10, 5)}, copies=3),
    "飞机带单": KindWord(("airplane_singles",), _from(8, 4), copies=3),
    "飞机带对": KindWord(("airplane_pairs",), _from(10, 5), copies=3),
    "BOMB|炸弹|炸彈|炸了|炸": BOMB,
}
KIND_WORDS = {word: meaning for words, meaning in _SPELLINGS.items() for word in words.split("|")}
_WORDS = "|".join(sorted(KIND_WORDS, key=len, reverse=True))
#: The 三 of 三个三带二 is a card, the 单 of 带单4 is about a kicker, and the 炸 of 王炸 is part of its name.
KIND_WORD = re.compile(
    rf"(?!(?<=[个個张張条條对對])[三四]带|(?<=[带帶])单|(?<=王)(?<![大小]王)炸)"
    rf"(?:的|\bAN? (?=[A-Z]{{4}}))?({_WORDS})(?: OF\b)?"
)
