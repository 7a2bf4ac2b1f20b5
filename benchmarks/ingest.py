"""The speed and memory of an ingest and of statistics, each as a ratio between two figures of this one run.

It takes about twenty minutes, and 5 GB in the temporary folder.
"""

import argparse
import gzip
import json
import platform
import re
import shutil
import tempfile
import time
from pathlib import Path

from runs import Run, paipu
from varied import simulated, varied

from paipu.engine import simulate
from paipu.log.codec import match_as_json
from paipu.rules.options import Override

_SIMULATED_HANDS = 2000


class Bench:
    def __init__(self, folder: Path, hands: int, rounds: int) -> None:
        self._folder, self._hands, self._rounds = folder, hands, range(rounds)
        self._store = folder / "store"
        self._simulated = simulated("guandan", min(_SIMULATED_HANDS, hands))
        self._lines = list(varied(self._simulated, hands))
        self._log = self._save("log.jsonl", self._lines)
        other = match_as_json(next(simulate("guandan", 1, seed=2, override=Override())))
        self._one_more = self._save("one-more.jsonl", [other.decode()])

    def speed(self) -> None:
        unseen = [re.sub(r'"deal":\[.*?\],', "", line) for line in self._lines]
        gandengyan = list(varied(simulated("gandengyan", min(_SIMULATED_HANDS, self._hands)), self._hands))
        for name, lines in {"Guandan": self._lines, "no deals": unseen, "Gan Deng Yan": gandengyan}.items():
            log = self._save("timed.jsonl", lines)
            rounds = [(self._parse(log), self._ingest(log)) for _ in self._rounds]
            parse, ingested = map(min, zip(*rounds, strict=True))
            _tell(f"{name}: ingest against json.loads", ingested.seconds, parse.seconds, "s")

    def cores(self) -> None:
        with gzip.open(packed := self._folder / "log.gz", "wt", compresslevel=1, encoding="utf-8") as file:
            file.writelines(self._lines)
        for name, log in {"plain": self._log, "gzipped": packed}.items():
            rounds = [(self._ingest(log, 1), self._ingest(log)) for _ in self._rounds]
            one, two = map(min, zip(*rounds, strict=True))
            _tell(f"one core against two, {name}", one.seconds, two.seconds, "s")

    def statistics(self) -> None:
        ingested, first, again = map(min, zip(*(self._count(self._log) for _ in self._rounds), strict=True))
        _tell("stats against the ingest", first.seconds, ingested.seconds, "s")
        _tell("stats again, after one more match", again.seconds, ingested.seconds, "s")

    def ten_times(self) -> None:
        """One round. At this size, the time to start counts for little."""
        large = self._folder / "large.jsonl"
        with large.open("w", encoding="utf-8") as file:
            file.writelines(varied(self._simulated, 10 * self._hands))
        small, (ingested, first, again) = self._count(self._log), self._count(large)
        _tell("ten times: ingest against json.loads", ingested.seconds, self._parse(large).seconds, "s")
        _tell("ten times: stats against the ingest", first.seconds, ingested.seconds, "s")
        _tell("ten times: stats again, after one more match", again.seconds, ingested.seconds, "s")
        _tell("ten times: memory of ingest", ingested.megabytes, small[0].megabytes, "MB")
        _tell("ten times: memory of stats", first.megabytes, small[1].megabytes, "MB")

    def _count(self, log: Path) -> tuple[Run, Run, Run]:
        """An ingest, its statistics, and those after one more match."""
        ingested, first = self._ingest(log), paipu("stats", self._store)
        assert "added 1 match" in paipu("ingest", self._one_more, "--store", self._store).output
        return ingested, first, paipu("stats", self._store)

    def _parse(self, log: Path) -> Run:
        start = time.perf_counter()
        with log.open(encoding="utf-8") as file:
            for line in file:
                json.loads(line)
        return Run(time.perf_counter() - start, 0, "")

    def _ingest(self, logs: Path, cores: int = 2) -> Run:
        shutil.rmtree(self._store, ignore_errors=True)
        run = paipu("ingest", logs, "--store", self._store, "--jobs", cores, cores=cores)
        assert "already there 0, refused 0" in run.output and "violation" not in run.output, run.output
        return run

    def _save(self, name: str, lines: list[str]) -> Path:
        (path := self._folder / name).parent.mkdir(exist_ok=True)
        path.write_text("".join(lines), "utf-8")
        return path


def _tell(what: str, one: float, other: float, unit: str) -> None:
    print(f"{what:52}{one / other:7.2f}   {one:,.2f} {unit} / {other:,.2f} {unit}", flush=True)


def main() -> None:
    parts = [name for name in vars(Bench) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3, help="the quickest counts")
    parser.add_argument("--only", choices=parts, action="append", help="one part. Repeatable")
    arguments = parser.parse_args()
    print(f"{arguments.hands:,} simulated hands, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), arguments.hands, arguments.rounds)
        for part in arguments.only or parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
