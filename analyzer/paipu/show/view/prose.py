"""Marks the cards within a sentence, so that each viewer can write them as it draws them.

The marks are control characters, which `printable` keeps out of users' text. So a player who is called SA,
or a comment that speaks of one, is never taken for a card.
"""

import re
from collections.abc import Callable

from paipu.words import printable, say, term

_CARDS = re.compile("(?:[SHCD]?[2-9TJQKA]|SB|HR|[?])(?: (?:[SHCD]?[2-9TJQKA]|SB|HR|[?]))*")
_MARKED = re.compile("\x02(.*?)\x03")


def as_cards(cards: object) -> str:
    """Marks cards for use in a sentence. Text from a log that names no cards is left unmarked."""
    text = str(cards)
    return f"\x02{text}\x03" if _CARDS.fullmatch(text) else printable(text)


def plain(text: str) -> str:
    """The text without its marks, so that the cards read as a log spells them."""
    return _MARKED.sub(r"\1", text)


def written(text: str) -> str:
    """The text for a person to read in a terminal, with the cards as the language writes them."""
    return drawn(text, _in_text)


def _in_text(card: str) -> str:
    parts = [card] if card in ("SB", "HR") else list(card)
    return "".join(term("view.in_text", part) for part in parts)


def drawn(text: str, face: Callable[[str], str]) -> str:
    """The text with each card as `face` writes its name."""
    return _MARKED.sub(lambda found: " ".join(map(face, found[1].split())), text)


def side_by_side(*phrases: str) -> str:
    """The phrases that are not empty, as one line of a heading."""
    return say("view.and").join(filter(None, phrases))
