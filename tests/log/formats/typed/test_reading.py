"""Hands as people type them."""

import json
import random

import pytest

from paipu.log import Problem, Record
from paipu.log.codec import match_as_json
from tests.logs import ROOT, read
from tests.trials.legal import violations_in

ONE_SEAT = (ROOT / "tests/cases/typed/guandan-one-seat.txt").read_text("utf-8")


def log_of(text):
    (record,) = read(text)
    assert isinstance(record, Record), record.finding.sentence()
    return json.loads(match_as_json(record.match))


def moves(text):
    return [
        (action["seat"], action.get("cards", action["type"]))
        for action in log_of(text)["hands"][0]["actions"]
    ]


def errors(text):
    return [(item.line, item.finding.sentence()) for item in read(text) if isinstance(item, Problem)]


def test_the_level_may_stand_in_brackets():
    assert log_of("掼蛋（打5）\n甲：33\n乙：44\n丙：55\n丁：不要\n")["hands"][0]["level"] == "5"


def test_a_hand_from_one_seat():
    log = log_of(ONE_SEAT)
    (hand,) = log["hands"]
    assert (log["players"], hand["level"], hand["deal"][1:]) == (
        ["我", "下家", "对家", "上家"],
        "5",
        [None] * 3,
    )
    assert hand["deal"][0] == "2 2 2 3 3 4 4 4 H5 6 7 8 9 9 9 9 T T J J Q K K K A A HR"
    assert moves(ONE_SEAT)[:5] == [(0, "3 3"), (1, "6 6"), (2, "pass"), (3, "K K"), (0, "A A")]
    assert moves(ONE_SEAT)[-1] == (0, "6 7 8 9 T")


def test_places_count_from_the_landlord_where_nobody_is_me():
    text = (ROOT / "tests/cases/typed/doudizhu-english.txt").read_text("utf-8")
    assert moves(text) == [(0, "3 3"), (1, "9 9"), (2, "pass")] and log_of(text)["hands"][0]["landlord"] == 0


