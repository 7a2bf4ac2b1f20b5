"""Bombs: how many, when, on whom and to what end."""

import polars as pl

from paipu.rules.games import GAMES
from paipu.stats.estimates import means, rates, shares
from paipu.stats.expressions import is_bomb
from paipu.stats.field import means_in_field
from paipu.stats.sample import Sample
from paipu.stats.tally import HAND, Tally, combined, hand_number, totals

#: For each game, how many cards a band spans, and how many bands there are before the last, open one.
_BANDS = {"guandan": (5, 4), "doudizhu": (4, 4), "gandengyan": (1, 5)}


def kinds(sample: Sample) -> Tally:
    # Rows go by size. A straight flush comes just after the bombs of five, and the jokers' bomb comes last.
    tier = pl.when(kind="straight_flush").then(5.5).otherwise(99)

    def finish(counts: pl.DataFrame, played: pl.DataFrame) -> pl.DataFrame:
        table = counts.with_columns(hands=played["hands"].sum())
        table = table.with_columns(per_hand=pl.col("count") / pl.col("hands"))
        return table.sort(pl.when(kind="bomb").then("size").otherwise(tier), "size")

    hands = totals(sample.seats.filter("played"), [], hands=hand_number.n_unique())
    return combined(finish, totals(sample.bombs, ["kind", "size"], count=pl.len()), hands)


def overall(sample: Sample) -> Tally:
    return means(_by_hand(sample), [], "bombs", total="hands", mean="per_hand")


def per_hand(sample: Sample) -> Tally:
    return shares(_by_hand(sample), "bombs", count="hands")


def players(sample: Sample) -> Tally:
    return means_in_field(sample.bombs_by_seat, ["player"], "bombs")


def by_own_cards(sample: Sample) -> Tally:
    return _by_band(sample, sample.turns, pl.col("left") + pl.col("size").fill_null(0))


def by_target_cards(sample: Sample) -> Tally:
    return _by_band(sample, sample.turns.drop_nulls("target_left"), pl.col("target_left"))


def targets(sample: Sample) -> Tally:
    return shares(sample.bombs, "on", count="count")


def over(sample: Sample) -> Tally:
    return shares(sample.bombs, "over", count="count").ordered("over", GAMES[sample.game].kinds)


def held(sample: Sample) -> Tally:
    return rates(sample.bombs, ["on"], pl.col("held_trick"), total="bombs", hits="held")


def outcomes(sample: Sample) -> Tally:
    fate = pl.when("held_trick").then(pl.lit("held")).otherwise(pl.lit("overbombed"))
    return rates(sample.bombs.with_columns(fate=fate), ["fate"], pl.col("won"), total="bombs", hits="won")


def _by_hand(sample: Sample) -> pl.LazyFrame:
    return sample.bombs_by_seat.group_by(HAND).agg(pl.col("bombs").sum())


def _by_band(sample: Sample, turns: pl.LazyFrame, cards: pl.Expr) -> Tally:
    width, closed = _BANDS[sample.game]
    spans = [f"{n * width + 1}-{(n + 1) * width}" if width > 1 else str(n + 1) for n in range(closed)]
    names = ["0", *spans, f"{closed * width + 1}+"]
    band = ((cards + width - 1) // width).clip(upper_bound=closed + 1)
    table = rates(turns.with_columns(cards=band), ["cards"], is_bomb, total="turns", hits="bombs")
    named = pl.col("cards").replace_strict(range(len(names)), names, return_dtype=pl.String)
    return table.with_columns(named)


TABLES = (kinds, overall, per_hand, players, by_own_cards, by_target_cards, targets, over, held, outcomes)
