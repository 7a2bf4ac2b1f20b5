"""The errors that a search states are the errors that it makes."""

import numpy as np
import pytest

from paipu.engine.standings import Standings, combined, measured, supposed


def test_the_luck_of_a_deal_drops_out_of_a_gap():
    luck = np.random.default_rng(1).normal(0, 3, (400, 1))
    standings = measured(luck + np.array([0, 0.5]), unit=1)
    assert standings.values[1] - standings.values[0] == pytest.approx(0.5)
    assert standings.errors(0)[1] < 0.01


def test_a_gaps_error_is_that_of_a_mean_of_differences():
    results = np.random.default_rng(2).normal(0, 1, (2000, 2))
    assert measured(results, unit=1).errors(0)[1] == pytest.approx(np.sqrt(2 / 2000), rel=0.05)


def test_two_estimates_count_by_their_precision():
    both = combined(Standings(np.array([0.0]), np.eye(1)), Standings(np.array([4.0]), 3 * np.eye(1)))
    assert (both.values[0], both.covariance[0, 0]) == pytest.approx((1, 0.75))


def test_the_best_of_many_noisy_values_is_not_flattered():
    """Where the truth lies as the network's doubt says, the chosen move gains what was claimed for it."""
    rng, opinion = np.random.default_rng(3), supposed(np.zeros(8), unit=1, cards_left=50)
    claimed, raw = [], []
    for _ in range(600):
        truth = rng.multivariate_normal(*opinion)
        playouts = measured(truth + rng.normal(0, 1.5, (60, 8)), unit=1)
        for excess, standings in ((raw, playouts), (claimed, combined(opinion, playouts))):
            best = standings.best
            excess.append(standings.values[best] - standings.values[0] - (truth[best] - truth[0]))
    assert np.mean(raw) > 0.2 and abs(np.mean(claimed)) < 0.03


def test_a_move_that_was_never_tried_keeps_the_networks_opinion():
    opinion = supposed(np.array([0.0, -2.0]), unit=1, cards_left=100)
    both = combined(opinion, measured(np.array([[0.0, np.nan]] * 8), unit=1))
    assert both.values == pytest.approx(opinion.values, abs=0.01)
