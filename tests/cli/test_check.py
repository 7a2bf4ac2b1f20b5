"""`paipu check`: does this beat that?"""

import shlex

import pytest

from tests.logs import actions, guandan


def check(cli, arguments):
    return cli("check", *shlex.split(arguments))


def test_the_level_card_beats_the_ace(cli):
    run = check(cli, "'SA DA' 'S5 C5' --level 5")
    assert (run.status, run.out.splitlines()) == (
        0,
        ["SA DA: a pair of aces.", "S5 C5: a pair of 5s.", "  Yes: that is a pair of 5s on a pair of aces."],
    )


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        ("AA 55 --level 2", 1, "No: that is a pair of 5s on a pair of aces, which is higher."),
        ("AA 55 --level 5", 0, "Yes"),
        ("33 44 44 --level 10", 1, "an equal play does not beat"),
        ("9 3 4 --level 2", 1, "Yes: that is a single 4 on a single 3."),
        ("KA234 --level 5", 1, "no combination: a run cannot turn the corner"),
        ("'S3 H5' --level 5", 0, "a pair of 3s."),
        ("99999 'S3 S4 S5 S6 S7' --level 2", 0, "a straight flush up to 7 on a bomb of five 9s"),
        ("A 2 --game doudizhu", 0, "Yes"),
        ("34567 45678 --game doudizhu", 0, "Yes"),
        ("33334444 --game doudizhu --rules botzone", 0, "a shuttle up to 4"),
        ("5 7 --game gandengyan", 1, "only the very next rank follows"),
        ("5 7 --game gandengyan --set follow=higher", 0, "Yes"),
        ("55 AA --level 5 --lang zh", 1, "不行：这是用一对A压一对5，但5是级牌，比A还大。"),
    ],
)
def test_the_answer_and_the_exit_status(cli, arguments, status, told):
    run = check(cli, arguments)
    assert (run.status, told in run.out) == (status, True), run


def test_a_play_with_several_readings_is_beaten_unless_it_was_declared_higher(cli):
    run = check(cli, "'S3 C3 S9 C9 H5' 'S6 C6 D6 S4 C4' --level 5")
    assert "a full house of 9s or a full house of 3s." in run.out
    assert run.out.endswith("But not if the play before was declared as a full house of 9s.\n")


def test_a_play_keeps_only_the_readings_by_which_it_followed(cli):
    assert check(cli, "77744 'S3 C3 S9 C9 H5' 66644 --level 5").status == 1


def test_the_reason_is_the_audits(cli, save):
    audited = cli("audit", save(guandan({"level": "5", "actions": actions("0 S5 C5, 1 SA DA")}))).out
    reason = check(cli, "55 AA --level 5").out.splitlines()[-1].partition(" on ")[2]
    assert "level card" in reason and reason in audited


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("AA 55", "--level 5"),
        ("AA --level SB", "is not a rank"),
        ("AA --level 5 --game doudizhu", "has no level"),
        ("AA '' --level 5", "at least one card"),
        ("AA WW --level 5", "is not a card"),
        ("AA --level 5 --rules rlcard", "no rule set “rlcard”"),
        ("AA --level 5 --set spring=false", "no option “spring”"),
    ],
)
def test_what_cannot_be_answered_says_why(cli, arguments, told):
    run = check(cli, arguments)
    assert (run.status, run.out, told in run.err) == (2, "", True), run


@pytest.mark.parametrize("plays", [["SB", "BJ"], ["BJ", "RJ"], ["SJ", "BJ"], ["小王", "bj"]])
def test_bj_is_judged_over_the_whole_command(cli, plays):
    assert cli("check", *plays, "--level", "2") == cli("check", "SB", "HR", "--level", "2")


def test_sj_stays_a_jack_beside_another_card_with_its_suit_first(cli):
    assert cli("check", "SJ HJ", "BJ BJ", "--level", "2") == cli("check", "SJ HJ", "SB SB", "--level", "2")


@pytest.mark.parametrize(
    "options",
    [["--set", "spring=true", "--set", "spring=false"], ["--rules", "rlcard", "--set", "base=douzero"]],
)
def test_two_values_for_one_rule_are_refused(cli, options):
    run = cli("check", "3", "--game", "doudizhu", *options)
    assert run.status == 2 and "takes one value" in run.err


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("34567 --level 9", "such as S3 S4 S5 S6 S7, it would be a straight flush"),
        ("'C3 C4 C5 C6 7' --level 9", "such as C3 C4 C5 C6 C7, it would be a straight flush"),
        ("34567 --game doudizhu --set straight_flush=true", "it would be a straight flush"),
        ("335 --level 5", "But yes if the cards are such as 3 3 H5, which is three 3s"),
        ("55533 --level 5", "it would be a full house of 3s"),
    ],
)
def test_cards_without_suits_are_answered_with_what_suits_would_change(cli, arguments, told):
    run = check(cli, arguments)
    assert (run.status, told in run.out) == (0, True), run
