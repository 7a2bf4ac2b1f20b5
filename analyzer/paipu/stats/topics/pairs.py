"""Leads on collusion, for each two opponents. They are reasons to look at some hands, and never findings.

Each test errs on the side of silence, and allows for one player being stronger, or more timid, than another.
A deal that comes again is left out, as bots play it the same way.
"""

import numpy as np
import polars as pl
from scipy.special import bdtrc

from paipu.stats.estimates import MOMENTS
from paipu.stats.intervals import ALARM_RATE, Floats, floats
from paipu.stats.part import Part
from paipu.stats.strengths import expected_gains
from paipu.stats.tally import HAND, MATCH, SEAT, Tally, combined, totals
from paipu.stats.teams import meetings

_PAIR = ("player", "other")
#: A lead rests on the points or on the passes. Meeting often is not enough, because friends do that too.
_TESTS = ("points_p", "passes_p")
#: The median of a squared normal score, and how many units make a score nearly normal.
_MEDIAN_SQUARE, _TYPICAL_UNITS = 0.455, 10


def leads(part: Part) -> Tally:
    seats = part.first_time(part.results.filter("named"))
    opposed = meetings(seats, "skill").filter(pl.col("team") != pl.col("other_team"))
    teams = pl.col("team").n_unique().over(HAND)
    opposed = opposed.with_columns(gain=(pl.col("other_skill") - pl.col("skill")) / teams)
    # Through tribute and levels, a Guandan hand leans on the one before.
    unit = MATCH if part.game == "guandan" else HAND

    hands = opposed.group_by(*HAND, *_PAIR).agg(y=pl.col("gain").mean())
    units = hands.group_by(*unit, *_PAIR).agg(pl.col("y").sum(), n=pl.len().cast(pl.Int64))
    gains = totals(units, _PAIR, **MOMENTS, units=pl.len())
    met = totals(opposed, _PAIR, matches=pl.col("match").n_unique())
    return part.measured(combined(_ranked, met, gains, _passes(part)).no_finer_than(MATCH))


def _passes(part: Part) -> Tally:
    """A seat's first chance on each opponent in a hand, as later ones depend on it.

    How readily one passes depends on the `spot`: where the opponent sits, and which of them is landlord.
    """
    seats = (
        part.first_time(part.seats)
        .select(*SEAT, "player", "named", "role", table=pl.len().over(HAND))
        .filter("named")
    )
    targets = seats.select(*HAND, target="seat", other="player")
    ahead = (pl.col("target") - pl.col("seat")) % pl.col("table")
    chances = (
        part.numbered(part.study.chances_to_beat.lazy())
        .join(seats, on=SEAT, maintain_order="left")
        .join(targets, on=[*HAND, "target"], maintain_order="left")
        .filter(pl.col("player") != pl.col("other"), pl.struct(*HAND, *_PAIR).is_first_distinct())
        .with_columns(spot=pl.format("{}/{} {}", ahead, "table", pl.col("role").eq_missing("landlord")))
    )
    return totals(chances, [*_PAIR, "spot"], chances=pl.len(), passed=pl.col("did").sum())


def _ranked(met: pl.DataFrame, gains: pl.DataFrame, passes: pl.DataFrame) -> pl.DataFrame:
    """Each pair is tested both ways round, and listed the way in which `player` seems to favour `other`."""
    table = (
        _meetings_tested(met)
        .join(_gains_tested(gains), on=_PAIR)
        .join(_passes_tested(passes), on=_PAIR, how="left")
        .with_columns(pl.col("chances", "passed").fill_null(0), pl.col("passes_p").fill_null(1))
    )
    ways, tiny = table.height, np.finfo(float).tiny
    evidence = -pl.sum_horizontal(pl.col("meetings_p", *_TESTS).clip(tiny).log()).round(9)
    table = table.with_columns(evidence=evidence).with_columns(
        (pl.col(_TESTS) * ways * len(_TESTS)).clip(upper_bound=1),
        (pl.col("meetings_p") * ways / 2).clip(upper_bound=1),
    )
    table = table.with_columns(is_lead=pl.min_horizontal(_TESTS) < ALARM_RATE)
    either_way = pl.struct(a=pl.min_horizontal(_PAIR), b=pl.max_horizontal(_PAIR))
    ranked = table.sort("is_lead", "evidence", *_PAIR, descending=[True, True, False, False])
    return ranked.filter(either_way.is_first_distinct()).select(
        *_PAIR, "is_lead", pl.exclude(*_PAIR, "is_lead", "evidence")
    )


