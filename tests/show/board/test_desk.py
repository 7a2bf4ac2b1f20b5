"""What the page is told, and what it is not."""

import json
import random

import pytest

from paipu.engine.expert import Expert
from paipu.rules.findings import violations
from paipu.show.board import playing
from paipu.show.board.entering import Tap
from paipu.show.board.listing import Filters
from paipu.show.board.reading import opened
from paipu.words.errors import PaipuError
from tests.logs import SAMPLES, sample_matches, simulated
from tests.show.board.boards import THROWN_AWAY, TYPED

GAMES = ("guandan", "doudizhu", "gandengyan")
HELD = 10  # Where a packed frame has the hands that changed.
#: The landlord's own record, without the passes.
TWO_LEADS = """Dou Dizhu
me holds: HR 22 A KK Q J 10 9 88 7 555 3
me bids 3
kitty: 4 6 A
me: 555 3
me: 6 7 8 9 10 J Q
me: 4
next: A
me: 2
"""


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch):
    monkeypatch.setattr(playing.secrets, "randbits", random.Random(5).getrandbits)


def as_expert_would(desk, id_):
    study = desk._studies[id_]
    move = Expert()(playing._state_of(study).seen_by(study.seat))
    tap = Tap("bid" if move.type == "bid" else "play", cards=str(move.cards or ""), value=move.value)
    return desk.tap(id_, study.version, tap)


def seats_shown(match):
    frames = match["hands"][0]["frames"]
    return {int(seat) for frame in frames for seat, cards in frame[HELD].items() if cards}


@pytest.mark.parametrize("game", GAMES)
def test_a_game_shows_one_hand_until_it_ends_and_is_then_a_clean_log(desk, game):
    id_ = desk.new("game", game, "7", 3)["id"]
    data = desk.study(id_)
    while data["kind"] == "game":
        hand = opened(desk._studies[id_]).course.hand
        assert (seats_shown(data["match"]), any(hand.deal[1:]), hand.talon) == ({0}, False, None)
        assert not any(one.cards for one in hand.actions if one.type == "draw" and one.seat)
        data = as_expert_would(desk, id_)
    course = opened(desk._studies[id_]).course
    assert (course.last.phase, all(course.hand.deal), violations(course.replay.findings)) == (
        "over",
        True,
        [],
    )


def test_a_game_gives_no_advice(desk):
    id_ = desk.new("game", "doudizhu", "2")["id"]
    for ask in (desk.grade, lambda id_: desk.advise(id_, 0), lambda id_: desk.vary(id_, 0)):
        with pytest.raises(PaipuError, match="while you play"):
            ask(id_)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("is_seen", [True, False])
def test_a_variation_is_played_to_a_legal_end(desk, game, is_seen):
    (match,) = simulated(game=game, hands=1)
    hand = match["hands"][0]
    done = [step for step, one in enumerate(hand["actions"]) if one["type"] == "play"][2]
    seat = hand["actions"][done]["seat"]
    if not is_seen:
        hand.update(deal=[cards if at == seat else None for at, cards in enumerate(hand["deal"])], talon=None)
    id_ = desk.take("log.json", json.dumps(match).encode())["id"]
    frames = opened(desk._studies[id_]).subject.view.frames
    data = desk.vary(id_, next(at for at, frame in enumerate(frames) if frame.step == done + 1) - 1)
    assert data["only"] == seat
    while not data["isOver"]:
        data = as_expert_would(desk, data["id"])
    assert violations(opened(desk._studies[data["id"]]).course.replay.findings) == []


def test_a_quiz_sends_neither_the_other_hands_nor_what_came_next(desk):
    question = desk.quiz(desk.paste(TYPED)["id"], 0, 1)
    frames = question["match"]["hands"][0]["frames"]
    assert (seats_shown(question["match"]), question["turn"]) == ({0}, 0)
    assert len(frames) < TYPED.count("\n") - 10


