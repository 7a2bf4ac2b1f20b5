"""How much of a result is the luck of the deal."""

import polars as pl

from paipu.stats.deals.luck import FEATURES
from paipu.stats.estimates import rates
from paipu.stats.study import Part
from paipu.stats.tally import HAND, Tally, hand_number, totals


def strength(part: Part) -> Tally:
    """A team counts once."""
    teams = part.results.filter(pl.col("seat") == pl.col("team")).drop_nulls("strength")
    table = rates(teams, ["strength"], pl.col("won"), total="hands", hits="won").from_hands(teams)
    return table.no_finer_than(HAND) if part.game == "guandan" else table


def luck(part: Part) -> Tally:
    seats, measure = part.results.drop_nulls("luck"), part.study.measure
    result = pl.col("result") - pl.col("result").mean().over(hand_number)
    squares = totals(
        seats.with_columns(result),
        [],
        hands=hand_number.n_unique(),
        before=(pl.col("result") ** 2).sum(),
        after=((pl.col("result") - pl.col("luck")) ** 2).sum(),
    )
    left = pl.when(pl.col("before") > 0).then(pl.col("after") / pl.col("before"))
    return squares.no_finer_than(HAND).then(
        lambda it: it.select("hands", explained=1 - left, narrower=1 - left.sqrt(), measure=pl.lit(measure))
    )


def worth(part: Part) -> Tally:
    """Features that a game does not have get no weight, and no row."""
    model = part.study.luck
    table = pl.DataFrame({"feature": FEATURES}).with_columns(
        worth=model.weights.mean(axis=0).round(9) if model else pl.lit(0.0),
        measure=pl.lit(part.study.measure),
    )
    return Tally((), lambda: table.filter(pl.col("worth") != 0), finest=())


TABLES = (strength, luck, worth)
