"""Dou Dizhu: the auction, the kitty, and how landlords fare."""

import polars as pl

from paipu.coach.decisions.shapes import CONTROL_CARDS, least_bomb
from paipu.rules.cards import NATURAL_RANKS, RANK_NAMES
from paipu.rules.doudizhu.doubling import DECLINE, DOUBLE
from paipu.rules.doudizhu.score import LANDLORD
from paipu.stats.deals.decks import decks_of
from paipu.stats.estimates import rates, shares
from paipu.stats.expressions import count_of
from paipu.stats.sample import Sample
from paipu.stats.tally import HAND, SEAT, Tally

_LANDLORD_WON = pl.col("winner") == LANDLORD


def bids(sample: Sample) -> Tally:
    return shares(sample.hands, "bid", count="hands")


def landlord(sample: Sample) -> Tally:
    return rates(_with_landlords(sample), ["seats"], _LANDLORD_WON, total="hands", hits="won")


def by_bid(sample: Sample) -> Tally:
    return rates(_with_landlords(sample).drop_nulls("bid"), ["bid"], _LANDLORD_WON, total="hands", hits="won")


def by_controls(sample: Sample) -> Tally:
    hands = _with_landlords_cards(sample).with_columns(controls=_controls("held") - _controls("kitty"))
    return _landlords_rate(hands, "controls")


def kitty(sample: Sample) -> Tally:
    def completes(cards: str, needed: int | pl.Expr) -> pl.Expr:
        held = count_of("held", cards)
        return (held >= needed) & (held - count_of("kitty", cards) < needed)

    bombs = [completes(RANK_NAMES[rank], least_bomb(sample.game)) for rank in NATURAL_RANKS]
    rocket = completes("SB|HR", pl.col("all_jokers"))
    brought = (
        pl.when(pl.any_horizontal(*bombs, rocket))
        .then(pl.lit("bomb"))
        .when(_controls("kitty") > 0)
        .then(pl.lit("control"))
        .otherwise(pl.lit("neither"))
    )
    hands = _with_landlords_cards(sample).join(decks_of(sample.matches, sample.game), on="match")
    table = _landlords_rate(hands.with_columns(brought=brought), "brought")
    return table.ordered("brought", ["bomb", "control", "neither"])


def doubles(sample: Sample) -> Tally:
    """How often a seat's side won, by the factor that the seat chose, in hands in which any seat doubled."""
    factor = pl.col("value").fill_null(DOUBLE).clip(lower_bound=DECLINE)
    said = sample.actions_where(pl.col("type") == "double", "value").select(*SEAT, factor=factor)
    said = said.filter(pl.col("factor") > DECLINE)
    seats = sample.seats.join(said, on=HAND, how="semi").join(said, on=SEAT, how="left").drop_nulls("won")
    seats = seats.with_columns(pl.col("factor").fill_null(DECLINE))
    return rates(seats, ["role", "factor"], pl.col("won"), total="seats", hits="won")


def springs(sample: Sample) -> Tally:
    spring = pl.when(~pl.col("spring")).then(pl.lit("none")).when(_LANDLORD_WON).then(pl.lit("landlord"))
    hands = sample.hands.drop_nulls("spring").with_columns(spring=spring.otherwise(pl.lit("peasants")))
    return shares(hands, "spring", count="hands").ordered("spring", ["landlord", "peasants", "none"])


def stakes(sample: Sample) -> Tally:
    return shares(sample.hands, "stake", count="hands")


def _with_landlords(sample: Sample) -> pl.LazyFrame:
    """The hands that have a landlord, each with that `seat`."""
    landlords = sample.seats.filter(role="landlord").select(*SEAT, "held", "shown")
    return sample.hands.join(landlords, on=HAND)


def _with_landlords_cards(sample: Sample) -> pl.LazyFrame:
    return _with_landlords(sample).filter("shown").drop_nulls(["held", "kitty"])


def _landlords_rate(hands: pl.LazyFrame, by: str) -> Tally:
    table = rates(hands, [by], _LANDLORD_WON, total="hands", hits="won")
    return table.with_columns(from_hands=pl.col("hands").sum())


def _controls(column: str) -> pl.Expr:
    return count_of(column, "|".join(CONTROL_CARDS))


TABLES = (bids, landlord, by_bid, by_controls, kitty, doubles, springs, stakes)
