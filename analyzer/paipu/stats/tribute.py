"""Tribute: how often it is paid, in which cards, and how the payers fare."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

import polars as pl

from paipu.cards import RANK_NAMES, RANKS, Cards, read_cards
from paipu.rules.guandan.bombs import natural_bombs
from paipu.rules.guandan.level import LEVELS
from paipu.stats.estimates import rates, shares
from paipu.stats.levels import with_streaks
from paipu.stats.sample import HAND, SEAT, Sample, in_order

_KINDS = ["single", "double", "anti"]
_RANKS = [*RANK_NAMES[:-2], "level", *RANK_NAMES[-2:]]
_EFFECTS = ["paid_broke", "paid_made", "returned_broke", "returned_made"]
_LONG_STREAK = 4


def kinds(sample: Sample) -> pl.DataFrame:
    return in_order(shares(sample.hands.rename({"tribute": "kind"}), "kind", count="hands"), "kind", _KINDS)


def anti(sample: Sample) -> pl.DataFrame:
    hands = _with_payers(sample)
    table = rates(hands, ["due"], pl.col("kind") == "anti", total="hands", hits="cancelled")
    chance = (
        hands.group_by("due").agg(pl.col("anti_tribute_chance").mean().round(12).alias("chance")).collect()
    )
    return in_order(table.join(chance, on="due"), "due", _KINDS)


def paid(sample: Sample) -> pl.DataFrame:
    return _ranks_given(sample, "tribute")


def returned(sample: Sample) -> pl.DataFrame:
    return _ranks_given(sample, "return")


def payers(sample: Sample) -> pl.DataFrame:
    table = rates(_with_payers(sample), ["kind", "owed_to"], pl.col("payers_won"), total="hands", hits="won")
    return in_order(table, "kind", _KINDS, "owed_to")


def snowball(sample: Sample) -> pl.DataFrame:
    hands = with_streaks(sample.hands).with_columns(
        follows=(pl.col("match") == pl.col("match").shift(1))
        & (pl.col("hand") == pl.col("hand").shift(1) + 1),
        lost_in_a_row=pl.col("streak").shift(1).clip(upper_bound=_LONG_STREAK),
    )
    return rates(hands.filter("follows"), ["lost_in_a_row"], pl.col("streak") == 1, total="hands", hits="won")


def swaps(sample: Sample) -> pl.DataFrame:
    """Each card is judged against the two hands as they stood when it was passed."""
    dealt = sample.shown_seats.select(*SEAT, "dealt")
    gifts = (
        _gifts(sample)
        .join(dealt, on=SEAT, how="left", maintain_order="left")
        .join(
            dealt.select(*HAND, to="seat", dealt_to="dealt"),
            on=[*HAND, "to"],
            how="left",
            maintain_order="left",
        )
        .drop_nulls(["level", "dealt", "dealt_to"])
        .select(*HAND, "level", "type", "seat", "to", "cards", "dealt", "dealt_to")
        .collect()
    )
    effects = pl.LazyFrame(
        _effects(gifts), {"match": pl.String, "effect": pl.String, "did": pl.Boolean}, orient="row"
    )
    table = rates(effects, ["effect"], pl.col("did"), total="cards", hits="count")
    return in_order(table, "effect", _EFFECTS).with_columns(from_hands=gifts.select(HAND).n_unique())


def _effects(gifts: pl.DataFrame) -> Iterator[tuple[str, str, bool]]:
    for _, rows in groupby(gifts.iter_rows(), key=itemgetter(0, 1)):
        held: dict[int, tuple[Cards, int]] = {}
        for match, _, level_name, type_, giver, taker, text, *deals in rows:
            level, card = LEVELS[RANKS[level_name]], read_cards(text)
            for seat, dealt, change in zip((giver, taker), deals, ("broke", "made"), strict=True):
                before, had = held.get(seat) or (cards := read_cards(dealt), natural_bombs(cards, level))
                after = before - card if seat == giver else before + card
                held[seat] = after, natural_bombs(after, level)
                yield match, f"{'paid' if type_ == 'tribute' else 'returned'}_{change}", held[seat][1] != had


def _gifts(sample: Sample) -> pl.LazyFrame:
    gifts = sample.actions.filter(pl.col("type").is_in(["tribute", "return"]))
    return gifts.join(sample.hands.select(*HAND, "level"), on=HAND, maintain_order="left")


def _ranks_given(sample: Sample, type_: str) -> pl.DataFrame:
    card = pl.col("cards")
    face = pl.when(card.is_in(RANK_NAMES)).then(card).otherwise(card.str.tail(1))
    rank = pl.when(face == pl.col("level")).then(pl.lit("level")).otherwise(face)
    gifts = _gifts(sample).filter(type=type_).with_columns(rank=rank)
    return in_order(shares(gifts, "rank", count="count"), "rank", _RANKS)


def _with_payers(sample: Sample) -> pl.LazyFrame:
    """The hands in which tribute was due, with who owed it to whom."""
    role = pl.col("role")
    payer = role == "payer"
    roles = (
        sample.seats.drop_nulls("role")
        .group_by(HAND)
        .agg(
            due=pl.when(payer.sum() > 1).then(pl.lit("double")).otherwise(pl.lit("single")),
            owed_to=pl.when(pl.col("side").n_unique() > 1)
            .then(pl.lit("opponent"))
            .otherwise(pl.lit("partner")),
            payers_won=pl.col("won").filter(payer).first(),
        )
    )
    return sample.hands.rename({"tribute": "kind"}).drop_nulls("kind").join(roles, on=HAND)


TABLES = (kinds, anti, paid, returned, payers, snowball, swaps)
