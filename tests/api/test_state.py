"""`paipu.deal`, held to the second referee, to the audit and to what a seat can see."""

import json
import pickle
import random
import subprocess
import sys
from datetime import date, datetime

import pytest

import paipu
from paipu.rules.games import GAMES
from tests.logs import SAMPLES, actions, faults, guandan, position, replayed
from tests.referee import first_fault
from tests.trials.legal import random_options

EVERY_TABLE = [(game, name) for game in GAMES for name in GAMES[game].rules.sets]


def played_out(state, rng):
    states = [state]
    while moves := states[-1].legal():
        states.append(states[-1].after(rng.choice(moves)))
    return states


def log_of(game, rules, states, **fields):
    """With the deal unseen, as the kitty and the talon are."""
    hand = {"actions": states[-1].history, **fields}
    return {"game": game, "rules": rules, "players": list("abcdef")[: len(states[0].counts)], "hands": [hand]}


@pytest.mark.parametrize(
    ("game", "rules"), [*EVERY_TABLE, *((game, seed) for game in GAMES for seed in range(4))]
)
def test_any_legal_moves_make_a_clean_log_with_the_same_points(game, rules):
    rng = random.Random(f"{game}/{rules}")
    rules = rules if isinstance(rules, str) else random_options(game, rng)
    states = played_out(paipu.deal(game, seed=rng.randrange(99), rules=rules, level="7"), rng)
    log = json.loads(json.dumps(log_of(game, rules, states, **({"level": "7"} if game == "guandan" else {}))))
    assert states[-1].is_over and states[-1].seat is None and faults(log) == []
    if states[-1].history:
        assert tuple(seat.points for seat in replayed(log).hands[0].seats) == states[-1].points


@pytest.mark.parametrize("seed", range(4))
def test_the_second_referee_accepts_a_hand_with_tribute(seed):
    rng, order = random.Random(seed), [[0, 2, 1, 3], [0, 1, 2, 3]][seed % 2]
    levels = ["5" if seed % 2 == 0 else "4", "2"]
    states = played_out(paipu.deal("guandan", seed=seed, level=levels[0], previous_order=order), rng)
    first = {"level": "2", "levels": ["2", "2"], "actions": [], "result": {"order": order, "levels": levels}}
    second = {"level": levels[0], "levels": levels, "deal": [" ".join(cards) for cards in states[0].held]}
    second |= {"actions": states[-1].history[:12], "result": first["result"]}
    assert first_fault({"game": "guandan", "hands": [first, second]}) is None


def test_a_state_never_changes_and_a_seed_deals_the_same_cards():
    state = paipu.deal("guandan", seed=1, level="5")
    after = state.after(state.legal()[0])
    assert state == paipu.deal("guandan", seed=1, level="5") != after
    assert state != paipu.deal("guandan", seed=2, level="5")
    assert (state.counts, sum(after.counts)) == ((27,) * 4, 107)
    assert pickle.loads(pickle.dumps(after)) == after and len({state, after, state}) == 2


@pytest.mark.parametrize("game", GAMES)
def test_a_view_holds_no_card_that_its_seat_has_not_seen(game):
    for state in played_out(paipu.deal(game, seed=5), random.Random(5)):
        for seat in range(len(state.counts)):
            view = state.seen_by(seat)
            assert view.held[seat] == state.held[seat] and view.counts == state.counts
            hidden = [cards for other, cards in enumerate(view.known) if other != seat]
            assert sum(map(len, hidden)) <= (3 if game == "doudizhu" else 0)
            assert view.seen_by(seat) == view and (seat != state.seat or view.legal() == state.legal())


def logged(save, log, step=None):
    return paipu.load(save(log)).state(step=step)


