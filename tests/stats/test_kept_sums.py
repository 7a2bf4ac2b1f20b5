"""With the sums that a store keeps, statistics are what they would be without."""

import pytest

from paipu.stats import part as part_module
from tests.logs import simulated


@pytest.fixture
def store(cli, save, monkeypatch, tmp_path):
    """Several parts of each game, with a model of luck that the first part settles."""
    monkeypatch.setattr("paipu.stats.shelf._PART_HANDS", 30)
    monkeypatch.setattr("paipu.stats.deals.luck.MOST_HANDS", 30)
    monkeypatch.setattr("paipu.store.ingest.merge.SMALL_BATCH_BYTES", 0)
    monkeypatch.setattr("paipu.stats.shelf.SMALL_BATCH_BYTES", 0)
    for seed in range(3):
        log = simulated(10, seed, game="doudizhu") + simulated(1, seed, hands=2)
        log[1]["players"] = [*"abc"]
        cli("ingest", save(log, f"{seed}.jsonl"), "--store", "store")
    return tmp_path / "store"


@pytest.fixture
def stats(cli, store, monkeypatch):
    """Gives the figures, and how many times a part was read for them."""
    parts, read = [], part_module.dealt_in
    monkeypatch.setattr(part_module, "dealt_in", lambda part: parts.append(part) or read(part))

    def run(*options):
        parts.clear()
        tables = cli("stats", store, "--format", "json", *options).json
        return tables, sum(bool(part.portion.batches) for part in parts)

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


def test_a_first_count_reads_each_part_once(stats):
    assert stats("--game", "doudizhu")[1] == 3


def test_a_batch_that_may_grow_is_counted_by_itself(cli, save, store, stats, monkeypatch):
    monkeypatch.setattr("paipu.stats.shelf._PART_HANDS", 80)
    monkeypatch.setattr("paipu.store.ingest.merge.SMALL_BATCH_BYTES", 1 << 20)
    monkeypatch.setattr("paipu.stats.shelf.SMALL_BATCH_BYTES", 1 << 20)
    assert stats("--game", "doudizhu")[1] == 2
    cli("ingest", save(simulated(1, 9, game="doudizhu")), "--store", store)
    later = stats("--game", "doudizhu")
    assert later == (afresh(stats, store, "--game", "doudizhu"), 1)


def test_a_deal_played_again_has_only_its_own_parts_counted_again(cli, save, stats):
    stats("--game", "doudizhu")
    cli(*CHANGES["an old deal played again"](save))
    # The new part is read for its deals, and both are read once they are known to be tied.
    assert stats("--game", "doudizhu")[1] == 1 + 2


def test_a_store_that_keeps_nothing_gives_the_same_figures(store, stats, monkeypatch):
    first = stats()[0]
    monkeypatch.setattr("paipu.store.cache.Cache.put", lambda *given: False)
    assert afresh(stats, store) == first


def test_a_topic_of_a_game_that_a_large_store_lacks_is_empty(stats):
    assert stats("--game", "doudizhu", "--topic", "tribute")[0]["tables"]["tribute.kinds"] == []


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
