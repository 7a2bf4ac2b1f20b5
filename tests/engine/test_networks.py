"""`expert` and `master` play legally, from what their seat can see and nothing else."""

import random
from importlib.resources import files

import numpy as np
import pytest
from msgspec.structs import replace

from paipu.engine.bots import fast
from paipu.engine.expert import Expert
from paipu.engine.kernel.bridge import game_of
from paipu.engine.kernel.cards import size, slot_of
from paipu.engine.kernel.compiling import blank
from paipu.engine.kernel.inputs import INPUTS, MOVE_INPUTS, ON, SEAT_INPUTS, TABLE_INPUTS
from paipu.engine.kernel.network import UNITS, shipped, value_of
from paipu.engine.kernel.shapes import packed
from paipu.engine.kernel.tables import FAMILIES, tabulated
from paipu.engine.kernel.weighing import MIND, appraise, list_options, weigh_options
from paipu.engine.master import Master
from paipu.engine.solvable import settled
from paipu.engine.solver import Solver
from paipu.engine.unseen import Unseen
from paipu.rules import guandan as guandan_rules
from paipu.rules.cards import BIG_JOKER, RANKS, Cards, total
from paipu.rules.games import GAMES
from paipu.rules.guandan.seating import Finish
from tests.logs import doudizhu, guandan, position, state_of

WEIGHTS = files("paipu.engine") / "weights"


@pytest.fixture(scope="module")
def master():
    bot = Master()
    bot.work = 600
    return bot


def deal(name, rules, seed, seats=None):
    game = GAMES[name]
    rules = game.rules.resolve(rules)
    if name == "guandan":
        return guandan_rules.deal(rules, random.Random(seed), seed % 13, Finish(0, None))
    return game.deal(game.table(rules, 0, game.seats_for(rules, seats)), random.Random(seed))


def turns(state, bot=fast):
    while state.phase != "over":
        if state.phase != "draw":
            yield state
        state = state.after(state.legal()[0] if state.phase == "draw" else bot(state.seen_by(state.turn)))


def dealt_otherwise(state, rng):
    """The same hand with all the cards that the seat on turn has not seen in other places."""
    seats, talon = list(state.holdings.seats), getattr(state, "talon", ())
    others = [seat for seat in range(len(seats)) if seat != state.turn]
    hidden = list(total([*(seats[seat].known - seats[seat].shown for seat in others), *talon]))
    rng.shuffle(hidden)
    for seat in others:
        cards = [hidden.pop() for _ in range(seats[seat].count - seats[seat].shown.size)]
        seats[seat] = replace(seats[seat], known=seats[seat].shown + Cards.named(cards))
    state = replace(state, holdings=replace(state.holdings, seats=tuple(seats)))
    return replace(state, talon=tuple(Cards.named([name]) for name in hidden)) if talon else state


TABLES = [
    *((name, rules, None) for name in ("guandan", "doudizhu") for rules in GAMES[name].rules.sets),
    ("doudizhu", {"wild": "drawn", "straight_flush": True}, None),
    *(("gandengyan", "standard", seats) for seats in range(2, 7)),
    ("gandengyan", {"packs": 2, "draw": "all", "follow": "higher", "long_pair_runs": True}, 6),
]


@pytest.mark.parametrize(("name", "rules", "seats"), TABLES, ids=str)
def test_both_play_legally_at_every_table(master, name, rules, seats):
    for seed, bot in enumerate([Expert(), Expert(), master]):
        assert len(list(turns(deal(name, rules, seed, seats), bot))) > 1  # `after` refuses an illegal move.


@pytest.mark.parametrize("name", GAMES)
def test_master_moves_alike_however_the_hidden_cards_lie(master, name):
    rng = random.Random(name)
    for state in list(turns(deal(name, "standard", 3)))[:: 3 if name == "guandan" else 1]:
        other = dealt_otherwise(state, rng)
        assert master(state.seen_by(state.turn)) == master(other.seen_by(state.turn))


@pytest.mark.parametrize("name", GAMES)
def test_in_a_playout_no_value_depends_on_a_hidden_card(name):
    """There the kernel has all the cards before it."""
    rng, mind, compared = random.Random(name), blank(MIND), 0

    def values(state):
        table, game = tabulated(state.table).numbers, game_of(state)
        count = list_options(table, game, mind)
        weigh_options(table, shipped(name), game, mind)
        return mind["values"][:count].tolist()

    for state in turns(deal(name, {"draw": "all"} if name == "gandengyan" else "standard", 3)):
        if state.phase == "play":
            other = dealt_otherwise(state, rng)
            assert values(state) == values(other)
            compared += other.holdings != state.holdings
    assert compared > 5


@pytest.mark.parametrize("name", GAMES)
def test_a_guessed_deal_has_the_cards_that_are_left_and_those_that_were_shown(name):
    for state in [state for state in turns(deal(name, "standard", 3)) if state.phase == "play"][::9]:
        table, holdings = state.table, state.holdings.seats
        left = total([*(holding.known for holding in holdings), *getattr(state, "talon", ())])
        for game in Unseen(state.seen_by(state.turn), 1).deals(20):
            hands = game["seats"]["ranks"][: table.seats].tolist()
            talon = sum(1 << 4 * slot for slot in game["talon"][: game["talon_size"]].tolist())
            assert [size(hand) for hand in hands] == state.holdings.counts
            assert sum(hands) + talon == packed(left, table)
            assert hands[state.turn] == packed(state.own, table)
            for hand, holding in zip(hands, holdings, strict=True):
                assert size(hand - packed(holding.shown, table)) == holding.count - holding.shown.size


