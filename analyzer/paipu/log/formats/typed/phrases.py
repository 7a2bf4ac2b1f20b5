"""Spells out the phrases that name cards without listing them, such as 6到Q, 9一对 and 9炸."""

import re
from typing import NamedTuple

from paipu.rules.cards.jokers import plain
from paipu.rules.cards.kinds import BOMB, KIND_WORD, KIND_WORDS, PAIR, KindWord
from paipu.rules.cards.spoken import FACES, SUITS
from paipu.rules.doudizhu.forms import BOMB_SIZE, SHORTEST_STRAIGHT
from paipu.rules.gandengyan import combinations as gandengyan
from paipu.words.errors import PaipuError

_FACE = f"(?:{'|'.join(sorted(FACES, key=len, reverse=True))})"
_START, _END = r"(?<![^\s,、带])", r"(?![^\s,、带])"
_NUMBERS = {"TWO": 2, "THREE": 3, "FOUR": 4, "FIVE": 5, "SIX": 6, "SEVEN": 7, "EIGHT": 8}
_SO_MANY = re.compile(rf"\b({'|'.join(_NUMBERS)}) ({_FACE})'?S\b")
_KIND_OF = re.compile(rf"\b(?:AN? )?(PAIR|BOMB) OF ({_FACE})(?:'?S)?\b")
_COUNT_AFTER = re.compile(rf"{_START}({_FACE})(一?对|[一两二三四五六七八][个张条]){_END}")
_TWO_JOKERS = re.compile(r"(?:一?对|双|俩|[两2][个张]?)[王鬼](?!炸)")
_OTHER_WORDS = {"[四4][个张][王鬼]炸?": "四王", "大小[王鬼]炸?": "大王小王", r"\bWITH\b": "带"}
_ONE_END = rf"(?:一?对|三[个张]){_FACE}|{_FACE}{{1,3}}"
_KIND, _SUIT = "|".join(KIND_WORDS), "|".join(SUITS)
_RANGE = re.compile(
    rf"(?:{_START}|(?P<lead>{_KIND}|{_SUIT}))从?(?P<low>{_ONE_END}) ?(?:到|至|-|~) ?(?P<high>{_ONE_END})"
    rf"(?={_END}|的?(?:{_KIND}))(?! ?[-~到至])"
)
_RUN = "23456789TJQKA2"


class Pack(NamedTuple):
    """What the meaning of a phrase depends on."""

    game: str
    packs: int
    has_wilds: bool


def spelt_out(written: str, pack: Pack, *, is_one_play: bool) -> str:
    """A text with no such phrase is left as it is written."""
    text = _SO_MANY.sub(lambda found: found[2] * _NUMBERS[found[1]], plain(written))
    text = _KIND_OF.sub(lambda found: ("对" if found[1] == "PAIR" else "炸") + found[2], text)
    for words, ours in _OTHER_WORDS.items():
        text = re.sub(words, ours, text)
    if pack.packs == 1:
        text = _TWO_JOKERS.sub("大王小王", text)
    text = _COUNT_AFTER.sub(r"\2\1", text)
    text = _RANGE.sub(lambda found: _run(found, pack.game, is_one_play), text)
    groups = [text] if is_one_play else re.split(r"([\s,、]+)", text)
    text = "".join(_by_its_rank(group, pack) for group in groups)
    return written if text == plain(written) else text


def kind_words_in(text: str) -> dict[str, KindWord]:
    return {word: KIND_WORDS[word] for word in KIND_WORD.findall(plain(text))}


def _by_its_rank(text: str, pack: Pack) -> str:
    """A pair may be named by its rank alone. So may a bomb, where each rank has only one."""
    said, face = list(kind_words_in(text).values()), KIND_WORD.sub("", text).removeprefix("一个").strip()
    if face not in FACES or said not in ([PAIR], [BOMB]):
        return text
    if said == [PAIR]:
        return f"对{face}"
    if pack != Pack("doudizhu", packs=1, has_wilds=False):
        raise PaipuError("typed.which_bomb", text=text, example=face * BOMB_SIZE)
    return f"炸{FACES[face] * BOMB_SIZE}"


def _run(found: re.Match[str], game: str, is_one_play: bool) -> str:
    (low, copies), (high, high_copies) = _end_of_a_run(found["low"]), _end_of_a_run(found["high"])
    order = "A2345" if game == "guandan" and low == "A" else _RUN
    start = order.find(low)
    ranks = order[start : order.find(high, start + 1) + 1] if low and high else ""
    said = {word.copies for word in kind_words_in(found.string).values()}
    shortest = gandengyan.SHORTEST_STRAIGHT if game == "gandengyan" else SHORTEST_STRAIGHT
    # Without a word for its kind, 3到5 may be a run of pairs or of triples.
    # In a whole hand, such a word may belong to another run.
    is_open = (len(said) > 1 or (max(said) > 1 and not is_one_play)) if said else len(ranks) < shortest
    if not ranks or low == high or copies != high_copies or (copies == 1 and is_open):
        raise PaipuError("typed.which_run", text=found[0])
    copies = max(said, default=1) if copies == 1 else copies
    return (found["lead"] or "") + "".join(rank * copies for rank in ranks)


def _end_of_a_run(text: str) -> tuple[str, int]:
    """Its rank and how many cards it has. The rank is empty if the cards differ."""
    if counted := re.fullmatch(rf"(?:(一?对)|三[个张])({_FACE})", text):
        return FACES[counted[2]], 2 if counted[1] else 3
    ranks = [FACES[face] for face in re.findall(_FACE, text)]
    return ranks[0] if len(set(ranks)) == 1 else "", len(ranks)
