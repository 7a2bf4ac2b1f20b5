"""Strengths from who won each contest: Bradley and Terry's model, for any number of sides.

A side's chance is in proportion to exp(its players' mean strength + the edge of its role). All strengths
and edges are fitted at once, so the order of the contests does not matter, and neither does a weak opponent.
"""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.optimize import minimize
from scipy.sparse import csr_array, diags_array

from paipu.stats.intervals import Floats

#: Finding the errors takes time in the cube of the players. Past so many, the rest keep the prior's error.
_MOST_PLAYERS = 3000
#: The prior on a role's edge is wide, so whatever a role or a player could explain is put down to the role.
_EDGE_SPREAD = 100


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
    sides = seats.unique(["contest", "side"], keep="first", maintain_order=True)
    design = _design(seats, sides, players)
    roles = design.shape[1] - len(players)
    prior = np.array([_EDGE_SPREAD**-2] * roles + [spread**-2] * len(players))
    contest = sides["contest"].rle_id().to_numpy()
    share, weight = sides["share"].to_numpy(), sides["weight"].to_numpy()
    # The search is quick only if all its directions are about as steep.
    scale = (design.power(2).T @ weight / 4 + prior) ** -0.5

    def chances(values: Floats) -> Floats:
        odds = np.exp(design @ values)
        return np.asarray(odds / np.bincount(contest, odds)[contest], np.float64)

    def surprise(scaled: Floats) -> tuple[float, Floats]:
        values = scaled * scale
        chance = chances(values)
        slope = design.T @ (weight * (chance - share)) + prior * values
        return prior @ values**2 / 2 - weight @ (share * np.log(chance)), slope * scale

    start = np.zeros(len(prior))
    values = minimize(surprise, start, jac=True, method="L-BFGS-B", tol=1e-14).x * scale
    chance, known = chances(values), design[:, : roles + _MOST_PLAYERS]
    expected = csr_array((chance * weight**0.5, (contest, np.arange(len(contest))))) @ known
    information = (known.T @ diags_array(weight * chance) @ known - expected.T @ expected).toarray()
    variances = np.linalg.inv(information + np.diag(prior[: len(information)])).diagonal()[roles:]
    # Strengths are given against the average, so the doubt about that average is taken out.
    if len(players) <= _MOST_PLAYERS:
        variances = variances - spread**2 / len(players)
    variances = np.pad(variances, (0, len(players) - len(variances)), constant_values=spread**2)
    return Strengths(players, values[roles:] - values[roles:].mean(), np.sqrt(variances.clip(0)))


def _design(seats: pl.DataFrame, sides: pl.DataFrame, players: pl.Series) -> csr_array:
    """A row a side, and a column for each role and then for each player."""
    roles = sides["role"].drop_nulls().unique().sort()
    first_player = len(roles)
    edges = sides.with_row_index("row").drop_nulls("role")
    edges = edges.select("row", column=pl.col("role").rank("dense").cast(pl.Int64) - 1, part=1.0)
    columns = range(first_player, first_player + len(players))
    parts = seats.select(
        row=pl.struct("contest", "side").rle_id(),
        column=pl.col("player").replace_strict(players, columns, return_dtype=pl.Int64),
        part=1 / pl.len().over("contest", "side"),
    )
    row, column, part = (values.to_numpy() for values in pl.concat([edges, parts], how="vertical_relaxed"))
    return csr_array((part, (row, column)), shape=(sides.height, columns.stop))
