"""No false accusation in Dou Dizhu and Gan Deng Yan, under any options and however little is recorded."""

import json
import random

import pytest

from paipu.log.codec import match_as_json
from paipu.rules.games import GAMES
from paipu.strategy.race_match import play_doudizhu, play_gandengyan
from tests.logs import RandomBot, faults, notes, simulated
from tests.replay.test_legal_logs import without_passes


def dropping(*names):
    def loss(match):
        for hand in match["hands"]:
            for name in names:
                hand.pop(name, None)

    return loss


def with_one_seats_view(match):
    for hand in match["hands"]:
        hand["deal"] = hand.get("deal") and [hand["deal"][0]] + [None] * (len(hand["deal"]) - 1)
        for action in hand["actions"]:
            if action["type"] == "draw" and action["seat"]:
                action.pop("cards", None)


def without_draws(match):
    for hand in match["hands"]:
        hand["actions"] = [action for action in hand["actions"] if action["type"] != "draw"]


def without_declarations(match):
    # Undeclared, a play scores as its strongest reading, which the bot may not have chosen.
    dropping("result")(match)
    for action in (action for hand in match["hands"] for action in hand["actions"]):
        action.pop("kind", None)
        action.pop("rank", None)


LOSSES = [dropping("deal"), dropping("kitty", "talon"), dropping("dealer", "landlord"), with_one_seats_view]
LOSSES += [without_draws, without_passes, without_declarations]


def assert_clean_with_less_recorded(line, rng):
    assert faults(json.loads(line)) == notes(json.loads(line)) == []
    for losses in [
        *([loss] for loss in LOSSES),
        *([it for it in LOSSES if rng.random() < 0.5] for _ in range(4)),
    ]:
        match = json.loads(line)
        for loss in losses:
            loss(match)
        assert faults(match) == notes(match) == [], [LOSSES.index(loss) for loss in losses]


@pytest.mark.parametrize(
    ("game", "rules"),
    [(game, name) for game in ("doudizhu", "gandengyan") for name in GAMES[game].rules.sets],
)
def test_sensible_bots_audit_clean(game, rules):
    for match in simulated(3, rules=rules, game=game):
        assert_clean_with_less_recorded(json.dumps(match), random.Random(1))


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("game", ["doudizhu", "gandengyan"])
def test_random_bots_audit_clean_under_random_options(game, seed):
    rng, book = random.Random(seed), GAMES[game].rules
    options = {name: rng.choice(book.values(name)) for name in book.option_names}
    if game == "doudizhu":
        match = play_doudizhu(book.resolve(options), rng, 3, RandomBot(seed))
    else:
        match = play_gandengyan(book.resolve(options), rng, 3, RandomBot(seed), seats=rng.randint(2, 6))
    match.rules = options
    assert_clean_with_less_recorded(match_as_json(match), rng)


def test_a_simulated_dou_dizhu_match_is_one_hand_and_gan_deng_yan_seats_two_to_six(cli):
    assert len(cli("simulate", "--game", "doudizhu").json["hands"]) == 1
    assert len(cli("simulate", "--game", "gandengyan", "--seats", 6, "--hands", 1).json["players"]) == 6
    assert "seat 2, 3, 4, 5 or 6 players" in cli("simulate", "--game", "gandengyan", "--seats", 7).err
