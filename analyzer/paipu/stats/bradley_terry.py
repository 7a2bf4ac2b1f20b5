"""Strengths from who won each contest: Bradley and Terry's model, for any number of sides.

A side's chance is in proportion to exp(its players' mean strength + the edge of its role). All strengths
and edges are fitted at once, so the order of the contests does not matter, and neither does a weak opponent.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from paipu.stats.intervals import Floats

#: Finding the errors takes time in the cube of the players. Past so many, the rest keep the prior's error.
_MOST_PLAYERS = 3000
#: The prior on a role's edge is wide, so whatever a role or a player could explain is put down to the role.
_EDGE_SPREAD = 100
#: In log odds: a step so short ends the search, and none is longer than the longest.
_SETTLED, _LONGEST_STEP = 1e-8, 2
_MOST_STEPS, _MOST_TURNS, _NEAR_ENOUGH = 100, 1000, 1e-8


class Strengths(NamedTuple):
    players: pl.Series
    values: Floats
    """In log odds, above the average player's."""
    errors: Floats


def fit(seats: pl.DataFrame, spread: float) -> Strengths:
    """`seats` has a row for each seat of each `contest`, sorted by that and by its `side`.

    A row has its `player`, its side's `role` or null, the side's `share` of the win, and the contest's
    `weight`. Before any contest, strengths are taken to have the standard deviation `spread`.
    """
    sizes = seats.group_by("player").agg(pl.col("weight").sum().round(6))
    players = sizes.sort("weight", "player", descending=[True, False])["player"]
    model = _Model(seats, players, spread)
    values = model.likeliest()
    information = model.information(values, model.roles + min(len(players), _MOST_PLAYERS))
    strengths, variances = values[model.roles :], np.linalg.inv(information).diagonal()[model.roles :]
    # Strengths are given against the average, so the doubt about that average is taken out.
    if len(players) <= _MOST_PLAYERS:
        variances = variances - spread**2 / len(players)
    variances = np.pad(variances, (0, len(players) - len(variances)), constant_values=spread**2)
    return Strengths(players, strengths - strengths.mean(), np.sqrt(variances.clip(0)))


class _Model:
    """Its values are the roles' edges, and then the players' strengths.

    A side's log odds are a sum of terms. Each is a `part` of one `value`, and they lie in order of `side`.
    """

    def __init__(self, seats: pl.DataFrame, players: pl.Series, spread: float) -> None:
        seats = seats.with_columns(side=pl.struct("contest", "side").rle_id())
        sides = seats.filter(pl.col("side").is_first_distinct())
        self.roles = sides["role"].drop_nulls().n_unique()
        self._prior = np.array([_EDGE_SPREAD**-2] * self.roles + [spread**-2] * len(players))
        self._contest = sides["contest"].rle_id().to_numpy().astype(np.intp)
        self._share, self._weight = sides["share"].to_numpy(), sides["weight"].to_numpy()
        role = pl.col("role").rank("dense").cast(pl.Int64) - 1
        player = pl.col("player").replace_strict(players, range(len(players)), return_dtype=pl.Int64)
        edges = sides.drop_nulls("role").select("side", value=role, part=1.0)
        strengths = seats.select("side", value=self.roles + player, part=1 / pl.len().over("side"))
        terms = pl.concat([edges, strengths], how="vertical_relaxed").cast({"side": pl.Int64})
        self._side, self._value, self._part = (
            it.to_numpy() for it in terms.sort("side", maintain_order=True)
        )

    def likeliest(self) -> Floats:
        """By Newton's method. A step is halved until the likelihood no longer falls steeply at its end."""
        values = np.zeros(len(self._prior))
        for _ in range(_MOST_STEPS):
            chances, slope = self._chances(values), self._slope(values)
            steepness = self._by_value(self._weight * chances * (1 - chances)) + self._prior
            step = _solved(partial(self._bend, chances), slope, steepness)
            if (length := np.abs(step).max()) < _SETTLED:
                break
            step *= min(1, _LONGEST_STEP / length)
            while self._slope(values + step) @ step < -abs(slope @ step) / 2:
                step /= 2
            values += step
        return values

    def information(self, values: Floats, size: int) -> Floats:
        """Fisher's matrix for the first `size` values. It is a sum over every two terms of one contest."""
        known = self._value < size
        side, value, part = self._side[known], self._value[known], self._part[known]
        contest, chance = self._contest[side], self._chances(values)[side]
        matrix = np.diag(self._prior[:size])
        for gap in range(np.bincount(contest).max()):
            one = np.flatnonzero(contest[gap:] == contest[: len(contest) - gap])
            other = one + gap
            covariance = chance[one] * ((side[one] == side[other]) - chance[other])
            amount = self._weight[side[one]] * part[one] * part[other] * covariance
            np.add.at(matrix, (value[one], value[other]), amount)
            if gap:
                np.add.at(matrix, (value[other], value[one]), amount)
        return matrix

    def _chances(self, values: Floats) -> Floats:
        odds = np.exp(self._by_side(values))
        return np.asarray(odds / self._in_contest(odds), np.float64)

    def _slope(self, values: Floats) -> Floats:
        return self._by_value(self._weight * (self._share - self._chances(values))) - self._prior * values

    def _bend(self, chances: Floats, step: Floats) -> Floats:
        """The whole information matrix times a step. With many players, it would not fit in memory."""
        change = self._by_side(step)
        beyond_mean = change - self._in_contest(chances * change)
        return np.asarray(self._by_value(self._weight * chances * beyond_mean) + self._prior * step)

    def _by_side(self, values: Floats) -> Floats:
        return np.asarray(np.bincount(self._side, self._part * values[self._value]), np.float64)

    def _by_value(self, of_sides: Floats) -> Floats:
        return np.asarray(np.bincount(self._value, self._part * of_sides[self._side]), np.float64)

    def _in_contest(self, of_sides: Floats) -> Floats:
        return np.asarray(np.bincount(self._contest, of_sides)[self._contest], np.float64)


def _solved(times: Callable[[Floats], Floats], target: Floats, diagonal: Floats) -> Floats:
    """The vector that a matrix takes to `target`, by conjugate gradients. `diagonal` need only be rough."""
    answer, rest = np.zeros_like(target), target
    direction = rest / diagonal
    first = size = rest @ direction
    for _ in range(_MOST_TURNS):
        if size <= first * _NEAR_ENOUGH:
            break
        image = times(direction)
        reach = size / (direction @ image)
        answer, rest = answer + reach * direction, rest - reach * image
        before, size = size, rest @ (rest / diagonal)
        direction = rest / diagonal + size / before * direction
    return answer
