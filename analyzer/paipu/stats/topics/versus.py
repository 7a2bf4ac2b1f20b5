"""Is one player better than another? Told from their hands against each other, or with the same cards."""

import polars as pl
from scipy.special import ndtri

from paipu.stats.estimates import ALARM_RATE, LEAST_UNITS, mean_of_clusters
from paipu.stats.study import Part
from paipu.stats.tally import HAND, Tally, combined, totals
from paipu.stats.teams import meetings

_PAIR = ("player", "other")
#: The hands needed are those that would show a lead of this size with this chance.
_POWER = 0.8
#: Where repeated deals tie the matches into fewer sets than this, each deal is a unit of its own.
_LEAST_SETS = 10


def versus(part: Part) -> Tally:
    repeats = part.repeats.select(*HAND, "deal", "set")
    seats = (
        part.results.filter("named")
        .join(repeats, on=HAND, how="left")
        .join(part.dealt.deals.lazy().select(*HAND, "seat", "position"), on=[*HAND, "seat"], how="left")
        .with_columns(
            position=pl.when(pl.col("deal").is_not_null()).then("position"),
            unit=pl.coalesce(-1 - pl.col("set"), "match"),
        )
    )
    pairs = meetings(seats, "skill").filter(pl.col("player") < pl.col("other"))
    # In Guandan one team's gain is the other's loss, and should count once.
    lead = (pl.col("skill") - pl.col("other_skill")) / (2 if part.game == "guandan" else 1)
    hands = (
        pairs.filter(pl.col("team") != pl.col("other_team"))
        .group_by(*HAND, *_PAIR, "unit", "deal")
        .agg(pl.col("position").min(), lead=lead.mean())
    )
    holders = seats.drop_nulls("deal").unique([*HAND, "team", "player"])
    measure = part.study.measure
    return combined(
        lambda *sums: _verdicts(*sums).with_columns(measure=pl.lit(measure)),
        totals(hands, [*_PAIR, "unit", "deal", "position"], n=pl.len(), y=pl.col("lead").sum()),
        totals(holders, ["unit", "deal", "position", "player"], n=pl.len(), y=pl.col("skill").sum()),
        totals(pairs, _PAIR, n=pl.len()),
    )


def _verdicts(opposed: pl.DataFrame, holders: pl.DataFrame, met: pl.DataFrame) -> pl.DataFrame:
    swapped = pl.col("position").n_unique().over(*_PAIR, "deal") > 1
    at_table = opposed.select(*_PAIR, "unit", "deal", "n", "y", paired=swapped, basis=pl.lit("table"))
    sums = pl.concat([at_table, _with_same_cards(holders, met)], how="vertical_relaxed")
    few = pl.col("unit").n_unique().over(_PAIR) < _LEAST_SETS
    units = sums.group_by(*_PAIR, "basis", "unit", pl.when(few).then("deal")).agg(pl.col("n", "y").sum())
    paired = sums.group_by(_PAIR).agg(paired=(pl.col("n") * pl.col("paired")).sum())
    return _judged(mean_of_clusters(units, [*_PAIR, "basis"]).join(paired, on=_PAIR))


def _with_same_cards(holders: pl.DataFrame, met: pl.DataFrame) -> pl.DataFrame:
    """For players who never sat at one table, each deal in which they held the same cards."""
    each = holders.select("unit", "deal", "position", "player", mean=pl.col("y") / pl.col("n"))
    others = each.select("deal", "position", other="player", other_mean="mean")
    return (
        each.join(others, on=["deal", "position"])
        .filter(pl.col("player") < pl.col("other"))
        .join(met, on=_PAIR, how="anti")
        .select(
            *_PAIR,
            "unit",
            "deal",
            n=1,
            y=pl.col("mean") - pl.col("other_mean"),
            paired=True,
            basis=pl.lit("cards"),
        )
    )


def _judged(table: pl.DataFrame) -> pl.DataFrame:
    """Each pair turned so that the leader comes first."""
    behind, enough = pl.col("mean") < 0, pl.col("matches") >= LEAST_UNITS

    def turned(ours: pl.Expr | str, theirs: pl.Expr | str) -> pl.Expr:
        return pl.when(behind).then(theirs).otherwise(ours)

    hands, lead = pl.col("n"), pl.col("mean").abs()
    low = turned("mean_low", -pl.col("mean_high"))
    is_clear = enough & (low > 0)
    reach = float(ndtri(1 - ALARM_RATE / 2) + ndtri(_POWER)) * pl.col("error") / lead
    more = (hands * reach**2 - hands).ceil().clip(1).cast(pl.Int64, strict=False)
    return table.select(
        player=turned("player", "other"),
        other=turned("other", "player"),
        basis="basis",
        hands=hands,
        paired="paired",
        lead=lead,
        mean_low=pl.when(enough).then(low),
        mean_high=pl.when(enough).then(turned("mean_high", -pl.col("mean_low"))),
        verdict=pl.when(is_clear).then(pl.lit("better")).otherwise(pl.lit("unclear")),
        more_hands=pl.when(enough & ~is_clear & (lead > 0)).then(more),
    ).sort("hands", *_PAIR, descending=[True, False, False])
