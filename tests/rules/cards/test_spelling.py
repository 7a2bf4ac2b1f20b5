import pytest

from paipu import PaipuError, legal_plays, read_cards


@pytest.mark.parametrize(
    "spelt",
    [
        "S5 HT SB HR",
        ["S5", "HT", "SB", "HR"],
        "s5 ht sb hr",
        "5s 10h BJ RJ",
        "♠5 ♥10 bj rj",
        "5♠️,10♥️,小王,大王",
        "黑桃5、红桃10、小王、大王",
        "Ｓ５，Ｈ１０　ＳＢ　ＨＲ",
        "S5HTSBHR",
        "  HR,  S5;HT\tSB ",
    ],
)
def test_every_spelling_gives_the_same_cards(spelt):
    assert read_cards(spelt) == ("S5", "HT", "SB", "HR")


@pytest.mark.parametrize("spelt", ["3 3 4 10", "33410", "334t", [3, 3, 4, 10]])
def test_bare_ranks_will_do(spelt):
    assert read_cards(spelt) == ("3", "3", "4", "T")


def test_sj_is_the_jack_of_spades_and_bj_the_small_joker():
    assert read_cards("SJ BJ") == ("SJ", "SB")


@pytest.mark.parametrize("spelt", ["SB BJ", "bj,sb", "SBBJ", "小王 ＢＪ", "BJ RJ", "BJ 大王", "HR BJ"])
def test_bj_is_whichever_joker_has_no_other_name(spelt):
    assert read_cards(spelt) == ("SB", "HR")


def test_a_spade_before_bj_does_not_name_the_small_joker():
    assert read_cards("3SBJ") == ("S3", "SB")


def test_bj_is_judged_over_both_the_hand_and_the_table():
    assert [play.cards for play in legal_plays("S3 BJ", over="SB")] == [("HR",)]
    assert legal_plays("S3 BJ", over="RJ") == []


@pytest.mark.parametrize("spelt", ["S1", "W5", "S", "H11", "HB", "SR", "S5H"])
def test_what_is_no_card_is_named(spelt):
    with pytest.raises(PaipuError, match=f"“{spelt}” is not a card"):
        read_cards(f"S2 {spelt}")


def test_more_cards_than_two_packs_are_refused():
    with pytest.raises(PaipuError, match="300 cards"):
        read_cards("S2 " * 300)
