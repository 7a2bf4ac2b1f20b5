"""The table adds up, or says why it does not."""

import json
import random
import re
from collections import Counter
from itertools import islice

import pytest

import paipu
from paipu.show.view import as_seen_by
from paipu.show.view.prose import plain
from tests.logs import SAMPLES, actions, deal_with, doudizhu, gandengyan, guandan, position, simulated
from tests.show.view.views import sample, viewed
from tests.trials.legal import (
    VIEWS,
    lesser_logs,
    only_returns,
    recording_less,
    without_returns,
    without_tribute,
)
from tests.trials.planting import legal_matches, single_faults

PACKS = {"guandan": 2, "doudizhu": 1, "gandengyan": 1}


def rank_of(card):
    return card if card in ("SB", "HR") else card[-1]


def shown_too_often(match, hand, index):
    """The cards and ranks that the hands and the plays in sight have more of than the packs do."""
    frame, packs = hand.frames[index], PACKS[match.game]
    in_sight = [hand.frames[at] for seat in range(len(frame.held)) for at in hand.in_front_of(seat, index)]
    plays = [shown.cards for shown in in_sight if shown.type == "play" and shown.stood]
    cards = Counter(card for pile in (*frame.held, *plays) for card in pile)
    ranks = Counter(map(rank_of, cards.elements()))
    too_often = [card for card, copies in cards.items() if len(card) == 2 and copies > packs]
    return too_often + [rank for rank, copies in ranks.items() if copies > 4 * packs]


def check_frames(match):
    """Returns how many frames need a remark, having seen that each has it."""
    needed = 0
    for hand in match.hands:
        for index, frame in enumerate(hand.frames):
            said = " ".join(plain(doubt.text) for doubt in frame.doubts)
            overfull = [seat for seat, cards in enumerate(frame.held) if len(cards) > frame.counts[seat]]
            repeated = shown_too_often(match, hand, index)
            needed += bool(overfull or repeated)
            assert all(f"{match.players[seat]} has {frame.counts[seat]} card" in said for seat in overfull)
            assert all(card in said for card in repeated), (hand.number, frame.step, repeated, said)
            if not frame.stood:
                before = hand.frames[index - 1]
                assert (frame.held, frame.counts, frame.top, frame.showing, frame.talon) == (
                    (before.held, before.counts, before.top, before.showing, before.talon)
                )
                assert frame.label in ("Refused", "Not counted")
    return needed


@pytest.mark.parametrize("game", PACKS)
def test_after_a_planted_fault_no_table_is_impossible_without_a_remark(game):
    rng, needed = random.Random(15), 0
    matches = legal_matches(game, 2, rng)
    for view in VIEWS.values():
        for trial in islice(single_faults(matches, view, rng), 12 if game == "guandan" else 40):
            match = viewed(trial.log, {found.hand for found in trial.found})
            needed += check_frames(match)
            check_frames(as_seen_by(match, rng.randrange(len(match.players))))
    assert needed


@pytest.mark.parametrize("game", PACKS)
def test_a_legal_log_has_no_doubt_and_no_recount_however_little_it_records(game):
    rng = random.Random(15)
    for match in legal_matches(game, 2, rng):
        match = match | {"hands": match["hands"][:3], "winner": None}
        for _, log in lesser_logs(match, rng):
            if re.search(r"\?|gaps", str(log)):  # What was forgotten is a doubt, and rightly shown as one.
                continue
            frames = [frame for hand in viewed(log).hands for frame in hand.frames]
            assert not [frame.doubts for frame in frames if frame.doubts or not frame.stood]
            assert not [remark for frame in frames for remark in frame.remarks if "fits best" in remark.text]


def test_a_draw_that_was_not_due_gives_the_seat_no_second_card():
    logs = [
        json.loads(line) for path in SAMPLES.rglob("*.jsonl") for line in path.read_text("utf-8").splitlines()
    ]
    (log,) = [match for match in logs if match["id"] == "simulated-gandengyan-2-1"]
    (hand,) = viewed(log, [2]).hands
    assert [action.get("cards") for action in log["hands"][1]["actions"][9:12]] == ["S9", "S9", "S9 C9"]
    after = hand.frames[hand.index_of(12)]
    assert (after.held[2], after.counts[2], after.talon) == (["CK", "ST"], 2, 54 - 21 - 1)
    assert not any(frame.doubts for frame in hand.frames)


def test_a_card_that_was_paid_and_then_played_is_remarked_on_in_every_viewer(cli):
    """Seat 1 pays its only C2 at step 1, and plays it at step 5."""
    remark = "bot-1 has 25 cards, but 26 are shown, as the log does not tell which have gone."
    place = (SAMPLES, "--match", "simulated-guandan-2-1", "--hand", 2, "--step", 6)
    shown = cli("replay", *place, "--format", "json").json
    assert shown["doubts"] == [remark, "The log has more of C2 than the packs hold."]
    assert shown["held"][1] is None
    assert f"      - {remark}" in cli("replay", *place).out.splitlines()
    assert remark not in cli("replay", *place, "--seat", 0).out
    steps = list(paipu.load(place[0]).replay("simulated-guandan-2-1", hand=2))
    assert (steps[4].doubts, list(steps[5].doubts)) == ((), shown["doubts"])