def test_a_puzzle_has_its_two_hands_its_leader_and_its_forbidden_kinds():
    log = log_of((ROOT / "tests/cases/typed/doudizhu-puzzle.txt").read_text("utf-8"))
    assert log["rules"] == {"forbidden": "triple_pair"}
    assert log["hands"] == [
        {"landlord": 0, "deal": ["5 5 8 8 8 8", "4 4 6 7 7 SB HR"], "position": {"turn": 1}}
    ]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("：", ":"),
        lambda text: text.replace("：", ""),
        lambda text: text.replace("：", " ：\u3000").replace("3", "３").replace("A", "Ａ"),
        lambda text: text.replace(" ", "\xa0").replace("\n", "\u200b\r\n"),
        lambda text: text.replace("\n", "。\n\n"),
        lambda text: text.replace("\n下家", "；下家").replace("\n对家", "; 对家").replace("\n上家", "，上家"),
        lambda text: "".join(f"{n}. {line}\n" for n, line in enumerate(text.splitlines(), 1)),
        lambda text: "".join(f"（{n}）{line}\n" for n, line in enumerate(text.splitlines(), 1)),
        lambda text: "".join(f"{n}、{line}\n" for n, line in enumerate(text.splitlines(), 1)),
        lambda text: "".join(f"{n}\t{line}\n" for n, line in enumerate(text.splitlines(), 1)),
        lambda text: "昨晚的牌\n" + text.lower(),
        lambda text: text.replace("掼蛋 打5", "掼蛋\n级牌：5"),
        lambda text: text.replace("掼蛋 打5", "掼蛋，打5"),
        lambda text: text.encode("gbk"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_text_as_it_is_pasted_reads_the_same(change):
    assert log_of(change(ONE_SEAT)) == log_of(ONE_SEAT)


@pytest.mark.parametrize(
    "names", ["东 南 西 北", "东 北 西 南", "east south west north", "东哥 老王 Li-Na 小赵"]
)
def test_with_winds_or_names_the_lines_show_the_order(names):
    lines = "".join(f"{name}：{cards}\n" for name, cards in zip(names.split() * 2, "3456789T", strict=True))
    assert log_of(f"掼蛋 打2\n{lines}")["players"] == names.split()
    assert [seat for seat, _ in moves(f"掼蛋 打2\n{lines}")] == [0, 1, 2, 3] * 2


def test_a_name_may_run_into_its_cards_once_it_is_known():
    assert moves("斗地主\n玩家：张三、李四、王五\n张三对3\n李四两个9\n王五不要") == [
        (0, "3 3"),
        (1, "9 9"),
        (2, "pass"),
    ]


def test_the_landlord_is_placed_by_the_turns():
    hand = log_of("斗地主\n地主：3\n我：4\n下家：过\n地主：5")["hands"][0]
    assert hand["landlord"] == 2 and [action["seat"] for action in hand["actions"]] == [2, 0, 1, 2]


def test_an_auction_and_its_kitty():
    hand = log_of("斗地主\n我 叫1分；下家 过；上家 3分\n底牌：大王 2 0\n上家 加倍\n上家 333带4\n我 过")[
        "hands"
    ][0]
    assert [(action["type"], action.get("value")) for action in hand["actions"]] == [
        *(("bid", 1), ("bid", 0), ("bid", 3), ("double", None), ("play", None), ("pass", None))
    ]
    assert hand["kitty"] == "2 T HR"


def test_a_tribute_goes_to_the_seat_that_returns_a_card():
    paid, returned, _ = log_of("掼蛋 打5\n上家 进贡 大王\n我还贡4\n上家 3")["hands"][0]["actions"]
    assert (paid, returned) == (
        {"seat": 3, "type": "tribute", "to": 0, "cards": "HR"},
        {"seat": 0, "type": "return", "to": 3, "cards": "4"},
    )


def test_comments_gaps_declarations_and_results():
    text = "Guandan level 5 # our night\nme: 同花顺34567 // why not\n…\nnext: 66 wild as triple\n"
    text += "me first\npartner second"
    (hand,) = log_of(text)["hands"]
    assert (hand["comment"], hand["gaps"], hand["result"]["order"][:2]) == ("our night", [1], [0, 2])
    assert [(action["cards"], action["kind"], action.get("comment")) for action in hand["actions"]] == [
        ("3 4 5 6 7", "straight_flush", "why not"),
        ("H5 6 6", "triple", None),
    ]


@pytest.mark.parametrize(
    ("jokers", "meant"), [("SJ BJ", "SB HR"), ("BJ RJ", "SB HR"), ("SJ", "SB"), ("SJ S3", "S3 SJ")]
)
def test_sj_and_bj_are_settled_over_the_hand(jokers, meant):
    assert moves(f"Dou Dizhu\nme: {jokers}") == [(0, meant)]


def test_a_game_begins_another_match_and_a_number_another_hand():
    first, second = read(f"{ONE_SEAT}\n第2局 打6\n我 3\n\n{ONE_SEAT}")
    assert (len(first.match.hands), len(second.match.hands), second.line) == (2, 1, 16)


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("对家：不要", "对家：不药", 5, "“不药” is not a card. Was “不要” meant?"),
        ("下家：对6", "下加：对6", 4, "too many at a table of 4. Was “下家” meant?"),
        ("我：678910", "我：67891", 11, "Was “678910” meant?"),
        ("我：AA", "我：对王", 7, "can mean 大王, or 小王"),
        ("红心5", "红心55", 2, "can mean H5 H5, or H5 5"),
        ("我：33", "33", 3, "does not say who did what"),
        ("打5", "打15", 1, "cannot be read here"),
        ("掼蛋 打5\n", "", 1, "No line before this one names the game"),
        ("我：33", "上家 进贡 A\n下家 进贡 A\n我 还贡 3\n对家 还贡 3", 3, "may have gone to 我 or 对家"),
    ],
)
def test_a_line_that_cannot_be_read_is_shown_with_its_likeliest_meaning(old, new, line, said):
    (found_line, sentence), *_ = errors(ONE_SEAT.replace(old, new))
    assert (found_line, said in sentence) == (line, True), sentence


