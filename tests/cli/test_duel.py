import json
import os
import subprocess
import sys

import pytest

import paipu
from paipu.audit.course import courses_of
from paipu.coach.grading.questions import paper_of
from paipu.rules.games import GAMES
from paipu.stats import duel
from tests.logs import read

FIRST_PLAY = "def play(turn):\n    return turn.plays[0] if turn.plays else None\n"
AT_RANDOM = "import random\ndef play(turn):\n    return random.choice(turn.plays) if turn.plays else None\n"


def logged(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("game", GAMES)
def test_the_gain_is_what_the_log_shows_and_each_deal_is_played_from_both_sides(cli, tmp_path, game):
    result = cli(
        "duel",
        "fast",
        "random",
        "--game",
        game,
        "--hands",
        20,
        "--jobs",
        1,
        "-o",
        "log.jsonl",
        "--format",
        "json",
    ).json
    matches, gains = logged(tmp_path / "log.jsonl"), []
    for one, other in zip(matches[::2], matches[1::2], strict=True):
        assert one["hands"][0]["deal"] == other["hands"][0]["deal"]
        assert all(here != there for here, there in zip(one["players"], other["players"], strict=True))
    for match in matches:
        ours, ended = [name == "fast" for name in match["players"]], match["hands"][0].get("result", {})
        if game == "guandan":
            first = ended["order"][0]
            gains.append((4 - ended["order"].index((first + 2) % 4)) * (1 if ours[first] else -1))
        else:
            gains.append(sum(score for seat, score in enumerate(ended.get("scores", ())) if ours[seat]))
    assert (result["game"], result["hands"], result["gain"]) == (game, 20, pytest.approx(sum(gains) / 20))
    assert result["won"] == pytest.approx(sum(1 if gain > 0 else 0.5 * (gain == 0) for gain in gains) / 20)
    assert result["low"] < result["gain"] < result["high"]
    assert result["unit"] == ("levels" if game == "guandan" else "points")
    assert cli("audit", "log.jsonl", "--format", "json").json["findings"] == []


def test_it_stops_at_the_first_look_when_one_bot_is_far_better(cli):
    run = cli("duel", "random", "fast", "--game", "doudizhu", "--rules", "douzero", "--jobs", 1)
    assert run.out.startswith("fast is better than random.") and "of 100 hands" in run.out


def test_the_weaker_bot_is_said_to_lose_and_its_interval_is_that_of_the_loss(cli):
    command = "duel", "random", "fast", "--game", "doudizhu", "--hands", 20, "--jobs", 1
    result = cli(*command, "--format", "json").json
    loss, least, most = (f"{-result[name]:.2f}" for name in ("gain", "high", "low"))
    told = f"random loses {loss} points a hand to fast, with a 95% interval from {least} to {most}."
    assert result["gain"] < 0 and told in " ".join(cli(*command).out.split())


def test_a_bot_is_no_better_than_itself(cli, monkeypatch):
    monkeypatch.setattr(duel, "LOOKS", (10, 20, 40))
    run = cli("duel", "random", "random", "--game", "gandengyan", "--seats", 2, "--jobs", 1)
    assert "do not show whether random (1) or random (2)" in run.out and "of 80 hands" in run.out


def test_what_one_bot_leaves_out_is_decided_alike_for_both(cli, save, tmp_path):
    save(FIRST_PLAY, "plain.py")
    save(FIRST_PLAY + "def bid(turn):\n    return turn.bids[-1]\n", "bold.py")
    run = cli(
        "duel", "bold.py", "plain.py", "--game", "doudizhu", "--hands", 12, "--jobs", 1, "-o", "log.jsonl"
    )
    assert "fast decided for both" in run.out and "bid(turn)" in run.out
    hands = [match["hands"][0] for match in logged(tmp_path / "log.jsonl")]
    assert hands[::2] == hands[1::2]
    assert "fast decided" not in cli("duel", "bold.py", "fast", "--game", "doudizhu", "--hands", 2).out


@pytest.mark.parametrize("folder", ["bin", "lib"])
def test_two_versions_keep_their_own_names_and_modules(cli, save, tmp_path, folder):
    for version, place in (("v1", 0), ("v2", -1)):
        save(f"PLACE = {place}\n", f"{version}/{folder}/model.py")
        start = f"import sys\nsys.path.append({str(tmp_path / version / 'lib')!r})\n"
        save(
            start + FIRST_PLAY.replace("return", "import model\n    return").replace("[0]", "[model.PLACE]"),
            f"{version}/bin/bot.py",
        )
    result = cli(
        "duel",
        "v1/bin/bot.py",
        "v2/bin/bot.py",
        "--game",
        "doudizhu",
        "--hands",
        12,
        "--jobs",
        1,
        "--format",
        "json",
    ).json
    assert (result["first"], result["second"]) == ("v1/bin/bot.py", "v2/bin/bot.py")
    assert result["gain"] != 0  # With one `model` they would play alike.


@pytest.mark.parametrize(
    "command",
    [
        ["duel", "mine.py", "random", "--hands", 12],
        ["simulate", "--bots", "mine.py,random,fast", "--matches", 6],
    ],
)
def test_any_number_of_processes_gives_the_same_log(cli, save, tmp_path, command):
    save(AT_RANDOM, "mine.py")
    for jobs in (1, 2):
        assert cli(*command, "--game", "doudizhu", "--jobs", jobs, "-o", f"{jobs}.jsonl").status == 0
    assert logged(tmp_path / "1.jsonl") == logged(tmp_path / "2.jsonl")


def test_a_bot_that_fails_in_a_worker_gives_its_turn_and_keeps_the_hands_before(cli, save, tmp_path):
    save(
        "import multiprocessing\n"
        + FIRST_PLAY.replace("return", "assert not multiprocessing.parent_process()\n    return"),
        "mine.py",
    )
    run = cli("duel", "mine.py", "fast", "--hands", 8, "--jobs", 2, "-o", "log.jsonl")
    assert (run.status, run.out) == (2, "") and "mine.py:3: the bot stopped with AssertionError" in run.err
    assert json.loads(run.err.splitlines()[-1])["game"] == "guandan"
    assert len(logged(tmp_path / "log.jsonl")) == 2


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["expret", "fast"], "expert"),
        (["fast", "random", "--game", "gandengyan", "--set", "scoring=card"], "cards"),
        (["none.py", "fast"], "no file none.py"),
        (["fast", "random", "-o", "-"], "standard output"),
        (["fast", "random", "--game", "gandengyan", "--seats", 9], "9"),
    ],
)
def test_a_wrong_argument_is_named(cli, arguments, said):
    run = cli("duel", *arguments)
    assert run.status == 2 and said in run.err