def test_the_list_finds_the_hands_that_a_player_won_and_lost(desk):
    desk.take("log.jsonl", (SAMPLES / "doudizhu.jsonl").read_bytes())
    results = [
        hand["result"]["scores"][match["players"].index("bot-1")] > 0
        for match in sample_matches("doudizhu")
        for hand in match["hands"]
    ]
    found = [desk.browse(Filters("store", "BOT-1", result=result))["count"] for result in ("won", "lost")]
    assert found == [f"{results.count(True)} hands", f"{results.count(False)} hands"]


def test_a_hand_that_is_corrected_and_saved_again_is_in_the_store_once(desk):
    id_ = desk.new("hand", "doudizhu", "2")["id"]
    for version, tap in enumerate([Tap("play", 0, "3"), Tap("play", 1, "5"), Tap("play", 1, "6", step=2)]):
        desk.tap(id_, version, tap)
        assert desk.save(id_)["message"].startswith("Saved")
    assert desk.browse(Filters("store"))["count"] == "1 hand"


def test_two_hands_that_begin_alike_are_both_saved(desk):
    for _ in range(2):
        id_ = desk.new("hand", "doudizhu", "2")["id"]
        desk.tap(id_, 0, Tap("play", 0, "3"))
        desk.save(id_)
    assert desk.browse(Filters("store"))["count"] == "2 hands"


def tapped_in(desk, game, *taps):
    id_ = desk.new("hand", game, "2", 3)["id"]
    for tap in taps:
        desk.tap(id_, desk._studies[id_].version, tap)
    return [action.type for action in opened(desk._studies[id_]).course.hand.actions]


def test_a_tribute_can_be_entered_at_level_two(desk):
    taps = Tap("tribute", 3, "HR", to=0), Tap("return", 0, "3", to=3), Tap("play", 3, "4")
    assert tapped_in(desk, "guandan", *taps) == ["tribute", "return", "play"]


def test_a_draw_can_be_entered_without_the_passes_before_it(desk):
    assert tapped_in(desk, "gandengyan", Tap("play", 0, "3 4 5"), Tap("draw", 0, "K")) == ["play", "draw"]


def test_a_variation_that_deals_anew_does_not_keep_what_another_seat_drew(desk):
    text = "Gan Deng Yan 2 players\nme holds: 3 4 9 9 K\nnext: 5 6 7 8 9\nnext draws Q\nnext: 3"
    id_ = desk.paste(text)["id"]
    frames = opened(desk._studies[id_]).subject.view.frames
    line = desk.vary(id_, next(at for at, frame in enumerate(frames) if frame.step == 3))
    actions = opened(desk._studies[line["id"]]).course.hand.actions
    assert [action.cards for action in actions if action.type == "draw"] == [None]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Dou Dizhu\nme holds: 333 444 555 666 777 88\nme bids 3", "Add the kitty"),
        ("Guandan level 5\nme: 3", "Add the cards that the seat was dealt."),
    ],
)
def test_the_coach_asks_only_for_the_cards_that_it_lacks(desk, text, wanted):
    id_ = desk.paste(text)["id"]
    before_the_result = len(opened(desk._studies[id_]).subject.view.frames) - 2
    assert wanted in desk.advise(id_, before_the_result)["why"]


def varied_at_the_end(desk, text):
    id_ = desk.paste(text)["id"]
    before_the_result = len(opened(desk._studies[id_]).subject.view.frames) - 2
    return desk._studies[desk.vary(id_, before_the_result)["id"]]


def test_a_variation_deals_nobody_the_card_that_a_forgotten_one_must_have_been(desk):
    """The pair was of kings, so with my two there is none left."""
    text = "Dou Dizhu\nnext is landlord\nme holds: 333 444 555 666 777 KK\nnext: K ?\nnext: 8\nprevious: 9"
    for _ in range(10):
        assert "K" not in " ".join(varied_at_the_end(desk, text).hidden.held[1:])


