import pytest

from paipu import PaipuError
from paipu.rules.games import read_override
from paipu.rules.guandan import RULE_BOOK, Rules
from paipu.rules.options import Override


def test_options_lie_over_a_base():
    assert RULE_BOOK.resolve(None) == Rules()
    assert RULE_BOOK.resolve({"double_win_levels": 4}) == Rules(double_win_levels=4)
    assert RULE_BOOK.resolve({"base": "Tournament", "Ace-Tries": "2"}) == Rules(
        ace_tries=2, tribute_tie="next"
    )


def test_set_changes_one_option_and_rules_replaces_them_all():
    own = {"base": "tournament", "double_win_levels": 4}
    changed = RULE_BOOK.resolve(own, read_override(None, {"tribute": "false"}))
    assert changed == Rules(ace_tries=0, tribute_tie="next", double_win_levels=4, tribute=False)
    assert RULE_BOOK.resolve(own, Override("standard")) == Rules()


def test_rules_are_named_after_the_nearest_rule_set():
    rules = Rules(ace_tries=0, tribute_tie="next", return_card="any")
    assert RULE_BOOK.name_of(rules) == "tournament return_card=any"
    assert RULE_BOOK.resolve(RULE_BOOK.as_logged(rules)) == rules


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("tornament", {}, "Did you mean “tournament”"),
        (None, {"ace_trys": "2"}, "Did you mean “ace_tries”"),
        (None, {"ace_tries": "-1"}, "a number from 0 up"),
        (None, {"play_seconds": "inf"}, "a number from 0 up"),
        (None, {"double_win_levels": "5"}, "Choose from 3 or 4"),
        (None, {"tribute": "maybe"}, "Choose from true or false"),
    ],
)
def test_a_wrong_choice_of_rules_is_explained(name, options, message):
    with pytest.raises(PaipuError, match=message):
        read_override(name, options)


def test_a_logs_own_rule_set_stays_under_an_option_and_gives_way_to_another_set():
    assert RULE_BOOK.resolve("tournament", Override(None, {"ace_tries": 5})) == Rules(
        ace_tries=5, tribute_tie="next"
    )
    assert RULE_BOOK.resolve("tournament", Override("standard")) == Rules()
    assert RULE_BOOK.resolve({"tribute_tie": " Next"}) == Rules(tribute_tie="next")
    assert RULE_BOOK.as_logged(RULE_BOOK.sets["tournament"]) == "tournament"


@pytest.mark.parametrize("choice", ["tornament", {"ace_trys": 2}])
def test_a_log_cannot_name_rules_that_do_not_exist(choice):
    with pytest.raises(PaipuError, match="Did you mean"):
        RULE_BOOK.resolve(choice)


def test_a_choice_that_only_one_game_knows_is_accepted():
    assert read_override("Two-Pack", {"scoring": "cards"}) == Override("two-pack", {"scoring": "cards"})
    assert read_override(None, {"ace_tries": "0"}).options == {"ace_tries": "0"}


def test_the_neighbours_of_rules_are_other_values_of_an_option_and_the_sets_that_change_it():
    def flags(name):
        return [flag for flag, _ in RULE_BOOK.neighbours(Rules(), (name,))]

    assert flags("ace_win") == ["--set ace_win=any_win", "--set ace_win=double_win", "--rules njupt"]
    assert flags("ace_tries")[:2] == ["--set ace_tries=0", "--set ace_tries=4"]
