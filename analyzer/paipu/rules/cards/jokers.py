"""`BJ` is the black joker to some and the big joker to others. The other joker's name tells which."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

#: `3SBJ` is the three of spades and `BJ`.
_NAMES_SMALL, _NAMES_BIG = re.compile("SB(?!J)|小[王鬼]"), re.compile("HR|RJ|大[王鬼]")
_SMALL_AS_SJ = re.compile(r"(?<![^\s,;、])SJ(?![^\s,;、])|SJ(?=BJ)|(?<=BJ)SJ")
#: Only at the start of a word, as within `3S4S` a suit stands before a rank too.
_SUIT_FIRST = re.compile(r"(?<![^\s,;、])[SHCD][1-9TJQKA]")


def plain(text: str) -> str:
    """In capitals of ordinary width, with no marks that ask for a suit in colour."""
    return unicodedata.normalize("NFKC", text).upper().replace("\ufe0f", "").replace("\ufe0e", "")


def has_bj(text: str) -> bool:
    return "BJ" in plain(text)


def bj_among(texts: Iterable[str]) -> str:
    """What `BJ` is in texts that one writer spelt: the big joker if only the small one has another name."""
    whole = plain(" ".join(texts))
    return "HR" if _NAMES_SMALL.search(whole) and not _NAMES_BIG.search(whole) else "SB"


def with_bj_as(joker: str, text: str) -> str:
    return plain(text).replace("BJ", joker) if has_bj(text) else text


def spelt_together(texts: Sequence[str], *, is_whole_hand: bool = False) -> list[str]:
    """The cards of one command, call or record, with the jokers of all of them settled alike.

    `SJ` is the small joker if no other card has a suit's letter first, and it stands beside `BJ` or in a
    whole hand. Otherwise it is the jack of spades.
    """
    whole = plain(" ".join(texts))
    others = _SMALL_AS_SJ.sub("", whole)
    is_beside_bj = has_bj(whole) and not _NAMES_BIG.search(others)
    if (is_beside_bj or is_whole_hand) and not _SUIT_FIRST.search(others):
        texts = [_SMALL_AS_SJ.sub("SB", plain(text)) for text in texts] if others != whole else texts
    joker = bj_among(texts)
    return [with_bj_as(joker, text) for text in texts]
