"""Each position is small enough to work out by hand."""

import copy
import shlex

import pytest

from paipu.words import say
from tests.logs import SAMPLES, actions, doudizhu, gandengyan, guandan, position, simulated
from tests.project.test_chinese import english_in

#: Seat 0 wins by leading its pair, which nobody can answer. On a single, seat 1 goes out first.
PAIR_FIRST = position(["S3 S9 D9", "SK", "S4", "SQ"], "0 S3, 1 SK, 2 pass, 3 pass, 0 pass, 3 SQ", level="2")


@pytest.fixture
def reviewed(cli, save):
    def review(log, *options):
        run = cli("review", save(log), "--format", "json", "--jobs", 1, "--effort", "quick", *options)
        assert run.status == 0, run.err
        return run.json

    return review


def verdicts(hand):
    return {
        move["step"]: (move["seat"], move["best"], move["played"], move["verdict"]) for move in hand["moves"]
    }


def test_a_mistake_is_a_move_that_lowers_the_outcome_for_the_movers_side(reviewed):
    (hand,) = reviewed(guandan(PAIR_FIRST))["hands"]
    # After the pair seat 0 goes out first, but the king and the queen both go before its partner's 4.
    assert verdicts(hand)[1] == (0, 1, -3, "mistake")
    assert verdicts(hand)[2] == (1, 3, 3, "ok")
    assert hand["moves"][0]["line"][0] == {
        "seat": 0,
        "type": "play",
        "cards": "S9 D9",
        "kind": "pair",
        "rank": "9",
    }
    assert [move["forced"] for move in hand["moves"]] == [False, False, True, True, True, True]
    assert hand["solved_from"] == {"step": 1, "cards": 6}


def test_a_better_line_is_a_legal_hand_with_the_promised_end(cli, save, reviewed):
    match = cli("simulate", "--hands", 1, "--bots", "random,random,random,random").json
    mistakes = [move for move in reviewed(match, "--budget", 20_000)["hands"][0]["moves"] if move["line"]]
    assert mistakes
    for mistake in mistakes[:2]:
        played = match["hands"][0]
        line = played["actions"][: mistake["step"] - 1] + mistake["line"]
        path = save(guandan({"level": "2", "deal": played["deal"], "actions": line}), "line.jsonl")
        assert cli("audit", path, "--format", "json").json["findings"] == []
        query = f"select points from seats where seat = {mistake['seat']}"
        assert float(cli("sql", path, "--query", query, "--format", "csv").out.split()[1]) == mistake["best"]


def test_the_coach_says_what_it_cost_what_was_better_and_that_it_is_hindsight(cli, save):
    out = cli("review", save(guandan(PAIR_FIRST, players=["North", "West", "South", "East"]))).out
    assert "hindsight" in out and "Solved from the first lead" in out
    assert "For the side of North, this turns a win by 1 level into a loss by 3 levels." in out
    assert "Better is S9 D9, a pair of 9s. No opponent can beat it." in out
    assert "As played, West can go out in this trick with SK." in out
    assert "North threw away the win at step 1" in out


def test_a_peasant_who_overtakes_its_partner_can_lose_for_both(reviewed):
    script = "1 A, 2 2, 0 pass, 1 pass, 2 4, 0 K"
    hand = position(["K", "3 A", "4 5 2"], script, turn=1, landlord=0)
    assert verdicts(reviewed(doudizhu(hand))["hands"][0])[2] == (2, 1, -1, "mistake")


def test_players_are_rated_on_the_decisions_that_offered_a_choice(reviewed):
    players = reviewed(guandan(PAIR_FIRST, players=["North", "West", "South", "East"]))["players"]
    assert [
        (player["player"], player["decisions"], player["mistakes"], player["levels_lost"])
        for player in players
    ] == [
        ("North", 1, 1, 4),
        ("West", 1, 0, 0),
    ]


def test_an_undeclared_play_is_taken_as_the_reading_that_serves_its_player_best(reviewed):
    # Seat 1 could beat the tubes, and has no answer to the plate, whichever of them is the stronger.
    deal = ["S5 D5 S6 D6 H2 H2 S3", "S8 D8 S9 D9 ST DT", "S4", "SK"]
    undeclared = position(deal, "0 S5 D5 S6 D6 H2 H2, 1 pass", level="2")
    tube = copy.deepcopy(undeclared)
    tube["actions"][0] |= {"kind": "tube", "rank": "7"}
    as_plate, as_tube = (reviewed(guandan(hand))["hands"][0]["moves"] for hand in (undeclared, tube))
    assert as_plate[0]["played"] > 0 > as_tube[0]["played"]
    assert (as_plate[1]["verdict"], as_tube[1]["verdict"]) == ("ok", "mistake")


def test_an_inferred_pass_is_judged_unless_it_may_never_have_been_made(reviewed):
    hand = position(["S5", "S9", "SK", "SA"], "0 S5, 2 SK", level="2")
    moves = reviewed(guandan(hand, passes_recorded=False))["hands"][0]["moves"]
    # Seat 1 did pass. Seat 2 may have beaten the 5 at once, and then seat 3 was never asked.
    assert [(move["step"], move["seat"], move["verdict"]) for move in moves] == [
        (1, 0, "ok"),
        (None, 1, "mistake"),
    ]


