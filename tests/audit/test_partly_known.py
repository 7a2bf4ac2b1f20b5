"""The audit accuses only where no choice of suits and forgotten cards fits."""

import random

import pytest

import paipu
from paipu.audit import replay_match
from paipu.log.shape import rules_for
from paipu.rules.findings import violations
from paipu.rules.games import GAMES
from tests.logs import actions, deal_with, doudizhu, faults, guandan, notes, placed, read, replayed, simulated
from tests.trials.typing import blurred, typed

HAND = "大王 55 AA KKK Q JJ 10 10 9999 8 7 6 444 33 22"


def audited(text):
    (record,) = read(text)
    return replay_match(record.match, rules_for(record))


def at_level_5(lines, hand=None):
    return audited("掼蛋 打5\n" + (f"我的手牌：{hand}\n" if hand else "") + lines)


@pytest.mark.parametrize(
    ("lines", "hand", "fault"),
    [
        ("我 6665", None, None),
        ("我 6665；下家 7775；对家 8885", None, "not_a_combination@1.3|card_not_held@1.3"),
        ("我 3配；下家 6665", None, "not_a_combination@1.2"),
        ("我 4444；下家 6789T", None, None),
        ("我 444444；下家 6789T", None, "does_not_beat@1.2"),
        ("我 6789T；下家 4444", None, None),
        ("我 同花顺6789T；下家 4444", None, "does_not_beat@1.2"),
        ("我 4444；下家 黑桃6 红心7 8 9 10", None, "does_not_beat@1.2"),
        ("我 55533；下家 44466", None, None),
        ("我 KKK5", HAND, None),
        ("我 KKK5", HAND.replace("55", "黑桃5 梅花5"), "not_a_combination@1.1"),
        ("我 QQQ", HAND, "card_not_held@1.1"),
        ("我 进贡 大王 给下家；下家 还贡 3；我 QQ", HAND, "card_not_held@1.3"),
        ("我 3；下家 999999", HAND, "card_not_held@1.2"),
        ("我 ?；下家 3", None, None),
        ("我 ?；下家 2", None, "does_not_beat@1.2"),
        ("我 ?；下家 33", None, "does_not_beat@1.2"),
        ("我 大王；下家 ?", None, "does_not_beat@1.2"),
        ("我 大王；下家 ????", None, None),
        ("我 3 8 ?", None, "not_a_combination@1.1"),
        ("下家 小王；我 ?", HAND, None),
        ("下家 小王小王；我 ??", HAND.replace("大王", "7"), "card_not_held@1.2"),
        ("我 QQ", HAND.replace("大王", "?"), None),
        ("我 K；…；下家 3；我 4", None, None),
        ("我 K；…；下家 4；我 3", None, "does_not_beat@1.3"),
        ("我 Q；…；我 Q", HAND, None),
        ("我 Q；…；我 QQ", HAND, "card_not_held@1.2"),
        ("我 进贡 A 给下家；下家 还贡 3；我 3", HAND.replace("大王", "7"), None),
        ("我 进贡 A 给下家；下家 还贡 3；我 3", HAND.replace("大王", "5"), "tribute_wrong_card@1.1"),
        ("我 进贡 A 给下家；下家 还贡 3；我 3", HAND.replace("大王 55", "配 配 7"), None),
        ("我 进贡 A 给下家；下家 还贡 3；我 3", HAND.replace("大王 55", "配 5 7"), "tribute_wrong_card@1.1"),
        (
            "我 进贡 A 给下家；下家 还贡 3；我 3；下家 666配",
            HAND.replace("大王 55", "5 7 7"),
            "tribute_wrong_card@1.1",
        ),
        ("我 进贡 A 给下家；下家 还贡 3；我 KKK配", HAND.replace("大王 55", "5 7 7"), None),
        ("我 进贡 A 给下家；下家 还贡 3；我 KKK5", HAND.replace("大王", "7"), None),
        ("我 进贡 A 给下家；下家 还贡 3；我 5；下家 333配", None, "tribute_wrong_card@1.1"),
        ("我 进贡 A 给下家；下家 还贡 3；我 黑桃5", None, "tribute_wrong_card@1.1"),
        (
            "我 进贡 ? 给下家；对家 进贡 小王 给上家；下家 还贡 3 给我；上家 还贡 3 给对家",
            HAND.replace("大王", "7"),
            None,
        ),
        ("我 进贡 大王 给下家；下家 还贡 5", None, "return_wrong_card@1.2"),
        ("我 红心34567；下家 666665", None, None),
        ("我 进贡 ? 给下家；下家 还贡 ?；我 QQ", HAND, None),
    ],
)
def test_what_fits_and_what_cannot(lines, hand, fault):
    found = list(map(placed, violations(at_level_5(lines, hand).findings)))
    assert found == [] if fault is None else found[0] in fault.split("|")


