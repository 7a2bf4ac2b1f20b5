"""What the default statistics cost on a store of Guandan hands, against the ingest that made it."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from varied import simulated, varied


def seconds(*arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "paipu_cli", *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000)
    hands = parser.parse_args().hands
    with tempfile.TemporaryDirectory() as folder:
        logs, store = Path(folder, "logs.jsonl"), Path(folder, "store")
        with logs.open("w", encoding="utf-8") as file:
            file.writelines(line for line, _ in varied(simulated(3000), hands))
        ingest, stats = seconds("ingest", logs, "--store", store), seconds("stats", store)
    print(f"{hands:,} hands: ingest {ingest:.1f} s, stats {stats:.1f} s, which is {stats / ingest:.2f} of it")


if __name__ == "__main__":
    main()
