"""The frames that every viewer draws, through the transcript, the JSON and the Python interface."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

import paipu
from tests.logs import ROOT, actions, doudizhu, gandengyan, guandan, position, scored, simulated

GAMES = ["guandan", "doudizhu", "gandengyan"]
CARD = re.compile(r"\b(?:[SHCD][2-9TJQKA]|SB|HR)\b")


@pytest.mark.parametrize("game", GAMES)
def test_each_step_has_the_cards_held_before_it_and_its_play_among_the_legal_ones(save, game):
    (match,) = simulated(game=game)
    hand = match["hands"][1]
    held, kitty = [Counter(cards.split()) for cards in hand["deal"]], hand.get("kitty", "").split()
    for step, action in zip(
        paipu.load(save(match)).replay(match["id"], hand=2), hand["actions"], strict=True
    ):
        seat, cards = action["seat"], Counter(action.get("cards", "").split())
        if action["type"] != "bid":
            held[seat].update(kitty)
            kitty = []
        assert [Counter(cards) for cards in step.held] == held
        if action["type"] == "play":
            assert (step.action.kind, step.action.rank) in {
                (play.kind, play.rank) for play in step.legal_plays()
            }
        held[seat] = held[seat] + cards if action["type"] == "draw" else held[seat] - cards
        if "to" in action:
            held[action["to"]] += cards


def test_a_transcript_has_one_line_an_action(cli, save):
    hand = position(["S3 SA", "S8 C8 D8 H2 CA", "HA", "DA"], "0 S3, 1 S8 C8 D8 H2, 1 CA")
    hand["actions"][1] |= {"comment": "too soon\x1b[2J", "auto": True}
    log = guandan(
        hand, id="m", players=["North", None, None, None], passes_recorded=False, played_at="2025-03-08"
    )
    assert cli("replay", save(log)).out.splitlines()[2:] == [
        "Hand 1 · Level 2 · teams at 2 and 2",
        "      North holds SA S3",
        "      Seat 1 holds H2 CA S8 C8 D8",
        "      Seat 2 holds HA",
        "      Seat 3 holds DA",
        "   1  North plays S3: a single 3",
        "   2  Seat 1 plays S8 C8 D8 H2: a bomb of four 8s (automatic)",
        "      # too soon\\x1b[2J",
        "      Seat 2 passes",
        "      Seat 3 passes",
        "      North passes",
        "   3  Seat 1 plays CA: a single ace",
        "Won by Seat 1 and Seat 3. Order: 1st Seat 1.",
        "No violation in this hand. Checked with all cards known.",
        "",
        "Source: log.jsonl, line 1. Played 2025-03-08. Rules: standard.",
        "The audit checks legality only: a clean log does not show that nobody cheated.",
    ]


def test_a_position_as_json_can_become_a_bots_test(cli, save):
    log = guandan(position(["S9 C9 DA", "ST H2 S3", None, "SA"], "0 S9 C9, 1 pass"), id="m")
    assert cli("replay", save(log), "--step", 2, "--format", "json").json == {
        "match": "m",
        "game": "guandan",
        "rules": "standard",
        "hand": 1,
        "step": 2,
        "level": "2",
        "seat": 1,
        "held": ["DA", "H2 ST S3", None, "SA"],
        "counts": [1, 3, None, 1],
        "doubts": [],
        "over": {"seat": 0, "cards": "S9 C9", "readings": [{"kind": "pair", "rank": "9"}]},
        "action": {"seat": 1, "type": "pass"},
        "may_pass": True,
        "legal_plays": [{"cards": "H2 ST", "kind": "pair", "rank": "T"}],
    }


def test_a_new_trick_has_nothing_to_beat(cli, save):
    log = gandengyan(position(["9 SB", "A"], "0 9, 1 pass, 0 SB"))
    shown = cli("replay", save(log), "--step", 3, "--format", "json").json
    assert (shown["over"], shown["may_pass"], shown["legal_plays"][0]["cards"]) == (None, False, "SB")


def test_a_violation_comes_with_the_plays_that_would_have_been_legal(cli, save):
    out = cli("replay", save(doudizhu(position(["9 3", "4 T 2222", "K"], "0 9, 1 4")))).out
    assert "      - Legal here: a pass, T, 2 or 2 2 2 2." in out.splitlines()


@pytest.mark.parametrize("game", GAMES)
def test_seat_view_holds_no_card_that_the_seat_could_not_see(cli, save, game):
    (match,) = simulated(game=game)
    hand = match["hands"][1]
    match |= {"hands": [hand], "winner": None}
    del hand["actions"][14:], hand["result"]
    hand["comment"] = hand["deal"][1]
    for action in hand["actions"]:
        action |= {"comment": hand["deal"][action["seat"]], "tags": {"hand": hand["deal"][action["seat"]]}}
    hand["actions"].append({"seat": 1, "type": "play", "cards": hand["deal"][1], "refused": True})
    public = [
        action.get("cards", "")
        for action in hand["actions"][:-1]
        if action["type"] != "draw" or action["seat"] == 0
    ]
    wilds = {"guandan": f"H{hand.get('level')}", "gandengyan": "SB HR"}.get(game, hand.get("kitty"))
    seen = {*" ".join([hand["deal"][0], wilds, *public]).split(), "SB", "HR"}  # The counter names the jokers.
    path = save(match)
    cli("replay", path, "--seat", 0, "--html", "page.html")
    packed = re.search(r'id="matches">(.*?)</script>', Path("page.html").read_text("utf-8"))[1]
    outputs = [as_logged(packed), cli("replay", path, "--seat", 0).out]
    outputs += [
        cli("replay", path, "--seat", 0, "--step", 15, "--format", format_).out
        for format_ in ("text", "json")
    ]
    for output in outputs:
        assert set(CARD.findall(output)) <= seen
    assert not set(CARD.findall(cli("replay", path).out)) <= seen


def as_logged(text):
    """The page's ♠10 as ST."""
    suits = dict(zip("♠♥♣♦", "SHCD", strict=True))
    return re.sub("([♠♥♣♦])\ufe0e(10|.)", lambda found: suits[found[1]] + found[2].replace("10", "T"), text)


