"""Checked quickly or replayed one by one, any log gives the same tables, row for row."""

import json
import random
import re
from functools import partial
from itertools import islice

import pytest
from polars.testing import assert_frame_equal

from paipu.audit import replay_plainly
from paipu.engine import simulate
from paipu.log import Record
from paipu.log.codec import match_as_json
from paipu.log.formats import read_logs
from paipu.rules import doudizhu, gandengyan, guandan
from paipu.rules.cards import RANKS, read_cards
from paipu.rules.games import GAMES
from paipu.rules.guandan.level import LEVELS
from paipu.rules.options import Override
from paipu.store.ingest import Settings, tabulate
from paipu.store.ingest.read import read_piece
from paipu.store.ingest.sources import Source
from paipu.store.ingest.tasks import SourcePiece
from paipu.store.quick import vouching
from paipu.store.quick.plain import as_plain, read_plain
from paipu.store.tables.columns import SCHEMAS
from tests.logs import ROOT, SAMPLES, actions, simulated
from tests.store.quick.slips import (
    CARDS,
    SLIPS,
    garbled,
    relabelled,
    shuffled,
    slipped,
    unseen,
    with_cards_left,
)


@pytest.fixture
def compare(monkeypatch, save):
    """Compares the two ways on a log, or on records. Gives the matches, and how many were vouched for."""

    def run(log, settings=None):
        def checked(quickly):
            items = log
            if not isinstance(log[0], Record):
                size = (path := save(log)).stat().st_size
                items = read_piece(
                    SourcePiece(Source(path, "log", size, "named"), 0, size), print, int, is_large=quickly
                )
            return tabulate.check(list(items), settings or Settings(), quickly=quickly)

        with monkeypatch.context() as patch:
            # What follows a fault is the replay's either way, and slow to work out.
            patch.setattr(tabulate, "replay_match", partial(replay_plainly, recover=False))
            quick, slow = checked(True), checked(False)
        assert quick.problems == slow.problems
        ours, theirs = quick.frames(), slow.frames()
        for name, schema in SCHEMAS.items():
            assert_frame_equal(ours[name].cast(schema), theirs[name].cast(schema), check_exact=True)
        return theirs["matches"], len(quick.vouched.clean if quick.vouched else ())

    return run


def test_legal_guandan_is_vouched_for_under_every_rule_set(compare):
    log = [match for rules in guandan.RULE_BOOK.sets for match in simulated(2, rules=rules, hands=4)]
    log += [json.loads(line) for line in (SAMPLES / "guandan.jsonl").read_text("utf-8").splitlines()]
    assert compare([shuffled(match, random.Random(1)) for match in log])[1] == len(log)


def test_legal_doudizhu_is_vouched_for_unless_it_is_thrown_in(compare):
    log = [
        match
        for rules in sorted(doudizhu.RULE_BOOK.sets.keys() - {"two-player", "doubling", "wild"})
        for match in simulated(8, game="doudizhu", rules=rules, hands=1)
    ]
    played = [
        match for match in log if any(action["type"] == "play" for action in match["hands"][0]["actions"])
    ]
    assert compare(log)[1] == len(played) > 40


@pytest.mark.parametrize("seats", gandengyan.SEATS)
def test_nearly_all_legal_gandengyan_is_vouched_for(compare, seats):
    """A lone joker is left to the replay."""
    log = [
        json.loads(match_as_json(match))
        for match in simulate("gandengyan", 30, 7, Override(), 2, seats=seats)
    ]
    assert compare(log)[1] > 0.8 * len(log)


@pytest.mark.parametrize("game", GAMES)
def test_legal_hands_are_vouched_for_with_their_deals_unseen(compare, game):
    chance = random.Random(game)
    log = [unseen(match, chance) for match in simulated(12, game=game, hands=3) for _ in range(4)]
    matches, vouched = compare(log)
    assert matches["valid"].all() and vouched > 0.7 * len(log)


@pytest.mark.parametrize("rules", ["two-player", "doubling", "wild"])
def test_the_tables_of_the_apps_are_left_to_the_replay(compare, rules):
    assert compare(simulated(8, game="doudizhu", rules=rules, hands=1))[1] == 0


def test_hands_from_the_middle_of_a_match_are_vouched_for(compare):
    log = []
    for match in simulated(3, hands=4):
        for before, hand in zip(match["hands"], match["hands"][1:], strict=False):
            order = {"previous_order": before["result"]["order"]}
            bare = {"level": hand["level"], "deal": hand["deal"], "actions": hand["actions"]}
            log += [
                {"game": "guandan", "hands": [variant]}
                for variant in (hand, hand | order, bare, bare | order)
            ]
    assert compare(log)[1] == len(log)


