"""A duel's interval means what it says, also where the duel stops as soon as it is decided."""

import numpy as np
import pytest

from paipu.stats.duel import LOOKS, is_decided, margin_of


def test_the_interval_is_students_over_boards():
    margin = margin_of([(3, -1), (2, 2), (-1, 1), (0, 2)])  # The boards are 1, 2, 0 and 1.
    assert (margin.hands, margin.gain, margin.won) == (8, 1, 5.5 / 8)
    assert margin.high - 1 == 1 - margin.low == pytest.approx(3.182 * (2 / 3 / 4) ** 0.5, abs=0.001)


def test_boards_that_all_come_out_alike_decide_about_when_tosses_of_a_coin_would():
    assert [margin_of([(3, 3)] * boards).leader for boards in (1, 2, 4, 6, 50)] == [None, None, None, 0, 0]
    level = margin_of([(2, -2)] * 50)
    assert level.low < level.gain == 0 < level.high


def margin_once_decided(boards):
    played = next((count for count in LOOKS if is_decided(boards[:count])), LOOKS[-1])
    return margin_of(boards[:played], len(LOOKS))


def hands(rng, edge):
    """As in Dou Dizhu, where a few hands with many bombs outweigh the rest."""
    shape = LOOKS[-1], 2
    return (np.where(rng.random(shape) < 0.5 + edge, 2, -2) * 2 ** rng.poisson(0.6, shape)).tolist()


def test_equal_bots_get_a_winner_at_most_one_time_in_twenty():
    rng = np.random.default_rng(1)
    assert sum(margin_once_decided(hands(rng, 0)).leader is not None for _ in range(300)) <= 300 / 20


def test_a_clear_lead_is_found_early_and_its_interval_holds_the_truth():
    rng, truth = np.random.default_rng(2), 2 * 0.2 * np.exp(0.6)
    margins = [margin_once_decided(hands(rng, 0.1)) for _ in range(100)]
    assert {margin.leader for margin in margins} == {0}
    assert np.median([margin.hands for margin in margins]) <= 800
    assert sum(margin.low < truth < margin.high for margin in margins) >= 95
