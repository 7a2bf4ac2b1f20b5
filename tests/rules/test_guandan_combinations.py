from itertools import pairwise

import pytest

import paipu
from paipu.rules.cards import RANKS, read_cards
from paipu.rules.guandan import Rules, table_for


def readings(cards, level="2", **rules):
    return {(play.kind, play.rank) for play in paipu.readings(cards, level=level, rules=rules)}


def beats(cards, other, level="2"):
    return paipu.readings(cards, level=level)[0].beats(paipu.readings(other, level=level)[0])


def test_level_card_keeps_its_natural_place_in_a_straight():
    assert readings("S5 D6 C7 S8 S9", level="7") == {("straight", "9")}
    assert readings("SJ DQ CK SA S7", level="7") == set()
    assert readings("SJ DQ CK SA H7", level="7") == {("straight", "A")}


def test_the_ace_stands_at_either_end_of_a_run_but_not_in_the_middle():
    assert readings("SA D2 C3 S4 S5", level="9") == {("straight", "5")}
    assert readings("SA DA C2 S2 S3 D3", level="9") == {("tube", "3")}
    assert readings("SA DA CA S2 C2 D2", level="9") == {("plate", "2")}
    assert readings("SK DA C2 S3 S4", level="9") == set()


def test_wilds_alone_are_of_the_level_rank():
    assert readings("H7", level="7") == {("single", "7")}
    assert readings("H7 H7", level="7") == {("pair", "7")}
    assert readings("H7", level="7", lone_wilds="any") == {("single", rank) for rank in "23456789TJQKA"}


def test_a_wild_never_joins_a_joker():
    assert readings("SB H2") == readings("S8 C8 D8 SB H2") == readings("SB SB HR H2") == set()


def test_two_like_jokers_are_a_pair_and_may_be_a_full_houses_pair():
    assert readings("SB HR") == set()
    assert readings("HR HR") == {("pair", "HR")}
    assert readings("S8 H2 H2 SB SB") == {("full_house", "8")}


def test_cards_can_have_several_readings():
    assert readings("S8 C8 D8 H2 H2") == {("bomb", "8"), ("full_house", "8")}
    assert readings("S5 C5 S6 D6 H2 H2") == {("plate", "6"), ("tube", "6"), ("tube", "7")}


def test_a_natural_straight_flush_is_no_plain_straight_unless_the_rules_say_so():
    assert readings("S5 S6 S7 S8 S9") == {("straight_flush", "9")}
    assert readings("S5 S6 S7 S8 S9", flush_as_straight=True) == {("straight_flush", "9"), ("straight", "9")}
    assert readings("S5 S6 H2 S8 S9") == {("straight_flush", "9"), ("straight", "9")}


def test_bombs_from_low_to_high():
    eights = ["S8", "S8", "C8", "C8", "D8", "D8", "H8", "H8", "H2", "H2"]
    ladder = ["SA CA DA HA", "S2 C2 D2 S2", eights[:5], "SA S2 S3 S4 S5", "DT DJ DQ DK DA"]
    ladder += [*(eights[:size] for size in range(6, 11)), "SB SB HR HR"]
    for lower, higher in pairwise(ladder):
        assert beats(higher, lower)
        assert not beats(lower, higher)


def test_level_order_puts_the_level_rank_between_the_ace_and_the_jokers():
    for lower, higher in pairwise(["S2", "S6", "S8", "SA", "S7", "SB", "HR"]):
        assert beats(higher, lower, level="7")
    assert not beats("H7", "S7", level="7")


def test_a_play_is_compared_at_the_level_of_the_play_that_answers_it():
    seven = paipu.readings("S7", level="2")[0]
    assert not paipu.readings("SA", level="7")[0].beats(seven)


def test_the_engine_says_what_is_wrong_with_its_arguments():
    with pytest.raises(paipu.PaipuError, match="not a rank"):
        paipu.readings("S3", level="HR")
    with pytest.raises(paipu.PaipuError, match="S3 S4 is no combination"):
        paipu.legal_plays("S5", over="S3 S4")


def test_runs_are_compared_in_natural_order_whatever_the_level():
    assert beats("S4 D5 C6 S7 S8", "S3 D4 C5 S6 S7", level="7")


def test_a_straight_flush_is_listed_in_each_suit_that_has_one():
    plays = paipu.legal_plays("S3 S4 S5 S6 S7 D3 D4 D5 D6 D7 C7", over="SA CA DA HA SA")
    assert sorted(" ".join(play.cards) for play in plays) == ["D3 D4 D5 D6 D7", "S3 S4 S5 S6 S7"]


@pytest.mark.parametrize(
    ("cards", "kind", "ranks"),
    [("S5 S6 H2 D8 S9", "straight", "7"), ("S8 C8 D8 H2 H2", "full_house", "22"), ("S8 C8", "pair", "")],
)
def test_wilds_stand_for_the_ranks_that_a_reading_lacks_or_else_for_themselves(cards, kind, ranks):
    ranking, cards = table_for(Rules(), 0).ranking, read_cards(cards)
    (reading,) = (reading for reading in ranking.readings(cards) if reading.kind == kind)
    assert ranking.stand_ins(cards, reading) == [("H2", RANKS[rank]) for rank in ranks]
