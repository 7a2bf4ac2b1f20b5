"""Each reason is given where it is true, and only there."""

import pytest

from paipu.coach.grading.reasons import reasons_for
from paipu.rules.cards import read_cards
from paipu.words import say
from tests.logs import doudizhu, guandan, position, state_of

OTHERS = ["S3 C3 D4 C5 D6 C7 CA", "D3 C4 D5 C6 D7 D8 DA", "H3 H4 H5 H6 H7 H8 HA"]


def reasons(log, made, better):
    state = state_of(log)
    view = state.seen_by(state.turn)
    moves = [
        view.move((read_cards(cards), view.read(view.turn, read_cards(cards))[0][0]) if cards else None)
        for cards in (made, better)
    ]
    return [say(f"coach.reason.{key}", **facts) for key, facts in reasons_for(view, *moves)]


def holding(cards, script="", turn=0, others=OTHERS):
    return guandan(position([cards, *others], script, turn, level="2"))


@pytest.mark.parametrize(
    ("log", "made", "better", "said"),
    [
        (holding("S9 D9"), "S9", "S9 D9", "You could have gone out at once with S9 D9."),
        (holding("S9 SK", "2 D3, 3 pass", 2), "SK", "", "Your partner holds the trick."),
        (holding("S9 H9 C9 D9 SK", "3 HA", 3), "S9 H9 C9 D9", "", "It leaves you without a bomb."),
        (holding("S9 H9 C9 D9 SK SQ"), "S9", "SQ", "It breaks up your bomb of 9s."),
        (holding("S8 S9 ST SJ SQ DK"), "S8", "DK", "It breaks up your straight flush."),
        (holding("S8 D9 ST SJ SQ D4"), "S8", "D4", "It breaks up a straight up to Q."),
        (
            doudizhu(position(["SB HR 3 5", "4 4", "6 6"], "", landlord=0)),
            "SB",
            "3",
            "It breaks up your rocket.",
        ),
        (holding("S8 D8 SK SQ"), "S8", "SQ", "It breaks up a pair of 8s."),
        (holding("H2 S9 SK DK S4"), "H2 S9", "SK DK", "It spends a wild on less than a bomb."),
        (holding("S9 SK SQ", "3 H3", 3), "SK", "S9", "The lower S9 is enough to beat the play on the table."),
        (
            holding("HR HR S4 D4 S9"),
            "S4 D4",
            "HR HR",
            "No other seat can beat HR HR, unless with a bomb.",
        ),
        (
            holding("S9 SK DK", others=["SA", *OTHERS[1:]]),
            "S9",
            "SK DK",
            "The next seat has 1 card left, and may go out on your single.",
        ),
        (
            holding("S9 SK DK", others=[OTHERS[0], "SA", OTHERS[2]]),
            "SK DK",
            "S9",
            "Your partner has 1 card left, and might go out on a single.",
        ),
        (
            holding("S9 SK", "3 H3", 3, [*OTHERS[:2], "H3 H4"]),
            "",
            "SK",
            "The opponent who holds the trick has only 1 card left.",
        ),
        (
            holding("S9 SK", "1 S3, 2 pass, 3 pass", 1),
            "",
            "SK",
            "You were the last to speak, so passing gives the lead away.",
        ),
    ],
)
def test_a_reason_is_given_where_it_holds(log, made, better, said):
    assert said in reasons(log, made, better)
    assert said not in reasons(log, better, made)


def test_a_pair_is_not_called_safe_while_a_wild_could_make_a_higher_one():
    """All the other aces are in this hand, but the level cards and the jokers are unseen."""
    assert not any("cannot beat" in said for said in reasons(holding("SA SA S4 D4 S9"), "S4 D4", "SA SA"))


def test_no_fact_is_invented():
    assert reasons(doudizhu(position(["3 9 K", "4 4 5 5", "6 6 7 7"], "", landlord=0)), "9", "3") == []
