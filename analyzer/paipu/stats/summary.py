"""How much was played, how much of it could be checked, and who won."""

import polars as pl

from paipu.rules.games import GAMES
from paipu.stats.audit import coverage_of
from paipu.stats.estimates import means, rates, shares
from paipu.stats.sample import HAND, Sample, in_order, is_play


def games(sample: Sample) -> pl.DataFrame:
    matches = pl.concat(
        [
            sample.hands.select("game", "match").unique(),
            sample.sound_matches.filter(hands=0).select("game", "match"),
        ]
    )
    counts = [
        matches.group_by("game").agg(matches=pl.len()),
        sample.hands.group_by("game").agg(hands=pl.len()),
        sample.actions.group_by("game").agg(plays=is_play.sum(), passes=(pl.col("type") == "pass").sum()),
    ]
    table = sample.tables.matches.select("game").unique()
    for count in counts:
        table = table.join(count, on="game", how="left")
    return table.with_columns(pl.exclude("game").fill_null(0).cast(pl.Int64)).sort("game").collect()


def coverage(sample: Sample) -> pl.DataFrame:
    return coverage_of(sample.tables)


def teams(sample: Sample) -> pl.DataFrame:
    sides = sample.seats.select("match", "hand", "game", "won", team="side").unique()
    return rates(sides, ["game", "team"], pl.col("won"), total="hands", hits="won")


def first_out(sample: Sample) -> pl.DataFrame:
    firsts = sample.seats.filter(place=1).join(sample.hands.select(*HAND, "seats"), on=HAND)
    return shares(firsts, "seat", count="hands", within=["seats"])


def plays(sample: Sample) -> pl.DataFrame:
    table = shares(sample.actions.filter(is_play), "kind", count="count", within=["game"])
    return in_order(table, "kind", GAMES[sample.game].kinds, "game")


def points(sample: Sample) -> pl.DataFrame:
    return by_player(sample.seats.drop_nulls("points"), "points")


def by_player(seats: pl.LazyFrame, value: str) -> pl.DataFrame:
    """The sum and mean of a column, most hands first. Players without a name are told apart by seat."""
    named = seats.with_columns(seat=pl.when(pl.col("player").is_null()).then("seat"))
    table = means(named, ["player", "seat"], value, total="hands", mean="per_hand")
    return table.sort("hands", descending=True, maintain_order=True)


TABLES = (games, coverage, first_out, plays)
