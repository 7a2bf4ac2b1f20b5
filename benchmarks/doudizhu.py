"""Validated Dou Dizhu replay beside three other engines, on hands that those engines played.

It needs the driver `peers.py` and a Python in which its engines are installed:

    pip install rlcard==1.2.0 open-spiel==2.0.2 && pip install --no-deps douzero==1.1.0

It also audits each engine's hands, and fails if it finds anything but OpenSpiel's bombs on the rocket.
"""

import argparse
import platform
import subprocess
import sys
import time
from pathlib import Path

from paipu.findings import Finding, violations
from paipu.log import Record
from paipu.log.codec import decode_match
from paipu.log.shape import rules_for
from paipu.replay import replay_match


def audit(lines: list[str]) -> tuple[float, list[Finding]]:
    """Actions a CPU-second from JSON text to findings, and the violations found."""
    actions, found = 0, []
    start = time.process_time()
    for line in lines:
        match = decode_match(line)
        found += violations(replay_match(match, rules_for(Record(match, "", 0))).findings)
        actions += len(match.hands[0].actions)
    return actions / (time.process_time() - start), found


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

    def peers(*words: object) -> str:
        command = [arguments.python, arguments.peers, *map(str, words)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    print(f"{arguments.hands:,} hands a round, Python {platform.python_version()}; actions a CPU-second")
    for engine in ("rlcard", "douzero", "openspiel"):
        theirs, ours, found = 0, 0.0, []
        for seed in range(
            arguments.rounds
        ):  # New hands each round, so that only real repeats are remembered.
            speed, faults = audit(peers("generate", engine, arguments.hands, seed).splitlines())
            theirs, ours = max(theirs, int(peers("time", engine, arguments.hands))), max(ours, speed)
            found += faults
        print(
            f"{engine:10}{theirs:9,}  paipu{ours:9,.0f}  {ours / theirs:5.1f} times, {len(found)} violations"
        )
        assert all(engine == "openspiel" and beats_the_rocket(it) for it in found), found


if __name__ == "__main__":
    main()
