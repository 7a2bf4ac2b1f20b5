"""Everyday phrases, and the words that name a kind of play."""

import pytest

from paipu.rules.cards.kinds import KIND_WORDS
from tests.log.formats.typed.test_reading import errors, log_of, moves, violations_of

DOUDIZHU, GUANDAN, GANDENGYAN = "斗地主\n我 是地主", "掼蛋\n级牌：5", "干瞪眼 3人\n我 坐庄"


def hand_of(text):
    return log_of(text)["hands"][0]


def cards_of(game, phrase):
    ((_, cards),) = moves(f"{game}\n我：{phrase}")
    return cards.replace(" ", "")


def error_of(game, phrase):
    ((line, sentence),) = errors(f"{game}\n我：{phrase}")
    assert line == game.count("\n") + 2
    return sentence


BOMBS_OF_NINES = ["9炸", "炸9", "炸 9", "9 炸", "9的炸弹", "九炸", "bomb of 9s", "a bomb of 9's", "9（炸）"]


@pytest.mark.parametrize("phrase", BOMBS_OF_NINES)
def test_a_bomb_may_be_named_by_its_rank_with_one_pack_and_no_wilds(phrase):
    assert cards_of(DOUDIZHU, phrase) == "9999"


@pytest.mark.parametrize("phrase", BOMBS_OF_NINES)
@pytest.mark.parametrize(
    "game", [GUANDAN, GANDENGYAN, "斗地主 癞子5", "斗地主\n规则：wild", "斗地主\n规则：two-pack"]
)
def test_a_rank_does_not_name_a_bomb_whose_cards_can_vary(game, phrase):
    assert "which cards made the bomb" in error_of(game, phrase)


def test_a_hand_may_be_listed_in_its_plays():
    listed = "斗地主\n我 是地主\n我的手牌：对王 9炸 顺子 3到7 K一对 2"
    assert hand_of(listed)["deal"][0] == "2 3 4 5 6 7 9 9 9 9 K K SB HR"
    for old, new in [("9炸", "炸 9"), ("3到7", "3"), ("顺子 3到7", "连对 3到8")]:
        assert errors(listed.replace(old, new)), new


@pytest.mark.parametrize("game", [DOUDIZHU, GUANDAN, GANDENGYAN])
@pytest.mark.parametrize("word", KIND_WORDS)
def test_no_word_for_a_kind_is_dropped(game, word):
    cards = "99" if KIND_WORDS[word].kinds == ("single",) else "9"
    for phrase in (f"{word} {cards}", f"{cards}{word}"):
        assert errors(f"{game}\n我：{phrase}") or cards_of(game, phrase) != cards


@pytest.mark.parametrize(
    ("game", "phrase"),
    [
        *(
            (DOUDIZHU, phrase)
            for phrase in ("炸 999", "炸 99", "三带一 99933", "飞机34", "连对3456", "顺子 333")
        ),
        *(
            (DOUDIZHU, phrase)
            for phrase in ("连对345678", "飞机345带667788", "9带3", "3带2 99933", "9炸9999")
        ),
        *((DOUDIZHU, phrase) for phrase in ("3到5", "Q到6", "A到5", "333-55", "3-3", "99一对", "999（带3）")),
        *((GUANDAN, phrase) for phrase in ("五炸99999", "6炸 999999", "三带一 9999", "对王", "999（配）")),
        (GANDENGYAN, "三不带 999"),
    ],
)
def test_what_contradicts_itself_or_has_two_meanings_is_refused_at_its_line(game, phrase):
    assert error_of(game, phrase)


@pytest.mark.parametrize(
    ("game", "phrase", "code"),
    [
        *((DOUDIZHU, phrase, "wrong_declaration") for phrase in ("顺子 33344", "炸 9993", "三带一 9999")),
        *((DOUDIZHU, phrase, "wrong_declaration") for phrase in ("full house 34567", "连对 333444")),
        *((DOUDIZHU, phrase, "not_a_combination") for phrase in ("顺子 34568", "对子 89", "J到2")),
        *((GUANDAN, phrase, "wrong_declaration") for phrase in ("炸 99933", "钢板 667788", "顺子 99933")),
        (DOUDIZHU, "连对3344", "not_a_combination"),
        (GUANDAN, "三带一 9993", "not_a_combination"),
        (GANDENGYAN, "炸 345", "wrong_declaration"),
    ],
)
def test_a_wrong_shape_is_for_the_audit_to_report(game, phrase, code):
    assert violations_of(f"{game}\n我：{phrase}") == [code]


