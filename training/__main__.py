"""Trains the networks, and writes their weights into the package. A stopped run goes on where it was."""

import argparse
from pathlib import Path

import torch

import paipu.engine
from training.deals import DEALS
from training.reader import train_reader
from training.run import Run

#: How long the shipped weights were trained, on one core.
_MINUTES = {"guandan": 55, "doudizhu": 35, "gandengyan": 12}
_SECONDS_FOR_A_READER = 120
_SHIPPED = Path(paipu.engine.__file__).with_name("weights")


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("--game", choices=list(DEALS), help="Default: each in turn.")
    parser.add_argument("--minutes", type=float, help="For each game, with what its checkpoint has had.")
    parser.add_argument("--checkpoints", type=Path, default=Path("build/training"))
    parser.add_argument(
        "--weights", type=Path, help="Default: the package, or with --minutes the checkpoints."
    )
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # The batches are too small to share, and another game can have the next core.
    torch.set_flush_denormal(True)
    for game in [arguments.game] if arguments.game else DEALS:
        run = Run(game, arguments.checkpoints, arguments.device)
        run.train(60 * (_MINUTES[game] if arguments.minutes is None else arguments.minutes))
        folder = arguments.weights or (_SHIPPED if arguments.minutes is None else arguments.checkpoints)
        run.export(folder)
        train_reader(game, run.network, min(_SECONDS_FOR_A_READER, run.done["seconds"] / 10), folder)


if __name__ == "__main__":
    main()
