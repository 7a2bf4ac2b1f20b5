"""Bombs: how many, when, on whom and to what end."""

import polars as pl

from paipu.rules.guandan.shapes import BOMB_TIERS
from paipu.stats.estimates import means, rates, shares
from paipu.stats.holdings import dealt, wilds
from paipu.stats.sample import HAND, SEAT, Sample, in_order, is_bomb
from paipu.stats.summary import KINDS

#: Bands of cards in hand, as the most cards in each and its name.
_BANDS = {0: "0", 5: "1-5", 10: "6-10", 15: "11-15", 20: "16-20", None: "21+"}
_ON = ["opponent", "partner", "lead"]


def kinds(sample: Sample) -> pl.DataFrame:
    hands = sample.played.group_by("game").agg(hands=pl.len())
    counts = sample.bombs.group_by("game", "kind", "size").agg(count=pl.len()).join(hands, on="game")
    table = counts.with_columns(
        per_hand=pl.col("count") / pl.col("hands"), tier=pl.format("{} {}", "kind", "size")
    )
    return in_order(table.collect(), "tier", [f"{kind} {size}" for kind, size in BOMB_TIERS], "game").drop(
        "tier"
    )


def overall(sample: Sample) -> pl.DataFrame:
    return means(_counted(sample, sample.played, HAND), ["game"], "bombs", total="hands", mean="per_hand")


def per_hand(sample: Sample) -> pl.DataFrame:
    return shares(_counted(sample, sample.played, HAND), "bombs", count="hands", within=["game"])


def players(sample: Sample) -> pl.DataFrame:
    """Players without a name are told apart by seat."""
    seats = _counted(sample, sample.seats.join(sample.played, on=HAND, how="semi"), SEAT)
    named = seats.with_columns(seat=pl.when(pl.col("player").is_null()).then("seat"))
    table = means(named, ["game", "player", "seat"], "bombs", total="hands", mean="per_hand")
    return table.sort("game", "hands", descending=[False, True], maintain_order=True)


def by_own_cards(sample: Sample) -> pl.DataFrame:
    return _by_band(sample.turns, pl.col("left") + pl.col("size").fill_null(0))


def by_target_cards(sample: Sample) -> pl.DataFrame:
    # Partners sit opposite each other, so an opponent's seat is an odd number of places away.
    against_opponent = (pl.col("seat") - pl.col("target")) % 2 == 1
    return _by_band(sample.turns.filter(against_opponent), pl.col("target_left"))


def targets(sample: Sample) -> pl.DataFrame:
    return in_order(shares(sample.bombs, "on", count="count", within=["game"]), "on", _ON, "game")


def over(sample: Sample) -> pl.DataFrame:
    return in_order(shares(sample.bombs, "over", count="count", within=["game"]), "over", KINDS, "game")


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


def _by_band(turns: pl.LazyFrame, cards: pl.Expr) -> pl.DataFrame:
    band = pl.coalesce(
        pl.when(most is None or cards <= most).then(pl.lit(name)) for most, name in _BANDS.items()
    )
    table = rates(turns.with_columns(cards=band), ["game", "cards"], is_bomb, total="turns", hits="bombs")
    return in_order(table, "cards", list(_BANDS.values()), "game")


TABLES = (
    kinds,
    overall,
    per_hand,
    players,
    by_own_cards,
    by_target_cards,
    targets,
    over,
    held,
    outcomes,
    dealt,
    wilds,
)
