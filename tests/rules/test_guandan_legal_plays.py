"""The engine against a second referee, which tries every card for every wild and every subset of a hand."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

from hypothesis import given, settings
from hypothesis import strategies as st

import paipu
from tests.logs import faults, guandan, position

FACES = "23456789TJQKA"
RUN_ORDER = "A" + FACES
BOMBS = [
    ("bomb", 4),
    ("bomb", 5),
    ("straight_flush", 5),
    *(("bomb", n) for n in range(6, 11)),
    ("joker_bomb", 4),
]


def plain_reading(cards):
    """The readings of cards that hold no wild."""
    ranks = Counter(card if card in ("SB", "HR") else card[1] for card in cards)
    pattern, top = sorted(ranks.values()), ranks.most_common(1)[0][0]
    if ranks == {"SB": 2, "HR": 2}:
        return {("joker_bomb", "HR")}
    if len(ranks) == 1:
        return {({1: "single", 2: "pair", 3: "triple"}.get(len(cards), "bomb"), top)}
    if pattern == [2, 3]:
        return {("full_house", top)}
    kind = {(1, 1, 1, 1, 1): "straight", (2, 2, 2): "tube", (3, 3): "plate"}.get(tuple(pattern))
    for low in range(len(RUN_ORDER)):
        run = RUN_ORDER[low : low + len(ranks)]
        if kind and len(run) == len(ranks) and set(run) == set(ranks):
            flush = kind == "straight" and len({card[0] for card in cards}) == 1
            return {("straight_flush" if flush else kind, run[-1])}
    return set()


@cache
def brute_readings(cards, level):
    naturals = [card for card in cards if card != "H" + level]
    if not naturals:
        return plain_reading(cards)
    # One suit beside the first card's is enough to tell a flush from a straight.
    suits = {naturals[0][0], "C" if naturals[0][0] != "C" else "D"}
    stand_ins = combinations_with_replacement(
        [s + f for s in suits for f in FACES], len(cards) - len(naturals)
    )
    return set().union(*(plain_reading([*naturals, *extra]) for extra in stand_ins))


def brute_plays(hand, level):
    subsets = {paipu.read_cards(cards) for size in range(1, 11) for cards in combinations(hand, size)}
    return {(cards, *reading) for cards in subsets for reading in brute_readings(cards, level)}


def brute_beats(play, other, level):
    def strength(cards, kind, rank):
        by_level = [*FACES.replace(level, ""), level, "SB", "HR"]
        order = list(FACES) if kind in ("straight", "straight_flush", "tube", "plate") else by_level
        return BOMBS.index((kind, len(cards))) + 1 if (kind, len(cards)) in BOMBS else 0, order.index(rank)

    ours, theirs = strength(*play), strength(*other)
    return ours > theirs and (ours[0] > 0 or play[1] == other[1])


@st.composite
def tight_hands(draw, level, most):
    """Hands from a few neighbouring ranks, where combinations are many."""
    low, width = draw(st.integers(0, 12)), draw(st.sampled_from([1, 2, 3, 5]))
    suits = draw(st.sampled_from(["SHCD", "SH", "S"]))
    pool = {suit + (FACES * 2)[low + n] for n in range(width) for suit in suits} | {"H" + level}
    pool |= draw(st.sampled_from([set(), {"SB", "HR"}]))
    return draw(st.permutations(sorted(pool) * 2))[: draw(st.integers(most - 3, most))]


def as_tuples(plays):
    return [(play.cards, play.kind, play.rank) for play in plays]


@settings(max_examples=60)
@given(st.data(), st.sampled_from(FACES))
def test_every_legal_play_is_listed_once_and_no_other(data, level):
    hand = data.draw(tight_hands(level, 9))
    expected = brute_plays(hand, level)
    assert Counter(as_tuples(paipu.legal_plays(hand, level=level))) == Counter(expected)
    over = data.draw(st.sampled_from(paipu.legal_plays(data.draw(tight_hands(level, 7)), level=level)))
    answers = {play for play in expected if brute_beats(play, *as_tuples([over]), level)}
    assert set(as_tuples(paipu.legal_plays(hand, over, level=level))) == answers


@settings(max_examples=25)
@given(st.data(), st.sampled_from(FACES))
def test_the_audit_accepts_every_generated_play_and_no_other(data, level):
    hand = data.draw(tight_hands(level, 6))
    others = [card for card in ("C2", "C3", "C9", "CT", "D5", "D6", "DQ", "DK") * 2 if card not in hand]
    lead = data.draw(st.sampled_from([others[:1], [others[0]] * 2]))
    legal = {play.cards for play in paipu.legal_plays(hand, lead, level=level)}
    for cards in {paipu.read_cards(it) for size in range(1, 7) for it in combinations(hand, size)}:
        deal = [[*lead, others[1]], hand, None, None]
        log = guandan(position(deal, f"0 {' '.join(lead)}, 1 {' '.join(cards)}", level=level))
        assert (faults(log) == []) == (cards in legal), cards


def test_a_play_on_undeclared_cards_is_legal_if_it_beats_any_reading():
    answers = paipu.legal_plays("S9 C9 D9 S3 C3", over="S8 C8 D8 H2 H2")
    assert [(play.kind, play.rank) for play in answers] == [("full_house", "9")]
