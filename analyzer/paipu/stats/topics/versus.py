"""Is one player better than another? Told from their hands against each other, or with the same cards."""

import polars as pl
from scipy.special import ndtri

from paipu.stats.estimates import ALARM_RATE, LEAST_UNITS, mean_of_clusters, units_of
from paipu.stats.sample import held
from paipu.stats.study import Part
from paipu.stats.tally import HAND, SEAT, Tally, combined, totals
from paipu.stats.teams import meetings

_PAIR = ("player", "other")
#: The hands needed are those that would show a lead of this size with this chance.
_POWER = 0.8


def versus(part: Part) -> Tally:
    """A match with no repeated deal is a set by itself."""
    seats = held(
        part.results.join(part.repeats.select(*HAND, "deal", "set"), on=HAND, how="left")
        .join(part.shown.deals.lazy().select(*SEAT, "position"), on=SEAT, how="left")
        .with_columns(
            position=pl.when(pl.col("deal").is_not_null()).then("position"),
            set=pl.coalesce(-1 - pl.col("set"), "match"),
        )
    )
    measure = part.study.measure
    return combined(
        lambda *sums: _verdicts(*sums).with_columns(measure=pl.lit(measure)),
        _at_one_table(seats, part.game),
        _holders(seats),
    )


def _at_one_table(seats: pl.LazyFrame, game: str) -> Tally:
    named = seats.filter("named").with_columns(landlord=pl.col("role").eq_missing("landlord"))
    pairs = meetings(named, "skill", "landlord").filter(
        pl.col("player") < pl.col("other"), pl.col("team") != pl.col("other_team")
    )
    # In Guandan one team's gain is the other's loss, and should count once.
    lead = (pl.col("skill") - pl.col("other_skill")) / (2 if game == "guandan" else 1)
    landlords = pl.col("landlord", "other_landlord")
    hands = pairs.group_by(*HAND, *_PAIR, "set", "deal").agg(
        pl.col("position").min(), landlords.any(), y=lead.mean()
    )
    sums = {name: pl.col(name).sum() for name in ("y", "landlord", "other_landlord")}
    return totals(hands, [*_PAIR, "set", "deal", "position"], n=pl.len(), **sums)


def _holders(seats: pl.LazyFrame) -> Tally:
    """Who held which cards in what `company`: a code for the other names, and where they sat from it."""
    repeated = seats.drop_nulls("deal").with_columns(table=pl.len().over(HAND))
    ahead = (pl.col("other_seat") - pl.col("seat")) % pl.col("table")
    others = meetings(repeated).select(*SEAT, code=pl.struct(ahead, "other").hash())
    company = others.group_by(SEAT).agg(company=pl.col("code").bitwise_xor())
    holders = repeated.filter("named").join(company, on=SEAT)
    return totals(
        holders, ["set", "deal", "position", "company", "player"], n=pl.len(), y=pl.col("skill").sum()
    )


def _verdicts(opposed: pl.DataFrame, holders: pl.DataFrame) -> pl.DataFrame:
    swapped = pl.col("position").n_unique().over(*_PAIR, "deal") > 1
    at_table = opposed.with_columns(paired=swapped, basis=pl.lit("table"))
    sums = pl.concat([at_table, _with_same_cards(holders)], how="diagonal_relaxed")
    by, landlords = [*_PAIR, "basis"], [pl.col(it).sum() for it in ("landlord", "other_landlord")]
    facts = sums.group_by(by).agg(
        paired=(pl.col("n") * pl.col("paired")).sum(),
        fixed_roles=(pl.min_horizontal(landlords) == 0) & (pl.max_horizontal(landlords) >= LEAST_UNITS),
    )
    return _judged(mean_of_clusters(units_of(sums, by), by).join(facts, on=by))


def _with_same_cards(holders: pl.DataFrame) -> pl.DataFrame:
    """Each deal in which two players held the same cards, with the same partners and opponents."""
    alike = ["deal", "position", "company"]
    each = holders.select("set", *alike, "player", mean=pl.col("y") / pl.col("n"))
    pairs = each.join(each.select(*alike, other="player", other_mean="mean"), on=alike)
    deals = (
        pairs.filter(pl.col("player") < pl.col("other"))
        .group_by(*_PAIR, "set", "deal", "position")
        .agg(y=(pl.col("mean") - pl.col("other_mean")).mean())
    )
    return deals.with_columns(n=1, paired=True, basis=pl.lit("cards"))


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
        verdict=pl.when("fixed_roles")
        .then(pl.lit("fixed_roles"))
        .when(is_clear)
        .then(pl.lit("better"))
        .otherwise(pl.lit("unclear")),
        more_hands=pl.when(enough, ~is_clear, lead > 0, ~pl.col("fixed_roles")).then(more),
    ).sort(-pl.col("hands"), *_PAIR, "basis")
