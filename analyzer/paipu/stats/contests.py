"""How whole Guandan matches came out for each seat, and which boards of a duplicate event it played."""

from typing import get_args

import polars as pl

from paipu.log.model import NotPlayed
from paipu.rules.guandan.seating import SEATS
from paipu.stats.deals.counts import RANK
from paipu.stats.deals.decks import tables_in
from paipu.stats.expressions import tag
from paipu.stats.sample import Sample, at_table
from paipu.stats.tally import HAND, MATCH, SEAT


def rank_in(column: str) -> pl.Expr:
    return pl.col(column).cast(RANK).to_physical().cast(pl.Int8)


def contestants_in(sample: Sample) -> pl.LazyFrame:
    """One row a seat of each match that ended. `outcome` is 1, 0 or -1.

    Where levels do not climb, the `level_difference` is that of the levels gained.
    """
    gained = sample.all_seats.filter(seat=0).group_by(MATCH).agg(gained=pl.col("points").sum().cast(pl.Int64))
    tables = tables_in(sample.matches.filter(game="guandan"), "guandan")
    climbs = pl.col("options").is_in(
        [text for text, table in tables.items() if table.rules.levels == "climb"]
    )
    lead = pl.when(climbs).then(rank_in("final_level_0") - rank_in("final_level_1")).otherwise("gained")
    outcome = pl.coalesce(1 - 2 * pl.col("winner"), pl.when(pl.col("ending") == "stopped", lead == 0).then(0))
    matches = (
        sample.sound_matches.filter(game="guandan")
        .join(gained, on=MATCH, how="left")
        .select("match", "players", outcome=outcome, level_difference=lead)
        .drop_nulls("outcome")
    )
    sign = 1 - 2 * pl.col("team")
    return _by_seat(matches, sample.game).with_columns(pl.col("outcome", "level_difference") * sign)


def in_standings(sample: Sample, contestants: pl.LazyFrame) -> pl.LazyFrame:
    """The seats that a league table counts. One with a bye has no `outcome`."""
    seats = pl.concat([contestants, _in_unplayed(sample)], how="diagonal_relaxed")
    are_opposed = (pl.col("named").all() & (pl.col("player").n_unique() > 1)).over(MATCH)
    counted = seats.filter(pl.when(pl.col("outcome").is_null()).then("named").otherwise(are_opposed))
    return counted.join(sample.matches.select("match", "is_team_name"), on=MATCH, maintain_order="left")


def _in_unplayed(sample: Sample) -> pl.LazyFrame:
    """A double forfeit is a loss for both teams."""
    ending = pl.col("ending")
    matches = sample.sound_matches.filter(ending.is_in(get_args(NotPlayed)))
    outcome = pl.when(ending == "double_forfeit").then(-1)
    return _by_seat(matches.select("match", "players", outcome=outcome), sample.game)


def _by_seat(matches: pl.LazyFrame, game: str) -> pl.LazyFrame:
    """A row for each seat of these matches, with its `player` in place of their `players`."""
    seats = matches.join(pl.LazyFrame({"seat": range(SEATS)}, {"seat": pl.Int8}), how="cross")
    return at_table(seats.with_columns(player=pl.col("players").list.get("seat")), game).drop("players")


def numbered_boards(sample: Sample) -> pl.LazyFrame:
    """The seats of matches of one hand that have the tag `board`, as score sheets make them."""
    event = pl.concat_str(pl.col("played_at").dt.date(), tag("event"), separator=" ", ignore_nulls=True)
    matches = sample.matches.filter(hands=1).select(
        "match", event=event, round=tag("round"), board=tag("board")
    )
    seats = sample.seats.select(*SEAT, position="team", name=pl.when("named").then("player"))
    return seats.join(matches.drop_nulls("board"), on=MATCH)


def round_of_board(times_played: pl.Expr) -> pl.Expr:
    """A board's round, where it is needed: if anyone plays a number twice, each round numbers them anew."""
    twice = (times_played > 1) & pl.col("board").is_not_null()
    return pl.when(twice.any().over("event")).then("round")


def deals_of_boards(seats: pl.DataFrame) -> pl.DataFrame:
    """A `deal` for each hand of `numbered_boards`, which stands in for the cards that a sheet lacks."""
    times = pl.when(pl.col("name").is_not_null()).then(
        pl.col("match").n_unique().over("event", "board", "name")
    )
    seats = seats.with_columns(times=times).with_columns(round=round_of_board(pl.col("times")))
    return seats.select(*HAND, deal=pl.struct("event", "round", "board").hash()).unique(HAND)
