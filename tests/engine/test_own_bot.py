import json
from collections import Counter

import pytest

import paipu
from tests.logs import faults

SEATS = {"guandan": 4, "doudizhu": 3, "gandengyan": 3}
TELLING = """
import dataclasses, json

def play(turn):
    print(json.dumps({
        "seat": turn.seat, "held": turn.held, "counts": turn.counts, "partners": turn.partners,
        "over": turn.over and [turn.over_seat, turn.over.cards],
        "history": [dataclasses.asdict(it) for it in turn.history],
        "all_beat": all(turn.over is None or it.beats(turn.over) for it in turn.plays),
    }))
    return turn.plays[-1] if turn.plays else None
"""


@pytest.mark.parametrize("game", SEATS)
def test_a_bot_is_told_what_its_seat_knows_and_its_log_is_legal(cli, save, game):
    save(TELLING, "mine.py")
    run = cli("simulate", "--game", game, "--hands", 1, "--bots", ",".join(["mine.py"] * SEATS[game]))
    (hand,), turns = run.json["hands"], map(json.loads, run.err.splitlines())
    assert run.json["players"] == ["mine"] * SEATS[game] and faults(run.json) == []
    held = [Counter(cards.split()) for cards in hand["deal"]]
    if game == "doudizhu":
        held[hand["landlord"]].update(hand["kitty"].split())
    for step, action in enumerate(hand["actions"]):
        seat, cards = action["seat"], Counter(action.get("cards", "").split())
        if action["type"] in ("play", "pass"):
            turn = next(turns)
            assert (turn["seat"], Counter(turn["held"]), turn["all_beat"]) == (seat, held[seat], True)
            assert turn["counts"] == [cards.total() for cards in held]
            assert [(done["seat"], done["type"], done["cards"]) for done in turn["history"]] == [
                (done["seat"], done["type"], done["cards"].split() if done["type"] == "play" else [])
                for done in hand["actions"][:step]
            ]
            if turn["over"]:
                last = [done for done in hand["actions"][:step] if done["type"] == "play"][-1]
                assert turn["over"] == [last["seat"], last["cards"].split()]
            assert turn["partners"] == partners(game, hand, seat)
        held[seat] = held[seat] + cards if action["type"] == "draw" else held[seat] - cards
    assert next(turns, None) is None


def partners(game, hand, seat):
    if game == "guandan":
        return [(seat + 2) % 4]
    peasants = {0, 1, 2} - {hand["landlord"]} if game == "doudizhu" else set()
    return list(peasants - {seat}) if seat in peasants else []


def test_a_bot_finds_its_own_modules_and_gets_the_cards_that_any_other_would(cli, save):
    save("def pick(plays):\n    return plays[0] if plays else None\n", "bots/own_picker.py")
    save("from own_picker import pick\ndef play(turn):\n    return pick(turn.plays)\n", "bots/v2.py")
    own, built_in = (
        cli("simulate", "--hands", 3, "--bots", f"{bot},fast,{bot},fast").json
        for bot in ("bots/v2.py", "fast")
    )
    assert faults(own) == []
    assert [hand["deal"] for hand in own["hands"]] == [hand["deal"] for hand in built_in["hands"]]


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("x = 1", "defines no function play(turn)"),
        ("def play(turn):\n    return None", "returned None at a lead"),
        ("def play(turn):\n    return ['S3']", "returned ['S3'], which is not one of turn.plays"),
        ("def play(turn):\n\n    return 1 / 0", "mine.py:3: the bot stopped with ZeroDivisionError"),
        ("def play(turn):\n    raise SystemExit(0)", "mine.py:2: the bot stopped with SystemExit"),
        ("def play(turn:", "SyntaxError"),
    ],
)
def test_a_faulty_bot_is_told_of_its_fault_and_spoils_no_log(cli, save, code, told):
    save(code, "mine.py")
    earlier = save("earlier", "log.jsonl")
    run = cli("simulate", "--bots", "mine.py,mine.py,mine.py,mine.py", "-o", earlier)
    assert run.status == 2 and told in run.err
    assert earlier.read_text("utf-8") == "earlier"


@pytest.mark.parametrize(
    ("bots", "names"),
    [
        ("a/v1.py,b/v1.py,fast", ["a/v1.py", "b/v1.py", "fast"]),
        ("fast.py,fast,a/v1.py", ["fast.py", "fast", "v1"]),
        ("a/v1.py,b/../a/v1.py,FAST", ["v1", "v1", "fast"]),
    ],
)
def test_bots_that_would_share_a_name_play_under_their_paths(cli, save, tmp_path, bots, names):
    for name in ("a/v1.py", "b/v1.py", "fast.py"):
        save("def play(turn):\n    return turn.plays[0] if turn.plays else None\n", name)
    cli("simulate", "--game", "doudizhu", "--bots", bots, "--matches", 1, "--hands", 1, "-o", "log.jsonl")
    match = json.loads((tmp_path / "log.jsonl").read_text("utf-8"))
    assert match["players"] == names and "/" not in match["id"]


def test_the_log_never_takes_the_place_of_a_bot(cli, save):
    bot = save(TELLING, "mine.py")
    assert cli("simulate", "--bots", "mine.py,fast,fast,fast", "-o", bot).status == 2
    assert bot.read_text("utf-8") == TELLING


DECIDING = """
def play(turn):
    return turn.plays[0] if turn.plays else None

def bid(turn):
    return 3 if turn.seat == 1 else None

def tribute(turn):
    return turn.gifts[-1]

def give_back(turn):
    return [min(turn.gifts, key=lambda card: "23456789TJQKABR".index(card[1])).lower()]
"""


