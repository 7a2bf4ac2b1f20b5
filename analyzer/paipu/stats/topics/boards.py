"""Duplicate play: the same deal at several tables, each result against the others' with the same cards."""

import polars as pl

from paipu.stats.contests import numbered_boards
from paipu.stats.estimates import mean_of_clusters
from paipu.stats.study import Part
from paipu.stats.tally import HAND, SEAT, Tally, totals
from paipu.stats.teams import PARTNERS, as_list, with_partners

_SAME_CARDS = ("board", "position")


def boards(part: Part) -> Tally:
    columns = ("board", "position", *HAND, "players", "result", "above_others", "matchpoints")
    return _results(part).then(lambda it: as_list(it).select(*columns, "measure"))


def duplicate(part: Part) -> Tally:
    return _results(part).then(_standings)


def _standings(results: pl.DataFrame) -> pl.DataFrame:
    """Each board is one unit of the interval."""
    units = results.group_by(*PARTNERS, "board").agg(n=pl.len(), y=pl.col("above_others").sum())
    scores = results.group_by(*PARTNERS, "measure").agg(pl.col("matchpoints").mean().round(9))
    table = mean_of_clusters(units, PARTNERS).join(
        scores, on=PARTNERS, nulls_equal=True, maintain_order="left"
    )
    table = table.sort("matchpoints", "mean", descending=True, maintain_order=True)
    return as_list(table).select(
        "players",
        pl.col("n").alias("hands"),
        "matchpoints",
        pl.col("mean").alias("above_others"),
        "^mean_.*$",
        "measure",
    )


def _results(part: Part) -> Tally:
    """One row for each team that held some cards which another table also played."""
    numbered = numbered_boards(part)
    dealt = (
        part.dealt.deals.lazy().join(part.repeats, on=HAND, how="semi").join(numbered, on=HAND, how="anti")
    )
    boards = pl.concat([numbered, dealt.select(*SEAT, "position", "deal")], how="diagonal_relaxed")
    seats = (
        part.scored.filter(pl.col("named").all().over(HAND))
        .join(boards, on=SEAT)
        .join(part.order_read, on="match")
    )
    if part.game == "guandan":
        teams = with_partners(seats, HAND)
    else:
        teams = seats.drop("seat").with_columns(one="player", two=pl.lit(None, pl.String))
    keys = ["nth", *HAND, "event", "round", "board", "deal", "position", *PARTNERS]
    measure = part.study.measure
    table = totals(teams, keys, result=pl.col("result").sum()).no_finer_than(HAND)
    return table.then(lambda it: _compared(_with_boards_named(it)).with_columns(measure=pl.lit(measure)))


def _with_boards_named(results: pl.DataFrame) -> pl.DataFrame:
    """Deals are numbered as they were first met. A sheet's boards are named after their event too.

    If a team plays one number twice in an event, the numbers start again with each round.
    """
    restarts = pl.struct("board", *PARTNERS).is_duplicated().any().over("event")
    several = pl.col("event").drop_nulls().n_unique() > 1
    name = [pl.when(several).then("event"), pl.when(restarts).then("round"), pl.col("board")]
    number = pl.col("first").rank("dense").over(pl.col("deal").is_null())
    return (
        results.with_columns(pl.concat_str(name, separator=" / ", ignore_nulls=True).alias("board"))
        .with_row_index("first")
        .with_columns(pl.col("first").min().over("board", "deal"))
        .with_columns(
            board=pl.when(pl.col("deal").is_null()).then("board").otherwise(pl.format("#{}", number))
        )
        .sort("first", "position", maintain_order=True)
    )


def _compared(results: pl.DataFrame) -> pl.DataFrame:
    """Matchpoints are the share of the other tables that a result beat, with a half for each tie."""
    result, others = pl.col("result"), pl.len().over(_SAME_CARDS) - 1
    return results.filter(others > 0).with_columns(
        above_others=(result - (result.sum().over(_SAME_CARDS) - result) / others).round(9),
        matchpoints=(result.rank("average").over(_SAME_CARDS) - 1) / others,
    )


TABLES = (boards, duplicate)
