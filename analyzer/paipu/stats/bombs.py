"""Bombs: how many, when, on whom and to what end."""

import polars as pl

from paipu.rules.games import GAMES
from paipu.stats.estimates import means, rates, shares
from paipu.stats.sample import HAND, SEAT, Sample, in_order, is_bomb
from paipu.stats.summary import by_player

#: For each game, how many cards a band spans, and how many bands there are before the last, open one.
_BANDS = {"guandan": (5, 4), "doudizhu": (4, 4), "gandengyan": (1, 5)}
_ON = ["opponent", "partner", "lead"]


def kinds(sample: Sample) -> pl.DataFrame:
    hands = sample.played.group_by("game").agg(hands=pl.len())
    counts = sample.bombs.group_by("game", "kind", "size").agg(count=pl.len()).join(hands, on="game")
    # A straight flush lies just above the bombs of five, if there are any.
    tier = pl.col("kind").replace_strict({"straight_flush": 5.5}, default=99, return_dtype=pl.Float64)
    table = counts.with_columns(per_hand=pl.col("count") / pl.col("hands"))
    return table.sort(pl.when(kind="bomb").then("size").otherwise(tier), "size").collect()


def overall(sample: Sample) -> pl.DataFrame:
    return means(_counted(sample, sample.played, HAND), ["game"], "bombs", total="hands", mean="per_hand")


def per_hand(sample: Sample) -> pl.DataFrame:
    return shares(_counted(sample, sample.played, HAND), "bombs", count="hands", within=["game"])


def players(sample: Sample) -> pl.DataFrame:
    seats = _counted(sample, sample.seats.join(sample.played, on=HAND, how="semi"), SEAT)
    return by_player(seats, "bombs")


def by_own_cards(sample: Sample) -> pl.DataFrame:
    return _by_band(sample, sample.turns, pl.col("left") + pl.col("size").fill_null(0))


def by_target_cards(sample: Sample) -> pl.DataFrame:
    return _by_band(sample, sample.with_targets(sample.turns).filter(on="opponent"), pl.col("target_left"))


def targets(sample: Sample) -> pl.DataFrame:
    return in_order(shares(sample.bombs, "on", count="count", within=["game"]), "on", _ON, "game")


def over(sample: Sample) -> pl.DataFrame:
    return in_order(
        shares(sample.bombs, "over", count="count", within=["game"]), "over", GAMES[sample.game].kinds, "game"
    )


def held(sample: Sample) -> pl.DataFrame:
    table = rates(sample.bombs, ["game", "on"], pl.col("held_trick"), total="bombs", hits="held")
    return in_order(table, "on", _ON, "game")


def outcomes(sample: Sample) -> pl.DataFrame:
    fate = pl.when("held_trick").then(pl.lit("held")).otherwise(pl.lit("overbombed"))
    return rates(
        sample.bombs.with_columns(fate=fate), ["game", "fate"], pl.col("won"), total="bombs", hits="won"
    )


def _counted(sample: Sample, rows: pl.LazyFrame, key: tuple[str, ...]) -> pl.LazyFrame:
    """`rows` with the number of bombs that belong to each."""
    counts = sample.bombs.group_by(key).agg(bombs=pl.len())
    return rows.join(counts, on=key, how="left").with_columns(pl.col("bombs").fill_null(0))


def _by_band(sample: Sample, turns: pl.LazyFrame, cards: pl.Expr) -> pl.DataFrame:
    width, closed = _BANDS[sample.game]
    spans = [f"{n * width + 1}-{(n + 1) * width}" if width > 1 else str(n + 1) for n in range(closed)]
    names = ["0", *spans, f"{closed * width + 1}+"]
    band = ((cards + width - 1) // width).clip(upper_bound=closed + 1)
    table = rates(turns.with_columns(cards=band), ["cards"], is_bomb, total="turns", hits="bombs")
    return table.with_columns(
        pl.col("cards").replace_strict(range(len(names)), names, return_dtype=pl.String)
    )


TABLES = (kinds, overall, per_hand, players, by_own_cards, by_target_cards, targets, over, held, outcomes)