@pytest.mark.parametrize("level", ["2", "5"])
@pytest.mark.parametrize(
    ("lines", "found"),
    [
        ("我 333", []),  # I paid the big joker, and a 3 came back.
        ("下家 3；我 小王", []),  # The next seat paid me the small joker.
        ("我 3；下家 99999", ["card_not_held@1.2"]),  # I lead, so I paid, and a 9 was no tribute.
        ("下家 3；我 4；下家 99999", []),  # I returned a 9.
        ("我 333；我 大王", ["card_not_held@1.1"]),  # The 3 came back only if the big joker was paid.
        ("我 小王", ["card_not_held@1.1"]),  # No joker is returned.
        ("对家 3；我 小王", []),
    ],
)
def test_a_lone_hand_may_show_its_cards_from_before_an_unwritten_tribute(level, lines, found):
    findings = audited(f"掼蛋 打{level}\n我的手牌：{HAND}\n{lines}").findings
    assert list(map(placed, violations(findings))) == found
    assert [note.why for note in findings if note.code == "tribute_unlogged"] == (
        [] if found else ["unwritten"]
    )


def test_a_card_that_is_returned_without_its_suit_may_be_any_of_that_rank():
    """I was dealt one of the two sevens of spades, and the next seat and my partner each play one."""
    lines = "下家 进贡 小王 给我；我 还贡 7；下家 3；对家 黑桃7；下家 8；下家 黑桃7"
    assert violations(at_level_5(lines, HAND.replace("8 7", "黑桃7 7")).findings) == []


def test_only_the_card_that_no_tribute_can_bring_is_a_fault():
    assert list(map(placed, violations(at_level_5("我 333；我 666", HAND).findings))) == ["card_not_held@1.2"]


def test_a_fault_that_an_unwritten_tribute_would_explain_alone_says_so():
    first, second = violations(at_level_5("我 333；我 4；下家 99999", HAND).findings)
    assert (list(first.caveats), list(second.caveats)) == (["as_played"], [])


def test_after_an_unwritten_tribute_a_seat_is_not_said_to_hold_its_deal():
    assert str(at_level_5("我 333", HAND).hands[0].at_first_lead[0]) == "3 3 3"


def test_a_legal_hand_is_not_accused_when_typed_alone_and_without_its_tribute():
    (match,) = simulated(hands=8)
    for number, hand in enumerate(match["hands"][1:]):
        rng = random.Random(number)
        hand["actions"] = [action for action in hand["actions"] if "to" not in action]
        text = typed(blurred(match | {"hands": [hand]}, rng, forgets=0.05 * (number % 2)), rng)
        assert violations(audited(text).findings) == [], text


def test_a_return_that_may_lie_in_a_gap_does_not_make_another_hands_a_fault():
    opening = {"level": "5", "previous_order": [0, 1, 2, 3]}
    forgotten = opening | {
        "actions": actions("3 pays HR to 0"),
        "gaps": [1],
        "result": {"order": [0, 1, 2, 3]},
    }
    assert faults(guandan(forgotten, {"actions": actions("3 pays HR to 0, 3 S3")})) == []


def test_a_log_with_a_gap_and_no_pass_has_left_its_passes_out():
    assert faults(doudizhu({"landlord": 0, "actions": actions("0 3, 0 4, 0 5, 0 6"), "gaps": [2]})) == []


@pytest.mark.parametrize(("cards", "found"), [("SK", []), ("SK SK", ["card_not_held@1.2"])])
def test_after_a_gap_a_seat_may_play_one_card_of_an_exchange_that_was_not_logged(cards, found):
    deal = deal_with("S3", "SK SK", "", "")
    hand = {
        "level": "2",
        "levels": ["2", "3"],
        "deal": deal,
        "actions": actions(f"0 S3, 0 {cards}"),
        "gaps": [1],
    }
    assert faults(guandan(hand)) == found


@pytest.mark.parametrize(("stake", "found"), [(4, []), (8, []), (16, ["wrong_result@1"])])
def test_a_bomb_with_a_forgotten_card_may_have_been_soft_or_hard(stake, found):
    """A spring doubles the bid of 1. A soft bomb doubles it again, and a hard one twice more."""
    plays = ", 1 pass, 2 pass, ".join(["0 3 3 3 ?", "0 8 9 T J Q K A", "0 8 9 T J Q K A", "0 2 2"])
    hand = {"wild": "7", "actions": actions(f"0 bids 1, 1 bids 0, 2 bids 0, {plays}")}
    hand["result"] = {"scores": [2 * stake, -stake, -stake]}
    assert faults(doudizhu(hand, rules={"wild": "drawn", "hard_bombs": "quadruple"})) == found


