"""Tribute: how often it is paid, in which cards, and how the payers fare."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from paipu.rules.cards import RANK_NAMES
from paipu.stats.deals import counts
from paipu.stats.estimates import rates, shares
from paipu.stats.intervals import Against
from paipu.stats.sample import Sample, held
from paipu.stats.tally import HAND, SEAT, Tally, combined, totals
from paipu.stats.topics.levels import with_streaks

_KINDS = ["single", "double", "anti"]
_RANKS = [*RANK_NAMES[:-2], "level", *RANK_NAMES[-2:]]
_EFFECTS = ["paid_broke", "paid_made", "returned_broke", "returned_made"]
_EFFECT = pl.Enum(_EFFECTS)
_LONG_STREAK = 4


def kinds(sample: Sample) -> Tally:
    return shares(sample.hands.rename({"tribute": "kind"}), "kind", count="hands").ordered("kind", _KINDS)


def anti(sample: Sample) -> Tally:
    hands = _with_payers(sample)
    table = rates(
        hands, ["due"], pl.col("kind") == "anti", total="hands", hits="cancelled", against=Against.FIXED_VALUE
    )
    expected = totals(hands, ["due"], chance=pl.col("anti_tribute_chance").sum())

    def beside(table: pl.DataFrame, expected: pl.DataFrame) -> pl.DataFrame:
        return table.join(expected, on="due").with_columns(pl.col("chance") / pl.col("hands"))

    return combined(beside, table, expected).ordered("due", _KINDS)


def paid(sample: Sample) -> Tally:
    return _ranks_given(sample, "tribute")


def returned(sample: Sample) -> Tally:
    return _ranks_given(sample, "return")


def payers(sample: Sample) -> Tally:
    table = rates(_with_payers(sample), ["kind", "owed_to"], pl.col("payers_won"), total="hands", hits="won")
    return table.ordered("kind", _KINDS, "owed_to")


def snowball(sample: Sample) -> Tally:
    hands = with_streaks(sample.hands).with_columns(
        follows=(pl.col("match") == pl.col("match").shift(1))
        & (pl.col("hand") == pl.col("hand").shift(1) + 1),
        lost_in_a_row=pl.col("streak").shift(1).clip(upper_bound=_LONG_STREAK),
    )
    with_tribute = hands.filter("follows").drop_nulls("tribute")
    return rates(with_tribute, ["lost_in_a_row"], pl.col("streak") == 1, total="hands", hits="won")


def swaps(sample: Sample) -> Tally:
    """Each card is judged against the two hands as they stood when it was passed."""
    is_shown = pl.lit(
        sample.seats.select(pl.col("shown") & pl.col("dealt").is_not_null()).collect().to_series()
    )
    shown = [is_shown.gather(row) for row in ("row", "to_row")]
    gifts = held(sample.gifts.drop_nulls("to").filter(pl.col("level") >= 0, *shown))

    def effect(of_tribute: str, of_return: str) -> pl.Expr:
        return pl.when(type="tribute").then(pl.lit(of_tribute, _EFFECT)).otherwise(pl.lit(of_return, _EFFECT))

    common = (*HAND, "step", "level", "cards")
    gave = gifts.select(*common, "seat", "row", sign=-1, effect=effect("paid_broke", "returned_broke"))
    got = gifts.select(*common, seat="to", row="to_row", sign=1, effect=effect("paid_made", "returned_made"))
    moves = pl.concat([gave, got]).sort("row", "step").collect()
    effects = moves.select(*SEAT, "effect", did=_changed_bombs(moves, sample.cards)).lazy()
    table = rates(effects, ["effect"], pl.col("did"), total="cards", hits="count")
    return table.ordered("effect", _EFFECTS).from_hands(effects)


def _changed_bombs(moves: pl.DataFrame, dealt: counts.Counts) -> NDArray[np.bool]:
    """Whether each card that a seat gave or got changed the number of its bombs."""
    change = counts.counts_of(moves["cards"]) * moves["sign"].to_numpy().astype(np.int8)[:, None, None]
    seats = moves["row"].to_numpy()
    goes_on = np.append(seats[1:] == seats[:-1], False)
    levels, changed = moves["level"].to_numpy(), np.zeros(len(seats), bool)
    rows = np.flatnonzero(np.diff(seats, prepend=-1))
    cards = counts.rows_of(dealt, seats[rows])
    had = counts.natural_bombs(cards, levels[rows])
    while len(rows):  # Every seat's first card, then its second, and so on.
        cards = cards + counts.rows_of(change, rows)
        has = counts.natural_bombs(cards, levels[rows])
        changed[rows] = has != had
        more = np.flatnonzero(goes_on[rows])
        rows, cards, had = rows[more] + 1, counts.rows_of(cards, more), has[more]
    return changed


def _ranks_given(sample: Sample, type_: str) -> Tally:
    card = pl.col("cards")
    face = pl.when(card.is_in(RANK_NAMES)).then(card).otherwise(card.str.tail(1))
    is_level = face.cast(counts.RANK, strict=False).to_physical() == pl.col("level")
    rank = pl.when(is_level).then(pl.lit("level")).otherwise(face)
    gifts = sample.gifts.filter(type=type_).with_columns(rank=rank)
    return shares(gifts, "rank", count="count").ordered("rank", _RANKS)


def _with_payers(sample: Sample) -> pl.LazyFrame:
    """The hands in which tribute was due, with who owed it to whom."""
    payer, side = pl.col("role") == "payer", pl.col("side").fill_null(-1)
    roles = (
        sample.seats.drop_nulls("role")
        .select("nth_hand", side, "won", payer=payer)
        .group_by("nth_hand")
        .agg(
            pl.col("payer").sum(),
            pl.col("won").filter("payer").first(),
            apart=pl.col("side").min() != pl.col("side").max(),
        )
        .select(
            "nth_hand",
            due=pl.when(pl.col("payer") > 1).then(pl.lit("double")).otherwise(pl.lit("single")),
            owed_to=pl.when("apart").then(pl.lit("opponent")).otherwise(pl.lit("partner")),
            payers_won="won",
        )
    )
    hands = sample.hands.with_row_index("nth_hand").select(
        *HAND, "nth_hand", "anti_tribute_chance", kind="tribute"
    )
    return held(hands.drop_nulls("kind").join(roles, on="nth_hand"))


TABLES = (kinds, anti, paid, returned, payers, snowball, swaps)
