"""Gan Deng Yan: the dealer's edge, the cards left over, and the use of 2s and jokers."""

import polars as pl

from paipu.rules.gandengyan import KINDS
from paipu.stats.estimates import rates, shares
from paipu.stats.expressions import count_of, is_bomb, same_as_row
from paipu.stats.intervals import Against
from paipu.stats.sample import Sample
from paipu.stats.tally import HAND, SEAT, Tally


def dealer(sample: Sample) -> Tally:
    hands = sample.hands.with_columns(seat="dealer").drop_nulls("seat")
    won = pl.col("winner") == pl.col("dealer")
    table = rates(hands, ["seats"], won, total="hands", hits="won", against=Against.FIXED_VALUE)
    return table.with_columns(chance=1 / pl.col("seats"))


def cards_left(sample: Sample) -> Tally:
    return shares(sample.seats.filter(pl.col("cards_left") > 0), "cards_left", count="losers")


def never_played(sample: Sample) -> Tally:
    players = sample.plays.group_by(HAND).agg(players=pl.col("seat").n_unique())
    hands = sample.played.join(players, on=HAND)
    return rates(hands, ["seats"], pl.col("players") < pl.col("seats"), total="hands", hits="count")


def twos(sample: Sample) -> Tally:
    use = (
        pl.when(is_bomb)
        .then(pl.lit("in_bomb"))
        .when(~same_as_row(1, *HAND, "trick"))
        .then(pl.lit("to_lead"))
        .otherwise(pl.lit("to_follow"))
    )
    plays = sample.plays.drop_nulls("trick").with_columns(use=use)
    return shares(_each_card(plays, "2"), "use", count="count").ordered(
        "use", ["to_follow", "to_lead", "in_bomb"]
    )


def jokers(sample: Sample) -> Tally:
    plays = sample.plays.rename({"kind": "use"})
    return shares(_each_card(plays, "SB|HR"), "use", count="count").ordered("use", KINDS)


def _each_card(plays: pl.LazyFrame, cards: str) -> pl.LazyFrame:
    """One row for each such card played."""
    copies = plays.filter(count_of("cards", cards) > 0)
    return copies.select(*SEAT, "use", copy=pl.int_ranges(count_of("cards", cards))).explode("copy")


TABLES = (dealer, cards_left, never_played, twos)