def test_a_bot_bids_pays_and_returns_for_itself(cli, save):
    save(DECIDING, "mine.py")
    match = cli("simulate", "--game", "doudizhu", "--hands", 4, "--bots", "mine.py,mine.py,mine.py").json
    assert faults(match) == [] and {hand["landlord"] for hand in match["hands"]} == {1}
    match = cli(
        "simulate", "--hands", 5, "--set", "return_card=any", "--bots", ",".join(["mine.py"] * 4)
    ).json
    returns = [
        (hand, gift) for hand in match["hands"] for gift in hand["actions"] if gift["type"] == "return"
    ]
    assert faults(match) == [] and returns
    assert all(gift["cards"][1] == hand["deal"][gift["seat"]][1] for hand, gift in returns)


def test_a_bot_is_told_the_kitty_the_landlord_the_levels_and_the_rules(cli, save):
    save(
        "import json\ndef play(turn):\n"
        "    print(json.dumps([turn.kitty, turn.landlord, turn.levels, turn.rules.get('spring')]))\n"
        "    return turn.plays[0] if turn.plays else None",
        "mine.py",
    )
    run = cli("simulate", "--game", "doudizhu", "--set", "spring=false", "--bots", "mine.py,fast,fast")
    (hand,) = run.json["hands"]
    assert json.loads(run.err.splitlines()[0]) == [hand["kitty"].split(), hand["landlord"], None, False]
    run = cli("simulate", "--hands", 2, "--bots", "mine.py,fast,fast,fast")
    assert json.loads(run.err.splitlines()[-1]) == [None, None, run.json["hands"][1]["levels"], None]


def test_the_seed_covers_a_bots_use_of_random(cli, save):
    save(
        "import random\ndef play(turn):\n    return random.choice(turn.plays) if turn.plays else None", "r.py"
    )
    first, again = (
        cli("simulate", "--hands", 1, "--matches", 2, "--bots", "r.py,fast,r.py,fast") for _ in "12"
    )
    assert first.out == again.out


@pytest.mark.parametrize(
    ("game", "function", "answer"),
    [
        ("guandan", "play", "turn.plays[0] if turn.plays else None"),
        ("guandan", "tribute", "turn.gifts[0]"),
        ("guandan", "give_back", "turn.gifts[0]"),
        ("doudizhu", "bid", "0"),
        ("doudizhu", "play", "turn.plays[0] if turn.plays else None"),
        ("gandengyan", "play", "turn.plays[0] if turn.plays else None"),
    ],
)
@pytest.mark.parametrize("calls", [0, 7, 60])
def test_a_crash_gives_the_turn_as_a_log_and_keeps_the_finished_matches(
    cli, save, game, function, answer, calls
):
    save(
        "import itertools\ncalls = itertools.count()\n"
        "def play(turn):\n    return turn.plays[0] if turn.plays else None\n"
        f"def {function}(turn):\n    if next(calls) == {calls}:\n"
        "        print(repr(turn))\n        raise KeyError\n"
        f"    return {answer}",
        "mine.py",
    )
    bots = ",".join(["mine.py"] * SEATS[game])
    run = cli("simulate", "--game", game, "--matches", 99, "--hands", 2, "--bots", bots, "-o", "log.jsonl")
    told, *_, position = run.err.splitlines()
    assert run.status == 2 and "the bot stopped with KeyError" in run.err
    assert repr(paipu.load(save(position, "position.json")).state().as_turn()) == told
    if function != "play" and calls:
        assert cli("audit", "log.jsonl").status == 0 and "Wrote" in run.err


def test_a_bid_that_is_not_allowed_is_told_what_is(cli, save):
    save("def play(turn):\n    pass\ndef bid(turn):\n    return 4", "mine.py")
    run = cli("simulate", "--game", "doudizhu", "--bots", "mine.py,mine.py,mine.py")
    assert "bid(turn) returned 4, which is not one of turn.bids. Return 0, 1, 2 or 3." in run.err


OTHER_SUITS = """
import paipu

def play(turn):
    singles = [option for option in turn.plays if option.kind == "single"]
    if not singles:
        return None
    alike = [card for card in turn.held if card[1] == singles[0].cards[0][1]]
    others = [card for card in alike if card not in singles[0].cards]
    return paipu.readings((others or alike)[:1], game=turn.game)[0]
"""


def test_a_bot_may_choose_other_suits_than_the_listed_play_has(cli, save):
    save(OTHER_SUITS, "mine.py")
    assert cli("simulate", "--game", "doudizhu", "--bots", "mine.py,fast,fast", "-o", "log.jsonl").status == 0
    assert cli("audit", "log.jsonl").status == 0


def test_an_illegal_play_is_told_which_rule_it_breaks(cli, save):
    save("import paipu\ndef play(turn):\n    return paipu.readings('S3 S3 S3 S3')[0]", "mine.py")
    run = cli("simulate", "--bots", "mine.py,mine.py,mine.py,mine.py")
    assert run.status == 2 and "not legal" in run.err and "did not hold S3" in run.err


def test_a_crash_in_a_module_beside_the_bot_is_placed_there(cli, save):
    save("def choose():\n    return 1 / 0", "deep/choosing.py")
    save("import choosing\n\ndef play(turn):\n    return choosing.choose()", "deep/mine.py")
    assert "choosing.py:2: the bot stopped" in cli("duel", "deep/mine.py", "fast", "--jobs", 1).err
