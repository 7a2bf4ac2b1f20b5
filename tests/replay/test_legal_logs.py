"""No false accusation: whatever bots play audits clean, however little of it the log records."""

import json
import random

import pytest

from paipu.log.codec import match_as_json
from paipu.rules.guandan import RULE_BOOK
from paipu.strategy.guandan_match import play_match
from tests.logs import RandomBot, faults, replayed, sample_matches, simulated


def without_deals(match):
    for hand in match["hands"]:
        del hand["deal"]


def with_one_seats_view(match):
    for hand in match["hands"]:
        hand["deal"][1:] = [None] * 3


def without_passes(match):
    match["passes_recorded"] = False
    for hand in match["hands"]:
        hand["actions"] = [action for action in hand["actions"] if action["type"] != "pass"]


def without_declarations(match):
    for action in (action for hand in match["hands"] for action in hand["actions"]):
        action.pop("kind", None)
        action.pop("rank", None)


def without_levels_and_results(match):
    for hand in match["hands"]:
        for name in ("level", "levels", "result"):
            hand.pop(name, None)
    match["hands"][0]["level"] = None


def from_the_second_hand(match):
    del match["hands"][0]
    match["hands"][0].pop("levels", None)
    match.pop("winner", None)


def cut_off(match):
    last = match["hands"][-1]
    del last["result"], last["actions"][len(last["actions"]) // 2 :]
    match.pop("winner", None)


LOSSES = [without_deals, with_one_seats_view, without_passes, without_declarations]
LOSSES += [without_levels_and_results, from_the_second_hand, cut_off]


def assert_clean_with_less_recorded(line, rng):
    assert faults(json.loads(line)) == []
    for losses in [
        *([loss] for loss in LOSSES),
        [it for it in LOSSES[2:] if rng.random() < 0.6] + LOSSES[:1],
    ]:
        match = json.loads(line)
        for loss in reversed(losses):
            loss(match)
        assert faults(match) == [], [loss.__name__ for loss in losses]


@pytest.mark.parametrize("rules", RULE_BOOK.sets)
def test_sensible_bots_audit_clean(rules):
    for match in simulated(2, rules=rules, hands=5):
        assert_clean_with_less_recorded(json.dumps(match), random.Random(1))


@pytest.mark.parametrize("seed", range(10))
def test_random_bots_audit_clean_under_random_options(seed):
    rng = random.Random(seed)
    options = {name: rng.choice(RULE_BOOK.values(name) or (0, 1, 2)) for name in RULE_BOOK.option_names}
    match = play_match(RULE_BOOK.resolve(options), rng, most_hands=4, bot=RandomBot(seed))
    match.rules = options
    assert_clean_with_less_recorded(match_as_json(match), rng)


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
    without_passes(bare)
    for hand, logged in zip(replayed(bare).hands, recorded["hands"], strict=True):
        assert [(it.action.seat, it.action.type) for it in hand.steps] == [
            (it["seat"], it["type"]) for it in logged["actions"]
        ]
        assert all((step.number is None) == (step.action.type == "pass") for step in hand.steps)


def test_unseen_hands_are_worked_out_from_the_plays():
    (seen,), (unseen,) = simulated(hands=8), simulated(hands=8)
    without_deals(unseen)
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
