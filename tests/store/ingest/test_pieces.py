"""However the work is shared out, the result is the same."""

import gzip
import json
import subprocess
import sys

import pytest

import paipu
from paipu.store.folder import Store
from paipu.store.ingest import Progress, Settings, ingest
from paipu.store.ingest.sources import find_sources
from paipu.store.ingest.tasks import tasks_for
from paipu.store.workers import Workers
from tests.logs import SAMPLES, simulated
from tests.store.ingest.stores import contents, same_tables

MATCHES = simulated(9, game="doudizhu", hands=1)
LINES = [json.dumps(match, ensure_ascii=False) for match in MATCHES]
LOGS = {
    "a match a line": "\n".join(LINES).encode(),
    "from Windows": "\r\n\r\n".join(LINES).replace("bot", "机器").encode("utf-8-sig"),
    "GBK": "\n".join(LINES).replace("bot", "机器").encode("gbk"),
    "mixed line ends": ("\n".join(LINES[:2]) + "\r\r\n\r" + "\n".join(LINES[2:])).encode(),
    "torn lines": "\n".join(
        [*LINES[:3], LINES[3][:500], *LINES[4:7], LINES[7][500:], LINES[8][:-9]]
    ).encode(),
    "invalid JSON": "\n".join([*LINES[:6], LINES[6].replace(":", "", 1), *LINES[7:]]).encode(),
    "unreadable fields": "\n".join(
        [*LINES[:5], LINES[5].replace('"cards": "', '"cards": "?'), *LINES[6:]]
    ).encode(),
    "some on many lines": "\n".join([*LINES[:3], json.dumps(MATCHES[3], indent=0), *LINES[4:]]).encode(),
    "one id": "\n".join(json.dumps(match | {"id": "club"}) for match in MATCHES + MATCHES[:1]).encode(),
    "no ids": "\n".join([json.dumps(MATCHES[0] | {"id": None})] * 7).encode(),
}


@pytest.mark.parametrize("log", LOGS)
def test_a_file_in_pieces_gives_what_it_gives_whole(save, tmp_path, monkeypatch, log):
    path = [str(save(LOGS[log]))]
    whole = ingest(path, Store.create(tmp_path / "whole"), Settings())
    monkeypatch.setattr("paipu.store.ingest.tasks.TASK_BYTES", 3000)
    monkeypatch.setattr("paipu.store.ingest.work.LEAST_FOR_QUICK", 0)
    assert len(list(tasks_for(find_sources(path, tmp_path).sources))) > 2
    assert ingest(path, Store.create(tmp_path / "pieces"), Settings()) == whole
    assert same_tables(tmp_path / "whole", tmp_path / "pieces")


def in_pieces_as_whole(path, tmp_path, monkeypatch, task_bytes):
    """Gives the number of tasks."""
    whole = ingest([str(path)], Store.create(tmp_path / "whole"), Settings())
    monkeypatch.setattr("paipu.store.ingest.tasks.TASK_BYTES", task_bytes)
    monkeypatch.setattr("paipu.log.formats.archives._CHUNK_BYTES", 512)
    assert ingest([str(path)], Store.create(tmp_path / "pieces"), Settings()) == whole
    assert same_tables(tmp_path / "whole", tmp_path / "pieces")
    return len(list(tasks_for(find_sources([str(path)], tmp_path).sources)))


@pytest.mark.parametrize("lost", [0, 300])
@pytest.mark.parametrize("log", LOGS)
def test_so_does_a_gzip_file_even_if_it_is_cut_short(save, tmp_path, monkeypatch, log, lost):
    packed = gzip.compress(LOGS[log], compresslevel=0)
    assert in_pieces_as_whole(save(packed[: len(packed) - lost]), tmp_path, monkeypatch, 3000) > 1


@pytest.mark.parametrize("name", ["botzone-matches/ftl1.matches.gz", "one-line/fight2.txt"])
def test_so_does_a_file_from_another_platform(corpus, tmp_path, monkeypatch, name):
    assert (
        in_pieces_as_whole(
            corpus / "doudizhu" / name, tmp_path, monkeypatch, 20_000 if "gz" in name else 3000
        )
        > 1
    )


def capture(corpus, run, seat=0):
    return gzip.decompress((corpus / "guandan" / run / f"seat{seat}.jsonl.gz").read_bytes()).splitlines(True)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("run", ["openguandan-py/run01", "openguandan-ws/run01"])
def test_so_does_a_stream_of_messages_with_some_lost_or_torn(corpus, save, tmp_path, monkeypatch, run, pack):
    lines = capture(corpus, run)
    beginnings = [number for number, line in enumerate(lines) if b"beginning" in line]
    lines[beginnings[-5]], lines[beginnings[-20] + 9] = b"\n", lines[beginnings[-20] + 9][:-9] + b"\n"
    assert in_pieces_as_whole(save(pack(b"".join(lines))), tmp_path, monkeypatch, 60_000) > 2


def test_a_stream_that_mixes_seats_is_not_cut(corpus, save, tmp_path, monkeypatch):
    seats = [capture(corpus, "openguandan-py/run01", seat) for seat in range(4)]
    mixed = b"".join(line for lines in zip(*seats, strict=False) for line in lines)
    assert in_pieces_as_whole(save(mixed), tmp_path, monkeypatch, 60_000) == 1


def test_any_number_of_workers_write_the_same_files(save, tmp_path, monkeypatch):
    monkeypatch.setattr("paipu.store.ingest.tasks.TASK_BYTES", 5000)
    files = [str(save(LOGS[name], name)) for name in ("a match a line", "torn lines", "one id")]
    one, two = (
        ingest(files, Store.create(tmp_path / str(jobs)), Settings(), Workers(jobs)) for jobs in (1, 2)
    )
    assert one == two and one.merged.added == 2 * len(MATCHES)
    assert contents(tmp_path / "1" / "data") == contents(tmp_path / "2" / "data")


def test_a_long_file_that_cannot_be_cut_is_written_a_part_at_a_time(save, tmp_path, monkeypatch):
    log = save(json.dumps(MATCHES))
    monkeypatch.setattr("paipu.store.ingest.work.MOST_AT_ONCE", 3000)
    monkeypatch.setattr("paipu.store.ingest.merge.SMALL_BATCH_BYTES", 0)
    ingest([str(log)], store := Store.create(tmp_path / "store"), Settings())
    assert len(store.batches()) > 2
    assert paipu.load(store.path).matches["match"].to_list() == [match["id"] for match in MATCHES]


def test_progress_adds_up_to_the_size_of_the_input(save, tmp_path):
    class Heard(Progress):
        total = done = 0

        def start(self, total_bytes):
            self.total = total_bytes

        def advance(self, size):
            self.done += size

    ingest(
        [str(log := save(MATCHES))], Store.create(tmp_path / "store"), Settings(), progress=(heard := Heard())
    )
    assert heard.total == heard.done == log.stat().st_size


def test_an_unchanged_ingest_imports_no_large_library(cli, tmp_path):
    arguments = ["ingest", SAMPLES / "doudizhu.jsonl", "--store", "store"]
    cli(*arguments)
    command = [sys.executable, "-X", "importtime", "-m", "paipu_cli", *arguments]
    imported = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr.split()
    assert "typer" in imported and not {"polars", "numpy"}.intersection(imported)
