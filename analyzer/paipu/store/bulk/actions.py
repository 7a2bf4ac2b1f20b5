"""The actions of many hands. Most repeat another word for word, so each wording is read only once."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import msgspec
import numpy as np
import polars as pl

from paipu.store.bulk.piles import Array, Piles
from paipu.store.bulk.plain import PlainAction
from paipu.store.tables.actions import logged_frame
from paipu.store.tables.build import frame_of

_decode = msgspec.json.Decoder(PlainAction).decode
_UNREAD = PlainAction(0, "pass", refused=True)
_GIFTS = ("tribute", "return")


class Actions:
    def __init__(self, lists: Sequence[msgspec.Raw]) -> None:
        """`lists` are the hands' actions, as JSON. An action with a brace inside it comes out as odd."""
        inside = [bytes(raw)[1:-1].rstrip().removesuffix(b"}") for raw in lists]
        by_hand = pl.Series(inside, dtype=pl.Binary).cast(pl.String).str.split("}")
        self.counts: Array = by_hand.list.len().to_numpy().astype(int)
        """How many each hand has."""
        self.wording, wordings = _distinct(by_hand.explode())
        """For each action, the number of its wording."""
        self.starts: Array = np.cumsum(self.counts) - self.counts
        structs = list(map(_read, (wordings.str.strip_chars_start(", \t\r\n") + "}").to_list()))
        self._cards, self._misspelt = Piles.read([action.cards for action in structs])
        for action, text in zip(structs, self._cards.texts(), strict=True):
            action.cards = action.cards and text
        self._structs = structs
        cards = frame_of("actions", {"cards": [action.cards for action in structs]})
        sizes = pl.Series("size", self._cards.sizes).cast(pl.Int8, strict=False).replace(0, None)
        self._frame = logged_frame(structs).hstack([*cards, sizes])

    def where(self, condition: pl.Expr) -> Array:
        """For each action, whether the columns that it has from the log meet a condition."""
        return self._frame.select(condition.fill_null(False)).to_series().to_numpy().take(self.wording)

    def values(self, column: str) -> Array:
        """One of the numeric columns, with 0 for null."""
        return self._frame[column].fill_null(0).to_numpy().take(self.wording)

    def cards(self, actions: Array) -> Piles:
        return self._cards.take(self.wording[actions])

    def frame(self, *columns: str, actions: Array | slice = slice(None)) -> pl.DataFrame:
        """Some or all of the columns that they have from the log. One that is all null costs nothing."""
        frame, rows = self._frame.select(columns or pl.all()), pl.Series(self.wording[actions])
        chosen = [
            (column.gather(rows) if column.count() else pl.lit(None, column.dtype)).alias(column.name)
            for column in frame
        ]
        return rows.to_frame("wording").with_columns(chosen).drop("wording")

    def are_odd(self, seats: int, others: Collection[str]) -> Array:
        """Which actions are not of a type that the game has, with that type's fields and no others.

        `others` are its types besides plays and passes.
        """
        type_ = pl.col("type")
        return self._misspelt.take(self.wording) | self.where(
            pl.col("refused")
            | (pl.max_horizontal("seat", "to") >= seats)
            | ~type_.is_in(["play", "pass", *others])
            | ((pl.col("cards").is_not_null() != type_.is_in(["play", *_GIFTS])) & (type_ != "draw"))
            | (pl.col("to").is_not_null() != type_.is_in(_GIFTS))
            | (pl.col("value").is_not_null() != (type_ == "bid"))
            | (pl.col("declared_kind").is_not_null() & (type_ != "play"))
            | (type_.is_in([*_GIFTS, "draw"]) & (pl.col("size") != 1))
        )

    def of_hands(self) -> list["_OfHand"]:
        spans = zip(self.starts.tolist(), self.counts.tolist(), strict=True)
        return [_OfHand(self._structs, self.wording, range(start, start + count)) for start, count in spans]


@dataclass(slots=True)
class _OfHand:
    """One hand's actions, with their cards as we write them. Few are ever looked at, so no list is made."""

    _structs: list[PlainAction]
    _wording: Array
    _places: range

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[PlainAction]:
        return (self._structs[self._wording[place]] for place in self._places)


def _distinct(texts: pl.Series) -> tuple[Array, pl.Series]:
    """A number for each text, and the text for each number."""
    numbers = texts.cast(pl.Categorical(pl.Categories.random())).to_physical().to_numpy()
    places = np.zeros(numbers.max() + 1, np.uint32)
    places[numbers] = np.arange(len(numbers), dtype=np.uint32)
    return numbers, texts.gather(places)


def _read(text: str) -> PlainAction:
    try:
        return _decode(text)
    except msgspec.DecodeError:
        return _UNREAD