@pytest.mark.parametrize("seed", range(4))
def test_a_failure_at_the_first_tribute_gives_that_very_turn(cli, save, seed):
    save(FIRST_PLAY + "def tribute(turn):\n    print(repr(turn))\n    raise KeyError\n", "mine.py")
    told, *_, position = cli("duel", "mine.py", "fast", "--seed", seed, "--jobs", 1).err.splitlines()
    assert repr(paipu.load(save(position, "position.json")).state().as_turn()) == told


def test_a_bot_may_change_its_folder_pickle_its_classes_and_use_numpy(cli, save, tmp_path):
    bot = """
import os, pickle, numpy
os.chdir(os.path.dirname(__file__))
class Choice(int): pass
def play(turn):
    assert os.path.exists("mine.py")
    number = pickle.loads(pickle.dumps(Choice(numpy.random.randint(99))))
    return turn.plays[number % len(turn.plays)] if turn.plays else None
"""
    save(bot, "bots/mine.py")
    for jobs in (1, 2):
        run = cli("duel", "bots/mine.py", "fast", "--hands", 6, "--jobs", jobs, "-o", f"{jobs}.jsonl")
        assert run.status == 0, run.err
    assert logged(tmp_path / "1.jsonl") == logged(tmp_path / "2.jsonl")


