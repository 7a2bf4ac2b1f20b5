"""Sets of cards, kept in a `Pool`. A card is one byte, and a pile is the number of a string of them."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from paipu.engine.kernel.compiling import Array, compiled
from paipu.rules.cards import Cards, pack
from paipu.store.quick.pool import NONE, Pool, keep, room

#: Every card, in the order that we write them. In compiled code a card is its place here.
CARDS = [Cards.named([name]) for name in dict.fromkeys(pack() + pack().bare())]
KINDS = len(CARDS)
#: In place of a pile, for cards that are not spelt as we write them.
MISSPELT = -1
MOST_CARDS = 2 * pack().size

_TEXTS = list(map(str, CARDS))
#: Each card's name, padded to two bytes.
_NAMES = np.array([list(f"{card!s:\0<2}".encode()) for card in CARDS], np.uint8)
#: The card for each name, with its one or two bytes taken as a number.
_NAMED = np.full(1 << 16, MISSPELT, np.int8)
_NAMED[[int.from_bytes(str(card).encode()) for card in CARDS]] = range(KINDS)
_SPACE, _QUOTE, _NEWLINE = b' "\n'


def counts_in(cards: Cards) -> list[int]:
    """How many there are of each of `CARDS`."""
    return [cards.count(card) for card in CARDS]


def text_of(piles: Pool, pile: int) -> str:
    """Its cards as we write them."""
    return " ".join([_TEXTS[card] for card in piles.content[piles.starts[pile] : piles.ends[pile]].tolist()])


def read_piles(piles: Pool, texts: Sequence[str | None], *, as_listed: bool = False) -> Array:
    """The pile of each text, with its cards in our order unless they are wanted `as_listed`."""
    numbers, given = np.full(len(texts), NONE, np.int32), [text for text in texts if text is not None]
    joined = '"'.join([*given, ""])
    if joined.count('"') > len(given):
        joined = '"'.join([*(text.replace('"', "?") for text in given), ""])
    found = np.empty(len(given), np.int32)
    _read_each(piles, np.frombuffer(joined.encode("ascii", "replace"), np.uint8), found, as_listed)
    numbers[slice(None) if len(given) == len(texts) else [text is not None for text in texts]] = found
    return numbers


def as_texts(piles: Pool) -> pl.Series:
    """Each pile's cards as we write them, by its number. `NONE` is null."""
    text = np.empty(3 * room(piles) + piles.last[0], np.uint8)
    lines = pl.Series([text[: _spell(piles, text)].tobytes().decode()]).str.split("\n")[0]
    return pl.Series([None], dtype=pl.String).append(lines.slice(1))


@compiled
def read_pile(piles: Pool, text: Array, at: int, as_listed: bool) -> tuple[int, int]:
    """Reads names with one space between, up to a quote. Gives their pile, and the place after the quote."""
    start = end = room(piles)
    if text[at] == _QUOTE:
        return keep(piles, end), at + 1
    while at + 1 < len(text) and end - start < MOST_CARDS:
        name = int(text[at])
        at += 1
        if text[at] != _SPACE and text[at] != _QUOTE and name:
            name, at = name << 8 | text[at], at + 1
        card, place = _NAMED[name], end
        if card == MISSPELT or at == len(text):
            break
        while not as_listed and place > start and piles.content[place - 1] > card:
            piles.content[place] = piles.content[place - 1]
            place -= 1
        piles.content[place] = card
        end += 1
        if text[at] == _QUOTE:
            return keep(piles, end), at + 1
        if text[at] != _SPACE:
            break
        at += 1
    return MISSPELT, at


@compiled
def pile_of(piles: Pool, counts: Array) -> int:
    """The pile that has so many of each card."""
    end = room(piles)
    for card in range(KINDS):
        for _ in range(counts[card]):
            piles.content[end] = card
            end += 1
    return keep(piles, end)


@compiled
def _read_each(piles: Pool, text: Array, numbers: Array, as_listed: bool) -> None:
    at = 0
    for number in range(len(numbers)):
        numbers[number], _ = read_pile(piles, text, at, as_listed)
        while text[at] != _QUOTE:
            at += 1
        at += 1


@compiled
def _spell(piles: Pool, text: Array) -> int:
    """Writes a line break and the cards of each pile. Gives the length of that."""
    at = 0
    for pile in range(1, piles.last[0] + 1):
        text[at] = _NEWLINE
        at += 1
        for place in range(piles.starts[pile], piles.ends[pile]):
            name = _NAMES[piles.content[place]]
            text[at], text[at + 1] = name[0], name[1]
            at += 1 + (name[1] > 0)
            text[at] = _SPACE
            at += place + 1 < piles.ends[pile]
    return at
