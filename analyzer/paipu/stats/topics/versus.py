"""Is one player better than another? Told from their hands against each other, or with the same cards."""

from statistics import NormalDist

import polars as pl

from paipu.stats.deals.repeats import TIE, tied, with_units
from paipu.stats.estimates import mean_of_units
from paipu.stats.intervals import LEAST_UNITS, Against, comparisons_among, normal_reach
from paipu.stats.part import Part
from paipu.stats.sample import held
from paipu.stats.tally import HAND, SEAT, Tally, combined, totals
from paipu.stats.teams import meetings

_PAIR = ("player", "other")
_ROW = (*_PAIR, "basis")
#: The hands needed are those that would show a lead of this size with this chance.
_POWER = 0.8


def versus(part: Part) -> Tally:
    seats = held(tied(part.results, part.repeats.lazy()).join(part.positions, on=SEAT, how="left"))
    return part.measured(combined(_verdicts, _at_one_table(seats, part), _holders(seats)))


def _at_one_table(seats: pl.LazyFrame, part: Part) -> Tally:
    """Sums each player's lead over each opponent.

    `edge` is 1 where only the player was given a role without bidding for it, and -1 where only the other
    was.
    """
    named = seats.filter("named")
    landlord, dealer = (pl.col("role").eq_missing(role) for role in ("landlord", "dealer"))
    named = named.with_columns(
        landlord=landlord, given=(dealer | landlord & part.of_hand("bid").is_null()) * 1.0
    )
    pairs = meetings(held(named), "skill", "landlord", "given", table=["nth_hand"]).filter(
        pl.col("player") < pl.col("other"), pl.col("team") != pl.col("other_team")
    )
    # In Guandan one team's gain is the other's loss, and should count once.
    lead = (pl.col("skill") - pl.col("other_skill")) / (2 if part.game == "guandan" else 1)
    pairs = pairs.with_columns(y=lead, edge=pl.col("given") - pl.col("other_given"))
    hands = pairs.group_by("nth_hand", *_PAIR).agg(
        pl.col(*HAND, *TIE, "deal").first(),
        pl.col("position").min(),
        pl.col("landlord", "other_landlord").any(),
        pl.col("y", "edge").mean(),
    )
    sums = {name: pl.col(name).sum() for name in ("y", "landlord", "other_landlord")}
    return totals(hands, [*_PAIR, "match", *TIE, "deal", "position", "edge"], n=pl.len(), **sums)


def _holders(seats: pl.LazyFrame) -> Tally:
    """Sums who held which cards in what `company`, a code for the other players and where they sat."""
    repeated = seats.drop_nulls("deal").with_columns(table=pl.len().over(HAND))
    ahead = (pl.col("other_seat") - pl.col("seat")) % pl.col("table")
    others = meetings(repeated).select(*SEAT, code=pl.struct(ahead, "other").hash())
    company = others.group_by(SEAT).agg(company=pl.col("code").bitwise_xor())
    holders = repeated.filter("named").join(company, on=SEAT)
    return totals(
        holders, [*TIE, "deal", "position", "company", "player"], n=pl.len(), y=pl.col("skill").sum()
    )


def _verdicts(opposed: pl.DataFrame, holders: pl.DataFrame) -> pl.DataFrame:
    swapped = pl.col("position").n_unique().over(*_PAIR, "deal") > 1
    at_table = opposed.with_columns(paired=swapped, basis=pl.lit("table"))
    sums = pl.concat([at_table, _with_same_cards(holders)], how="diagonal_relaxed")
    sums = _with_even_roles(with_units(sums, _ROW))
    n, landlords = pl.col("n"), [pl.col(name).sum() for name in ("landlord", "other_landlord")]
    one_landlord = (pl.min_horizontal(landlords) == 0) & (pl.max_horizontal(landlords) >= LEAST_UNITS)
    facts = sums.group_by(_ROW).agg(
        hands=n.sum(), paired=(n * pl.col("paired")).sum(), fixed_roles=one_landlord | pl.col("uneven").any()
    )
    units = sums.group_by(*_ROW, "unit").agg((pl.col("n", "y") * pl.col("weight")).sum())
    return _judged(mean_of_units(units, _ROW, Against.FIXED_VALUE).join(facts, on=_ROW))


def _with_even_roles(sums: pl.DataFrame) -> pl.DataFrame:
    """Gives each sum a `weight`, such that the two players count as having had the given role equally often.

    That takes some hands with each of them in the role. Without those the roles are `uneven`, unless one
    player's excess is too small to matter among all their hands.
    """
    n, edge = pl.col("n"), pl.col("edge").fill_null(0)
    ours, theirs = ((n * way.clip(0)).sum().over(_ROW) for way in (edge, -edge))
    hands = [(n * way).sum().over(_ROW) for way in (edge > 0, edge < 0)]
    can_weigh = pl.min_horizontal(hands) >= LEAST_UNITS
    own_way = pl.when(edge > 0).then(ours).otherwise(theirs)
    stands_out = (ours - theirs) ** 2 > n.sum().over(_ROW)
    return sums.with_columns(
        weight=pl.when(can_weigh, edge != 0).then((ours + theirs) / 2 / own_way).otherwise(1.0),
        uneven=~can_weigh & stands_out & (pl.max_horizontal(hands) >= LEAST_UNITS),
    )


def _with_same_cards(holders: pl.DataFrame) -> pl.DataFrame:
    """Each deal in which two players held the same cards, with the same partners and opponents."""
    alike = ["deal", "position", "company"]
    each = holders.select(*TIE, *alike, "player", mean=pl.col("y") / pl.col("n"))
    pairs = each.join(each.select(*alike, other="player", other_mean="mean"), on=alike)
    deals = (
        pairs.filter(pl.col("player") < pl.col("other"))
        .group_by(*_PAIR, *TIE, "deal", "position")
        .agg(y=(pl.col("mean") - pl.col("other_mean")).mean())
    )
    return deals.with_columns(n=1, paired=True, basis=pl.lit("cards"))


def _judged(table: pl.DataFrame) -> pl.DataFrame:
    """Gives each pair its verdict, and turns it round if need be so that the leader comes first."""
    behind, enough = pl.col("mean") < 0, pl.col("units") >= LEAST_UNITS

    def turned(ours: pl.Expr | str, theirs: pl.Expr | str) -> pl.Expr:
        return pl.when(behind).then(theirs).otherwise(ours)

    hands, lead = pl.col("hands"), pl.col("mean").abs()
    low = turned("mean_low", -pl.col("mean_high"))
    is_clear = (enough & (low > 0)).fill_null(False)
    comparisons = comparisons_among(table["units"].to_numpy(), Against.FIXED_VALUE)
    reach = (normal_reach(comparisons) + NormalDist().inv_cdf(_POWER)) * pl.col("error") / lead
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
        more_hands=pl.when(enough, low <= 0, lead > 0, ~pl.col("fixed_roles")).then(more),
    ).sort(-pl.col("hands"), *_ROW)