def test_a_table_that_plays_for_nothing_may_score_a_forgotten_hand_as_nothing():
    hand = {"landlord": 0, "gaps": [0], "result": {"winner": 0, "scores": [0, 0, 0]}}
    assert [faults(doudizhu(hand, rules={"base_score": base})) for base in (0, 1)] == [[], ["wrong_result@1"]]


def test_cards_count_as_written_unless_they_cannot_have_been():
    steps = at_level_5("我 34567；下家 6666；对家 789TJ；对家 ?；上家 ?").hands[0].steps
    kinds = [step.reading and step.reading.kind for step in steps if step.action.cards]
    assert kinds == ["straight", "bomb", "straight_flush", None, None]


@pytest.mark.parametrize("game", GAMES)
def test_a_legal_hand_is_never_accused_however_it_is_typed(game):
    for number, match in enumerate(simulated(12, game=game, hands=2)):
        rng = random.Random(number)
        text = typed(blurred(match, rng, forgets=[0, 0.05, 1][number % 3]), rng)
        assert violations(audited(text).findings) == [], text


def test_a_seat_that_went_out_is_known_and_with_three_known_so_is_the_fourth():
    match = next(
        match
        for match in simulated(9, hands=1)
        if len(match["hands"][0]["result"]["order"]) == 4
        and (match["hands"][0]["result"]["order"][0] + match["hands"][0]["result"]["order"][1]) % 2
    )
    hand = match["hands"][0]
    ranks = [
        sorted(name if name in ("SB", "HR") else name[1] for name in cards.split())
        for cards in hand.pop("deal")
    ]
    for action in hand["actions"]:
        if "cards" in action:
            action["cards"] = " ".join(
                name if name in ("SB", "HR") else name[1] for name in action["cards"].split()
            )
    assert [sorted(seat.dealt.bare()) for seat in replayed(match).hands[0].seats] == ranks


def test_a_store_keeps_what_was_not_known_and_statistics_say_how_much(cli, save):
    whole, rng = simulated(3, hands=1), random.Random(5)
    log = save([whole[0], *(blurred(match, rng, forgets=0.1) for match in whole[1:])])
    cli("ingest", log, "--store", "store")
    assert cli("export", "store").out == cli("export", log).out and "?" in cli("export", "store").out
    counted = cli("stats", "store", "--format", "json").json
    assert (counted["hands"], counted["partly_known"]) == (3, 2)
    assert sum(row["count"] for row in counted["tables"]["bombs.wilds"]) == 2  # Those of the whole hand.


def test_a_log_whose_seats_count_from_1_is_read_where_only_that_fits(cli, save):
    for game in GAMES:
        (match,) = simulated(game=game, hands=1)
        clean, hand = cli("export", save(match)).json, match["hands"][0]
        for part in (hand, hand["result"], *hand["actions"]):
            part |= {
                name: part[name] + 1
                for name in ("seat", "to", "dealer", "landlord", "winner")
                if name in part
            }
        if "order" in hand["result"]:
            hand["result"]["order"] = [seat + 1 for seat in hand["result"]["order"]]
        assert cli("export", save(match)).json["hands"] == clean["hands"]
        assert "counts its seats from 1" in cli("audit", save(match)).out
    fragment = guandan({"actions": actions("1 S3, 2 S4")})
    assert [action["seat"] for action in cli("export", save(fragment)).json["hands"][0]["actions"]] == [1, 2]


def test_a_json_log_takes_the_same_spellings():
    log = guandan({"level": "5", "actions": actions("0 666配, 1 同花顺789TJ, 2 王炸")})
    assert [step.reading.kind for step in replayed(log).hands[0].steps] == [
        "bomb",
        "straight_flush",
        "joker_bomb",
    ]
    log = doudizhu({"actions": actions("0 对3, 1 王炸, 2 ????")})
    assert (faults(log), notes(log)) == (["does_not_beat@1.3"], ["assumed@1", "unfinished@1"][::-1])


def test_a_hand_from_memory_may_give_the_tribute_and_not_the_return(cli, save):
    text = "掼蛋\n级牌：5\n下家 进贡 大王 给 上家\n下家：3\n对家：6\n我：9\n"
    run = cli("audit", save(text, "hand.txt"))
    assert run.status == 0 and "shows tribute but no card returned" in run.out


@pytest.mark.parametrize(("receiver", "is_known"), [("上家", True), ("我", False)])
def test_a_seat_that_returned_an_unwritten_card_has_no_known_hand(cli, save, receiver, is_known):
    mine = "3 3 3 4 4 6 6 7 7 8 8 9 9 10 10 J J Q Q K K A A 2 2 5 小王"
    text = f"掼蛋\n级牌：5\n我的牌：{mine}\n下家 进贡 大王 给 {receiver}\n下家：3\n对家：6\n我：9\n"
    state = paipu.load(save(text, "hand.txt")).state()
    assert (state.held[0] is not None) == is_known