def test_two_views_are_equal_when_only_hidden_cards_differ(save):
    one, other = (
        logged(save, guandan(position(["S3 S4", *others], "0 S3", level="2")))
        for others in (["S5", "S6", "S7"], ["HA", "C2", "HR"])
    )
    assert one != other and one.seen_by(0) == other.seen_by(0) and one.seen_by(1) != other.seen_by(1)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ({"seat": 2, "type": "pass"}, "out_of_turn"),
        ({"type": "play", "cards": "SA"}, "card_not_held"),
        ({"type": "play", "cards": "S3 S9"}, "not_a_combination"),
        ({"type": "play", "cards": "S9", "kind": "pair"}, "wrong_declaration"),
        ({"type": "play", "cards": "S3"}, "does_not_beat"),
        ({"type": "tribute", "cards": "S9", "to": 0}, "tribute_not_due"),
    ],
)
def test_an_illegal_move_names_its_rule(save, move, code):
    state = logged(save, guandan(position(["S4 S5", "S3 S9", "S6", "S7"], "0 S4", level="2")))
    with pytest.raises(paipu.IllegalMoveError, match=code) as raised:
        state.after(move)
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("game", "move", "told"),
    [
        ("guandan", {"type": "pass"}, "pass_on_lead"),
        ("guandan", {"type": "play", "cards": "S1"}, "S1"),
        ("guandan", {"type": "bid", "value": 1}, "bid"),
        ("guandan", "pass", "is not a move"),
        ("doudizhu", {"type": "bid", "value": 4}, "bad_bid"),
        ("doudizhu", {"type": "pass"}, "bad_bid"),
        ("gandengyan", {"type": "draw"}, "bad_draw"),
    ],
)
def test_what_cannot_be_done_at_the_deal_is_a_clear_error(game, move, told):
    with pytest.raises(paipu.PaipuError, match=told):
        paipu.deal(game, seed=1).after(move)


def test_tribute_is_the_highest_card_and_comes_before_play():
    state = paipu.deal("guandan", seed=1, previous_order=[0, 1, 2, 3])
    assert {(move["seat"], move["type"], move["to"]) for move in state.legal()} == {(3, "tribute", 0)}
    low = next(card for card in state.held[3] if card[1] == "3")
    for move, code in (
        ({"type": "tribute", "cards": low}, "tribute_wrong_card"),
        ({"type": "pass"}, "missing"),
    ):
        with pytest.raises(paipu.IllegalMoveError, match=code):
            state.after(move)
    paid = state.legal()[0]
    assert state.after(paid).seen_by(1).known[0] == (paid["cards"],)


@pytest.mark.parametrize("game", GAMES)
def test_each_step_of_a_log_follows_from_the_state_before_it(game):
    data = paipu.load(SAMPLES / f"{game}.jsonl")
    match = data.matches["match"][0]
    state = data.state(match, 2, 0)
    for step in data.replay(match, 2):
        if step.action.type != "draw":
            assert state.held == step.held
            state = state.after(step.action)
    assert state == data.state(match, 2)
    assert state.points == tuple(data.seats.filter(match=match, hand=2)["points"])


def test_a_state_from_a_log_with_unseen_hands_knows_only_what_the_log_shows(save):
    state = logged(save, guandan({"level": "2", "actions": actions("0 S3, 1 S4")}), 1)
    assert (state.held, state.counts) == ((None,) * 4, (26, 27, 27, 27))
    assert state.legal() == [{"seat": 1, "type": "pass"}]
    assert state.after({"type": "play", "cards": "SA"}).counts == (26, 26, 27, 27)


def test_dealing_loads_no_large_library():
    code = "import paipu, sys; paipu.deal('guandan').legal(); print({'polars', 'numpy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_filters_and_topics_take_the_types_that_python_has_for_them(save):
    logs = [
        {"game": "guandan", "played_at": day, "tags": {"rated": True}, "winner": 0, "hands": []}
        for day in ("2026-03-07T20:00", "2026-03-08")
    ]
    data = paipu.load(save(logs))
    assert data.filter(until=date(2026, 3, 7)).matches.height == 1
    assert data.filter(since=datetime(2026, 3, 7, 19), tags={"rated": True}).matches.height == 2
    assert data.stats(["summary", "levels"]).keys() == data.stats("summary", "levels").keys()