@pytest.mark.parametrize(
    ("log", "secret"),
    [
        (gandengyan(position(["9 3", "A"], "0 9, 1 pass, 0 draws K refused", talon="HR")), "HR"),
        (
            doudizhu({"deal": [None, "5555" + "6789TJQ" + "6789TJ", None], "actions": actions("0 5")}),
            "cannot have",
        ),
        (guandan({"actions": actions("0 S3"), "ruling": {"reason": "seat 2 showed SA"}}), "SA"),
    ],
)
def test_in_seat_view_no_finding_tells_of_a_hidden_card(cli, save, log, secret):
    assert secret in cli("replay", save(log)).out
    assert secret not in cli("replay", save(log), "--seat", 0).out


@pytest.mark.parametrize(
    "hand",
    [
        position(["S5 SA", "S4 H2", "S7", "S8"], "0 S5, 1 pass", level=None),
        position(["S5 SA", "S4", "SK", "S8"], "0 S5, 2 SK"),
    ],
    ids=["level unknown", "out of turn"],
)
def test_legal_plays_are_never_guessed(cli, save, hand):
    assert cli("replay", save(guandan(hand)), "--step", 2, "--format", "json").json["legal_plays"] is None


def test_a_kitty_that_is_worked_out_leaves_the_landlord_its_suits(save):
    (match,) = simulated(game="doudizhu", hands=1)
    hand = match["hands"][0]
    kitty = hand.pop("kitty")
    lead = next(step for step in paipu.load(save(match)).replay(match["id"]) if step.action.type == "play")
    bare = [card if card in ("SB", "HR") else card[1] for card in kitty.split()]
    assert Counter(lead.held[hand["landlord"]]) == Counter(hand["deal"][hand["landlord"]].split() + bare)


def test_in_a_position_that_shows_every_hand_the_counter_has_only_those_cards(cli, save):
    out = cli(
        "replay", save(doudizhu(position(["3 9", "4 K", "K K"], "0 3, 1 4"))), "--step", 2, "--seat", 1
    ).out
    assert "Unseen from this seat: K×2, 9×1" in out.splitlines()


