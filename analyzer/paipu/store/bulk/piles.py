"""Many sets of cards at once, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from paipu.rules.cards import Cards, pack

Array: TypeAlias = NDArray[Any]

#: Every card, in the order that we write them. In these arrays a card is its place here.
CARDS = [Cards.named([name]) for name in dict.fromkeys(pack() + pack().bare())]

_BARE = np.array([CARDS.index(card.bare()) for card in CARDS], np.uint8)
#: Each card's name, padded to two bytes, and the space after it.
_SPELT = np.array([list(f"{card!s:\0<2} ".encode()) for card in CARDS], np.uint8)
_WIDTH = np.array([len(str(card)) for card in CARDS], np.uint8)
#: The card that ends with each pair of bytes.
_ENDING_IN = np.full(1 << 16, len(CARDS), np.uint8)
_ENDING_IN[[int.from_bytes(f"{card!s:>2}".encode()) for card in CARDS]] = range(len(CARDS))
#: Which byte of `Cards.bits` counts each card.
_BYTE = np.array([card.bits.bit_length() // 8 for card in CARDS])


@cache
def counts_in(cards: Cards) -> Array:
    """As a row of a table of cards."""
    return np.array([cards.count(card) for card in CARDS])


@dataclass
class Piles:
    card: Array
    """The cards of all the piles in turn."""
    sizes: Array

    @classmethod
    def read(cls, texts: Sequence[str | None], *, as_listed: bool = False) -> tuple["Piles", Array]:
        """Each pile in the order in which we write cards, unless it is wanted `as_listed`.

        Also whether each text is spelt otherwise than we write cards. Its pile then means nothing.
        """
        is_given = np.array([text is not None for text in texts])
        given = [text for text in texts if text is not None]
        text = np.frombuffer(" ".join(["", *given, ""]).encode("ascii", "replace"), np.uint8)
        spaces = np.flatnonzero(text == ord(" "))
        ends = spaces[1:]
        card = _ENDING_IN.take(text.take(ends - 2).astype(np.uint16) << 8 | text.take(ends - 1))
        strange = (card == len(CARDS)) | (np.diff(spaces) - 1 != _WIDTH.take(card, mode="clip"))
        card[strange] = 0
        sizes, misspelt = np.zeros(len(texts), int), np.zeros(len(texts), bool)
        text_ends = np.cumsum(np.fromiter(map(len, given), int, len(given)) + 1)
        sizes[is_given] = np.diff(np.searchsorted(spaces, text_ends), prepend=0)
        pile = np.repeat(np.arange(len(texts), dtype=np.uint32), sizes)
        misspelt[pile[strange]] = True
        return cls(card if as_listed else np.sort(pile << 8 | card).astype(np.uint8), sizes), misspelt

    @classmethod
    def of_table(cls, table: Array) -> "Piles":
        """`table` counts cards, with a row for each pile and a column for each card."""
        cells = np.flatnonzero(table > 0)
        pile, card = np.divmod(np.repeat(cells, table.take(cells)), len(CARDS))
        return cls(card, np.bincount(pile, minlength=len(table)))

    def table(self, rows: Array | None = None, height: int | None = None) -> Array:
        """Counts each pile's cards into a row of a table: the one given, or else one of its own."""
        return self._counted(self.card, len(CARDS), rows, height)

    def take(self, piles: Array) -> "Piles":
        sizes = self.sizes.take(piles)
        shifts = np.repeat(np.cumsum(self.sizes).take(piles) - np.cumsum(sizes), sizes)
        return Piles(self.card.take(shifts + np.arange(len(shifts))), sizes)

    def bare(self) -> "Piles":
        return Piles(_BARE.take(self.card), self.sizes)

    def totals(self, how: np.ufunc, values: Array) -> Array:
        """Combines the values of each pile's cards. No pile may be empty."""
        return how.reduceat(values, np.cumsum(self.sizes) - self.sizes)

    def texts(self) -> list[str]:
        spelt, is_filled = _SPELT.take(self.card, axis=0), self.sizes > 0
        spelt[np.cumsum(self.sizes)[is_filled] - 1, -1] = ord("\n")
        filled = iter(spelt.tobytes().replace(b"\0", b"").decode().split("\n"))
        return [next(filled) if has_cards else "" for has_cards in is_filled.tolist()]

    def as_cards(self) -> list[Cards]:
        width = _BYTE.max() + 1
        rows = self._counted(_BYTE.take(self.card), width).astype(np.uint8).view(f"V{width}").ravel()
        bits = [int.from_bytes(row, "little") for row in rows.tolist()]
        return list(map(Cards, bits, self.sizes.tolist(), self.texts()))

    def _counted(
        self, columns: Array, width: int, rows: Array | None = None, height: int | None = None
    ) -> Array:
        rows = np.arange(len(self.sizes)) if rows is None else rows
        cells = np.repeat(rows * width, self.sizes) + columns
        return np.bincount(cells, minlength=(height or len(rows)) * width).reshape(-1, width)