def test_a_legal_move_that_the_table_refused_is_no_decision(reviewed):
    hand = {**PAIR_FIRST, "actions": actions("0 S9 refused, 0 S3, 1 pass refused, 1 SK")}
    assert verdicts(reviewed(guandan(hand))["hands"][0]) == {2: (0, 1, -3, "mistake"), 4: (1, 3, 3, "ok")}


def test_a_puzzle_gets_its_solution(reviewed):
    (hand,) = reviewed(guandan({**PAIR_FIRST, "actions": []}))["hands"]
    assert (hand["moves"], hand["prospect"]["best"], hand["prospect"]["line"][0]["cards"]) == ([], 1, "S9 D9")


@pytest.mark.parametrize(
    ("log", "reason"),
    [
        (guandan({**PAIR_FIRST, "actions": actions("0 S3, 2 S4")}), "violation"),
        (guandan({**PAIR_FIRST, "level": None}), "level_unknown"),
        (guandan({**PAIR_FIRST, "deal": ["S3 S9 D9", "SK", None, "SQ"]}), "cards_unknown"),
        (guandan({"result": {"order": [0, 1, 2, 3]}}), "no_play"),
        (doudizhu(position(["3", "4", "5"], "0 3")), "landlord_unknown"),
        (
            doudizhu(position(["3", "4", "5"], "0 3", landlord=0), rules={"straight_flush": True}),
            "cards_unknown",
        ),
        (gandengyan(position(["3", "4"], "0 3")), "no_solver"),
    ],
)
def test_a_hand_that_cannot_be_solved_is_skipped_with_the_reason(cli, save, reviewed, log, reason):
    (hand,) = reviewed(log)["hands"]
    assert (hand["skipped"], hand["moves"]) == (reason, [])
    assert say(f"review.skipped.{reason}") in cli("review", save(log), "--effort", "quick").out


def test_each_seats_plan_stands_beside_the_plays_that_it_used(reviewed):
    plans = reviewed(guandan(PAIR_FIRST))["hands"][0]["plans"]
    assert [(plan["fewest"], plan["used"], plan["left"]) for plan in plans] == [
        (2, 1, 2),
        (1, 1, 0),
        (1, 0, 1),
        (1, 1, 0),
    ]


def test_a_larger_budget_solves_more_and_changes_no_verdict(reviewed):
    (match,) = simulated(hands=1)
    small, large = (verdicts(reviewed(match, "--budget", budget)["hands"][0]) for budget in (500, 20_000))
    assert 0 < len(small) < len(large) < len(match["hands"][0]["actions"])
    assert small.items() <= large.items()


def test_any_number_of_jobs_gives_the_same_review(cli, save):
    path = save(simulated(game="doudizhu"))
    one, two = (
        cli("review", path, "--budget", 3000, "--effort", "quick", "--jobs", jobs).out for jobs in (1, 2)
    )
    assert one == two and "Reviewed 3 hands" in one


def test_a_hands_number_picks_it_from_every_match_that_has_one(cli, save, reviewed):
    matches = [guandan(PAIR_FIRST, id="short"), guandan({**PAIR_FIRST, "actions": []}, PAIR_FIRST, id="long")]
    assert [(hand["match"], hand["hand"]) for hand in reviewed(matches, "--hand", 2)["hands"]] == [
        ("long", 2)
    ]
    assert "no hand 3" in cli("review", save(matches), "--hand", 3).err


def test_a_transcript_marks_mistakes_only_on_request_and_hindsight_never_in_seat_view(cli, save):
    path = save(guandan(PAIR_FIRST))
    assert (
        "* In hindsight, with all cards seen: For the side of Seat 0" in cli("replay", path, "--review").out
    )
    assert "?" not in cli("replay", path).out
    assert "indsight" not in cli("replay", path, "--review", "--seat", 0).out


def test_a_chinese_review_leaves_no_english(cli):
    logs = SAMPLES / "doudizhu.jsonl", "--last", 1, "--budget", 2000, "--effort", "quick", "--jobs", 1
    out = cli("review", *logs, "--lang", "zh").out
    assert (
        "失误" in out
        and english_in(out, "paipu replay .*", r"simulated-[\w-]+", "standard", "--match|--hand|paipu audit")
        == set()
    )


def test_one_hand_gets_every_solved_move_and_no_table_of_rates(cli, save):
    out = cli("review", save(guandan(PAIR_FIRST)), "--jobs", 1).out
    assert "   2    +3      +3   Seat 1 plays SK" in out
    assert "by the side of the player on that row" in out
    assert "Mistakes in hindsight" not in out


def test_many_hands_get_only_their_mistakes_each_with_a_command_that_replays_the_turning_point(cli, save):
    faultless = position(["S9 D9", "SK", "S4", "SQ"], "0 S9 D9, 1 pass, 2 pass, 3 pass, 2 S4", level="2")
    path = save([guandan(PAIR_FIRST, id="a b"), guandan(faultless, id="c")])
    out = cli("review", path, "--jobs", 1, "--set", "ace_tries=4").out
    assert {line for line in out.splitlines() if " plays " in line} == {"   1  Seat 0 plays S3: a single 3"}
    assert "Nobody made a mistake" in out and "Mistakes in hindsight" in out
    (command,) = (shlex.split(line) for line in out.splitlines() if line.startswith("  paipu replay"))
    replayed = cli(*command[1:]).out
    assert (
        "ace_tries=4" in replayed and "Step 1: Seat 0 plays S3" in replayed and "Better is S9 D9" in replayed
    )
