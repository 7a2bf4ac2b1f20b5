"""How many Guandan hands a second `paipu ingest` takes from JSON to Parquet on one core.

The yardstick is a loop of `json.loads` over the same file, timed in the same run.
"""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import permutations, product
from pathlib import Path
from typing import Any

from paipu.log.codec import match_as_json
from paipu.rules.options import Override
from paipu.strategy import simulate


def variants(match: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Twelve legal matches from one: suits other than hearts are exchanged, and partners swap seats."""
    for order, shift in product(permutations("SCD"), (0, 2)):
        suits = dict(zip("SCD", order, strict=True))

        def respelt(cards: str, suits: dict[str, str] = suits) -> str:
            return " ".join(it if it == "SB" else suits.get(it[0], it[0]) + it[1] for it in cards.split())

        copy = json.loads(json.dumps(match))
        copy["id"] += f"-{''.join(order)}{shift}"
        for hand in copy["hands"]:
            hand["deal"] = [respelt(hand["deal"][(seat + shift) % 4]) for seat in range(4)]
            hand["result"]["order"] = [(seat + shift) % 4 for seat in hand["result"]["order"]]
            for action in hand["actions"]:
                action |= {key: (action[key] + shift) % 4 for key in ("seat", "to") if key in action}
                action |= {"cards": respelt(action["cards"])} if "cards" in action else {}
        yield copy


def write_logs(path: Path, wanted: int) -> int:
    hands = 0
    with path.open("w") as file:
        for match in simulate("guandan", wanted, seed=1, override=Override()):
            for variant in variants(json.loads(match_as_json(match))):
                file.write(json.dumps(variant) + "\n")
                hands += len(match.hands)
            if hands >= wanted:
                break
    return hands


def seconds(work: Callable[[], None]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=3, help="the quickest counts")
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        logs, store = Path(folder, "logs.jsonl"), Path(folder, "store")
        hands = write_logs(logs, arguments.hands)

        def parse() -> None:
            with logs.open() as file:
                for line in file:
                    json.loads(line)

        def ingest() -> None:
            shutil.rmtree(store, ignore_errors=True)
            command = [
                sys.executable,
                "-m",
                "paipu_cli",
                "ingest",
                str(logs),
                "--store",
                str(store),
                "--jobs",
                "1",
            ]
            output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
            assert f"({hands:,} hands)" in output and "violation" not in output, output

        rounds = [(seconds(parse), seconds(ingest)) for _ in range(arguments.rounds)]
        parsing, ingesting = map(min, zip(*rounds, strict=True))
        size, stored = logs.stat().st_size, sum(it.stat().st_size for it in store.rglob("*.parquet"))
    print(f"{hands:,} simulated hands, {size / 1e6:.0f} MB, one core, Python {platform.python_version()}")
    print(f"json.loads    {hands / parsing:8,.0f} hands/s")
    print(f"paipu ingest  {hands / ingesting:8,.0f} hands/s, start to finish")
    print(f"ingest takes {ingesting / parsing:.1f} times as long as json.loads")
    print(f"the store is {size / stored:.1f} times smaller than the JSON ({stored / hands:.0f} bytes a hand)")


if __name__ == "__main__":
    main()
