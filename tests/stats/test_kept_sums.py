"""With the sums that a store keeps, statistics are what they would be without."""

import pytest

from paipu.stats.part import Part
from tests.logs import simulated


@pytest.fixture
def store(cli, save, monkeypatch, tmp_path):
    """Several parts of each game, with a model of luck that the first part settles."""
    monkeypatch.setattr("paipu.stats.shelf._PART_HANDS", 30)
    monkeypatch.setattr("paipu.stats.deals.luck.MOST_HANDS", 30)
    monkeypatch.setattr("paipu.store.ingest.merge._SMALL_BATCH_BYTES", 0)
    for seed in range(3):
        log = simulated(10, seed, game="doudizhu") + simulated(1, seed, hands=2)
        log[1]["players"] = [*"abc"]
        cli("ingest", save(log, f"{seed}.jsonl"), "--store", "store")
    return tmp_path / "store"


@pytest.fixture
def stats(cli, store, monkeypatch):
    """Gives the figures, and how many parts were read for them."""
    parts, begin = [], Part.__init__
    monkeypatch.setattr(Part, "__init__", lambda part, *given: parts.append(given[1]) or begin(part, *given))

    def run(*options):
        parts.clear()
        tables = cli("stats", store, "--format", "json", *options).json
        return tables, len({(portion.batches[0].name, portion.first) for portion in parts if portion.batches})

    return run


def afresh(stats, store, *options):
    (store / "sums.sqlite").unlink()
    return stats(*options)[0]


def test_only_a_part_that_has_changed_is_read_again(cli, save, store, stats):
    first, _ = stats()
    assert stats() == (first, 0)
    cli("ingest", save(simulated(1, 9, game="doudizhu")), "--store", store)
    later, parts_read = stats()
    assert (later["hands"], parts_read) == (first["hands"] + 3, 1)
    assert later == afresh(stats, store)


CHANGES = {
    "a removal": lambda save: ["remove", "store", "--match", "simulated-doudizhu-1-4"],
    "other rules": lambda save: ["ingest", "1.jsonl", "--set", "base_score=2", "--store", "store"],
    "an old deal played again": lambda save: [
        *("ingest", save(simulated(1, 1, game="doudizhu")[0] | {"id": "again", "players": [*"abc"]})),
        *("--store", "store"),
    ],
}


@pytest.mark.parametrize("change", CHANGES)
def test_no_change_leaves_them_stale(cli, save, store, stats, change):
    before, _ = stats("--game", "doudizhu")
    assert cli(*CHANGES[change](save)).status < 2
    assert before != stats("--game", "doudizhu")[0] == afresh(stats, store, "--game", "doudizhu")


@pytest.mark.parametrize("options", [["--by", "seat"], ["--player", "c"], ["--planner"]])
def test_another_question_does_not_get_the_last_ones_answer(store, stats, options):
    usual = ["--game", "doudizhu", "--topic", "players"]
    stats(*usual)
    assert stats(*usual, *options)[0] == afresh(stats, store, *usual, *options)


def test_a_new_version_or_a_damaged_file_has_them_counted_again(store, stats, monkeypatch):
    first = stats("--topic", "summary")
    (store / "sums.sqlite").write_bytes(b"not a database" * 99)
    assert stats("--topic", "summary") == first
    monkeypatch.setattr("paipu.stats.memory.version_of", lambda *packages: b"the next")
    assert stats("--topic", "summary") == first
