import pytest

import paipu
from paipu.rules.cards import read_cards
from paipu.rules.cards.spoken import Setting


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        *(
            ("678910", "6 7 8 9 T"),
            ("67890", "6 7 8 9 T"),
            ("6789O", "6 7 8 9 T"),
            ("1010", "T T"),
            ("对十", "T T"),
        ),
        *(
            ("XD", "SB HR"),
            ("YZ", "SB HR"),
            ("22D", "2 2 HR"),
            ("DX2", "2 SB HR"),
            ("D2", "D2"),
            ("2D", "D2"),
        ),
        *(("王炸", "SB HR"), ("四王", "SB SB HR HR"), ("对大王", "HR HR"), ("勾钩圈老K尖", "J J Q K A")),
        *(
            ("对3", "3 3"),
            ("一对 3", "3 3"),
            ("两个9", "9 9"),
            ("三张5", "5 5 5"),
            ("4个K", "K K K K"),
            ("一张尖", "A"),
        ),
        *(("333带4", "3 3 3 4"), ("三个5带对7", "5 5 5 7 7"), ("三个三", "3 3 3"), ("8888炸", "8 8 8 8")),
        *(
            ("黑桃34567", "S3 S4 S5 S6 S7"),
            ("黑桃 34配67", "S3 S4 S6 S7 H8"),
            ("黑桃同花顺34567", "S3 S4 S5 S6 S7"),
        ),
        *(("666红心8", "6 6 6 H8"), ("红心8AA", "H8 A A"), ("666逢人配", "6 6 6 H8"), ("3 ? 3？", "3 3 ? ?")),
    ],
)
def test_cards_as_players_say_them(text, cards):
    assert str(read_cards(text, Setting("H8"))) == cards


def test_d_before_a_run_may_be_diamonds_or_the_big_joker():
    with pytest.raises(paipu.PaipuError, match="D3 D4 D5 D6 D7, or HR 34567"):
        read_cards("D34567")


def test_forgotten_cards_count_in_the_size_and_in_no_sum():
    partly, three = read_cards("3 4 ?"), read_cards("3")
    assert (len(partly), partly.forgotten, str(partly - three), str(three + partly)) == (3, 1, "4", "3 3 4")
    assert partly != read_cards("3 4") != partly


def test_the_commands_and_the_api_take_the_same_spellings(cli):
    assert [play.kind for play in paipu.readings("对3")] == ["pair"]
    assert [play.kind for play in paipu.readings("王炸")] == ["joker_bomb"]
    assert [play.kind for play in paipu.legal_plays("666配", over="同花顺34567", level=5)] == []
    assert cli("check", "对3", "XD", "--game", "doudizhu").status == 0
    assert cli("check", "67890", "666配", "王炸", "--level", 5).status == 0
    run = cli("check", "4444", "67890", "--level", 5)
    assert run.status == 0 and "But yes if the cards are such as S6 S7 S8 S9 ST" in run.out


@pytest.mark.parametrize("text", ["9炸", "炸 99", "5炸99999", "顺子9", "三带一 9", "飞机 3", "单 99"])
def test_a_word_for_a_kind_needs_as_many_cards_as_the_kind_has(text):
    with pytest.raises(paipu.PaipuError, match="number of cards does not fit"):
        read_cards(text)