@pytest.mark.parametrize(
    "log",
    [
        sample("guandan-refused-try"),
        guandan({"level": "2", "actions": actions("0 S5 D5, 0 pass, 1 S7 D7, 2 pass")}),
        guandan({"level": "2", "actions": actions("0 S5 D5, 0 pays SA to 1, 1 S7 D7")}),
        gandengyan(position(["5 5 K", "6 6 9"], "0 5 5, 0 draws A, 1 6 6", talon="A")),
        doudizhu({"actions": actions("0 bids 3, 0 5 5, 0 bids 2, 1 7 7")}),
    ],
    ids=["refused play", "pass out of turn", "late tribute", "undue draw", "late bid"],
)
def test_a_refused_or_undue_action_leaves_the_play_to_beat(log):
    (hand,) = viewed(log).hands
    fives = next(index for index, frame in enumerate(hand.frames) if frame.type == "play")
    assert hand.frames[fives + 1].top == fives
    assert hand.in_front_of(0, fives + 1) == [fives, fives + 1]


def test_a_play_that_is_refused_during_the_auction_does_not_hand_out_the_kitty():
    script = "0 bids 1, 0 3 refused, 1 bids 0, 2 bids 0, 0 3"
    (hand,) = viewed(doudizhu({"landlord": 0, "actions": actions(script)})).hands
    assert [frame.counts[0] for frame in hand.frames[:7]] == [17, 17, 17, 17, 17, 20, 19]


def test_the_landlord_is_not_named_before_an_auction_that_ends_the_log():
    (hand,) = viewed(doudizhu({"actions": actions("0 bids 0, 1 bids 3")})).hands
    assert [frame.type for frame in hand.frames[: hand.roles_from + 1]] == ["deal", "bid", "bid", "kitty"]


def test_no_legal_plays_are_listed_over_a_play_whose_cards_are_at_fault(cli, save):
    """The audit lets anything follow a lead that was not held, but a 4 does not beat a king."""
    log = doudizhu(position(["3 9", "4 A", "5 6"], "0 K, 1 A"))
    shown = cli("replay", save(log), "--step", 2, "--format", "json").json
    assert shown["over"] == {"seat": 0, "cards": "K", "readings": [{"kind": "single", "rank": "K"}]}
    assert shown["legal_plays"] is None


def test_a_refused_lead_has_nothing_to_beat_where_passes_are_not_logged(cli, save):
    log = doudizhu(position(["3 4 9", "A", "5"], "0 9, 0 3 4 refused"), passes_recorded=False)
    shown = cli("replay", save(log), "--step", 2, "--format", "json").json
    assert (shown["over"], [play["cards"] for play in shown["legal_plays"]]) == (None, ["3", "4"])


def test_an_unseen_hand_in_a_position_has_no_count_for_programs(save):
    log = guandan(position(["S3 S4", None, "S5", None], "0 S3, 1 S9, 2 pass, 3 pass, 0 pass, 2 S5"), id="m")
    steps = list(paipu.load(save(log)).replay("m"))
    assert steps[0].counts == (2, None, 1, None)
    assert {(step.counts[1], step.held[1]) for step in steps} == {(None, None)}


def test_a_count_worked_back_from_the_cards_left_allows_for_draws_and_refusals():
    hand = position([None, "4 K"], "0 7 refused, 0 9, 1 pass, 0 draws A, 0 5", talon="A")
    (view,) = viewed(gandengyan(hand | {"result": {"left": ["A", None]}})).hands
    assert [frame.counts[0] for frame in view.frames[:6]] == [2, 2, 1, 1, 2, 1]


def test_in_a_position_with_unseen_hands_the_counter_is_only_a_bound(cli, save):
    out = cli("replay", save(doudizhu(position(["3 9", None, "K"], "0 3"))), "--step", 1, "--seat", 0).out
    assert "Unseen from this seat, at most: " in out


@pytest.mark.parametrize(
    ("hand", "title"),
    [
        ({"actions": actions("0 S3")}, "no tribute is logged"),
        ({"actions": actions("0 S3, 1 pass, 2 pass, 3 HR HR refused")}, "no tribute is logged"),
        ({"actions": actions("0 S3 C3, 1 pass, 2 pass, 3 HR HR")}, "tribute cancelled"),
        ({"deal": deal_with("S3", "", "", "HR HR"), "actions": actions("0 S3")}, "tribute cancelled"),
    ],
)
def test_an_anti_tribute_is_stated_only_where_the_big_jokers_are_seen(hand, title):
    (view,) = viewed(guandan(hand | {"level": "2", "previous_order": [0, 1, 2, 3]})).hands
    assert view.title.split(" · ")[-1] == title


@pytest.mark.parametrize("loss", [without_tribute, without_returns, only_returns])
def test_after_an_exchange_that_is_not_logged_a_seat_is_shown_only_cards_that_it_held(loss):
    """The same hands with their whole exchange are the truth."""
    (log,) = simulated(hands=5)
    hands = zip(viewed(log).hands, viewed(recording_less(log, [loss])).hands, strict=True)
    exchanges = 0
    for whole, lesser in hands:
        exchanges += any(frame.type == "exchange" for frame in lesser.frames)
        assert ("cancelled" in lesser.title) == ("cancelled" in whole.title)
        assert not any(frame.doubts for frame in lesser.frames)
        moves = ([frame for frame in hand.frames if frame.trick] for hand in (whole, lesser))
        for truth, shown in zip(*moves, strict=True):
            assert shown.counts == truth.counts
            assert all(
                Counter(some) <= Counter(cards) for some, cards in zip(shown.held, truth.held, strict=True)
            )
    assert exchanges > 1
