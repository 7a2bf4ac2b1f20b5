"""Validated Dou Dizhu replay beside three other engines, on hands that those engines played.

It needs the driver `peers.py` and a Python in which its engines are installed:

    pip install rlcard==1.2.0 open-spiel==2.0.2 && pip install --no-deps douzero==1.1.0

It also audits each engine's hands, and fails if it finds anything but OpenSpiel's bombs on the rocket.
"""

import argparse
import platform
import subprocess
import sys
import tempfile
import time
from itertools import chain
from pathlib import Path

from paipu.rules.findings import Finding, violations
from paipu.store.ingest import Settings
from paipu.store.ingest.read import read_piece
from paipu.store.ingest.sources import find_sources
from paipu.store.ingest.tabulate import check
from paipu.store.ingest.tasks import SourcePiece
from paipu.store.workers import tune_libraries


def audit(log: str) -> tuple[float, float, list[Finding], str]:
    """Actions a CPU-second from a JSON file to findings, the same to the five tables, and the violations.

    Lastly the log without the hands that have any.
    """
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "log.jsonl")).write_text(log, "utf-8")
        (source,) = find_sources([str(path)], Path(folder)).sources
        start = time.process_time()
        records = list(read_piece(SourcePiece(source, 0, source.size), print, lambda _: None, is_large=True))
        checked = check(records, Settings(), quickly=True)
        checking = time.process_time() - start
        actions = checked.frames()["actions"].height
        in_all = time.process_time() - start
    assert not checked.problems, checked.problems
    faults = [violations(replayed.replay.findings) for replayed in checked.replayed.values()]
    legal = "".join(line for line, found in zip(log.splitlines(True), faults, strict=True) if not found)
    return actions / checking, actions / in_all, list(chain(*faults)), legal


def beats_the_rocket(found: Finding) -> bool:
    return found.code == "does_not_beat" and found.facts["other"]["kind"] == "rocket"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peers", type=Path, default=Path(__file__).parents[2] / "shared" / "peers.py")
    parser.add_argument("--python", default=sys.executable, help="the Python that has the engines")
    parser.add_argument("--hands", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=3, help="the quickest of each side counts")
    arguments = parser.parse_args()
    tune_libraries()  # As a worker does. Otherwise some rounds are half spent in collecting garbage.

    def peers(*words: object) -> str:
        command = [arguments.python, arguments.peers, *map(str, words)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    print(f"{arguments.hands:,} hands a round, Python {platform.python_version()}; actions a CPU-second")
    for engine in ("rlcard", "douzero", "openspiel"):
        speeds, found = [], []
        # New hands each round, so that only real repeats are remembered.
        for seed in range(arguments.rounds):
            *ours, faults, legal = audit(peers("generate", engine, arguments.hands, seed))
            ours.append(audit(legal)[0] if faults else ours[0])
            speeds.append([int(peers("time", engine, arguments.hands // 4)), *ours])
            found += faults
        theirs, checking, in_all, if_legal = map(max, zip(*speeds, strict=True))
        print(
            f"{engine:10}{theirs:9,}  paipu{checking:9,.0f} {checking / theirs:5.1f} times"
            f"  with tables{in_all:9,.0f} {in_all / theirs:5.1f} times  {len(found)} violations"
            f"  without their hands{if_legal:11,.0f} {if_legal / theirs:5.1f} times"
        )
        assert all(engine == "openspiel" and beats_the_rocket(fault) for fault in found), found


if __name__ == "__main__":
    main()
