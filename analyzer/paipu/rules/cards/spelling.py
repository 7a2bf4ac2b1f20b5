"""Reads cards as we write them, and as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from paipu.rules.cards.jokers import bj_among, has_bj, plain, with_bj_as
from paipu.rules.cards.kinds import BOMB, KIND_WORD, KIND_WORDS, KindWord
from paipu.rules.cards.ranks import NATURAL_RANKS, RANK_NAMES, RANKS, Rank, RankName
from paipu.rules.cards.sets import Cards, Talon
from paipu.rules.cards.spoken import (
    FACES,
    JOKERS,
    NEEDS_SETTING,
    PREFIX,
    SAYS_FLUSH,
    SUITS,
    Setting,
    names_in,
)
from paipu.words.errors import PaipuError

#: Two packs. It also keeps a card's counter within its byte.
MOST_CARDS = 108
_LONGEST_PLAY = 12
_LONGEST_TEXT = 2000
_MOST_REMEMBERED = 1 << 16
_NO_SETTING = Setting()
_remembered: dict[str, Cards] = {}

#: The spellings that mean the same wherever they stand in a word.
_OUR_WORD = {word: ours for word, ours in (SUITS | JOKERS).items() if word not in "SHCDXYZ"} | {"10": "T"}
_SYNONYM = re.compile("|".join(_OUR_WORD))
_SEPARATOR = re.compile(r"[\s,;、]+")
#: Within one word, every card is spelt the same way: suit first, rank first, or bare.
_STYLES = [
    re.compile(f"(?P<joker>SB|HR)|{style}")
    for style in (
        "(?P<suit>[SHCD])(?P<rank>[2-9TJQKA])",
        "(?P<rank>[2-9TJQKA])(?P<suit>[SHCD])",
        "(?P<rank>[2-9TJQKA])(?P<suit>)",
    )
]


def as_text(cards: str | Iterable[str]) -> str:
    return cards if isinstance(cards, str) else " ".join(map(str, cards))


class UnsettledError(ValueError):
    """A word such as `BJ` or 配 was met in part of a record, and only all of that can settle it."""


def read_cards(cards: str | Iterable[str], setting: Setting = _NO_SETTING, *, alone: bool = True) -> Cards:
    """Reads `"S2 HT SB"`, `["10h", "♥5"]`, `"红桃5, 小王"`, `"三个5带对7"` and the like.

    Cards that are not `alone` have others beside them, which may spell the jokers too.
    """
    text = as_text(cards)
    known = _remembered.get(text)
    if known is None:
        is_settled = not (has_bj(text) or NEEDS_SETTING.search(plain(text)))
        if not (is_settled or alone):
            raise UnsettledError
        known = _read(text, setting)
        if is_settled and known.size <= _LONGEST_PLAY:  # Plays repeat and deals do not.
            if len(_remembered) >= _MOST_REMEMBERED:
                _remembered.clear()
            _remembered[text] = known
    return known


def read_play(text: str, setting: Setting) -> Cards:
    """Cards that are asked about on their own. A straight flush that names no suit is given one."""
    cards = read_cards(text, setting)
    if cards.forgotten:
        raise PaipuError("forgotten_here", cards=str(cards))
    return in_one_suit(cards, but=setting.wild) if SAYS_FLUSH.search(plain(text)) else cards


def in_one_suit(cards: Cards, but: str | None = None) -> Cards:
    """Those that lack a suit are given that of the others, leaving out the card `but`."""
    suit = next((name[0] for name in cards if len(name) > 1 and name not in (but, "SB", "HR")), "S")
    return Cards.named(suit + name if len(name) == 1 else name for name in cards)


def read_rank(text: str) -> RankName:
    """Reads a rank or a level, such as `"t"` or `"10"`."""
    name = _respelt(text).strip()
    name = FACES.get(name) or JOKERS.get(name, name)
    if name not in RANKS:
        raise PaipuError("not_a_rank", text=text[:40])
    return RANK_NAMES[RANKS[name]]


def read_level(text: str) -> Rank:
    """Reads a rank that can be a level, which a joker cannot."""
    rank = RANKS[read_rank(text.removeprefix("打"))]
    if rank not in NATURAL_RANKS:
        raise PaipuError("not_a_rank", text=text)
    return rank


def read_talon(cards: str | Iterable[str], *, alone: bool = True) -> Talon:
    text = as_text(cards)
    if read_cards(text, alone=alone).forgotten:
        raise PaipuError("forgotten_in_talon")
    return Talon(tuple(read_cards(name) for name in names_of(text, _NO_SETTING)))


def _read(text: str, setting: Setting) -> Cards:
    if len(text) > _LONGEST_TEXT:
        raise PaipuError("cards_too_long", most=MOST_CARDS)
    try:
        cards = Cards.named(text.split())
    except KeyError:
        cards = Cards.named(names_of(text, setting))
    if cards.size > MOST_CARDS:
        raise PaipuError("too_many_cards", count=cards.size, most=MOST_CARDS)
    return cards


def names_of(text: str, setting: Setting, *, may_be_one_play: bool = True) -> list[str]:
    """In the order in which they are written. A word for a kind of play must fit the number of its cards.

    Those are all the cards of one play, or the ones that it is joined to, or else the next or last ones.
    """
    if not KIND_WORD.search(plain(text)):
        return _listed(text, setting)
    names = _listed(KIND_WORD.sub("", plain(text)), setting)
    for found in KIND_WORD.finditer(plain(text)):
        before, after = (
            _SEPARATOR.split(KIND_WORD.sub("", part))
            for part in (found.string[: found.start()], found.string[found.end() :])
        )
        beside = before[-1] + after[0] or "".join(after[1:2] or before[-2:-1])
        groups = [_listed(beside, setting), *[names] * may_be_one_play]
        said = KIND_WORDS[found[1]]
        # The 5 of 5炸99999 is the bomb's size, and that of 5炸 may be its rank.
        is_numbered = said == BOMB and len(before) == 1 and before[0] in FACES
        if is_numbered or not any(_may_be(said, group) for group in groups):
            raise PaipuError("kind_and_cards", text=text[:40], word=found[1])
    return names


def _may_be(said: KindWord, names: list[str]) -> bool:
    """Only jokers make a bomb of two cards."""
    is_short_bomb = said == BOMB and len(names) == 2 and not {"SB", "HR", "?"}.issuperset(names)
    return len(names) in said.sizes and not is_short_bomb


def _listed(text: str, setting: Setting) -> list[str]:
    joined = re.sub(rf"({PREFIX.pattern})\s+", r"\1", unicodedata.normalize("NFKC", text))
    joker, words = bj_among([text]), _SEPARATOR.split(joined)
    return [name for word in words for name in _names(with_bj_as(joker, word), setting)]


def _respelt(word: str) -> str:
    return _SYNONYM.sub(lambda found: _OUR_WORD[found[0]], plain(word))


def _names(word: str, setting: Setting) -> list[str]:
    text = _respelt(word)
    for style in _STYLES:
        found = list(style.finditer(text))
        if sum(len(card[0]) for card in found) == len(text):
            return [card["joker"] or card["suit"] + card["rank"] for card in found]
    return names_in(word, setting)
