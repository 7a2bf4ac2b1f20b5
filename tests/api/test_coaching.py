"""The coach's hints and tables of losses, from Python."""

import pytest

import paipu
from tests.logs import SAMPLES, doudizhu, position, simulated


def test_a_hint_solves_a_puzzle_with_a_move_that_its_state_accepts(save):
    # After the ace, which nothing beats, seat 0 leads its last card. The 3 first would let seat 1 out.
    data = paipu.load(save(doudizhu(position(["3A", "4", "5"], "", landlord=0))))
    hint = data.hint(effort="quick")
    best = hint["options"][0]
    assert (hint["seat"], hint["exact"], best["move"]["cards"], best["value"]) == (0, True, "A", 1)
    assert data.state().after(best["move"]).counts == (1, 1, 1)


def test_a_hint_is_the_one_that_the_command_gives(cli):
    log, match = SAMPLES / "doudizhu.jsonl", "simulated-doudizhu-1-1"
    printed = cli(
        "hint",
        log,
        "--match",
        match,
        *["--hand", "2", "--step", "15", "--effort", "quick", "--format", "json"],
    )
    assert paipu.load(log).hint(match, 2, 15, effort="quick") == printed.json


@pytest.mark.parametrize(
    ("arguments", "told"), [({}, "is over"), ({"step": 999}, "999"), ({"step": 3, "effort": "quik"}, "quick")]
)
def test_a_hint_that_cannot_be_given_says_why(save, arguments, told):
    with pytest.raises(paipu.PaipuError, match=told):
        paipu.load(save(simulated(game="doudizhu", hands=1))).hint(**arguments)


def test_the_losses_add_up_the_reviews_of_the_matches_chosen(save):
    data = paipu.load(save(simulated(2, game="doudizhu", hands=1)))
    before = data.losses()
    assert all(table.is_empty() for table in before.values())
    data.review(effort="quick", player="bot-1")
    for chosen, hands in ((data, 2), (data.filter(last=1), 1)):
        tables = chosen.losses()
        (row,) = tables["loss.players"].to_dicts()
        assert (row["player"], row["hands"]) == ("bot-1", hands)
        assert row["loss_per_hand"] == pytest.approx(chosen.reviews["loss"].sum() / hands, abs=0.001)
        assert [table.schema for table in tables.values()] == [table.schema for table in before.values()]
    assert list(before) == [
        f"loss.{name}" for name in ["players", "phases", "kinds", "time", "habits", "tips"]
    ]
