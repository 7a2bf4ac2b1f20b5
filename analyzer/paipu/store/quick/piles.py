"""Sets of cards, kept in a `Pool`. A card is one byte, and a pile is the number of a string of them."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from paipu.engine.kernel.compiling import Array, compiled, inlined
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
    if not given:
        return numbers
    joined = '"'.join([*given, ""])
    if joined.count('"') > len(given):
        joined = '"'.join([*(text.replace('"', "?") for text in given), ""])
    text, found = np.frombuffer(joined.encode("ascii", "replace"), np.uint8), np.empty(len(given), np.int32)
    _read_each(piles, text, found, as_listed, np.empty(KINDS, np.int8))
    numbers[slice(None) if len(given) == len(texts) else [text is not None for text in texts]] = found
    return numbers


def as_texts(piles: Pool) -> pl.Series:
    """Each pile's cards as we write them, by its number. `NONE` is null."""
    text = np.empty(3 * room(piles) + piles.last[0], np.uint8)
    lines = pl.Series([text[: _spell(piles, text)].tobytes().decode()]).str.split("\n")[0]
    return pl.Series([None], dtype=pl.String).append(lines.slice(1))


@inlined
def read_pile(piles: Pool, text: Array, at: int) -> tuple[int, int]:
    """Reads a few cards up to a quote. Gives their pile, and the place after the quote."""
    start = room(piles)
    end, after = _copy_cards(piles, text, at)
    if end == MISSPELT:
        return MISSPELT, at
    # Sorting takes more steps this way, but the processor need not guess where each card will go.
    for last in range(start + 1, end):
        card = piles.content[last]
        for place in range(start, last):
            piles.content[place], card = min(card, piles.content[place]), max(card, piles.content[place])
        piles.content[last] = card
    return keep(piles, end), after


@inlined
def pile_of(piles: Pool, counts: Array) -> int:
    """The pile that has so many of each card."""
    end = room(piles)
    for card in range(KINDS):
        piles.content[end] = piles.content[end + 1] = card  # What is not needed will be written over.
        for place in range(end + 2, end + counts[card]):
            piles.content[place] = card
        end += max(counts[card], 0)
    return keep(piles, end)


@inlined
def _copy_cards(piles: Pool, text: Array, at: int) -> tuple[int, int]:
    """Reads names with one space between, up to a quote. Gives where their cards end, and the text."""
    start = end = room(piles)
    if text[at] == _QUOTE:
        return end, at + 1
    while at + 1 < len(text) and end - start < MOST_CARDS:
        name = int(text[at])
        at += 1
        if text[at] != _SPACE and text[at] != _QUOTE and name:
            name, at = name << 8 | text[at], at + 1
        if _NAMED[name] == MISSPELT or at == len(text):
            break
        piles.content[end] = _NAMED[name]
        end += 1
        if text[at] == _QUOTE:
            return end, at + 1
        if text[at] != _SPACE:
            break
        at += 1
    return MISSPELT, at


@compiled
def _read_each(piles: Pool, text: Array, numbers: Array, as_listed: bool, counts: Array) -> None:
    """These piles are long, and so they are sorted by counting."""
    at = 0
    for number in range(len(numbers)):
        end, after = _copy_cards(piles, text, at)
        if end == MISSPELT:
            numbers[number], after = MISSPELT, at + 1
            while text[after - 1] != _QUOTE:
                after += 1
        elif as_listed:
            numbers[number] = keep(piles, end)
        else:
            counts[:] = 0
            for place in range(room(piles), end):
                counts[piles.content[place]] += 1
            numbers[number] = pile_of(piles, counts)
        at = after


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