def test_where_the_seats_can_be_two_ways_both_are_given():
    ((_, sentence),) = errors("斗地主\n地主：3\n农民：4")
    assert "地主下家, or 地主上家" in sentence
    ((_, sentence),) = errors("斗地主\n我的手牌：3456789 10 JQKA 34567\n地主：3")
    assert "It may be 我=地主 → ? → ?, or 我 → 地主 → ?" in sentence


def test_the_other_hands_still_count():
    items = read(ONE_SEAT.replace("对6", "对X6Y王") + "\n" + ONE_SEAT + "第2局 打6\n我 药\n第3局 打7\n我 3\n")
    assert [item.line for item in items if isinstance(item, Problem)] == [4, 25]
    assert [len(hand.actions) for hand in items[-1].match.hands] == [9, 0, 1]


def test_fuzzed_text_gives_no_traceback(cli, save):
    rng, texts = (
        random.Random(1),
        [path.read_text("utf-8") for path in (ROOT / "tests/cases/typed").iterdir()],
    )
    bits = [
        *"?…:{}#;，\n\n 配对1",
        "进贡",
        "还贡 3",
        "给",
        "玩家：甲",
        "第2局",
        "残局",
        "4人",
        "名次：",
        "得分 1",
        '{"seat": 9}',
        "摸",
    ]
    for number in range(400):
        text = list(rng.choice(texts))
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(text))
            text[at : at + rng.choice([0, 0, 1, 5])] = rng.choice(
                [*bits, rng.choice(rng.choice(texts).splitlines())]
            )
        save("".join(text), f"typed/{number}.txt")
    assert cli("audit", "typed", "--jobs", 1).status in (1, 2)
    assert cli("replay", "typed", "--jobs", 1).out


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("Gan Deng Yan 4 players\nme: 3\nnext: 4", ["me", "next", "opposite", "previous"]),
        ("Gan Deng Yan\nme: 3\nopposite: 4", ["me", "next", "opposite", "previous"]),
        ("干瞪眼\n我：3\n对面：4", ["我", "下家", "对面", "上家"]),
        ("Guandan level 2\nme: 3\nnext: 4", ["me", "next", "partner", "previous"]),
    ],
)
def test_the_seat_across_the_table_is_a_partner_only_in_guandan(text, players):
    assert log_of(text)["players"] == players


def violations_of(text):
    return [found.code for found in violations_in(log_of(text))]


@pytest.mark.parametrize(
    "header", ["老王 21:03", "21:03", "Li Na 2026/3/14 21:03:15", "老王 下午9:03", "2026年03月14日 09:03"]
)
def test_who_sent_a_message_and_when_is_no_part_of_the_hand(header):
    pasted = "".join(f"{header}\n{line}\n\n" for line in ONE_SEAT.splitlines())
    assert log_of(pasted) == log_of(ONE_SEAT)


def test_a_date_or_a_numbered_seat_is_not_taken_for_a_chat_header():
    log = log_of("斗地主\ndate 2026-03-14T21:03\n日期：2026-03-14 21:03\nseat 1:33\nseat 2: 44")
    assert log["played_at"].startswith("2026-03-14") and len(log["hands"][0]["actions"]) == 2


@pytest.mark.parametrize("opening", ["手牌：", "手牌 ", "我：", "我 "])
def test_a_whole_hand_is_mine_without_the_word_for_it_or_without_my_name(opening):
    assert log_of(ONE_SEAT.replace("我的手牌：", opening)) == log_of(ONE_SEAT)


