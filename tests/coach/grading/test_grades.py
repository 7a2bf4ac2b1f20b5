"""The coach grades every decision, from what the seat could see and from nothing else."""

import copy

import pytest

from paipu.coach.grading.model import grade_of
from paipu.rules.games import GAMES
from tests.logs import actions, doudizhu, guandan, position, simulated

GRADES = ("forced", "best", "good", "inaccuracy", "mistake", "blunder")
#: The landlord has one card left, and the peasant before it can go out without leading a single.
LAST_CARD = {
    "landlord": 0,
    "deal": [None, None, "SB HR 3 3 3 4 4 5 5 6 6 7 7 8 8 9 9"],
    "kitty": "8 9 T",
    "actions": actions(
        "0 3 4 5 6 7 8 9 T J Q K A, 1 pass, 2 pass, 0 4 5 6 7 8 9 T, 1 pass, 2 SB HR, 0 pass, 1 pass"
    ),
}


@pytest.fixture
def graded(cli, save):
    def review(log, *options):
        run = cli(
            "review", save(log), "--format", "json", "--effort", "quick", "--budget", 1, "--jobs", 1, *options
        )
        assert run.status == 0, run.err
        return run.json["hands"][-1]

    return review


def only_seen_by(match, seat, steps):
    """The last hand's first steps, with no other seat's cards, under another id."""
    match = copy.deepcopy(match) | {"id": "another"}
    hand = match["hands"][-1]
    hand["deal"] = [cards if other == seat else None for other, cards in enumerate(hand["deal"])]
    hand["actions"] = hand["actions"][:steps]
    for action in hand["actions"]:
        if action["type"] == "draw" and action["seat"] != seat:
            del action["cards"]
    for later in ("result", "talon"):
        hand.pop(later, None)
    return {name: value for name, value in match.items() if name not in ("winner", "final_levels")}


@pytest.mark.parametrize("game", GAMES)
def test_every_decision_is_graded_and_its_figures_agree(graded, game):
    (match,) = simulated(game=game, hands=2)
    decisions = graded(match, "--hand", 2)["decisions"]
    logged = [
        (step, action)
        for step, action in enumerate(match["hands"][1]["actions"], 1)
        if action["type"] != "draw"
    ]
    assert [(one["step"], one["seat"], one["played"]["move"]["type"]) for one in decisions] == [
        (step, action["seat"], action["type"]) for step, action in logged
    ]
    for one in decisions:
        values = [option["value"] for option in one["options"]]
        assert values == sorted(values, reverse=True) and one["grade"] in GRADES
        assert 0 <= one["loss"] == pytest.approx(values[0] - one["played"]["value"], abs=1e-9)
        assert one["grade"] not in ("mistake", "blunder") or one["loss"] > 1.9 * one["error"]
        assert bool(one["reason"]) == (one["grade"] not in ("forced", "best"))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("steps", [3, 18])
def test_a_grade_depends_on_no_hidden_card_no_later_move_and_no_id(graded, game, steps):
    (match,) = simulated(game=game, hands=2)
    seat = match["hands"][1]["actions"][2]["seat"]
    whole = graded(match, "--hand", 2, "--seat", seat)["decisions"]
    seen = graded(only_seen_by(match, seat, steps), "--hand", 2, "--seat", seat)["decisions"]
    assert seen and seen == [one for one in whole if one["step"] <= steps]


def test_a_seat_whose_cards_are_unknown_is_asked_for_them_only_if_it_is_named(cli, save, graded):
    log = doudizhu(LAST_CARD)
    assert graded(log)["ungraded"] == [{"seat": 0, "lacks": "cards"}, {"seat": 1, "lacks": "cards"}]
    out = cli("review", save(log), "--effort", "quick").out
    assert "leaves out Seat 0 and Seat 1" in out and "Add the" not in out
    assert "Seat 1 is not graded. Add the cards" in cli("review", save(log), "--seat", 1).out


def test_a_seat_that_the_play_reveals_is_graded_only_if_it_is_named(cli, save, graded):
    """The landlord goes out, so its cards are known. The writer's are not, as one is forgotten."""
    typed = "Dou Dizhu\nnext is landlord\nme holds: 333 444 555 666 777 8 ?\n"
    typed += "next: 999 101010 JJJ QQQ KKK AAA\nnext: 22\n"
    assert graded(typed)["decisions"] == [] and graded(typed, "--seat", 1)["decisions"]
    opening = cli("review", save(typed), "--effort", "quick").out.split("\n\n")[1]
    assert opening.startswith("me is not graded. Its hand has a forgotten card.")


