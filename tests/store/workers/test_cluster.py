"""The same work on a real Dask scheduler with two worker processes, all on this machine."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from paipu.store.ingest import Settings, work
from paipu.store.ingest.progress import Meter
from paipu.store.ingest.tabulate import LEAST_FOR_QUICK
from paipu.store.workers import Workers
from paipu.words.errors import PaipuError
from tests.logs import SAMPLES
from tests.store.ingest.stores import same_tables

distributed = pytest.importorskip("distributed", reason='needs the extra "cluster"')
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        self._start("dask_scheduler", "--port", "0")
        deadline = time.monotonic() + 120
        while not (address := self._address()):
            assert time.monotonic() < deadline, "the scheduler did not start"
            time.sleep(0.1)
        self.address = address
        self.workers = [self._start("dask_worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
        with self.client() as client:
            client.wait_for_workers(2, timeout=120)

    def client(self):
        return distributed.Client(self.address, set_as_default=False)

    def _address(self):
        try:
            return json.loads((self._folder / "scheduler.json").read_text("utf-8"))["address"]
        except (OSError, ValueError):
            return None

    def _start(self, program, *options):
        command = [sys.executable, "-m", f"distributed.cli.{program}", "--scheduler-file", "scheduler.json"]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self._folder)}
        process = subprocess.Popen(
            [*command, *LOOPBACK, *options], cwd=self._folder, env=environment, stderr=subprocess.DEVNULL
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture
def logs(monkeypatch, save):
    """Many tasks, under names that mean something only in the folder of the command."""
    monkeypatch.setattr("paipu.store.ingest.tasks.TASK_BYTES", 20_000)
    for path in SAMPLES.glob("*.jsonl"):
        save(path.read_bytes(), f"logs/{path.name}")
    save('{"game": "guandan", "hands": 3}', "logs/unreadable.jsonl")
    return "logs"


def test_an_audit_on_a_cluster_is_the_one_made_here(cli, cluster, logs):
    there = cli("audit", logs, "--scheduler", cluster.address, "--lang", "zh")
    assert there == cli("audit", logs, "--jobs", 1, "--lang", "zh") and "违规" in there.out


def test_the_quick_check_on_a_cluster_gives_the_tables_of_a_replay_here(cli, cluster, save):
    log = b"".join(path.read_bytes() for path in SAMPLES.glob("*.jsonl"))
    cli("ingest", save(log), "--store", "here")
    cli("ingest", save(log + b" " * LEAST_FOR_QUICK), "--store", "there", "--scheduler", cluster.address)
    assert same_tables("there", "here")


def test_a_tasks_error_reaches_the_caller(cluster):
    with pytest.raises(ValueError, match="two"):
        list(Workers(scheduler=cluster.address).map(int, ["1", "two"]))


def test_workers_with_another_version_are_refused(cli, cluster, logs, monkeypatch):
    monkeypatch.setattr("importlib.metadata.version", lambda _: "99")
    run = cli("audit", logs, "--scheduler", cluster.address)
    assert run.status == 2 and "Not every worker" in run.err


def test_the_tables_are_those_made_here_even_if_a_worker_is_killed_midway(cli, cluster, logs):
    def kill_one_at_work():
        while not (len(list(Path("there").glob("staging/*/actions.parquet"))) >= 2 or done.wait(0.005)):
            pass
        if not done.is_set():
            cluster.workers[0].kill()

    done, killer = threading.Event(), threading.Thread(target=kill_one_at_work)
    killer.start()
    there = cli("ingest", logs, "--store", "there", "--scheduler", cluster.address, "--format", "json")
    done.set()
    killer.join()
    assert cluster.workers[0].wait(10) != 0
    assert there == cli("ingest", logs, "--store", "here", "--jobs", 1, "--format", "json")
    assert same_tables("there", "here")


def test_a_scheduler_that_does_not_answer_is_a_clear_error(cli, logs, monkeypatch):
    monkeypatch.setattr("paipu.store.workers.cluster._SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
    run = cli("ingest", logs, "--store", "store", "--scheduler", address)
    assert run.status == 2 and run.err.startswith(f"paipu: No Dask scheduler answers at {address}.")


def test_without_dask_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(PaipuError, match=r"paipu\[cluster\]"):
        list(Workers(scheduler="unused").map(abs, [1]))


def test_a_worker_that_cannot_see_the_store_says_so(tmp_path):
    with pytest.raises(PaipuError, match="same paths on every machine"):
        work.run_task([], tmp_path / "store" / "staging", Settings(), Meter(tmp_path / "meter"), 0)