def test_a_variation_deals_nobody_a_wild_that_was_played_without_its_suit(desk):
    """The full house and the bomb of jacks each needed one of the two."""
    text = "Guandan level 5\nme holds: 5 2222 3333 4444 6 7 8 9999 JJJ AAAA\n"
    text += "previous: 5 Q Q K K\nme: 3333\nme: 5 J J J\nprevious: 8888 8"
    line = varied_at_the_end(desk, text)
    assert violations(opened(line).course.replay.findings) == []
    assert "H5" not in " ".join(line.hidden.held)


@pytest.mark.parametrize("flush", ["S9 S10 SJ SQ ?", "S9 S10 SJ SQ K"])
def test_a_variation_deals_nobody_the_suit_that_a_straight_flush_must_have_had(desk, flush):
    """The first flush has one king of spades. With no wild or 8 of spades left, the second has the other."""
    text = "Guandan level 5\nme holds: H5 H5 2222 3333 4444 66666 7777 S8 S8 AA\n"
    text += f"next: S10 SJ SQ SK SA\nnext: 3\nme: 2222\nprevious: {flush}\nprevious: 3"
    for _ in range(5):
        assert "SK" not in " ".join(varied_at_the_end(desk, text).hidden.held)


def test_a_variation_deals_nobody_the_wild_that_a_payer_kept_back(desk):
    text = "Guandan level 5\nme holds: 2222 3333 4444 6666 7777 8888 999\n"
    text += "previous pays A to me\nme returns 2\nprevious: 55"
    line = varied_at_the_end(desk, text)
    assert violations(opened(line).course.replay.findings) == []
    assert "H5" not in " ".join(line.hidden.held)


def test_a_variation_is_refused_where_the_forgotten_cards_fit_only_one_at_a_time(desk):
    """Each pair needs the one king that I do not hold."""
    text = "Dou Dizhu\nnext is landlord\nme holds: 333 444 555 666 777 8 K\n"
    text += "next: K ?\nnext: K ?\nnext: 8\nprevious: 9"
    with pytest.raises(PaipuError, match="No cards were found"):
        varied_at_the_end(desk, text)


def test_the_best_moves_before_a_move_have_the_values_of_its_grade(desk):
    id_ = desk.paste(TWO_LEADS)["id"]
    hand = opened(desk._studies[id_])
    turns = [turn for turn, _ in hand.subject.paper.asked[0]]
    listed = [desk.advise(id_, hand.subject.frame_at(turn) - 1)["best"]["options"] for turn in turns]
    while desk.grade(id_)["workLeft"]:
        pass
    for options, graded in zip(listed, desk._grades.so_far(hand)[0], strict=True):
        due = [(str(move.cards or ""), f"{value:+z.2f}") for move, value in graded.assessment.options]
        assert [(option["cards"], option["value"]) for option in options] == due


def test_a_variation_keeps_the_numbers_of_the_steps_and_names_the_player(desk):
    id_ = desk.paste(TWO_LEADS)["id"]
    line = desk.vary(id_, opened(desk._studies[id_]).subject.view.index_of(6) - 1)
    plays = [
        frame.step for frame in opened(desk._studies[line["id"]]).subject.view.frames if frame.type == "play"
    ]
    assert plays == [2, 3, 4, 5]
    with pytest.raises(PaipuError, match=r"me \(seat 0\) played"):
        desk.tap(line["id"], line["version"], Tap("play", cards="SB"))
    while not line["isOver"]:
        line = as_expert_would(desk, line["id"])
    assert violations(opened(desk._studies[line["id"]]).course.replay.findings) == []


def test_a_quiz_says_who_leads_and_calls_an_answer_an_answer(desk):
    id_ = desk.paste(THROWN_AWAY)["id"]
    assert "You are on lead" in desk.quiz(id_, 0, 1)["match"]["hands"][0]["outcome"]
    assert "Your answer is worth" in desk.quiz(id_, 0, 1, Tap("play", cards="4 4"))["text"]