def test_a_review_says_what_the_violation_is(cli, save):
    typed = "Dou Dizhu\nme holds: 333 444 555 666 777 8\nme bids 3\nme: 8\n"
    assert "16 cards, not 17" in cli("review", save(typed)).out


def test_a_single_led_to_a_landlord_with_one_card_is_a_blunder(graded):
    """The peasant could go out with a triple and pairs, which one card cannot answer."""
    hand = LAST_CARD | {"actions": [*LAST_CARD["actions"], *actions("2 3")]}
    last = graded(doudizhu(hand))["decisions"][-1]
    assert last["grade"] == "blunder" and last["options"][0]["value"] > 0 > last["played"]["value"]
    assert last["reason"].startswith("The next seat has 1 card left, and may go out on your single.")


def test_a_hand_with_a_violation_is_graded_up_to_it(graded):
    (match,) = simulated(game="doudizhu", hands=1)
    logged = match["hands"][0]["actions"]
    step = next(step for step, action in enumerate(logged, 1) if step > 8 and action["type"] == "play")
    logged[step - 1]["cards"] = "SB 3"
    hand = graded(match)
    assert hand["cut_short"] and [one["step"] for one in hand["decisions"]] == list(range(1, step))


def test_a_puzzle_is_graded_exactly(graded):
    log = guandan(position(["S3 S9 D9", "SK", "S4", "SQ"], "0 S3, 1 SK", level="2"))
    first, second = graded(log)["decisions"]
    assert (first["grade"], first["loss"], first["error"], first["exact"]) == ("blunder", 4, 0, True)
    assert first["options"][0] == {"move": {"type": "play", "cards": "S9 D9"}, "value": 1}
    assert second["grade"] == "best"


def test_moves_that_differ_only_in_harmless_suits_are_one_move(graded):
    (only,) = graded(guandan(position(["S9 D9 C9", "SK SA", "S4 S5", "SQ SJ"], "0 C9", level="2")))[
        "decisions"
    ]
    assert sorted(len(option["move"]["cards"].split()) for option in only["options"]) == [1, 2, 3]


@pytest.mark.parametrize(
    ("loss", "error", "grade"),
    [
        (0.01, 0, "best"),
        (0.09, 0.01, "good"),
        (0.9, 1, "good"),
        (0.9, 0.5, "inaccuracy"),
        (0.3, 0.1, "mistake"),
        (0.8, 0.3, "blunder"),
    ],
)
def test_a_loss_must_clear_its_error(loss, error, grade):
    assert grade_of(loss, error) == grade


def test_the_terminal_opens_with_the_costliest_decisions(cli, save, graded):
    (match,) = simulated(game="doudizhu", hands=1)
    faults = [one for one in graded(match)["decisions"] if one["grade"] in GRADES[3:]]
    out = cli("review", save(match), "--effort", "quick", "--budget", 1).out
    opening = out.partition("The decisions that cost most")[2].partition("Expected is")[0]
    steps = [int(line[:4]) for line in opening.splitlines() if line[:4].strip().isdigit()]
    assert steps and steps == [one["step"] for one in sorted(faults, key=lambda one: -one["loss"])[:3]]


def test_a_player_with_two_seats_in_each_hand_is_counted_by_its_seats(cli):
    cli(
        "simulate",
        "--game",
        "gandengyan",
        "--bots",
        "fast,fast,random",
        "--matches",
        1,
        "--hands",
        2,
        "-o",
        "log",
    )
    table = cli("review", "log", "--effort", "quick").out.partition("Loss by player")[2]
    assert "Player Seats graded" in " ".join(table.split()) and " fast 4 " in " ".join(table.split())


def test_a_seat_that_plays_a_card_from_an_unwritten_return_is_asked_for_the_tribute(graded):
    typed = "掼蛋 打5\n我的手牌：大王 AAA KK QQ JJJ 1010 99 888 7 66 5 44 33 2\n我 333\n"
    assert graded(typed)["ungraded"] == [{"seat": 0, "lacks": "tribute"}]