def test_a_duel_that_is_interrupted_scores_and_keeps_the_hands_so_far(cli, save, tmp_path):
    bot = """
hands = 0
def play(turn):
    global hands
    hands += not any(action.seat == turn.seat for action in turn.history)
    if hands > 3 * 4:
        raise KeyboardInterrupt
    return turn.plays[0] if turn.plays else None
"""
    save(bot, "mine.py")
    run = cli("duel", "mine.py", "fast", "--rules", "duplicate", "--jobs", 1, "-o", "log.jsonl")
    assert (run.status, len(logged(tmp_path / "log.jsonl"))) == (130, 6) and "of 6 hands" in run.out


def test_the_engine_works_without_a_cache_folder_and_says_so(save):
    script = "from paipu.engine.kernel.cards import size; print(size(0x123))"
    environment = os.environ | {"XDG_CACHE_HOME": str(save("", "file"))}
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, encoding="utf-8"
    )
    assert done.stdout == "6\n" and ("each time" in done.stderr or sys.platform != "linux")


def test_simulating_with_simple_bots_does_not_wait_for_numpy(tmp_path):
    script = """
import sys
from paipu_cli.main import app
app("simulate --game doudizhu --bots fast,random,fast -o log.jsonl".split(), standalone_mode=False)
sys.exit("numpy" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0 and (tmp_path / "log.jsonl").exists(), done.stderr


def test_commands_that_do_not_search_never_import_the_kernel(tmp_path):
    script = """
import sys
from paipu_cli.main import app
for command in (
    "simulate --game doudizhu --matches 3 -o log.jsonl", "duel fast random --hands 2", "audit log.jsonl",
    "report log.jsonl", "replay log.jsonl --html page.html", "check 3 4 --game doudizhu",
):
    app(command.split(), standalone_mode=False)
sys.exit("numba" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0 and (tmp_path / "page.html").exists(), done.stderr


def test_the_bids_that_fast_makes_are_marked_in_the_log_and_not_graded(cli, tmp_path):
    (tmp_path / "mybot.py").write_text(FIRST_PLAY, "utf-8")
    cli("duel", "mybot.py", "fast", "--game", "doudizhu", "--hands", 2, "--jobs", 1, "-o", "log.jsonl")
    course = courses_of(read((tmp_path / "log.jsonl").read_bytes())[0])[1]
    assert {action.type for action in course.hand.actions if action.auto} == {"bid"}
    asked = paper_of(course).asked.values()
    assert {question.view.phase for seat in asked for _, question in seat} == {"play"}


def test_a_simulation_marks_the_bids_that_fast_made_for_a_bot_without_its_own(cli, save):
    bot = save("def play(turn):\n    return turn.plays[0] if turn.over is None else None\n", "leader.py")
    run = cli("simulate", "--game", "doudizhu", "--matches", 1, "--bots", f"{bot},fast,fast", "--jobs", 1)
    actions = [action for hand in json.loads(run.out)["hands"] for action in hand["actions"]]
    assert {(action["seat"], action["type"]) for action in actions if action.get("auto")} == {(0, "bid")}


@pytest.mark.parametrize("rules", ["standard", "tournament", "duplicate"])
def test_every_hand_of_a_guandan_duel_is_in_the_standings(cli, tmp_path, rules):
    cli("duel", "fast", "random", "--rules", rules, "--hands", 60, "--jobs", 1, "-o", "log.jsonl")
    assert any(match["hands"][0]["level"] == "A" for match in logged(tmp_path / "log.jsonl"))
    assert cli("audit", "log.jsonl", "--format", "json").json["findings"] == []
    rows = cli("stats", "log.jsonl", "--topic", "standings", "--format", "json").json["tables"]
    assert [(row["player"], row["matches"]) for row in rows["standings.players"]] == [
        ("fast", 60),
        ("random", 60),
    ]