def test_times_remarks_and_labels_are_kept(compare):
    log = simulated(2) + simulated(2, game="gandengyan")
    for number, action in enumerate(log[0]["hands"][0]["actions"]):
        action |= {"seconds": number / 100, "auto": number == 9, "comment": "好, [牌]", "tags": ["a"]}
    assert compare(log, Settings(labels={"player1": "North", "bot": "v2"}))[1] == 4


def test_only_a_late_action_that_the_player_made_is_left_to_the_replay(compare):
    log = [match | {"rules": {"play_seconds": 15}} for match in simulated(3, hands=1)]
    for match, late in zip(
        log, [{"seconds": 15}, {"seconds": 16, "auto": True}, {"seconds": 15.01}], strict=True
    ):
        match["hands"][0]["actions"][5] |= late
    assert compare(log)[1] == 2


def test_matches_are_checked_under_the_users_rules(compare):
    matches, vouched = compare(simulated(2), Settings(Override(options={"tribute": False})))
    assert (matches["valid"].to_list(), vouched) == ([False, False], 0)


def test_a_match_under_an_option_that_is_not_understood_is_left_to_the_replay(compare, monkeypatch):
    standard, other = simulated(2)
    log = [standard, other | {"rules": {"return_card": "any"}}]
    assert compare(log)[1] == 2
    monkeypatch.setattr(vouching.guandan, "UNDERSTOOD", vouching.guandan.UNDERSTOOD - {"return_card"})
    assert compare(log)[1] == 1


@pytest.mark.parametrize(
    ("game", "count", "hands"), [("guandan", 2, 3), ("doudizhu", 6, 1), ("gandengyan", 6, 2)]
)
def test_each_value_of_each_option_gets_the_same_answers(compare, game, count, hands):
    """On matches that were played by it, and on matches that were not."""
    book, log = GAMES[game].rules, []
    for name, value in book.changes(book.sets["standard"], book.option_names):
        by_it = simulate(game, count, 7, Override(options={name: value}), hands)
        log += [json.loads(match_as_json(match)) for match in by_it]
        log += [match | {"rules": {name: value}} for match in simulated(count, hands=hands, game=game)]
    matches, vouched = compare(log)
    assert vouched > len(log) / 3 and not matches["valid"].all()


@pytest.mark.parametrize("is_seen", [True, False])
@pytest.mark.parametrize(("game", "hands"), [("guandan", 2), ("doudizhu", 1), ("gandengyan", 2)])
def test_no_slip_gets_past(compare, game, hands, is_seen):
    chance = random.Random(game)
    legal = simulated(8, game=game, hands=hands)
    legal = [with_cards_left(match, chance) if n % 2 else match for n, match in enumerate(legal)]
    legal = legal if is_seen else [unseen(match, chance) for match in legal * 3]
    log = [slipped(chance.choice(legal), slip, chance) for slip in SLIPS for _ in range(6)]
    matches, vouched = compare(log)
    assert (~matches["valid"]).sum() > len(log) / 5 and vouched > 5


@pytest.mark.parametrize("game", GAMES)
def test_no_garbled_action_gets_past(compare, game):
    chance, legal = random.Random(game), simulated(4, game=game, hands=1)
    lines = (garbled(chance.choice(legal), chance) for _ in range(1500))
    log = [line for line in lines if read_plain(line.encode())]
    matches, vouched = compare("\n".join(log).encode())
    assert 0 < vouched < matches.height < len(log)


@pytest.mark.parametrize("again", ['"cards":""', '"\\u0063ards":""', '"seconds" :0'])
def test_of_a_key_that_is_given_twice_the_last_value_counts(compare, again):
    (match,) = simulated(1, hands=1)
    match["hands"][0]["actions"][0] |= {"seconds": 2, "again": None}
    line = json.dumps(match).replace('"again": null', again)
    assert compare(f"{line}\n{json.dumps(simulated(2, hands=1)[1])}".encode())[1] == 1


@pytest.mark.parametrize("game", GAMES)
def test_the_cards_left_are_vouched_for_and_tell_of_an_unseen_deal(compare, game):
    chance = random.Random(game)
    shown = [with_cards_left(match, chance) for match in simulated(12, game=game, hands=2)]
    log = [*shown, *(unseen(match, chance) for match in shown * 3)]
    matches, vouched = compare(log)
    assert matches["valid"].all() and vouched > 0.7 * len(log)