def test_a_landlords_twenty_cards_are_seventeen_until_the_auction_ends(cli, save):
    hand = {
        "deal": ["33344455566677788 8 SB HR", None, None],
        "kitty": "8 SB HR",
        "actions": actions("0 bids 3, 0 3"),
    }
    held = [
        cli("replay", save(doudizhu(hand)), "--step", n, "--format", "json").json["held"][0] for n in (1, 2)
    ]
    assert [("HR" in cards, len(cards.split())) for cards in held] == [(False, 17), (True, 20)]


def test_every_case_can_be_replayed_with_its_violation_shown(cli):
    cases = [
        json.loads(line)
        for path in ROOT.glob("tests/cases/*.jsonl")
        for line in path.read_text("utf-8").splitlines()
    ]
    lines = cli("replay", *ROOT.glob("tests/cases/*.jsonl")).out.splitlines()
    assert sum(line.startswith("      ! ") for line in lines) == sum(
        bool(case["tags"]["expect"]) for case in cases
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--hand 1", "Name one with --match"),
        ("--match simulated-guandan-7-9", "Did you mean"),
        ("--match simulated-guandan-7-1 --step 1", "Name one with --hand"),
        ("--match simulated-guandan-7-1 --hand 4", "there is no hand 4"),
        ("--match simulated-guandan-7-1 --hand 1 --step 999", "there is no step 999"),
        ("--seat 4", "There is no seat 4"),
        ("--format json", "Add --step"),
    ],
)
def test_a_place_that_is_not_there_is_explained(cli, save, options, message):
    run = cli("replay", save(simulated(2)), *options.split())
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_catching_the_wind_and_a_spring_are_named_in_both_languages(cli, save):
    wind = guandan(position(["S9", "CA", "S3 HA", "SA"], "0 S9, 1 pass, 2 pass, 3 pass, 2 S3"))
    spring = doudizhu({"actions": actions("0 333444555666777888, 0 SB HR")}, passes_recorded=False)
    english, chinese = (
        cli("replay", save([wind, spring]), "--lang", language).out for language in ("en", "zh")
    )
    assert "   5  Seat 2 plays S3: a single 3 (catching the wind)" in english.splitlines()
    assert (
        english.count("wind"),
        english.count("a spring"),
        chinese.count("接风"),
        chinese.count("春天"),
    ) == (1,) * 4


#: A bid of 3, doubled for a bomb, the rocket and a spring, is 24. The log has left out one doubling.
UNDERPAID = doudizhu(
    {
        "actions": actions("0 bids 3, 0 3456789TJQ, 0 KKKK, 0 AAA2, 0 SB HR"),
        "result": {"winner": 0, "scores": [24, -12, -12]},
    },
    players=["Li", "Wang", "Zhao"],
    passes_recorded=False,
)
#: Nothing but the play is known of these hands.
UNSEEN = guandan({"level": "5", "position": {"turn": 0}, "actions": actions("0 S8 D8, 1 pass")})
RIVALS = ["v1", "rival", "v2", "rival"]


def test_a_finding_on_the_score_has_its_own_row_and_is_not_laid_on_the_last_play(cli, save):
    lines = cli("replay", save(UNDERPAID)).out.splitlines()
    at = lines.index("   5  Li plays SB HR: the rocket")
    assert lines[at + 1] == "      The result"
    assert lines[at + 2].startswith("      ! The log scores the hand 24, -12, -12")
    assert "1 violation in this hand. Checked as far as unseen cards allow." in lines
    assert "!" not in cli("replay", save(UNDERPAID), "--step", 5).out


@pytest.mark.parametrize(
    "log",
    [
        guandan(scored("0213"), scored("0213", level="A")),
        guandan(scored("0213", levels=["A", "A"], level="A"), scored("0213"), scored("0213")),
    ],
    ids=["wrong level", "after the match"],
)
def test_a_finding_on_how_a_hand_began_is_at_the_deal(cli, save, log):
    assert "      The deal\n      ! " in cli("replay", save(log)).out


