from collections import Counter
from itertools import combinations, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

import paipu
from tests.referee.readings import ORDER, gandengyan_readings


def readings(cards, **rules):
    return {(play.kind, play.rank) for play in paipu.readings(cards, game="gandengyan", rules=rules)}


def answers(hand, over, **rules):
    return {"".join(play.cards) for play in paipu.legal_plays(hand, over, game="gandengyan", rules=rules)}


def test_jokers_give_cards_several_readings():
    assert readings("5 6 SB") == {("straight", "6"), ("straight", "7")}
    assert readings("9 SB HR") == {("bomb", "9"), ("straight", "9"), ("straight", "T"), ("straight", "J")}


def test_a_joker_never_stands_for_a_2_in_a_run():
    assert readings("K A SB") == {("straight", "A")}


def test_only_the_very_next_rank_follows_or_a_2():
    assert answers("4 5 6 A 2", over="4") == {"5", "2"}
    assert answers("55 66 22", over="44") == {"55", "22"}
    assert answers("456789", over="345") == {"456"}
    assert answers("4 5 6 A 2", over="4", follow="higher") == {"5", "6", "A", "2"}


def test_bombs_from_low_to_high():
    ladder = ["333", "AAA", "222", "3333", "2222", "3333 SB", "SB HR"]
    plays = [paipu.readings(cards, game="gandengyan", rules={"long_bombs": True})[0] for cards in ladder]
    assert all(higher.beats(lower) and not lower.beats(higher) for lower, higher in pairwise(plays))
    assert readings("3333 SB") == set()


def test_with_two_packs_any_two_jokers_are_a_rocket_and_bombs_may_be_long():
    assert readings("SB SB", packs=2) == {("rocket", "HR")}
    assert readings("77777", packs=2) == {("bomb", "7")}
    assert answers("HR HR", over="SB SB", packs=2) == set()


@settings(max_examples=60)
@given(st.data(), st.integers(0, 10), st.sampled_from([2, 3, 6]))
def test_every_legal_play_is_listed_once_and_no_other(data, low, width):
    hand = sorted(data.draw(st.permutations([*ORDER[:13][low : low + width] * 3, "SB", "HR"]))[:7])
    subsets = {cards for size in range(1, 8) for cards in combinations(hand, size)}
    expected = Counter(
        (paipu.read_cards(cards), *it) for cards in subsets for it in gandengyan_readings(cards)
    )
    assert (
        Counter((it.cards, it.kind, it.rank) for it in paipu.legal_plays(hand, game="gandengyan")) == expected
    )
    assert all(readings(cards) == gandengyan_readings(cards) for cards in subsets)
