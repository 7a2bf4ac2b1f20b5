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
