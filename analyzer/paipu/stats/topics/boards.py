"""Duplicate play: the same deal at several tables, each result against the others' with the same cards."""

from collections.abc import Callable, Sequence

import polars as pl

from paipu.stats.contests import round_of_board
from paipu.stats.estimates import mean_of_units
from paipu.stats.intervals import Against
from paipu.stats.part import Part
from paipu.stats.tally import HAND, SEAT, Tally, totals
from paipu.stats.teams import PARTNERS, as_list, with_partners

#: A board is known by its deal, or else by what a sheet calls it.
_BOARD = ("event", "round", "board", "deal")
_SAME_CARDS = ("nth_board", "position")


def boards(part: Part) -> Tally:
    return _compared(part, _teams(part, pl.col("listed")), HAND, _listed)


def duplicate(part: Part) -> Tally:
    return _compared(part, _teams(part, pl.lit(True)), [], _standings)


def _teams(part: Part, wanted: pl.Expr) -> pl.LazyFrame:
    """One row for each team that played a sheet's numbered board, or a repeated deal that is `wanted`."""
    numbered = part.boards.drop("name")
    repeats = part.repeats.lazy().filter(wanted)
    dealt = part.shown.deals.lazy().filter("whole").join(repeats, on=HAND, how="semi")
    dealt = dealt.join(numbered, on=HAND, how="anti").select(*SEAT, "position", "deal")
    seats = part.scored.join(pl.concat([numbered, dealt], how="diagonal_relaxed"), on=SEAT)
    seats = seats.filter(pl.col("named").all().over(HAND))
    if part.game == "guandan":
        return with_partners(seats, HAND)
    return seats.drop("seat").with_columns(one="player", two=pl.lit(None, pl.String))


def _compared(
    part: Part, teams: pl.LazyFrame, kept: Sequence[str], finish: Callable[[pl.DataFrame], pl.DataFrame]
) -> Tally:
    results = totals(teams, [*kept, *_BOARD, "position", *PARTNERS, "result"], n=pl.len())
    return part.measured(results.then(_numbered).then(_scored).then(finish))


def _numbered(results: pl.DataFrame) -> pl.DataFrame:
    results = results.with_columns(round=round_of_board(pl.col("n").sum().over("event", "board", *PARTNERS)))
    return results.with_row_index("nth_board").with_columns(pl.col("nth_board").min().over(_BOARD))


def _scored(results: pl.DataFrame) -> pl.DataFrame:
    """Matchpoints are the share of the other tables that a result beat, with a half for each tie."""
    n, result = pl.col("n"), pl.col("result")
    counts = results.group_by(*_SAME_CARDS, "result").agg(n.sum()).sort("result")
    others = n.sum().over(_SAME_CARDS) - 1
    scores = counts.filter(others > 0).select(
        *_SAME_CARDS,
        result,
        above_others=(result - ((n * result).sum().over(_SAME_CARDS) - result) / others).round(9),
        matchpoints=(n.cum_sum().over(_SAME_CARDS) - (n + 1) / 2) / others,
    )
    return results.join(scores, on=[*_SAME_CARDS, "result"], maintain_order="left")


def _listed(results: pl.DataFrame) -> pl.DataFrame:
    """Deals are numbered as they were first met. A sheet's boards are named after their event and round."""
    of_sheet = pl.col("deal").is_null()
    event = pl.when(pl.col("event").drop_nulls().n_unique() > 1).then("event")
    name = pl.concat_str(event, "round", "board", separator=" / ", ignore_nulls=True)
    number = pl.format("#{}", pl.col("nth_board").rank("dense").over(of_sheet))
    table = results.with_columns(board=pl.when(of_sheet).then(name).otherwise(number))
    columns = ("board", "position", *HAND, "players", "result", "above_others", "matchpoints")
    return as_list(table.sort(_SAME_CARDS, maintain_order=True)).select(columns)


def _standings(results: pl.DataFrame) -> pl.DataFrame:
    """Each board is one unit of the interval."""
    n = pl.col("n")
    units = results.group_by(*PARTNERS, "nth_board").agg(n.sum(), y=(n * pl.col("above_others")).sum())
    scores = results.group_by(PARTNERS).agg(((pl.col("matchpoints") * n).sum() / n.sum()).round(9))
    table = mean_of_units(units, PARTNERS, Against.EACH_OTHER).join(
        scores, on=PARTNERS, nulls_equal=True, maintain_order="left"
    )
    table = table.sort("matchpoints", "mean", descending=True, maintain_order=True)
    named = as_list(table).rename({"n": "hands", "mean": "above_others"})
    return named.select("players", "hands", "matchpoints", "above_others", "mean_low", "mean_high")


TABLES = (boards, duplicate)
