"""The seats whose cards a log shows, with those cards as they were dealt, and a name for each deal."""

from dataclasses import dataclass
from hashlib import shake_128
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from paipu.rules.cards import BIG_JOKER
from paipu.rules.guandan.seating import TEAMS
from paipu.stats.deals import counts
from paipu.stats.deals.counts import SHAPE, Counts, by_rank, counts_of, ranks_named, rows_of
from paipu.stats.deals.decks import decks_of
from paipu.stats.expressions import same_as_row
from paipu.stats.once import once
from paipu.stats.sample import Sample
from paipu.stats.tally import HAND, SEAT, hand_number

#: A fixed random number for each card. Their sum tells one set of cards from another.
_CODES = np.frombuffer(shake_128(b"paipu").digest(8 * SHAPE[0] * SHAPE[1]), "<u8").reshape(SHAPE)
_ENOUGH_SUITED = 11


@dataclass(frozen=True)
class Dealt:
    game: str
    seats: pl.DataFrame
    """One row a seat shown, in order. `table` is how many seats its hand has, and `size` its cards."""
    cards: Counts

    @once
    def ranks(self) -> Counts:
        return by_rank(self.cards)

    @once
    def levels(self) -> NDArray[np.int8]:
        return ranks_named(self.seats["level"])

    @once
    def deals(self) -> pl.DataFrame:
        """For each seat, its hand's `deal`, whether that is `whole`, and its team's `position` in it.

        A deal is the same when the cards move round the table, and then a position moves with them.
        Part of one is `unmistakable` only if it has too many suited cards to come again by chance.
        """
        begins = self.seats.select(~same_as_row(1, *HAND)).to_series().to_numpy()
        firsts, hand = np.flatnonzero(begins), begins.cumsum() - 1

        def in_hand(combine: np.ufunc, values: NDArray[Any]) -> NDArray[Any]:
            return combine.reduceat(values, firsts)[hand]  # type: ignore[no-any-return]

        seat, table = self.seats["seat"].to_numpy(), self.seats["table"].to_numpy()
        whole = in_hand(np.add, np.ones_like(seat)) == table
        code = _code(self.cards, _CODES)
        if self.game == "doudizhu":
            code = np.where(whole, _code(self.ranks, _CODES[0]), code)
        suited = in_hand(np.add, by_rank(self.cards[:, 1:]).sum(axis=1))
        place = (seat - in_hand(np.minimum, np.where(code == in_hand(np.minimum, code), seat, table))) % table
        return self.seats.select(SEAT).with_columns(
            whole=whole,
            unmistakable=whole | (suited >= _ENOUGH_SUITED),
            deal=in_hand(np.bitwise_xor, code * (2 * place.astype(np.uint64) + 1) ** 11),
            position=place % len(TEAMS) if self.game == "guandan" else place,
        )

    @once
    def holdings(self) -> pl.LazyFrame:
        """The seats, each with how many good cards of every kind it has."""
        naturals = by_rank(counts.without_wilds(self.cards, self.levels))
        level_known = pl.when(pl.col("level").is_not_null())
        return self.seats.with_columns(
            size=self.ranks.sum(axis=1),
            jokers=self.ranks[:, counts.JOKERS].sum(axis=1),
            big_jokers=self.ranks[:, BIG_JOKER],
            bombs=counts.bomb_ranks(self.ranks, self.game),
            flushes=counts.straight_flushes(self.cards),
            wilds=level_known.then(pl.Series((self.ranks - naturals).sum(axis=1))),
            natural_bombs=level_known.then(pl.Series(counts.bomb_ranks(naturals, self.game))),
        ).lazy()

    def without_kitties(self) -> "Dealt":
        """Leaves out each hand whose log hides which of the landlord's cards were the kitty.

        To keep only the peasants of such a hand would count mostly weak cards.
        """
        return self.hands_where(pl.col("size") <= pl.col("most"))

    def hands_where(self, wanted: pl.Expr) -> "Dealt":
        """The hands in which this holds for every seat."""
        if self.seats.select(wanted.all()).item():
            return self
        rows = self.seats.select(wanted.all().over(hand_number)).to_series().arg_true()
        return Dealt(self.game, self.seats[rows], rows_of(self.cards, rows.to_numpy()))


def dealt_in(sample: Sample) -> Dealt:
    """A landlord's cards are without the kitty, if the log says which that was."""
    decks = decks_of(sample.matches, sample.game)
    hands = sample.hands.select("match", "level", "kitty", table="seats")
    hands = hands.join(decks, on="match", maintain_order="left").drop("match")
    # A seat whose cards are known only because it went out is not `shown`, as it would favour winners.
    seats = sample.seats.filter("shown").select(*SEAT, "player", "named", "team", "row", "nth_hand").collect()
    seats = seats.hstack(hands.collect()[seats["nth_hand"]])
    is_all = seats.height == len(sample.cards)
    cards = sample.cards.copy(order="F") if is_all else rows_of(sample.cards, seats["row"].to_numpy())
    size = by_rank(cards).sum(axis=1)
    if (with_kitty := size > seats["most"].to_numpy()).any():
        # Suits do not matter to this game, and a log may give them for a hand and not for its kitty.
        cards[with_kitty, 0] -= by_rank(counts_of(seats["kitty"].filter(with_kitty)))
        size = by_rank(cards).sum(axis=1)
    dealt = Dealt(sample.game, seats.with_columns(size=size), cards)
    return dealt.hands_where(pl.col("size") > 0)


def _code(cards: Counts, codes: NDArray[np.uint64]) -> NDArray[np.uint64]:
    flat = cards.reshape(len(cards), codes.size, order="F").view(np.uint8)
    return np.asarray(np.einsum("nc,c->n", flat, codes.ravel(order="F")), np.uint64)
