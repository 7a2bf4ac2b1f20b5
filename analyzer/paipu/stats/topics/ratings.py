"""A rating for each player, from OpenSkill's Plackett-Luce model. Each match is one contest."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from statistics import NormalDist, fmean

import polars as pl
from openskill.models import PlackettLuce, PlackettLuceRating

from paipu.stats.estimates import ALARM_RATE
from paipu.stats.study import Part
from paipu.stats.tally import MATCH, Tally, totals

_SCHEMA = {"player": pl.String, "matches": pl.Int64, "rating": pl.Float64, "uncertainty": pl.Float64}
_GOLDEN_RATIO = (1 + 5**0.5) / 2
FIRST_RATING = PlackettLuce().mu
_REACH = NormalDist().inv_cdf(1 - ALARM_RATE / 2)


def ratings(part: Part) -> Tally:
    """A team's score is its outcome where the match has one, and otherwise the sum of its results."""
    by_outcome = part.contestants.select(*MATCH, "seat", "team", "player", score=pl.col("outcome") * 1.0)
    by_hands = (
        part.scored.join(by_outcome, on="match", how="anti")
        .group_by(*MATCH, "seat", "team", "player")
        .agg(score=pl.col("result").sum())
    )
    scores = pl.concat([by_outcome, by_hands])
    table = totals(scores, ["match", "team", "seat", "player"], score=pl.col("score").sum())
    return table.no_finer_than(MATCH).then(_rated)


def _rated(scores: pl.DataFrame) -> pl.DataFrame:
    model = PlackettLuce(tau=0)  # Skill is taken to be fixed, so that more matches always tell more.
    rated: dict[str, PlackettLuceRating] = defaultdict(model.rating)
    matches: Counter[str] = Counter()
    for teams, results in _contests(scores):
        after = model.rate([[rated[name] for name in team] for team in teams], scores=results)
        seats = defaultdict(list)
        for team, its_ratings in zip(teams, after, strict=True):
            for name, rating in zip(team, its_ratings, strict=True):
                seats[name].append(rating)
        for name, own in seats.items():  # A bot can sit in several seats.
            rated[name].mu, rated[name].sigma = fmean([it.mu for it in own]), fmean([it.sigma for it in own])
        matches.update(seats.keys())
    table = pl.DataFrame(
        [(name, matches[name], it.mu, it.sigma) for name, it in rated.items()], _SCHEMA, orient="row"
    )
    centre, reach = pl.col("rating"), _REACH * pl.col("uncertainty")
    table = table.with_columns(mean_low=centre - reach, mean_high=centre + reach)
    return table.sort("rating", "player", descending=[True, False])


def _contests(scores: pl.DataFrame) -> Iterator[tuple[list[list[str]], list[float]]]:
    """Each match's teams and scores, but for one in which a name only met itself.

    The model leans on the latest matches. So they are taken in an order that spreads any run of them evenly.
    """
    rows = scores.sort(pl.col("match") * _GOLDEN_RATIO % 1, maintain_order=True).select(
        "match", "team", "player", "score"
    )
    for _, seats in groupby(rows.iter_rows(), key=itemgetter(0)):
        teams = [list(team) for _, team in groupby(seats, key=itemgetter(1))]
        names = [sorted(seat[2] for seat in team) for team in teams]
        if any(team != names[0] for team in names):
            yield names, [team[0][3] for team in teams]
