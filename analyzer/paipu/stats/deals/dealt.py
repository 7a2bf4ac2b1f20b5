"""The seats whose cards a log shows, with those cards as they were dealt, and a name for each deal."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import shake_128
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from paipu.cards import pack
from paipu.rules.guandan import PACK
from paipu.rules.guandan.seating import TEAMS
from paipu.stats.deals.counts import SHAPE, Counts, by_rank, counts_of, ranks_named
from paipu.stats.sample import Sample, same_as_row
from paipu.stats.tally import HAND, SEAT

#: A fixed random number for each card. Their sum tells one set of cards from another.
_CODES = np.frombuffer(shake_128(b"paipu").digest(8 * SHAPE[0] * SHAPE[1]), "<u8").reshape(SHAPE)
_ENOUGH_SUITED = 11


@dataclass(frozen=True)
class Dealt:
    game: str
    seats: pl.DataFrame
    """One row a seat shown, in order. `table` is how many seats its hand has, and `size` its cards."""
    cards: Counts

    @cached_property
    def ranks(self) -> Counts:
        return by_rank(self.cards)

    @cached_property
    def levels(self) -> NDArray[np.int8]:
        return ranks_named(self.seats["level"])

    @cached_property
    def deals(self) -> pl.DataFrame:
        """For each seat, its hand's `deal`, whether that is `whole`, and its team's `position` in it.

        A deal is the same when the cards move round the table, and then a position moves with them.
        Part of one is `unmistakable` only if it has too many suited cards to come again by chance.
        """
        is_whole = self.seats.select(pl.len().over(HAND) == pl.col("table")).to_series().to_numpy()
        code = _code(self.cards, _CODES)
        if self.game == "doudizhu":
            code = np.where(is_whole, _code(self.ranks, _CODES[0]), code)
        suited = self.cards[:, 1:].reshape(len(code), _CODES[1:].size).sum(axis=1, dtype=np.int16)
        seat, hand = pl.col("seat"), "nth_hand"
        seats = self.seats.select(
            *SEAT, "table", code=code, suited=suited, nth_hand=(~same_as_row(1, *HAND)).cum_sum()
        )
        seats = seats.with_columns(
            place=(seat - seat.get(pl.col("code").arg_min()).over(hand)) % pl.col("table"),
            whole=is_whole,
        ).with_columns(unmistakable=pl.col("whole") | (pl.col("suited").sum().over(hand) >= _ENOUGH_SUITED))
        placed = pl.Series(code * (2 * seats["place"].to_numpy().astype(np.uint64) + 1) ** 11)
        position = pl.col("place") % len(TEAMS) if self.game == "guandan" else pl.col("place")
        return seats.with_columns(placed=placed).select(
            *SEAT, "whole", "unmistakable", deal=pl.col("placed").bitwise_xor().over(hand), position=position
        )


def dealt_in(sample: Sample) -> Dealt:
    """A hand is left out if the log hides which of its landlord's cards were dealt, as the rest are weak."""
    layouts = pl.LazyFrame(
        [(options, *_layout(sample.game, rules)) for options, rules in sample.rules.items()],
        {"options": pl.String, "packs": pl.Int8, "most": pl.Int8},
        orient="row",
    )
    matches = sample.matches.join(layouts, on="options").select("match", "options", "packs", "most")
    hands = sample.hands.select(*HAND, "level", "kitty", table="seats").join(matches, on="match")
    seats = (
        sample.shown_seats.select(*SEAT, "player", "named", "team", "dealt")
        .join(hands, on=HAND, maintain_order="left")
        .collect()
    )
    cards = counts_of(seats["dealt"])
    size = by_rank(cards).sum(axis=1)
    if (with_kitty := size > seats["most"].to_numpy()).any():
        # Suits do not matter to this game, and a log may give them for a hand and not for its kitty.
        cards[with_kitty, 0] -= by_rank(counts_of(seats["kitty"].filter(with_kitty)))
        size = by_rank(cards).sum(axis=1)
    usable = pl.col("size").is_between(1, "most").all().over(HAND)
    seats = seats.with_columns(size=size).with_columns(usable=usable)
    return Dealt(sample.game, seats.filter("usable").drop("dealt"), cards[seats["usable"].to_numpy()])


def _code(counts: Counts, codes: NDArray[np.uint64]) -> NDArray[np.uint64]:
    flat = counts.reshape(len(counts), codes.size).view(np.uint8)
    return np.asarray(np.einsum("nc,c->n", flat, codes.ravel()), np.uint64)


def _layout(game: str, rules: Any) -> tuple[int, int]:
    """How many packs there are, and a size of hand that only a kitty can take a seat past."""
    if game == "doudizhu":
        return rules.layout.packs, rules.layout.hand_size
    return rules.packs if game == "gandengyan" else PACK.size // pack().size, pack().size