def _meetings_tested(met: pl.DataFrame) -> pl.DataFrame:
    """Tests how often two met against random seating, in which each player keeps its number of opponents."""
    matches = pl.col("matches")
    ours, theirs = matches.sum().over("player"), matches.sum().over("other")
    others = matches.sum() - pl.min_horizontal(ours, theirs)
    table = met.with_columns(expected=ours * theirs / others, most=pl.min_horizontal(ours, theirs))
    return table.drop("most").with_columns(
        meetings_p=_at_least(*floats(table, "matches", "expected", "most"))
    )


def _gains_tested(gains: pl.DataFrame) -> pl.DataFrame:
    """What `other` took from `player`, less what their results against everyone else suggest.

    The p-value is Efron's bound for a sum of terms that could as well have had the other sign.
    """
    n, y, nn, ny, yy, usual = (pl.col(column) for column in ("n", "y", "nn", "ny", "yy", "usual"))
    # The estimate from elsewhere is as doubtful as the wilder of the two players' hands.
    scatter = pl.max_horizontal(yy.sum().over(who) / n.sum().over(who) for who in _PAIR)
    variance = yy - 2 * usual * ny + usual**2 * nn + n**2 * scatter / pl.col("worth")
    table = expected_gains(gains).with_columns(
        z=pl.when(variance > 0).then((y - n * usual) / variance.sqrt())
    )
    # Where strengths do not explain the typical pair either, all are judged against that misfit.
    z = pl.col("z")
    misfit = ((z**2).filter(pl.col("units") >= _TYPICAL_UNITS).median() / _MEDIAN_SQUARE).fill_null(1).clip(1)
    p = pl.when(z > 0).then((-(z**2) / (2 * misfit)).exp()).otherwise(1)
    return table.select(*_PAIR, hands=n, gave=y / n, usual=usual, points_p=p)


def _passes_tested(passes: pl.DataFrame) -> pl.DataFrame:
    """A player must pass on this opponent more than on others, and more than others pass on this opponent.

    Each is Fisher's exact test within spots. Hoeffding showed that a binomial's tail bounds that of the sum.
    """
    chances, passed = pl.col("chances"), pl.col("passed")
    columns = {"chances": chances, "passed": passed}
    for who in _PAIR:
        all_passed = passed.sum().over(who, "spot")
        columns[f"{who}_mean"] = chances * all_passed / chances.sum().over(who, "spot")
        columns[f"{who}_most"] = pl.min_horizontal(chances, all_passed)
    table = passes.select(*_PAIR, **columns).group_by(_PAIR, maintain_order=True).sum()
    tests = [_at_least(*floats(table, "passed", f"{who}_mean", f"{who}_most")) for who in _PAIR]
    others = chances.sum().over("player") - chances
    return table.select(
        *_PAIR,
        chances,
        passed,
        rate=passed / chances,
        usual_rate=pl.when(others > 0).then((passed.sum().over("player") - passed) / others),
        passes_p=np.maximum(*tests),
    )


def _at_least(seen: Floats, mean: Floats, most: Floats) -> Floats:
    """The chance of so many or more, out of `most` trials that give `mean` on average."""
    tail = bdtrc(seen - 1, most.astype(np.int64), mean / np.maximum(most, 1))
    return np.where(seen >= mean + 1, tail, 1)


TABLES = (leads,)
