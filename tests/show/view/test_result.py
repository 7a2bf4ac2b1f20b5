"""The result line says what happened to the levels and the stake."""

import re

import pytest

from tests.logs import actions, doudizhu, guandan, position, sample_matches, scored
from tests.show.view.views import outcomes, sample, viewed

LEVELS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
PLAYERS = list("NWSE")


def after_a_win(levels, *orders, **fields):
    """The last result line, without its order, of hands that follow a win by N and S."""
    first = scored(orders[0], levels=list(levels), level=levels[0], previous_order=[0, 1, 2, 3])
    log = guandan(first, *map(scored, orders[1:]), players=PLAYERS, **fields)
    return outcomes(log)[-1].partition(" Order")[0]


@pytest.mark.parametrize(
    ("levels", "orders", "told"),
    [
        ("Q5", ["0213"], "Won by N and S, who go up 2 levels, from Q to A."),
        ("5A", ["1032"], "Won by W and E, who stay at A."),
        ("K5", ["0123", "0123"], "Won by N and S, and with it the match."),
        ("K5", ["0123", "0132"], "Won by N and S. N and S fail to pass A (try 1 of 3), and stay at A."),
        (
            "K5",
            ["0123", "0132", "0132", "1230"],
            "Won by W and E, who go up 2 levels, from 5 to 7. "
            "N and S fail to pass A (try 3 of 3), and fall back to 2.",
        ),
        (
            "K5",
            ["0123", "0132", "0132", "0132"],
            "Won by N and S. N and S fail to pass A (try 3 of 3), and fall back to 2.",
        ),
    ],
)
def test_a_result_says_what_the_levels_did(levels, orders, told):
    assert after_a_win(levels, *orders) == told


def test_a_try_has_no_number_where_tries_are_not_limited():
    told = after_a_win("K5", "0123", "0132", rules="tournament")
    assert told == "Won by N and S. N and S fail to pass A, and stay at A."


def test_no_climb_is_stated_from_a_level_that_is_not_known():
    assert outcomes(guandan(scored("02", level=None), players=PLAYERS)) == [
        "Won by N and S. Order: 1st N, 2nd S."
    ]


def test_a_result_that_names_no_winner_is_not_called_missing():
    assert outcomes(doudizhu({"result": {"scores": [4, -2, -2]}}, players=PLAYERS[:3])) == [
        "The log does not say who won. Points: N +4, W -2, S -2."
    ]


def test_every_result_of_the_samples_fits_the_levels_that_the_log_gives():
    falls = 0
    for log in sample_matches():
        rows = [{key: hand[key] for key in ("level", "levels", "result")} for hand in log["hands"]]
        for hand, told in zip(rows, outcomes(log | {"hands": rows, "players": PLAYERS}), strict=True):
            if "with it the match" in told or "levels" not in hand["result"]:
                continue
            for team, names in enumerate(("N and S", "W and E")):
                before, after = (
                    both[team].replace("T", "10") for both in (hand["levels"], hand["result"]["levels"])
                )
                climb = LEVELS.index(after) - LEVELS.index(before)
                said = re.findall(f"{names}, who go up (.) levels?, from (.+?) to (.+?)[.]", told)
                assert said == [(str(climb), before, after)] * (climb > 0)
                assert bool(re.search(f"{names} fail[^.]* fall back to 2", told)) == (climb < 0)
                falls += climb < 0
    assert falls


def test_a_robbed_stake_is_a_call_doubled_by_each_rob(cli, save):
    path = save(sample("doudizhu-robbed-twice"))
    english, chinese = (cli("replay", path, "--lang", language).out for language in ("en", "zh"))
    assert "Stake: 1 (the call) × 4 (2 robs) = 4." in english
    assert re.findall(r"^ +[1-4]  Seat . (.*)", english, re.MULTILINE) == [
        "calls landlord",
        "robs the landlord",
        "does not rob",
        "robs the landlord",
    ]
    assert "1（叫地主） × 4（抢地主2次） = 4分" in chinese


SPRING = "0 3456789TJQ, 0 KKKK, 0 AAA2, 0 SB HR"
DOUBLED = "× 2 (1 bomb) × 2 (the rocket) × 2 (a spring)"


@pytest.mark.parametrize(
    ("bids", "rules", "told"),
    [
        ("", {}, f"so the points are unknown. Stake: the bid {DOUBLED}."),
        ("0 bids 0, 1 bids 0, 2 bids 0,", {"all_pass": "opener"}, f"Stake: 1 (all passed) {DOUBLED} = 8."),
        ("", {"auction": "none"}, f"Stake: 1 (these rules have no auction) {DOUBLED} = 8."),
        ("0 bids 3,", {"base_score": 100_001}, f"(the bid) {DOUBLED} × 100001 (the base score) = 2400024."),
    ],
)
def test_a_stake_starts_from_what_the_log_shows(bids, rules, told):
    (outcome,) = outcomes(doudizhu({"actions": actions(bids + SPRING)}, rules=rules, passes_recorded=False))
    assert outcome.endswith(told)
    assert ("Points" in outcome) == ("unknown" not in told)
    assert "e+" not in outcome


def test_a_bid_that_only_the_scores_tell_is_said_to_come_from_them():
    hand = {"actions": actions(SPRING), "result": {"scores": [16, -8, -8]}}
    (outcome,) = outcomes(doudizhu(hand, passes_recorded=False))
    assert outcome.endswith(f"Stake: 1 (not logged, but the scores imply it) {DOUBLED} = 8.")


def test_no_bid_of_1_is_stated_where_the_scores_fit_another():
    (outcome,) = outcomes(sample("doudizhu-no-auction"))
    assert outcome.endswith("Stake: 2 (not logged, but the scores imply it), with nothing to double it.")


def test_a_review_promises_no_more_levels_than_the_team_can_climb(cli, save):
    script = "0 S3, 1 SK, 2 pass, 3 pass, 0 pass, 3 SJ"
    hand = position(["S3 S9 D9", "SK", "S4", "SJ"], script, level="2", levels=["2", "Q"])
    out = cli("review", save(guandan(hand, players=PLAYERS)), "--jobs", 1).out
    assert "turns a win by 1 level into a loss to 1st and 2nd place." in out


@pytest.mark.parametrize(
    ("fields", "labels"), [({"team_names": ["Owls", "Foxes"]}, ["Owls", "Foxes"]), ({}, ["Team 0", "Team 1"])]
)
def test_teams_go_by_their_names_if_they_have_any(fields, labels):
    view = viewed(guandan(scored("0213", level="2"), scored("1302"), **fields))
    assert [series.name for series in view.standings.series] == labels
    assert view.hands[0].roles == labels * 2