def test_twenty_cards_are_the_landlords_play_only_if_the_hand_ends_with_them():
    twenty = "斗地主\n地主：33 44 55 66 77 88 99 TT JJ QQ\n"
    assert [len(cards.split()) for _, cards in moves(twenty)] == [20]
    assert moves(twenty + "地主：33") == [(0, "3 3")]


def test_what_was_done_may_be_told_in_the_past_tense():
    text = "干瞪眼 2人\n我出了345\n我摸了一张Q\n我 打了 Q\n下家出了K\n下家摸了一张"
    assert moves(text) == [(0, "3 4 5"), (0, "Q"), (0, "Q"), (1, "K"), (1, "draw")]


@pytest.mark.parametrize("auction", ["下家 叫地主；上家 不抢；我 不抢", "我 叫1分；下家 叫3分"])
def test_the_winner_of_the_auction_is_the_seat_called_landlord(auction):
    hand = log_of(f"斗地主\n{auction}\n地主：34567\n我：78910J\n地主：10JQKA\n地主：55")["hands"][0]
    assert hand["landlord"] == 1


def test_an_unfinished_auction_does_not_say_who_the_landlord_is():
    ((_, sentence),) = errors("斗地主\n下家 叫1分\n地主：34567\n我：78910J\n地主：10JQKA\n地主：55")
    assert "do not show how the players sat" in sentence


def test_a_draw_shows_that_the_passes_before_it_were_left_out():
    assert violations_of("干瞪眼 3人\n我：3\n下家：4\n下家 摸") == []
    assert violations_of("干瞪眼 3人\n过牌记录：完整\n我：3\n下家：4\n下家 摸") == ["bad_draw"]


def test_a_tribute_at_level_two_is_undue_only_in_a_hand_that_is_called_the_first():
    play = "上家 进贡 大王 给我\n我 还贡 3\n上家：4"
    assert violations_of(f"掼蛋 打2\n{play}") == []
    assert "tribute_not_due" in violations_of(f"掼蛋\n第1局 打2\n{play}")


@pytest.mark.parametrize(
    ("me", "next_"),
    [("我（地主）", "下家（农民）"), ("地主(我)", "老王（下家）"), ("me (landlord)", "next (Bo)")],
)
def test_a_seat_may_be_called_in_two_ways_at_once(me, next_):
    text = f"斗地主\n{me}：3\n{next_}：4\n{me} 5"
    assert moves(text) == [(0, "3"), (1, "4"), (0, "5")] and log_of(text)["hands"][0]["landlord"] == 0


def test_all_who_pass_are_no_player():
    text = "掼蛋 打5\n我先出 33\n下家压 44\n对家管上 77\n都不要\n对家：4"
    assert moves(text) == [(0, "3 3"), (1, "4 4"), (2, "7 7"), (2, "4")] and violations_of(text) == []


def test_a_rob_and_a_return_may_be_said_in_one_word():
    assert moves("斗地主\n我 叫地主\n下家 抢") == [(0, "bid"), (1, "bid")]
    assert moves("掼蛋 打5\n上家进贡大王，我还4") == [(3, "HR"), (0, "4")]


@pytest.mark.parametrize("rules", ["5", '["standard"]'])
def test_rules_of_the_wrong_type_are_an_error_in_their_field(rules):
    (problem,) = read(f'Dou Dizhu {{"rules": {rules}}}\nme: 3\n')
    assert problem.finding.sentence().endswith("(field rules)")


@pytest.mark.parametrize(
    ("rules", "size", "is_a_puzzle"), [("four-player", 13, False), ("two-pack", 20, True)]
)
def test_a_hand_is_a_puzzle_only_if_it_is_shorter_than_its_rules_deal(rules, size, is_a_puzzle):
    cards = " ".join(("3456789TJQKA2" * 2)[:size])
    hand = log_of(f"Dou Dizhu\nrules: {rules}\nme holds: {cards}\nme leads\n")["hands"][0]
    assert ("position" in hand) == is_a_puzzle
