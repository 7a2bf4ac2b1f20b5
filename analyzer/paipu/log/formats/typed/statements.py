"""The grammar of one statement, which is a line or the part of one between semicolons."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from paipu.log.formats.typed import vocabulary as words
from paipu.words.errors import PaipuError, nearest

if TYPE_CHECKING:
    from lark import Lark

_GRAMMAR = r"""
?start: heading | field | GAP -> gap | by_a_seat

heading: (GAME | HAND) (setting | PUZZLE | SEATS | ":" | ",")*
setting: SETTING ":"? RANK
field: FIELD ":"? TEXT?

by_a_seat: seat ":"? deed?
seat: LABEL | ROLE | NAME
?deed: DEED                                      -> plain
     | (COUNTED ":"? NUMBER | POINTS)            -> counted
     | VERB ":"? (CARDS (_TO seat | _AS TEXT)? | _TO seat ":"? CARDS)? -> with_cards
     | CARDS (_AS TEXT)?                         -> with_cards

%ignore /\s+/
"""

_ANY_DEED = f"{words.VERBS.pattern}|{words.COUNTED.pattern}\\s*[-+\\d]|{words.DEEDS.pattern}$"
_TO, _AS = (
    f"(?:(?<![a-z]){english}(?![a-z])|{chinese})"
    for english, chinese in (("to", "[给給]"), ("as", "当作|[作当]"))
)
#: A wind is also the start of many a name.
_WIND = rf"{words.WINDS.pattern}(?=[ -~对一两三四五大小王黑红梅方]|$|{_ANY_DEED})"
NUMBERED_SEAT = r"seat\s*(\d)|(\d)\s*号位?"
HAND = r"hand\s*\d+|第\s*[\d一二三四五六七八九十]+\s*[局副把]"
#: Each terminal with its pattern. Where several fit, the first is taken.
_TERMINALS = {
    "GAME": words.GAMES.pattern,
    "HAND": HAND,
    "GAP": r"(?:\.{2,}|。{2,})$",
    "FIELD": words.FIELDS.pattern + r"(?![^\s:]+:)",
    "PUZZLE": words.PUZZLE.pattern,
    "SETTING": words.SETTINGS.pattern,
    "SEATS": r"[2-6二三四五六两]\s*(?:players|seats|人)",
    "RANK": r"10|老K|\S",
    "DEED": words.DEEDS.pattern + "$",
    "COUNTED": words.COUNTED.pattern + r"(?=\s*:?\s*[-+\d一二两三])",
    "POINTS": r"[\d一二两三]\s*分$",
    "NUMBER": r"(?:[-+]?\d+(?:\.\d+)?|[一二两三])(?:\s*分)?$",
    "VERB": words.VERBS.pattern,
    "_TO": _TO,
    "_AS": _AS,
    "LABEL": rf"[^:]+?(?=(?:(?<![a-z])|(?=['一-鿿]))(?:{words.VERBS.pattern}|{words.COUNTED.pattern})\s*:|:)",
    "ROLE": rf"{words.ROLES.pattern}|{NUMBERED_SEAT}|{_WIND}",
    "NAME": rf"[^\s:]+?(?=\s|$|(?=['一-鿿])(?:{_ANY_DEED}))",
    "CARDS": rf"[^\s:].*?(?=\s*(?:{_TO}|{_AS}|$))",
    "TEXT": r"[^\s:].*",
}


class Statement(NamedTuple):
    kind: str
    """`game`, `hand`, `gap`, `field`, or the meaning of a seat's verb. It is empty for a seat alone."""
    subject: str = ""
    """The game, the field's meaning, or the seat's label."""
    text: str = ""
    """The cards, the number or the field's value, as they are written."""
    to: str = ""
    declared: str = ""
    settings: tuple[tuple[str, str], ...] = ()


@lru_cache(maxsize=4096)
def parsed(text: str) -> Statement:
    from lark import UnexpectedInput

    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        raise _unexpected(text, error.pos_in_stream or 0) from None
    if tree.data == "heading":
        return _heading(*tree.children)
    if tree.data == "field":
        name, *value = map(str, tree.children)
        return Statement("field", words.FIELDS.meaning(name) or "", "".join(value))
    return Statement("gap") if tree.data == "gap" else _by_a_seat(*tree.children)


@cache
def _parser() -> "Lark":
    from lark import Lark  # Every worker would wait for it, and few need it.

    patterns = enumerate(reversed(_TERMINALS.items()), start=1)
    terminals = "".join(f"{name}.{priority}: /{pattern}/i\n" for priority, (name, pattern) in patterns)
    return Lark(_GRAMMAR + terminals, parser="lalr", maybe_placeholders=False)


def _heading(first: Any, *parts: Any) -> Statement:
    settings = (
        (words.SETTINGS.meaning(part.children[0]) or "", str(part.children[1]))
        if hasattr(part, "children")
        else (part.type.lower(), part[0])
        for part in parts
    )
    return Statement(first.type.lower(), words.GAMES.meaning(first) or "", settings=tuple(settings))


def _by_a_seat(seat: Any, deed: Any = None) -> Statement:
    label = seat.children[0].strip()
    if deed is None:
        return Statement("", label)
    tokens = {part.type: str(part) for part in deed.children if hasattr(part, "type")}
    if deed.data == "plain":
        return Statement(words.DEEDS.meaning(tokens["DEED"]) or "", label)
    if deed.data == "counted":
        number = tokens.get("NUMBER") or tokens["POINTS"]
        return Statement(
            words.COUNTED.meaning(tokens.get("COUNTED", "bid")) or "", label, number.rstrip("分 ")
        )
    to = next((part.children[0].strip() for part in deed.children if hasattr(part, "children")), "")
    verb = words.VERBS.meaning(tokens.get("VERB", "play")) or ""
    if "VERB" not in tokens and words.VERBS.meaning(label) == "holds":
        verb, label = "holds", words.ROLES.word("me", in_chinese=not label.isascii())
    return Statement(verb, label, tokens.get("CARDS", ""), to, tokens.get("TEXT", ""))


def _unexpected(text: str, at: int) -> PaipuError:
    word = re.split(r"[\s:]", text[at:].strip() or text)[0][:20] or text[:20]
    tables = words.GAMES, words.SETTINGS, words.PUZZLE, words.FIELDS, words.ROLES, words.VERBS, words.DEEDS
    near = nearest(word, [known for table in tables for known in table.meanings if known != word], 0.5)
    return PaipuError("typed.word_near" if near else "typed.word", word=word, near=near)