@pytest.mark.parametrize(
    ("options", "points", "stake"),
    [
        ("", 24, "Stake: 3 (the bid) × 2 (1 bomb) × 2 (the rocket) × 2 (a spring) = 24."),
        ("--set spring=false", 12, "Stake: 3 (the bid) × 2 (1 bomb) × 2 (the rocket) = 12."),
        ("--set scoring=unchecked", 12, "A spring."),
    ],
)
def test_a_dou_dizhu_result_spells_out_the_multiplication_that_gave_its_points(
    cli, save, options, points, stake
):
    outcome = f"Won by Li. Points: Li +{2 * points}, Wang -{points}, Zhao -{points}. {stake}"
    assert outcome in cli("replay", save(UNDERPAID), *options.split()).out.splitlines()


@pytest.mark.parametrize(
    ("rules", "gain"), [("standard", "who go up 2 levels, from 2 to 4"), ("duplicate", "for 2 points")]
)
def test_a_guandan_result_has_the_finishing_order_and_its_unit(cli, save, rules, gain):
    out = cli("replay", save(guandan(scored("1032"), players=list("NWSE"), rules=rules))).out
    assert f"Won by W and E, {gain}. Order: 1st W, 2nd N, 3rd E, 4th S." in out.splitlines()
    assert "no play was checked" in out


def test_the_heading_gives_the_finish_that_set_the_tribute(cli, save):
    paying = {"actions": actions("2 pays HR to 1")}
    for hands in ([scored("1032"), paying], [paying | {"previous_order": [1, 0, 3, 2]}]):
        out = cli("replay", save(guandan(*hands, players=list("NWSE")))).out
        assert out.count("· Previous hand: 1st W, 2nd N, 3rd E, 4th S\n") == 1


def test_an_unseen_hand_in_a_position_has_no_count(cli, save):
    out = cli("replay", save(UNSEEN), "--step", 0).out
    assert out.count("holds an unknown number of unseen cards") == 4
    assert "The position" in out.splitlines()
    assert cli("replay", save(UNSEEN), "--step", 2, "--format", "json").json["held"] == [None] * 4


def test_a_reading_that_is_our_choice_comes_with_the_others(cli, save):
    hand = {"level": "5", "actions": actions("0 S6 S7 D8 S9 H5")}
    out = cli("replay", save(guandan(hand))).out
    assert "taken as a straight up to 10" in out and "could also be a straight up to 9." in out
    hand["actions"][0] |= {"kind": "straight", "rank": "9"}
    assert "could also be" not in cli("replay", save(guandan(hand))).out


def test_legal_plays_are_listed_once_by_kind_and_rank_with_the_bombs(cli, save):
    hand = position(["9 3", "S4 ST HT SK HK CK DK SB HR", "5"], "0 9, 1 S4")
    out = cli("replay", save(doudizhu(hand)), "--step", 2).out
    assert out.splitlines()[-3:] == [
        "      single: 10, K, small joker, big joker",
        "      bomb (4 cards): K",
        "      rocket",
    ]
    assert "Legal here" not in out


def test_a_name_in_two_seats_comes_with_its_seat(cli, save):
    log = guandan(position(["S3", "S4", "S5", "S6"], "0 S3, 1 S4, 2 pass, 3 S6"), players=RIVALS)
    for command in ("replay", "review"):
        out = cli(command, save(log), "--jobs", 1).out
        assert "rival (seat 1) plays S4" in out and "rival (seat 3)" in out
        assert not re.search(r"rival(?! \(seat)|v1 \(seat", out)


def test_seat_view_takes_a_players_name_and_follows_it_from_seat_to_seat(cli, save):
    hand = position(["S3", "S4", "S5", "S6"], "")
    tables = [RIVALS, ["v2", "a", "b", "c"], ["a", "b", "c", "d"]]
    path = save([guandan(hand, id=f"m{n}", players=players) for n, players in enumerate(tables)])
    assert re.findall(r"(\w+) holds (S\d)", cli("replay", path, "--seat", "v2").out) == [
        ("v2", "S5"),
        ("v2", "S3"),
    ]
    assert "rival sits in seats 1 and 3" in cli("replay", path, "--seat", "rival").err
    assert "Did you mean “rival”?" in cli("replay", path, "--seat", "rivel").err