def guessed_after_tribute(seed):
    state = next(state for state in turns(deal("guandan", "standard", seed)) if state.phase == "play")
    return state, Unseen(state.seen_by(0), 1).deals(200)["seats"]["ranks"]


def test_a_payer_is_guessed_to_hold_nothing_above_its_tribute():
    state, hands = guessed_after_tribute(2)
    tributes = [move for move in state.history if move.type == "tribute"]
    assert any(move.cards.rank != BIG_JOKER for move in tributes)
    for move in tributes:
        higher = [
            rank for rank in RANKS.values() if state.level.order(rank) > state.level.order(move.cards.rank)
        ]
        assert not any((hands[:, move.seat] >> 4 * slot_of(rank) & 15).any() for rank in higher)


def test_seats_that_cancelled_the_tribute_are_guessed_to_hold_both_big_jokers():
    seed = next(seed for seed in range(99) if deal("guandan", "standard", seed).phase == "play")
    big_jokers = guessed_after_tribute(seed)[1] >> 4 * slot_of(BIG_JOKER) & 15
    assert (big_jokers[:, 1] + big_jokers[:, 3] == 2).all()


def test_a_peasant_that_did_not_go_out_is_guessed_to_have_had_no_answer():
    view = state_of(doudizhu(position(["9 3 3", "4", "7 8 A"], "0 9, 1 pass", landlord=0))).seen_by(2)
    held = Unseen(view, 1).deals(500)["seats"]["ranks"][:, 1]
    could_go_out = np.isin(held, [1 << 4 * RANKS[rank] for rank in "TJQKA2"])
    assert could_go_out.mean() < 0.15  # A plain shuffle would give it one of those 23 cards in 50.


def test_master_counts_the_last_opponents_cards():
    """With two seats left in Guandan, its move keeps the outcome of best play."""
    checked = 0
    for seed in range(6):
        for state in turns(deal("guandan", "standard", seed)):
            if len(state.trick.out) == 2 and sum(state.holdings.counts) < 14:
                assert settled(view := state.seen_by(state.turn)).holdings.seats == state.holdings.seats
                solver = Solver(state, 10**6)
                assert solver.value(state.after(Master()(view))) == solver.value(state)
                checked += 1
    assert checked > 10


@pytest.mark.parametrize("name", GAMES)
def test_the_kernel_runs_a_network_as_plain_products_of_matrices_do(name):
    rng, units, arrays = np.random.default_rng(1), blank(UNITS), np.load(WEIGHTS / f"{name}.npz")
    inputs = (ON * (rng.random(INPUTS) < 0.1)).astype(np.int8)
    with arrays:
        for is_new in (True, False, False):
            inputs[:MOVE_INPUTS] = ON * (rng.random(MOVE_INPUTS) < 0.1)
            layer = inputs[: len(arrays["weights_0"])] / ON
            for number in range(4):
                sums = layer @ arrays[f"weights_{number}"] + arrays[f"bias_{number}"]
                layer = np.maximum(sums, 0)
            assert value_of(shipped(name), inputs, units, is_new) == pytest.approx(sums[0], abs=0.02)


def test_a_seats_inputs_stop_short_of_the_next_seats():
    """At a table of four, the inputs of a fourth other seat stay off, however full the third's are."""
    state, mind = deal("gandengyan", "standard", 1), blank(MIND)
    game = game_of(state)
    game["seats"]["leads"], game["seats"]["declined"], game["seats"]["last_lead"] = 1, 1, FAMILIES
    appraise(tabulated(state.table).numbers, shipped("gandengyan"), game, 0, mind)
    end = MOVE_INPUTS + TABLE_INPUTS + 3 * SEAT_INPUTS
    assert mind["sight"]["inputs"][:end].any() and not mind["sight"]["inputs"][end:].any()


def test_the_weights_are_under_ten_megabytes():
    assert sum(len(path.read_bytes()) for path in WEIGHTS.iterdir()) < 10**7


def test_expert_stops_the_landlords_last_card_and_goes_out_when_it_can():
    view = state_of(doudizhu(position(["4", "3 5 9", "3 3 6 6 8"], "", turn=2, landlord=0))).seen_by(2)
    assert Expert()(view).reading.kind == "pair"
    view = state_of(guandan(position(["S4 D5 C7 S8 HT", "SA", "HR", "SK"], "", level="T"))).seen_by(0)
    assert Expert()(view).cards.size == 5


def test_expert_bids_on_high_cards_and_passes_on_low_ones():
    def bid(cards):
        hand = {"dealer": 2, "deal": [cards, None, None], "actions": []}
        return Expert()(state_of(doudizhu(hand)).seen_by(0)).value

    assert bid("SB HR 2 2 2 2 A A A K K K 3 4 5 6 7") == 3
    assert bid("3 3 4 4 6 6 7 8 9 9 J J Q K 3 7 8") == 0
