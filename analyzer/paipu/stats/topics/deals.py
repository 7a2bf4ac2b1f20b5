"""How much of a result is the luck of the deal."""

import polars as pl

from paipu.stats.deals.luck import FEATURES
from paipu.stats.estimates import rates
from paipu.stats.part import Part
from paipu.stats.tally import HAND, Tally, hand_number, totals


def strength(part: Part) -> Tally:
    """How often each band of strength won. A team counts once, and not once for each of its seats."""
    teams = part.results.filter(pl.col("seat") == pl.col("team")).drop_nulls("strength")
    table = rates(teams, ["strength"], pl.col("won"), total="hands", hits="won").from_hands(teams)
    return table.no_finer_than(HAND) if part.game == "guandan" else table


def luck(part: Part) -> Tally:
    seats = part.results.drop_nulls("luck")
    result = pl.col("result") - pl.col("result").mean().over(hand_number)
    squares = totals(
        seats.with_columns(result),
        [],
        hands=hand_number.n_unique(),
        before=(pl.col("result") ** 2).sum(),
        after=((pl.col("result") - pl.col("luck")) ** 2).sum(),
    )
    left = pl.when(pl.col("before") > 0).then(pl.col("after") / pl.col("before"))
    tally = squares.then(lambda sums: sums.select("hands", explained=1 - left, narrower=1 - left.sqrt()))
    return part.measured(tally.no_finer_than(HAND))


def worth(part: Part) -> Tally:
    """Features that a game does not have get no weight, and no row."""
    model = part.study.luck
    weights = model.weights.mean(axis=0).round(9) if model else pl.lit(0.0)
    table = pl.DataFrame({"feature": FEATURES}).with_columns(worth=weights).filter(pl.col("worth") != 0)
    return part.measured(Tally((), lambda: table, finest=()))


TABLES = (strength, luck, worth)
