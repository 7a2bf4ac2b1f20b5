"""A rating for each player, from OpenSkill's Plackett-Luce model. Each match is one contest."""

import json
from collections import Counter, defaultdict
from statistics import NormalDist, fmean
from typing import TypeAlias
from zlib import crc32

import polars as pl
from openskill.models import PlackettLuce, PlackettLuceRating

from paipu.stats.estimates import ALARM_RATE
from paipu.stats.study import Part
from paipu.stats.tally import MATCH, Tally, totals

_SCHEMA = {"player": pl.String, "matches": pl.Int64, "rating": pl.Float64, "uncertainty": pl.Float64}
FIRST_RATING = PlackettLuce().mu
_REACH = NormalDist().inv_cdf(1 - ALARM_RATE / 2)

_Contest: TypeAlias = tuple[list[list[str]], list[float]]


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
    for teams, places in _contests(scores):
        after = model.rate([[rated[name] for name in team] for team in teams], ranks=places)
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


def _contests(scores: pl.DataFrame) -> list[_Contest]:
    """Each match's teams and their places, but for one in which a name only met itself.

    The model leans on the latest matches. So equal ones are spread evenly through the list, in an order that
    follows from what they say, and not from how they were read.
    """
    teams = scores.group_by("match", "team").agg(pl.col("player").sort(), pl.col("score").first())
    matches = (
        teams.sort("match", "score", "player", descending=[False, True, False])
        .group_by("match")
        .agg("player", place=pl.col("score").rank("min", descending=True))
    )
    spread = []
    for names, places, count in matches.group_by("player", "place").len().iter_rows():
        if any(team != names[0] for team in names):
            offset = crc32(json.dumps([names, places]).encode()) / 2**32
            spread += [((nth + offset) / count, (names, places)) for nth in range(count)]
    return [contest for _, contest in sorted(spread)]
