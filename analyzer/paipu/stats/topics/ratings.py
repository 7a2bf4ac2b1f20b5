"""A rating for each player, from who won. Neither an easy role nor a replay of the same cards adds to it."""

from math import log

import polars as pl

from paipu.stats.bradley_terry import fit
from paipu.stats.intervals import Against, normal_reach
from paipu.stats.part import Part
from paipu.stats.sample import held
from paipu.stats.tally import HAND, MATCH, SEAT, Tally, combined, totals

AVERAGE_RATING = 25
#: A lead of so many points doubles the odds of winning.
_DOUBLING = 4
_POINTS_A_LOG_ODD = _DOUBLING / log(2)
#: How far ratings are taken to lie from the average, before any result is known.
_SPREAD = AVERAGE_RATING / 3

_SEAT_OF_CONTEST = ("seat", "side", "player", "role", "share", "deal", "position")


def ratings(part: Part) -> Tally:
    """Contests that are alike in all that matters are counted together, under one code."""
    seats = _guandan_matches(part) if part.game == "guandan" else _single_hands(part)
    score, is_first = pl.col("score"), pl.struct(*HAND, "side").is_first_distinct()
    won = score == score.max().over(HAND)
    seats = (
        seats.filter(pl.col("player").n_unique().over(HAND) > 1)
        .join(part.positions, on=SEAT, how="left")
        .with_columns(won=won, counts=won & is_first)
        .with_columns(share=pl.col("won") / pl.col("counts").sum().over(HAND))
        .with_columns(contest=pl.struct(_SEAT_OF_CONTEST).hash().bitwise_xor().over(HAND))
    )
    seats = held(seats)
    contests = totals(seats, ["contest", *_SEAT_OF_CONTEST], n=pl.len())
    matches = totals(seats, ["player"], matches=pl.col("match").n_unique())
    return combined(_rated, contests, matches).no_finer_than(MATCH)


def _guandan_matches(part: Part) -> pl.LazyFrame:
    """Tribute ties hands together, so a match is one contest, decided by its outcome or else its hands' sum.

    The match takes the number of its first hand whose deal was repeated, so that it is tied to that deal.
    """
    key = (*MATCH, "seat", "team", "player")
    by_outcome = part.contestants.select(*key, score=pl.col("outcome") * 1.0)
    by_hands = (
        part.scored.join(by_outcome, on=MATCH, how="anti").group_by(key).agg(score=pl.col("result").sum())
    )
    first_repeats = part.repeats.lazy().group_by(MATCH).agg(pl.col("hand").min())
    seats = pl.concat([by_outcome, by_hands]).join(first_repeats, on=MATCH, how="left")
    return seats.with_columns(pl.col("hand").fill_null(0), side="team", role=pl.lit(None, pl.String))


def _single_hands(part: Part) -> pl.LazyFrame:
    """Roles change from hand to hand, and what one is worth depends on the size of the table."""
    role = pl.col("role")
    seats = part.seats.with_columns(role=part.role).select(
        *SEAT,
        "player",
        side=pl.when(role == "peasant").then(-1).otherwise("seat"),
        role=pl.when(role.is_in(["landlord", "dealer"])).then(pl.len().over(HAND).cast(pl.String)),
        score=pl.coalesce(pl.col("won").cast(pl.Float64), pl.col("points").sign()),
    )
    return seats.filter((pl.col("score").is_not_null().all() & (pl.col("score") > 0).any()).over(HAND))


def _rated(seats: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    values = errors = pl.Series(dtype=pl.Float64)
    players = matches["player"]
    if seats.height:
        players, *fitted = fit(_weighted(seats), _SPREAD / _POINTS_A_LOG_ODD)
        values, errors = (pl.Series(column * _POINTS_A_LOG_ODD).round(4) for column in fitted)
    table = pl.DataFrame({"player": players, "rating": AVERAGE_RATING + values, "uncertainty": errors})
    rating = pl.col("rating")
    reach = normal_reach(Against.EACH_OTHER.comparisons(table.height)) * pl.col("uncertainty")
    table = matches.join(table, on="player").with_columns(mean_low=rating - reach, mean_high=rating + reach)
    return table.sort("rating", "player", descending=[True, False])


def _weighted(seats: pl.DataFrame) -> pl.DataFrame:
    """All the contests in which a player held the same cards together weigh as much as one."""
    n, same_cards = pl.col("n"), ("player", "deal", "position")
    once = pl.struct("contest", *same_cards).is_first_distinct()
    seats = seats.with_columns(own=n * once).with_columns(
        replays=pl.when(pl.col("deal").is_not_null()).then(pl.col("own").sum().over(same_cards)).otherwise(1)
    )
    weight = n / pl.col("replays").max().over("contest")
    return seats.with_columns(weight=weight).sort("contest", "side", "seat")
