"""A slice of benchmarks/faults.py: the audit beside a second referee, on logs with faults planted."""

import random
from functools import cache
from itertools import islice

import pytest
from msgspec.structs import replace

from paipu.audit import replay_match
from paipu.engine.bots import BOTS
from paipu.engine.matches import play_match
from paipu.rules.games import GAMES
from tests.referee import first_fault
from tests.trials.legal import VIEWS, recording_less
from tests.trials.planting import faults_in_one_hand, faults_in_two_hands, legal_matches, single_faults


@cache
def matches(game):
    return legal_matches(game, 2 if game == "guandan" else 10, random.Random(1))


def share_exact(trials):
    return sum(trial.exact for trial in trials) / len(trials)


@pytest.mark.parametrize("game", GAMES)
def test_the_second_referee_accepts_legal_logs(game):
    assert not any(
        first_fault(recording_less(match, view)) for match in matches(game) for view in VIEWS.values()
    )


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("game", GAMES)
def test_a_fault_is_caught_if_it_makes_the_log_illegal_and_nearly_always_once_and_at_its_step(game, view):
    trials = list(islice(single_faults(matches(game), VIEWS[view], random.Random(1)), 100))
    assert [bool(trial.found) for trial in trials] == [bool(trial.due) for trial in trials]
    assert share_exact([trial for trial in trials if trial.due]) >= (0.95 if view == "in full" else 0.9)


@pytest.mark.parametrize("plant", [faults_in_two_hands, faults_in_one_hand])
@pytest.mark.parametrize("game", GAMES)
def test_two_faults_far_apart_give_two_findings(game, plant):
    assert share_exact(list(islice(plant(matches(game), [], random.Random(1)), 20))) >= 0.9


def test_a_glance_at_dou_dizhu_cards_never_hides_rules_that_would_allow_them(monkeypatch):
    chance, logs = random.Random(1), []
    for rules in ("wild", "wild", "botzone"):
        table = GAMES["doudizhu"].rules.sets[rules]
        for _ in range(25):
            match = play_match("doudizhu", table, [BOTS["random"](chance)] * 3, chance, 1)
            undeclared = [replace(action, kind=None, rank=None) for action in match.hands[0].actions]
            logs.append(replace(match, hands=[replace(match.hands[0], wild=None, actions=undeclared)]))

    strict = GAMES["doudizhu"].rules.resolve({"four_with_two": "none"})

    def suggestions():
        replays = (replay_match(log, strict) for log in logs)
        return [
            (found.code, found.facts.get("allowed_by")) for replay in replays for found in replay.findings
        ]

    with_glance = suggestions()
    monkeypatch.setattr("paipu.audit.suggestions.is_inexcusable", lambda *_: False)
    assert with_glance == suggestions()
    assert {"not_a_combination", "does_not_beat"} <= {code for code, flags in with_glance if flags}
