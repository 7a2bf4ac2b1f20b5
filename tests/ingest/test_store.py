import json
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import paipu
from paipu.ingest import Settings, ingest
from paipu.store import Store
from paipu.workers import Workers
from tests.logs import SAMPLES, sample_matches, simulated

#: Runs `paipu ingest`, and dies without a word at the rename whose number is given first.
KILLED_AT_RENAME = """
import os, pathlib, sys
from paipu_cli.main import main
countdown = int(sys.argv.pop(1))
def dying(rename):
    def run(*arguments):
        global countdown
        countdown -= 1
        return rename(*arguments) if countdown else os._exit(9)
    return run
pathlib.Path.rename, pathlib.Path.replace = dying(pathlib.Path.rename), dying(pathlib.Path.replace)
main()
"""


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_duckdb_reads_the_store_without_us(cli):
    cli("ingest", SAMPLES / "guandan.jsonl", "--store", "store")
    logged = [action for match in sample_matches() for hand in match["hands"] for action in hand["actions"]]
    query = "select type, count(*) from 'store/data/**/actions.parquet' group by type"
    assert dict(duckdb.connect().sql(query).fetchall()) == {
        type_: sum(action["type"] == type_ for action in logged)
        for type_ in ("play", "pass", "tribute", "return")
    }


def test_frames_hand_over_to_pandas():
    hands = paipu.load(SAMPLES / "guandan.jsonl").hands.to_pandas()
    assert len(hands) == sum(len(match["hands"]) for match in sample_matches())


@pytest.mark.parametrize(("rename", "committed"), [(1, False), (2, True), (3, True), (4, True)])
def test_killed_at_any_rename_the_store_is_the_old_one_or_the_new(cli, save, rename, committed):
    old, new = simulated(2)
    cli("ingest", save(old | {"hands": old["hands"][:1], "winner": None}), "--store", "store")
    command = [
        sys.executable,
        "-c",
        KILLED_AT_RENAME,
        str(rename),
        "ingest",
        save([old, new]),
        "--store",
        "store",
    ]
    assert subprocess.run(command, check=False).returncode == 9
    assert paipu.load("store").matches["hands"].to_list() == ([3, 3] if committed else [1])
    cli("ingest", "log.jsonl", "--store", "store")
    assert paipu.load("store").hands.height == 6
    assert not Path("store/staging").exists()


def test_a_full_disk_is_a_clear_error_and_leaves_the_store_as_it_was(cli, save, monkeypatch):
    def full(_):
        raise OSError(28, os.strerror(28))

    old, new = simulated(2)
    cli("ingest", save(old), "--store", "store")
    before = contents("store")
    monkeypatch.setattr("paipu.store.flush", full)
    run = cli("ingest", save(new), "--store", "store")
    assert (run.status, contents("store")) == (2, before)
    assert os.strerror(28) in run.err


def test_two_ingests_at_once_leave_each_match_once(save, tmp_path):
    a, b, c = simulated(3)
    command = [sys.executable, "-m", "paipu_cli", "ingest", "--store", tmp_path / "store"]
    runs = [subprocess.Popen([*command, save(logs, name)]) for name, logs in (("1", [a, b]), ("2", [b, c]))]
    assert [run.wait() for run in runs] == [0, 0]
    assert sorted(paipu.load(tmp_path / "store").matches["match"]) == [a["id"], b["id"], c["id"]]


def test_workers_give_the_same_tables_as_one_process(save, tmp_path, monkeypatch):
    monkeypatch.setattr("paipu.ingest.tasks.TASK_BYTES", 1)
    a, b, c = simulated(3)
    files = [str(save(logs, name)) for name, logs in (("1", [a, b]), ("2", [b, c | {"id": a["id"]}]))]
    for jobs in (1, 2):
        ingest(files, Store.create(tmp_path / f"store{jobs}"), Settings(), Workers(jobs))
    one, two = (paipu.load(tmp_path / f"store{jobs}") for jobs in (1, 2))
    assert one.matches["match"].to_list() == [a["id"], b["id"], a["id"] + "~2"]
    assert one.matches.equals(two.matches) and one.actions.equals(two.actions)


def test_a_folder_that_is_no_store_is_never_written_into(cli, save):
    save("mine", "papers/thesis.txt")
    run = cli("ingest", save(simulated()), "--store", "papers")
    assert (run.status, list(contents("papers"))) == (2, [Path("papers/thesis.txt")])
    assert "not a Paipu store" in run.err


def test_a_store_from_a_newer_version_is_refused_untouched(cli, save):
    save(json.dumps({"format": "paipu-store", "version": 99}), "store/paipu-store.json")
    before = contents("store")
    for run in (cli("stats", "store"), cli("ingest", save(simulated()), "--store", "store")):
        assert (run.status, contents("store")) == (2, before)
        assert "Upgrade Paipu" in run.err


def test_a_damaged_file_is_named(cli, save):
    cli("ingest", save(simulated()), "--store", "store")
    (path,) = Path("store").rglob("seats.parquet")
    path.write_bytes(path.read_bytes()[:100])
    run = cli("stats", "store")
    assert run.status == 2
    assert f"{path} is missing or damaged" in run.err


def test_a_stores_name_is_not_a_pattern(cli, save):
    cli("ingest", save(simulated()), "--store", "牌 [1]*")
    assert cli("stats", "牌 [1]*", "--topic", "summary", "--format", "json").json["hands"] == 3
