"""One game's training: self-play and learning in turns, with a checkpoint every minute."""

import time
from pathlib import Path

import numpy as np
import torch

from paipu.engine.kernel.compiling import Array, blank
from paipu.engine.kernel.inputs import MOVE_INPUTS, SEAT_INPUTS, TABLE_INPUTS
from paipu.engine.kernel.network import NETWORK, set_weights
from training.deals import DEALS, SEATS
from training.learner import Learner
from training.selfplay import LESSON, SelfPlay

#: Lessons are played in rounds. Each waits in a pool, so that a batch mixes many hands, and is learnt once.
_ROUND, _KEPT, _BATCH = 8_700, 65_536, 1024
_HIGHEST_RATE, _MOST_EXPLORATION, _LEAST_EXPLORATION = 0.0015, 0.05, 0.01
_SECONDS_TO_A_CHECKPOINT = 60


class Run:
    def __init__(self, game: str, checkpoints: Path, device: str) -> None:
        torch.manual_seed(0)
        self._game, self._checkpoint = game, checkpoints / f"{game}.pt"
        self._width = MOVE_INPUTS + TABLE_INPUTS + SEAT_INPUTS * (SEATS[game] - 1)
        self._learner, self.done = Learner(self._width, device), {"seconds": 0.0, "hands": 0, "lessons": 0}
        if self._checkpoint.exists():
            saved = torch.load(self._checkpoint, map_location=device)
            self._learner.restore(saved["learner"])
            self.done = saved["done"]
        self._inputs, self._targets = np.zeros((_KEPT, self._width), np.int8), np.zeros(_KEPT, np.float32)
        self._kept, self._rng = 0, np.random.default_rng(int(self.done["lessons"]))
        self.network = blank(NETWORK)
        set_weights(self.network, dict(self._learner.arrays()))

    def train(self, seconds: float) -> None:
        """Goes on until the game has had so long in all. The rate and the exploration fall on the way."""
        lessons = np.zeros(_ROUND, LESSON)
        # No benchmark's seed is of this form, so none of their deals is ever seen.
        player = SelfPlay(DEALS[self._game], self.network, f"training/{self._game}/{self.done['lessons']}")
        player.fill(lessons, _MOST_EXPLORATION)  # Compiling does not count.
        while self.done["seconds"] < seconds:
            until, errors = min(self.done["seconds"] + _SECONDS_TO_A_CHECKPOINT, seconds), []
            while self.done["seconds"] < until:
                started, left, player.hands = time.monotonic(), 1 - self.done["seconds"] / seconds, 0
                played = player.fill(
                    lessons, _LEAST_EXPLORATION + (_MOST_EXPLORATION - _LEAST_EXPLORATION) * left
                )
                errors += self._learn(played, _HIGHEST_RATE * (left + 0.005))
                set_weights(self.network, dict(self._learner.arrays()))
                self.done["hands"] += player.hands
                self.done["seconds"] += time.monotonic() - started
            self._save()
            print(
                self._game,
                *(f"{count:,.0f} {what}," for what, count in self.done.items()),
                f"error {np.mean(errors or [np.nan]):.4f}",
                flush=True,
            )

    def _learn(self, lessons: Array, rate: float) -> list[float]:
        """New lessons take random places in the pool, and those that they push out are learnt."""
        taught = np.flatnonzero(lessons["is_taught"])
        self.done["lessons"] += len(taught)
        errors = []
        for batch in np.array_split(taught, round(len(taught) / _BATCH)):
            if self._kept + len(batch) <= _KEPT:
                places = np.arange(self._kept, self._kept + len(batch))
                self._kept += len(batch)
            else:
                places = self._rng.choice(self._kept, len(batch), replace=False)
                errors.append(self._learner.learn(self._inputs[places], self._targets[places], rate))
            self._inputs[places] = lessons["inputs"][batch, : self._width]
            self._targets[places] = lessons["target"][batch]
        return errors

    def _save(self) -> None:
        unfinished = self._checkpoint.with_suffix(".new")
        unfinished.parent.mkdir(parents=True, exist_ok=True)
        torch.save({"learner": self._learner.state(), "done": self.done}, unfinished)
        unfinished.replace(self._checkpoint)

    def export(self, folder: Path) -> None:
        """Writes the weights as the package ships them, with how long they were trained."""
        arrays = {name: weights.astype(np.float16) for name, weights in self._learner.arrays()}
        folder.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(folder / f"{self._game}.npz", allow_pickle=False, **arrays, **self.done)