LEGAL = {
    DOUDIZHU: {
        "6789TJQ": ["6到Q顺子", "顺子6到Q", "6-Q", "6～Q", "从6到Q的顺子", "6 至 圈", "straight 6-q"],
        "TJQKA": ["10到A", "10-A", "10 J Q K A 顺子"],
        "334455": ["连对3到5", "3-5连对", "33到55", "对3到对5", "三连对 33 44 55", "run of pairs 3-5"],
        "33344456": ["飞机3到4带56", "333-444带5、6", "飞机带单 333444 5 6", "33344456 作 飞机"],
        "333444555666": ["飞机3到6"],
        "99": ["9一对", "一对9", "9对", "9两张", "对子9", "对子 99", "pair of 9s", "a pair of 9s", "two 9s"],
        "44999": [
            "三个9带一对4",
            "9三张带4一对",
            "99944 作 三带二",
            "三带一对 999 44",
            "three 9s with a pair of 4s",
        ],
        "2333": ["三个三带二", "333带单2"],
        "339999": ["四带二 9999 33", "四个9带对3"],
        "9999": ["炸9 9 9 9", "9 9 9 9炸", "四个9的炸弹"],
        "TTTT": ["10炸", "一个10炸"],
        "SBHR": ["对王", "王炸（赢了）", "双王", "两个王", "大小王", "王炸", "大王小王炸", "炸弹 大王 小王"],
    },
    GUANDAN: {
        "SBSBHRHR": ["四个王", "天王炸", "炸弹 四王"],
        "2345A": ["A到5"],
        "6789T": ["炸 678910", "同花顺6到10", "straight flush 6-10"],
        "S6S7S8S9ST": ["黑桃6到10", "黑桃同花顺6-10"],
        "5KKK": ["炸 KKK5"],
        "H599999": ["五个9 配 炸"],
        "56789": ["炸 6789 5"],
        "999???": ["炸 999???"],
        "888999": ["飞机 888999", "钢板8到9"],
    },
    GANDENGYAN: {"345": ["3到5"], "3344": ["连对3到4"], "999": ["999炸"], "99SB": ["炸 99 小王"]},
}


@pytest.mark.parametrize(
    ("game", "phrase", "cards"),
    [(game, phrase, cards) for game in LEGAL for cards in LEGAL[game] for phrase in LEGAL[game][cards]],
)
def test_a_phrase_with_one_meaning_is_read_and_not_accused(game, phrase, cards):
    assert cards_of(game, phrase) == cards
    assert violations_of(f"{game}\n我：{phrase}") == []


def test_a_straight_on_a_bomb_may_still_be_a_flush():
    assert violations_of(f"{GUANDAN}\n我：3333\n下家：顺子 678910") == []


@pytest.mark.parametrize("line", ["我：33（手滑了）", "我：33 (手滑了)。", "我：33\n（手滑了）"])
def test_a_remark_may_stand_in_brackets(line):
    (action,) = hand_of(f"{DOUDIZHU}\n{line}")["actions"]
    assert (action["cards"], action["comment"]) == ("3 3", "手滑了")


@pytest.mark.parametrize(
    ("game", "line", "winner"),
    [
        (DOUDIZHU, "我赢了。", 0),
        (DOUDIZHU, "I won!", 0),
        (DOUDIZHU, "下家 出完了", 1),
        (GANDENGYAN, "下家赢了", 1),
        (DOUDIZHU, "下家赢了", None),
        (DOUDIZHU, "下家 赢", None),
        (DOUDIZHU, "下家 先出完", 1),
        (DOUDIZHU, "我 输", None),
        (GUANDAN, "我赢了", None),
        (GUANDAN, "我 出完了", None),
    ],
)
def test_an_outcome_names_the_winner_only_where_it_shows_who_went_out_first(game, line, winner):
    assert hand_of(f"{game}\n我：3\n{line}").get("result", {}).get("winner") == winner


@pytest.mark.parametrize(("game", "cards"), [(DOUDIZHU, "大王小王"), (GUANDAN, "S6 S7 S8 S9 ST")])
def test_whatever_beats_as_a_bomb_does_may_be_declared_one(game, cards):
    assert violations_of(f"{game}\n我：{cards} 作 炸弹") == []
