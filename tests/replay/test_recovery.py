"""One fault, one finding: the audit carries on from what most plausibly happened."""

import pytest

from tests.logs import faults, simulated


def first(hand, wanted, start=10):
    return next(n for n, action in enumerate(hand["actions"]) if n >= start and wanted(action))


def is_pass(action):
    return action["type"] == "pass"


def is_play(action):
    return action["type"] == "play"


def drop_a_pass(hand):
    at = first(hand, is_pass)
    del hand["actions"][at]
    return "out_of_turn", at + 1


def drop_a_play(hand):
    at = first(hand, is_play)
    del hand["actions"][at]
    return "out_of_turn", at + 1


def double_a_play(hand):
    at = first(hand, is_play)
    hand["actions"].insert(at, hand["actions"][at])
    return "out_of_turn", at + 2


def swap_two_actions(hand):
    at = first(hand, is_play)
    hand["actions"][at : at + 2] = reversed(hand["actions"][at : at + 2])
    return "out_of_turn", at + 1


def give_a_play_to_another_seat(hand):
    at = first(hand, is_play)
    hand["actions"][at]["seat"] ^= 2
    return "out_of_turn", at + 1


def mistype_a_card(hand):
    at = first(hand, is_play)
    play = hand["actions"][at]
    seen = hand["deal"][play["seat"]] + " ".join(it["cards"] for it in hand["actions"] if "to" in it)
    stranger = next(suit + rank for rank in "AKQJ" for suit in "SCD" if suit + rank not in seen)
    play["cards"] = stranger + play["cards"][2:]
    return "card_not_held", at + 1


def mistype_the_deal(hand):
    hand["deal"][1] = "SA" + hand["deal"][1][2:]
    return "bad_deal", None


def move_a_card_in_the_deal(hand):
    hand["deal"][0], hand["deal"][1] = hand["deal"][0][3:], hand["deal"][0][:3] + hand["deal"][1]
    return "bad_deal", None


def mistype_the_level(hand):
    hand["level"] = "A"
    return "wrong_level", None


def mistype_the_order(hand):
    order = hand["result"]["order"]
    order.append(order.pop(0))
    return "wrong_result", None


def mistype_the_levels_after(hand):
    hand["result"]["levels"][0] = "A"
    return "wrong_result", None


SLIPS = [
    drop_a_pass,
    drop_a_play,
    double_a_play,
    swap_two_actions,
    give_a_play_to_another_seat,
    mistype_a_card,
]
SLIPS += [
    mistype_the_deal,
    move_a_card_in_the_deal,
    mistype_the_level,
    mistype_the_order,
    mistype_the_levels_after,
]


def place(hand, code, step):
    return f"{code}@{hand}.{step}" if step else f"{code}@{hand}"


@pytest.mark.parametrize("slip", SLIPS)
def test_one_slip_gives_one_finding_at_its_step(slip):
    for match in simulated(6):
        expected = place(2, *slip(match["hands"][1]))
        assert faults(match) == [expected]


@pytest.mark.parametrize("slip", SLIPS)
def test_a_later_fault_is_still_found(slip):
    (match,) = simulated()
    hand = match["hands"][1]
    expected = place(2, *slip(hand))
    at = first(hand, is_pass, start=50)
    hand["actions"].insert(at, hand["actions"][at])
    assert sorted(faults(match)) == sorted([expected, f"out_of_turn@2.{at + 2}"])


@pytest.mark.parametrize("type_", ["tribute", "return"])
def test_a_card_that_changed_hands_unlogged_is_one_finding(type_):
    matches = [match for match in simulated(6) if match["hands"][1]["actions"][0]["type"] == "tribute"]
    assert matches
    for match in matches:
        hand = match["hands"][1]
        del hand["actions"][first(hand, lambda action: action["type"] == type_, start=0)]
        assert [fault.split("@")[0] for fault in faults(match)] == [f"{type_}_missing"]
