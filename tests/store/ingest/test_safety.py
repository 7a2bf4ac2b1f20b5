"""Whatever befalls an ingest, the store is the old one or the new one."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import paipu
from paipu.store import disk
from paipu.store.folder import Store
from paipu.store.ingest import Settings, ingest
from tests.logs import simulated
from tests.store.ingest.stores import PAIPU, contents, hands_in

A, B, C = simulated(3, game="doudizhu", hands=2)
OLD, NEW = [(A["id"], 1)], [(A["id"], 2), (B["id"], 2)]
#: Every way in which a store is changed.
CHANGES = [(Path, "mkdir"), (Path, "write_bytes"), (Path, "replace"), (Path, "unlink"), (os, "rmdir")]

#: Runs `paipu`, and dies without a word in the middle of a commit.
DYING = """
import os, pathlib
from paipu_cli.main import main
replace = pathlib.Path.replace
pathlib.Path.replace = lambda old, new: os._exit(9) if new.parent.name == "data" else replace(old, new)
main()
"""


@pytest.fixture
def log(cli, save, monkeypatch):
    """A log that will replace the one batch in `store`, and add another."""
    monkeypatch.setattr("paipu.store.ingest.merge.SMALL_BATCH_BYTES", 0)
    cli("ingest", save(A | {"hands": A["hands"][:1]}), "--store", "store")
    return str(save([A, B], "later.jsonl"))


def before_each(patch, calls, hook):
    for owner, name in calls:
        real = getattr(owner, name)
        patch.setattr(owner, name, lambda *given, real=real, **named: hook() or real(*given, **named))


def test_killed_at_any_stage_the_store_opens_and_a_second_run_leaves_each_match_once(
    log, monkeypatch, tmp_path
):
    stages = {}

    def note():
        files = contents("store")
        # Until a commit begins, what is staged only grows: one stage with some of it stands for the rest.
        told_apart = [name for name in files if "journal.json" in files or not name.endswith(".parquet")]
        stages.setdefault((*sorted(told_apart), any(name.startswith("staging") for name in files)), files)

    with monkeypatch.context() as patch:
        before_each(patch, CHANGES, note)
        ingest([log], Store(Path("store")), Settings())
    seen = []
    for number, files in enumerate(stages.values()):
        for name, content in files.items():
            (path := tmp_path / str(number) / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        seen.append(hands_in(str(number)))
        outside = duckdb.sql(f"select match, hands from '{number}/data/**/matches.parquet' order by match")
        assert outside.fetchall() == seen[-1]
        ingest([log], Store(Path(str(number))), Settings())
        assert hands_in(str(number)) == NEW and not Path(str(number), "staging").exists()
    assert seen == [OLD] * seen.count(OLD) + [NEW] * seen.count(NEW)
    assert seen.count(OLD) >= 4 and seen.count(NEW) >= 6


def test_a_killed_ingest_leaves_no_lock_behind(cli, log):
    assert subprocess.run([sys.executable, "-c", DYING, "ingest", log, "--store", "store"]).returncode == 9
    assert cli("ingest", log, "--store", "store", "--format", "json").json["already_there"] == 2
    assert hands_in("store") == NEW


def test_a_store_whose_making_was_cut_short_is_made_again(cli, save):
    save("{", "store/paipu-store.json.123")
    assert cli("ingest", save(A), "--store", "store").status == 0


@pytest.mark.parametrize("call", [(Path, "write_bytes"), (disk, "_sync")], ids=["writing", "flushing"])
def test_a_disk_that_fills_at_any_stage_is_a_clear_error_and_loses_nothing(cli, log, monkeypatch, call):
    before, room = contents("store"), 0

    def fill():
        nonlocal left
        if (left := left - 1) < 0 and not Path("store/journal.json").exists():
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        before_each(patch, [call], fill)
        left = room
        while (run := cli("ingest", log, "--store", "store")).status and contents("store") == before:
            assert run.status == 2 and f"the store store: {os.strerror(errno.ENOSPC)}" in run.err
            left = room = room + 3
    assert room > 12 and hands_in("store") == NEW


def test_a_real_refusal_to_write_is_a_clear_error(log):
    resource = pytest.importorskip("resource")
    before = contents("store")
    run = subprocess.run(
        [*PAIPU, "ingest", log, "--store", "store"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert (run.returncode, contents("store")) == (2, before)
    assert run.stderr.startswith("paipu: Cannot write to the store store")


def test_two_ingests_and_a_reader_at_once(log, save):
    with Store(Path("store")).writing():
        pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        runs = [
            subprocess.Popen([*PAIPU, "ingest", source, "--store", "store"], **pipes)
            for source in (log, save([B, C]))
        ]
        assert all(b"Waiting for another ingest" in run.stderr.readline() for run in runs)
        assert hands_in("store") == OLD
    commits = [OLD, NEW, [*OLD, (B["id"], 2), (C["id"], 2)], [*NEW, (C["id"], 2)]]
    while any(run.poll() is None for run in runs):
        assert hands_in("store") in commits
    assert [(run.communicate()[1], run.returncode) for run in runs] == [(b"", 0)] * 2
    assert hands_in("store") == commits[-1]


@pytest.mark.parametrize("temporary_folder", ["on the same disk", "unusable"])
def test_a_reader_keeps_its_store_while_an_ingest_replaces_it(cli, log, monkeypatch, temporary_folder):
    if temporary_folder == "unusable":
        monkeypatch.setattr("tempfile.tempdir", log)
    reader = paipu.load("store")
    assert cli("ingest", log, "--store", "store").status == 0
    assert (reader.hands.select("match", "hand").rows(), hands_in("store")) == (OLD, NEW)
    del reader
    assert not list(Path("store").glob("readers/*"))


def test_what_a_killed_reader_held_is_cleared_by_the_next_ingest(cli, log, save):
    save("", "store/readers/paipu-killed/00000001-1/hands.parquet")
    cli("ingest", log, "--store", "store")
    assert not list(Path("store").glob("readers/*"))


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 3] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("data/00000001-1/actions.parquet", flip_a_bit),
        ("data/00000001-1/seats.parquet", lambda path: path.write_bytes(path.read_bytes()[:100])),
        ("data/00000001-1/findings.parquet", Path.unlink),
        ("data/00000001-1", shutil.rmtree),
        ("contents.json", Path.unlink),
        ("contents.json", lambda path: path.write_text('{"../elsewhere": {}}', "utf-8")),
        ("paipu-store.json", lambda path: path.write_bytes(b"\xff")),
        ("journal.json", lambda path: path.write_text('[["../later.jsonl", "data/x"]]', "utf-8")),
    ],
)
def test_a_damaged_file_is_named_with_what_to_do_and_nothing_is_changed(cli, log, name, damage):
    damage(path := Path("store", name))
    before = contents(".")
    for run in (cli("audit", "store"), cli("ingest", log, "--store", "store")):
        assert (run.status, run.out, contents(".")) == (2, "", before)
        assert str(path) in run.err and "Restore it from a backup" in run.err


def test_on_macos_the_drive_is_told_to_empty_its_own_cache(save, monkeypatch):
    fcntl = pytest.importorskip("fcntl")
    commands, path = [], save("scores")
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: commands.append(command))
    disk.flush([path])
    assert commands == [51]
