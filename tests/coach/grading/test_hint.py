import random
import re

import pytest

from paipu.audit.course import courses_of
from tests.logs import actions, doudizhu, guandan, position, read, simulated


@pytest.fixture
def hint(cli, save):
    return lambda log, *options: cli("hint", save(log), "--effort", "quick", *options)


def test_a_puzzle_gets_its_winning_move_and_the_answer_to_each_reply(hint):
    """After the 3, the 2 takes the lead back whatever the peasant does. Leading the 2 wastes it."""
    log = doudizhu(position(["3 2 4 4", "5 6 6 K"], "", landlord=0))
    found = hint(log, "--format", "json").json
    values = {option["move"]["cards"]: option["value"] for option in found["options"]}
    assert (found["seat"], found["exact"], values["3"], values["2"]) == (0, True, 1, -1)
    answers = {line["reply"].get("cards"): line["answer"]["cards"] for line in found["replies"]}
    assert answers.keys() == {None, "5", "6", "K"} and answers["K"] == "2"
    assert "Seat 0 wins with best play" in hint(log).out


@pytest.mark.parametrize("seed", range(12))
def test_a_puzzles_verdicts_are_those_of_brute_force(hint, seed):
    def landlord_wins(state):
        if state.phase == "over":
            return state.holdings.counts[0] == 0
        return (all if state.turn else any)(landlord_wins(state.after(move)) for move in state.legal())

    rng = random.Random(seed)
    cards = rng.sample([*"345" * 4, *"67" * 2], 10)
    forbidden = rng.choice(["", "forbidden: triple with single, triple with pair", "forbidden: pair_run"])
    held = f"landlord holds: {' '.join(cards[:6])}\npeasant holds: {' '.join(cards[6:])}"
    text = f"Dou Dizhu puzzle\n{held}\nlandlord leads\n{forbidden}\n"
    (record,) = read(text)
    course = courses_of(record)[1]
    due = {str(move.cards): landlord_wins(course.last.after(move)) for move in course.last.legal()}
    found = {one["move"]["cards"]: one["value"] > 0 for one in hint(text, "--format", "json").json["options"]}
    assert found.items() <= due.items() and any(found.values()) == any(due.values())


def test_in_a_logged_hand_it_sees_only_the_seats_own_cards(hint):
    (match,) = simulated(game="doudizhu", hands=1)
    hand, whole = match["hands"][0], hint(match, "--step", 9, "--format", "json").json
    seat = hand["actions"][9]["seat"]
    hand |= {
        "deal": [cards if n == seat else None for n, cards in enumerate(hand["deal"])],
        "actions": hand["actions"][:9],
    }
    del hand["result"]
    assert (whole["seat"], whole["exact"]) == (seat, False)
    assert hint(match, "--format", "json").json == whole


@pytest.mark.parametrize(
    ("log", "said"),
    [
        (doudizhu(position(["3", "4", "5"], "0 3", landlord=0)), "The hand is over"),
        (doudizhu(position(["5 6", "4 7", "5"], "0 5, 1 4", landlord=0)), "has a violation"),
        (guandan({"level": "2", "actions": actions("0 S3")}), "Seat 1 is to move"),
    ],
)
def test_where_there_is_nothing_to_advise_it_says_why(hint, log, said):
    run = hint(log)
    assert run.status == 2 and said in run.err


@pytest.mark.parametrize("command", ["hint", "review", "replay"])
def test_chinese_text_names_the_cards_as_players_do(cli, save, command):
    log = guandan(
        position(["HR SB HT S3", "SK S4", "C4 C5", "DQ D3"], "0 HR, 1 pass, 2 pass, 3 pass, 0 SB", level="2")
    )
    out = cli(command, save(log), "--lang", "zh", *["--step", 0] * (command == "hint")).out
    assert all(name in out for name in ("大王", "小王", "♥10"))
    assert not re.search(r"\b(SB|HR|[SHCD][2-9TJQKA])\b", out)


OWN_RECORD = "Dou Dizhu\nme holds: HR 22 A KK Q J 10 9 88 7 555 3\nme bids 3\nkitty: 4 6 A\nme: 555 3\n"


@pytest.mark.parametrize(
    ("rest", "options", "supposed"),
    [
        ("", [], [1, 2]),
        ("all pass", [], [1, 2]),
        ("next passes", [], [2]),
        ("me: 4", ["--step", 2], []),
        ("next passes\nprevious passes", ["--step", 2], []),
    ],
)
def test_it_goes_past_the_passes_to_the_writers_turn(hint, rest, options, supposed):
    spelt_out = hint(OWN_RECORD + "next passes\nprevious passes", "--format", "json").json
    found = hint(OWN_RECORD + rest, *options, "--format", "json").json
    assert found == spelt_out | {"seat": 0, "supposed_passes": supposed}
    assert ("supposes a pass" in hint(OWN_RECORD + rest, *options).out) == bool(supposed)


def test_it_supposes_no_pass_where_the_log_has_a_play_or_a_seat_must_lead(hint):
    assert "use --step 3" in hint(OWN_RECORD + "previous: 999 4\nme passes", "--step", 2).err
    assert "Add the moves" in hint(OWN_RECORD + "previous: 999 4\nme passes").err


def test_in_gan_deng_yan_it_asks_for_the_card_drawn_after_the_passes(hint):
    text = "Gan Deng Yan 3 players\nme holds: 3 4 5 9 9 K\nme: 3 4 5\n"
    assert "Add the cards that the seat drew" in hint(text).err
    assert "me holds 9 9 Q K" in hint(text + "me draws Q\nme: 9 9", "--step", 1).out
