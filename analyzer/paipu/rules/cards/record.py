"""Settles, over a whole match as JSON values, the spellings that one text of cards cannot settle alone."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from paipu.rules.cards.jokers import has_bj, plain, spelt_together
from paipu.rules.cards.ranks import RANK_NAMES
from paipu.rules.cards.spelling import names_of, read_level
from paipu.rules.cards.spoken import NEEDS_SETTING, SAYS_FLUSH, Setting
from paipu.words.errors import PaipuError

_PARTS = ("hands", "actions", "result")
#: The rank that a play declares may be a joker too.
_CARDS = ("deal", "kitty", "talon", "cards", "left", "rank")


def setting_of(game: str, wild_rank: object, rules: object = "") -> Setting:
    """`wild_rank` is Guandan's level or Dou Dizhu's wild rank. `rules` are as a log names them."""
    wild = None
    with suppress(PaipuError):
        wild = ("H" if game == "guandan" else "") + RANK_NAMES[read_level(str(wild_rank))]
    return Setting(wild, 2 if game == "guandan" or re.search("two[-_]pack", str(rules)) else 1)


def with_spellings_settled(match: dict[str, Any]) -> dict[str, Any]:
    """Changes the match in place. A text that cannot be read is left for its own field to report."""
    places = list(_texts_in(match, match, of_cards=False))
    texts = [holder[key] for holder, key, _ in places]
    if has_bj(" ".join(texts)):
        for (holder, key, _), text in zip(places, spelt_together(texts), strict=True):
            holder[key] = text
    game, rules = (plain(str(_field(match, name))).strip().lower() for name in ("game", "rules"))
    for holder, key, hand in places:
        if NEEDS_SETTING.search(text := plain(holder[key])):
            wild_rank = _field(hand, "level" if game == "guandan" else "wild")
            with suppress(PaipuError):
                holder[key] = " ".join(names_of(text, setting_of(game, wild_rank, rules)))
            if SAYS_FLUSH.search(text) and isinstance(holder, dict) and _field(holder, "type"):
                holder.setdefault("kind", "straight_flush")
    return match


def _field(value: dict[str, Any], name: str) -> Any:
    return next((item for key, item in value.items() if str(key).strip().lower() == name), None)


def _texts_in(
    value: Any, hand: dict[str, Any], of_cards: bool
) -> Iterator[tuple[Any, str | int, dict[str, Any]]]:
    """Each text of cards, as the dict or list that holds it, its key there, and the hand that it is in."""
    if isinstance(value, dict):
        names = {key: str(key).strip().lower() for key in value}
        items = [(key, value[key], name in _CARDS) for key, name in names.items() if name in _CARDS + _PARTS]
        hand = value if {"level", "wild"}.intersection(names.values()) else hand
    else:
        items = [(key, item, of_cards) for key, item in enumerate(value)] if isinstance(value, list) else []
    for key, item, is_cards in items:
        if isinstance(item, str) and is_cards:
            yield value, key, hand
        else:
            yield from _texts_in(item, hand, is_cards)
