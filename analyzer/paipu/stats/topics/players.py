"""Each player and partnership beside the field."""

import polars as pl

from paipu.stats.estimates import means, shares
from paipu.stats.field import means_in_field, rates_in_field
from paipu.stats.intervals import Against
from paipu.stats.part import Part
from paipu.stats.tally import HAND, Tally, combined, totals
from paipu.stats.teams import PARTNERS, as_list, with_partners
from paipu.stats.topics import bombs as bomb_tables
from paipu.stats.topics.ratings import ratings
from paipu.stats.topics.versus import versus


def wins(part: Part) -> Tally:
    return rates_in_field(part.seats, ["player"], "won")


def places(part: Part) -> Tally:
    """An unranked seat is given the place 0 while it is counted, because a null would be left out."""
    place = pl.col("place").fill_null(0)
    seats = part.seats.filter((pl.col("place") == 1).any().over("nth_hand")).with_columns(place)
    tally = shares(seats, "place", count="hands", within=["player"]).with_columns(
        pl.col("place").replace(0, None)
    )
    most_hands = -pl.col("hands").sum().over("player")
    return tally.then(lambda table: table.sort(most_hands, "player", "place", nulls_last=True))


def points(part: Part) -> Tally:
    return means_in_field(part.seats, ["player"], "points")


def bombs(part: Part) -> Tally:
    return bomb_tables.players(part)


def skill(part: Part) -> Tally:
    seats = part.results.drop_nulls("luck")

    def finish(table: pl.DataFrame, sums: pl.DataFrame) -> pl.DataFrame:
        table = table.join(sums, on="player").sort("hands", "player", descending=[True, False])
        each = pl.col("result", "luck") / pl.col("hands")
        return table.select("player", "hands", each, pl.col("mean").alias("skill"), "^mean_.*$")

    sums = totals(seats, ["player"], result=pl.col("result").sum(), luck=pl.col("luck").sum())
    table = means(seats, ["player"], "skill", total="hands", mean="mean", against=Against.EACH_OTHER)
    return part.measured(combined(finish, table, sums))


def partnerships(part: Part) -> Tally:
    return rates_in_field(_teams(part), PARTNERS, "won").then(as_list)


def partnership_points(part: Part) -> Tally:
    return means_in_field(_teams(part), PARTNERS, "points").then(as_list)


def _teams(part: Part) -> pl.LazyFrame:
    return with_partners(
        part.seats.select(*HAND, "nth_hand", "seat", "team", "player", "won", "points"), ["nth_hand"]
    )


TABLES = (wins, versus, places, points, bombs, skill, ratings)
OF_PARTNERSHIPS = (partnerships, partnership_points)
