import json
from collections import Counter

import pytest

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
    held = [Counter(it.split()) for it in hand["deal"]]
    if game == "doudizhu":
        held[hand["landlord"]].update(hand["kitty"].split())
    for step, action in enumerate(hand["actions"]):
        seat, cards = action["seat"], Counter(action.get("cards", "").split())
        if action["type"] in ("play", "pass"):
            turn = next(turns)
            assert (turn["seat"], Counter(turn["held"]), turn["all_beat"]) == (seat, held[seat], True)
            assert turn["counts"] == [it.total() for it in held]
            assert [(it["seat"], it["type"], it["cards"]) for it in turn["history"]] == [
                (it["seat"], it["type"], it["cards"].split() if it["type"] == "play" else [])
                for it in hand["actions"][:step]
            ]
            if turn["over"]:
                last = [it for it in hand["actions"][:step] if it["type"] == "play"][-1]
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
        cli("simulate", "--hands", 3, "--bots", f"{it},fast,{it},fast").json for it in ("bots/v2.py", "fast")
    )
    assert faults(own) == []
    assert [it["deal"] for it in own["hands"]] == [it["deal"] for it in built_in["hands"]]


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


@pytest.mark.parametrize("bots", ["a/v1.py,b/v1.py,fast,fast", "fast.py,fast,fast,fast"])
def test_two_bots_cannot_share_a_name(cli, save, bots):
    for name in ("a/v1.py", "b/v1.py", "fast.py"):
        save(TELLING, name)
    assert "another bot's name" in cli("simulate", "--bots", bots).err


def test_the_log_never_takes_the_place_of_a_bot(cli, save):
    bot = save(TELLING, "mine.py")
    assert cli("simulate", "--bots", "mine.py,fast,fast,fast", "-o", bot).status == 2
    assert bot.read_text("utf-8") == TELLING
