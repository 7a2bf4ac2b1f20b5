"""Any log survives being written as text."""

import json

import pytest

from tests.logs import ROOT, SAMPLES, doudizhu, guandan, position, simulated

HOSTILE = ["me: 3", "a;b", "#1\nnext: 4", '{"x"}\x1b']
ODD = [
    guandan(
        position(["S3 ?", None, "S4", ""], "0 S3, 2 S4 refused", level="2", comment=HOSTILE[2]),
        players=HOSTILE,
        id="a #b",
    ),
    guandan(
        {"level": None, "gaps": [0], "ruling": {"reason": "late"}, "result": {"won_by": 1}},
        tags={"hands": []},
    ),
    doudizhu(
        {
            "actions": [{"seat": 0, "type": "pass"}, {"seat": 1, "type": "bid", "value": -1, "comment": "?"}],
            "odd": 1,
        }
    ),
    guandan(final_levels=["A", "5"], team_names=["red", "blue"], played_at="2026年3月14日"),
]


def findings(cli, source):
    found = cli("audit", source, "--format", "json", "--jobs", 1).json
    return found["hands"], [
        [row[name] for name in ("match", "hand", "step", "seat", "code", "message")]
        for row in found["findings"]
    ]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "source", ["tests/cases", "tests/failing", "tests/log/formats/samples", "planted", "odd"]
)
def test_a_log_has_the_same_findings_as_text(cli, save, source, language):
    special = {"planted": SAMPLES / "doudizhu-planted-faults.jsonl", "odd": save(ODD)}
    cli("export", special.get(source, ROOT / source), "-o", "before.jsonl", "--jobs", 1)
    cli("export", "before.jsonl", "--format", "text", "-o", "typed.txt", "--lang", language, "--jobs", 1)
    assert findings(cli, "typed.txt") == findings(cli, "before.jsonl")


@pytest.mark.parametrize("game", ["guandan", "doudizhu", "gandengyan"])
def test_a_simulated_match_comes_back_the_same_and_needs_json_only_for_its_heading(cli, save, game):
    matches = simulated(2, game=game)
    text = cli("export", save(matches), "--format", "text").out
    assert sum("{" in line for line in text.splitlines()) == len(matches)
    assert list(map(json.loads, cli("export", save(text, "typed.txt")).out.splitlines())) == matches
