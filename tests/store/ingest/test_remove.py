"""`paipu remove`"""

import os
from pathlib import Path

import duckdb
import pytest

import paipu
from paipu.store.folder import Store
from paipu.store.ingest.removal import remove
from paipu.store.tables.selection import Selection
from tests.logs import simulated
from tests.store.ingest.stores import contents, hands_in, same_tables
from tests.store.ingest.test_safety import CHANGES, before_each

A, B, C, D = (
    match | {"played_at": f"2026-03-0{day}"}
    for day, match in enumerate(simulated(4, game="doudizhu", hands=2), 1)
)


@pytest.fixture(autouse=True)
def _store(cli, save, monkeypatch):
    """It has three batches."""
    monkeypatch.setattr("paipu.store.ingest.merge.SMALL_BATCH_BYTES", 0)
    for name, matches in {"1": [A], "2": [B, C], "3": [D]}.items():
        os.utime(save(matches, f"logs/{name}"), (1e9, 1e9))
        cli("ingest", "logs", "--store", "store")


def ids(store="store"):
    return [match for match, _ in hands_in(store)]


def test_a_match_goes_from_every_table(cli, save):
    run = cli("remove", "store", "--match", A["id"], "--match", C["id"], "--format", "json")
    assert run.json == {"removed": 2, "removed_hands": 4, "matches": [A["id"], C["id"]]}
    for table in ("matches", "hands", "seats", "actions"):
        left = duckdb.sql(f"select distinct match from 'store/data/**/{table}.parquet' order by 1").fetchall()
        assert left == [(B["id"],), (D["id"],)]


def test_filters_pick_several(cli):
    assert "removed 2 matches" in cli("remove", "store", "--since", "2026-03-02", "--last", "2").out
    assert ids() == [A["id"], B["id"]]


@pytest.mark.parametrize("picked", [["--match", A["id"]], ["--game", "doudizhu"]], ids=["a batch", "all"])
def test_an_unchanged_file_brings_a_removed_match_back(cli, picked):
    cli("remove", "store", *picked)
    assert cli("audit", "store").status == 0
    cli("ingest", "logs", "--store", "store")
    assert sorted(ids()) == [match["id"] for match in (A, B, C, D)]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["store"], "Say which matches"),
        (["store", "--match", A["id"], "--match", "other"], "no match “other”"),
        (["store", "--match", A["id"][3:]], f"Did you mean “{A['id']}”"),
        (["store", "--since", "2027-01-01"], "No match fits"),
        (["logs", "--match", A["id"]], "Name one store"),
    ],
)
def test_a_request_that_is_not_exact_removes_nothing(cli, arguments, told):
    before = contents(".")
    run = cli("remove", *arguments)
    assert (run.status, contents(".")) == (2, before) and told in run.err


def test_a_reader_keeps_what_is_removed(cli):
    reader = paipu.load("store")
    cli("remove", "store", "--game", "doudizhu")
    assert reader.hands.height == 8


def test_killed_at_any_stage_the_store_is_the_old_one_or_the_new_one(monkeypatch, tmp_path):
    stages, old, new = {}, ids(), [C["id"], D["id"]]

    def note():
        files = contents("store")
        stages.setdefault(tuple(sorted(name for name in files if "staging/" not in name)), files)

    with monkeypatch.context() as patch:
        before_each(patch, CHANGES, note)
        remove(Store(Path("store")), [A["id"], B["id"]], Selection())
    seen = []
    for number, files in enumerate(stages.values()):
        for name, content in files.items():
            (path := tmp_path / str(number) / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        seen.append(ids(str(number)))
        assert seen[-1] == old or same_tables(str(number), "store")
    assert seen == [old] * seen.count(old) + [new] * seen.count(new)
    assert seen.count(old) >= 1 and seen.count(new) >= 4
