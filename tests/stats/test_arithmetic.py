"""The arithmetic that statistics do with arrays, beside plainer ways of doing it."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy import optimize, special

from paipu.stats import bradley_terry
from paipu.stats.deals.counts import wilds_in
from paipu.stats.groups import groups_in


@pytest.mark.parametrize("keys", [["name"], ["small", "flag"], ["far", "name", "huge"], ["none", "word"]])
def test_groups_add_up_as_a_query_does(keys):
    rng = np.random.default_rng(0)

    def some(values, dtype):
        return pl.Series([*values, None], dtype=dtype).gather(rng.integers(len(values) + 1, size=500))

    frame = pl.DataFrame(
        {
            "name": some(["a", "", "张三"], pl.String),
            "word": some(["x", "y"], pl.Enum(["w", "x", "y"])),
            "small": some([-128, 0, 127], pl.Int8),
            "flag": some([True, False], pl.Boolean),
            "far": some([-(2**31), 2**31 - 1], pl.Int32),
            "huge": some([1, 2**64 - 1], pl.UInt64),
            "none": some([], pl.Int32),
            "y": rng.integers(-9, 9, 500),
        }
    )
    groups, y = groups_in(frame, keys), frame["y"].to_numpy()
    for by, found in (keys, groups.totals(y=y)), (keys[:1], groups.by(keys[:1]).totals(y=groups.sum(y))):
        assert_frame_equal(found, frame.group_by(by).agg(pl.col("y").sum()), check_row_order=False)


@pytest.mark.parametrize("upsets", [0, 0.3])
def test_strengths_are_the_likeliest_and_their_errors_follow_from_the_curvature(upsets):
    """A landlord against two. Without upsets the landlord always wins, which only the priors keep finite."""
    rng, players, contests, spread = np.random.default_rng(1), 7, 200, 1.5
    tables = np.array([rng.permutation(players)[:3] for _ in range(contests)])
    won, weight = rng.random(contests) >= upsets, rng.integers(1, 50, contests).astype(float)
    rows = [
        (n, min(seat, 1), str(player), None if seat else "3", float(won[n] == (seat == 0)), weight[n])
        for n, table in enumerate(tables)
        for seat, player in enumerate(table)
    ]
    seats = pl.DataFrame(rows, ["contest", "side", "player", "role", "share", "weight"], orient="row")
    x = np.c_[np.ones(contests), np.array([1, -0.5, -0.5]) @ np.eye(players)[tables]]
    prior = np.r_[100.0**-2, np.full(players, spread**-2)]
    best = optimize.root(lambda at: x.T @ (weight * (won - special.expit(x @ at))) - prior * at, 0 * prior).x
    chance = special.expit(x @ best)
    variances = np.linalg.inv(x.T * (weight * chance * (1 - chance)) @ x + np.diag(prior)).diagonal()[1:]

    found = bradley_terry.fit(seats, spread)
    order = found.players.cast(pl.Int64).to_numpy()
    assert found.values == pytest.approx((best[1:] - best[1:].mean())[order], abs=1e-6)
    assert found.errors == pytest.approx(np.sqrt(variances - spread**2 / players)[order], abs=1e-6)


def test_a_wild_is_the_heart_of_its_own_rows_level():
    cards = pl.Series(["H2 H2 S2", None, "H3", "", "H2 H3 HR", "2 ?", "H2", "S4 HA"])
    levels = np.array([0, 0, 0, 1, 1, 0, -1, 12], np.int8)
    assert wilds_in(cards, levels).tolist() == [2, 0, 0, 0, 1, 0, 0, 1]
