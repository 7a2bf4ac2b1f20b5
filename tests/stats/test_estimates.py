import numpy as np
import polars as pl
import pytest

from paipu.stats.estimates import means, rates, shares


def rate_of(hits_by_match):
    rows = [(str(match), hit) for match, hits in enumerate(hits_by_match) for hit in hits]
    frame = pl.LazyFrame(rows, ["match", "won"], orient="row").with_columns(all=0)
    return rates(frame, ["all"], pl.col("won"), total="hands", hits="won").table().row(0, named=True)


def test_many_independent_hands_get_wilsons_interval():
    row = rate_of([[n < 810] for n in range(2630)])
    z, p, n = 1.959964, 810 / 2630, 2630
    roots = sorted(np.roots([1 + z * z / n, -(2 * p + z * z / n), p * p]))
    assert [row["low"], row["high"]] == pytest.approx(roots, abs=1e-6)


def test_hands_that_only_repeat_their_match_add_nothing():
    once, repeated = (rate_of([[n % 3 == 0] * copies for n in range(30)]) for copies in (1, 20))
    assert (repeated["low"], repeated["high"]) == pytest.approx((once["low"], once["high"]))


def test_one_match_says_next_to_nothing():
    row = rate_of([[True] * 8 + [False] * 2])
    assert row["high"] - row["low"] > 0.75


@pytest.mark.parametrize("matches", [8, 40])
def test_intervals_cover_the_truth_when_hands_of_a_match_are_alike(matches):
    rng, trials, hands = np.random.default_rng(1), 600, 10
    strength = np.repeat(rng.beta(3, 7, trials * matches), hands)
    index = np.arange(strength.size)
    columns = {
        "trial": index // (matches * hands),
        "match": index // hands,
        "hit": rng.random(index.size) < strength,
    }
    frame = pl.LazyFrame(columns | {"bombs": rng.poisson(10 * strength)})
    rate = rates(frame, ["trial"], pl.col("hit"), total="n", hits="y").table()
    mean = means(frame, ["trial"], "bombs", total="n", mean="mean").table()
    assert 0.93 <= ((rate["low"] <= 0.3) & (rate["high"] >= 0.3)).mean() <= 0.99
    assert 0.92 <= ((mean["mean_low"] <= 3) & (mean["mean_high"] >= 3)).mean() <= 0.98


def test_a_share_counts_the_matches_in_which_the_value_never_came_up():
    frame = pl.LazyFrame({"match": list("aabbcc"), "kind": list("xxyyyy")})
    x = shares(frame, "kind", count="count").table().row(0, named=True)
    expected = rate_of([[True] * 2, [False] * 2, [False] * 2])
    assert (x["count"], x["share"], x["low"], x["high"]) == (2, 1 / 3, expected["low"], expected["high"])


def test_two_matches_that_agree_exactly_give_no_interval():
    frame = pl.LazyFrame({"match": list("aabb"), "points": [1.0, 3.0, 2.0, 2.0]})
    assert means(frame, [], "points", total="n", mean="mean").table()["mean", "mean_low"].rows() == [
        (2, None)
    ]
