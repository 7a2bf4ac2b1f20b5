"""No false accusation: whatever bots play audits clean, however little of it the log records."""

import json
import random

import pytest

from paipu.rules.games import GAMES
from tests.logs import actions, faults, guandan, notes, replayed, sample_matches, simulated
from tests.trials.legal import (
    LOSSES,
    hands_unseen,
    lesser_logs,
    passes_left_out,
    played,
    random_options,
    recording_less,
)


def assert_clean_with_less_recorded(match, rng):
    assert notes(match) == []
    each_loss = [(loss.__name__, recording_less(match, [loss])) for loss in LOSSES[match["game"]]]
    for name, log in [*each_loss, *lesser_logs(match, rng)]:
        assert faults(log) == [], name


@pytest.mark.parametrize(
    ("game", "rules"), [(game, name) for game in GAMES for name in GAMES[game].rules.sets]
)
def test_sensible_bots_audit_clean(game, rules):
    rng = random.Random(rules)
    assert_clean_with_less_recorded(played(game, rules, rng, 6, at_random=False), rng)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("game", GAMES)
def test_random_bots_audit_clean_under_random_options(game, seed):
    rng = random.Random(seed)
    assert_clean_with_less_recorded(played(game, random_options(game, rng), rng, 4, at_random=True), rng)


def test_whole_matches_audit_clean_from_any_hand_on():
    for match in sample_matches()[:4]:
        for start in range(1, len(match["hands"])):
            hands = [
                {"level": hand["level"], "result": {"order": hand["result"]["order"]}}
                for hand in match["hands"]
            ]
            hands[start]["previous_order"] = hands[start - 1]["result"]["order"]
            assert faults({**match, "hands": hands[start:]}) == []


def test_passes_left_out_are_inferred_as_they_were_made():
    (recorded,), (bare,) = simulated(), simulated()
    passes_left_out(bare)
    for hand, logged in zip(replayed(bare).hands, recorded["hands"], strict=True):
        assert [(step.action.seat, step.action.type) for step in hand.steps] == [
            (action["seat"], action["type"]) for action in logged["actions"]
        ]
        assert all((step.number is None) == (step.action.type == "pass") for step in hand.steps)


def test_unseen_hands_are_worked_out_from_the_plays():
    (seen,), (unseen,) = simulated(hands=8), simulated(hands=8)
    hands_unseen(unseen)
    worked_out = 0
    for hand, logged in zip(replayed(unseen).hands, seen["hands"], strict=True):
        order = logged["result"]["order"]
        double_win = (order[0] - order[1]) % 2 == 0
        for seat in order[:2] if double_win else order:
            assert str(hand.seats[seat].dealt) == logged["deal"][seat]
            worked_out += 1
        if double_win:
            assert hand.seats[order[2]].dealt is None
    assert worked_out > 16


def test_simulation_is_seeded_and_says_that_it_is_simulated(cli):
    first, again, other = (
        cli("simulate", "--matches", 2, "--hands", 1, "--seed", seed).out for seed in (1, 1, 2)
    )
    assert first == again != other
    assert [json.loads(line)["tags"] for line in first.splitlines()] == [{"simulated": "true"}] * 2


def test_a_simulated_dou_dizhu_match_is_one_hand_and_gan_deng_yan_seats_two_to_six(cli):
    assert len(cli("simulate", "--game", "doudizhu").json["hands"]) == 1
    assert len(cli("simulate", "--game", "gandengyan", "--seats", 6, "--hands", 1).json["players"]) == 6
    assert "seat 2, 3, 4, 5 or 6 players" in cli("simulate", "--game", "gandengyan", "--seats", 7).err


@pytest.mark.parametrize(
    ("level_cards", "found"),
    [("K", []), ("K K", []), ("K K K", ["tribute_wrong_card@1.1"]), ("SK", ["tribute_wrong_card@1.1"])],
)
def test_a_level_card_without_a_suit_may_be_the_wild_that_a_payer_keeps(level_cards, found):
    low = ["3"] * 8 + ["4"] * 8 + ["5"] * 8 + ["6"] * 8
    held = " ".join([*level_cards.split(), "A", *low][:27])
    hand = {"level": "K", "previous_order": [0, 1, 2, 3], "deal": [None, None, None, held]}
    assert faults(guandan(hand | {"actions": actions("3 pays A to 0")})) == found