def test_more_wordings_than_there_is_room_for_are_left_to_the_replay(compare):
    chance, log = random.Random(1), simulated(8, game="doudizhu", hands=1)
    for action in (action for match in log for action in match["hands"][0]["actions"]):
        action["comment"] = chance.randbytes(2000).hex()
    assert 0 < compare(log)[1] < len(log)


def test_a_hand_that_breaks_off_anywhere_leaves_the_next_match_alone(compare):
    whole, other = simulated(2, game="doudizhu", hands=1)
    (hand,) = other["hands"]
    cut = [other | {"hands": [hand | {"actions": hand["actions"][:n]}]} for n in range(len(hand["actions"]))]
    assert compare([log for match in cut for log in (match, whole)])[1] == len(cut)


@pytest.mark.parametrize("actions", [[{"seat": 0, "type": "pass"}], [{}], "none"])
@pytest.mark.parametrize("game", GAMES)
def test_it_copes_with_nothing_to_vouch_for(compare, game, actions):
    assert compare([{"game": game, "hands": [{"deal": ["?"], "actions": actions}]}])[1] == 0


def test_no_other_card_gets_past_as_a_tribute_or_a_return(compare):
    log = []
    for before, hand in (match["hands"][:2] for match in simulated(3)):
        hand |= {"previous_order": before["result"]["order"]}
        for gift in (action["cards"] for action in hand["actions"] if "to" in action):
            log += [{"game": "guandan", "hands": [relabelled(hand, gift, card)]} for card in CARDS[::2]]
    matches, vouched = compare(log)
    assert 0 < vouched == matches["valid"].sum() < len(log) / 2


@pytest.mark.parametrize(
    ("higher", "lower", "unplayed", "is_legal"),
    [("S8", "D8", "C8", 1), ("S8", "D7", "C8", 1), ("S7", "D7", "C8", 0), ("S8", "D8", "SA", 0)],
)
def test_unseen_payers_cannot_keep_back_what_nobody_else_can_hold(compare, higher, lower, unplayed, is_legal):
    """The winners play C8 and all that is higher but for one card. So the payers were dealt that card."""
    high = ["C8", *(name for name in guandan.PACK if read_cards(name).rank > RANKS["8"])]
    high.remove(unplayed)
    script = [
        f"1 pays {higher} to 0, 3 pays {lower} to 2, 0 returns S2 to 1, 2 returns D2 to 3, 1 S2",
        *(f"2 {name}, 3 pass, 0 pass, 1 pass" for name in [lower, *high[:26]]),
        ", 1 pass, 3 pass, ".join(f"0 {name}" for name in [higher, *high[26:]]),
    ]
    hand = {"level": "9", "previous_order": [0, 2], "actions": actions(", ".join(script))}
    matches, vouched = compare([{"game": "guandan", "hands": [hand]}])
    assert (matches["valid"].sum(), vouched) == (is_legal, is_legal)


def test_the_cases_get_the_same_answers(compare):
    files = sorted((ROOT / "tests" / "cases").glob("*.jsonl"))
    log = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    assert compare(log)[0].height == len(log)


def test_other_referees_logs_get_the_same_answers(compare, corpus):
    records = []
    for path in sorted(entry for entry in corpus.rglob("*") if entry.is_file()):
        with path.open("rb") as file:
            items = read_logs(file, path.name, print)
            records += [
                item for item in islice(items, 30) if isinstance(item, Record) and as_plain(item.match)
            ]
    assert compare(records)[1] > 50


def test_a_play_without_a_card_of_the_level_means_the_same_at_every_level():
    """The quick check asks about such a play at one level only."""
    rankings = [guandan.table_for(guandan.Rules(), level.rank).ranking for level in LEVELS]
    for cards, _ in rankings[0].plays(guandan.PACK.bare()):
        others = [ranking for rank, ranking in enumerate(rankings) if rank not in cards.ranks()]
        assert len({ranking.readings(cards) for ranking in others}) == 1


@pytest.mark.parametrize("game", GAMES)
def test_random_plays_are_read_alike_whether_they_are_declared_or_not(compare, game):
    """Random bots use wilds and jokers in every way. Without scores, jokers may be a bomb or not."""
    bots = ["random"] * (3 if game == "doudizhu" else 4)
    log = [json.loads(match_as_json(match)) for match in simulate(game, 30, 7, Override(), 2, bots=bots)]
    bare = json.loads(re.sub(r', "(kind|rank)": "\w+"|, "scores": \[.*?\]', "", json.dumps(log)))
    assert compare(log + bare)[1] > len(log)
