"""What the boards of a duel show, and when there are enough of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

#: An open-ended duel is looked at after so many boards, and stops at the first look that decides it.
LOOKS = tuple(50 * 2**doubling for doubling in range(8))
_ERROR_RATE = 0.05


class Margin(NamedTuple):
    """Of the first bot over the second."""

    hands: int
    gain: float
    low: float
    high: float
    won: float
    """A hand in which its seats neither won nor lost counts as a half."""

    @property
    def leader(self) -> int | None:
        """The bot that is surely ahead."""
        return 0 if self.low > 0 else 1 if self.high < 0 else None


def margin_of(boards: Sequence[Sequence[int]], looks: int = 1) -> Margin:
    """Each board has the first bot's gain in both hands. The error rate is shared among so many looks."""
    hands = np.array(boards, float)
    means, won = hands.mean(axis=1), float((np.sign(hands).mean() + 1) / 2)
    gain, sample = float(means.mean()), means
    if not np.ptp(means):  # Boards that are all alike show no spread, so one is imagined that turned round.
        sample = np.append(means, gain - 2 * max(np.abs(hands).mean(), 1))
    error = float(sample.std(ddof=1)) / len(sample) ** 0.5
    spread = float(stdtrit(len(sample) - 1, 1 - _ERROR_RATE / 2 / looks)) * error
    return Margin(hands.size, gain, gain - spread, gain + spread, won)


def is_decided(boards: Sequence[Sequence[int]]) -> bool:
    """Whether an open-ended duel stops after these boards."""
    return len(boards) in LOOKS and margin_of(boards, len(LOOKS)).leader is not None
