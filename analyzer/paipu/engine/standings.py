"""What each move of a decision is thought to be worth, and how surely.

The best of several noisy results flatters its move. So the playouts are combined with the network's opinion,
each by its precision, and a move that was only lucky gains little.
"""

from typing import NamedTuple

import numpy as np

from paipu.engine.kernel.compiling import Array

#: The network's usual error about one move, in units, is the first of these divided by the cards left, and
#: at most the second. It grows late in a hand, where a move decides more.
_DOUBT_BY_CARDS, _MOST_DOUBT = 6.0, 0.45
#: The error that all the moves of a position share is so many times as large.
_COMMON_DOUBT = 2.5
#: Of a gap that the network sees between two moves, playouts confirm this share, give or take the second.
_CONFIRMED, _GIVE_OR_TAKE = 0.85, 0.3
#: A move that was never tried counts as tried so often, which leaves it to the network alone.
_HARDLY = 0.001


class Standings(NamedTuple):
    values: Array
    covariance: Array

    @property
    def best(self) -> int:
        return int(np.argmax(self.values))

    def errors(self, number: int) -> Array:
        """The standard error of the gap between that move and each of the others."""
        variances = np.diag(self.covariance)
        return np.sqrt(np.maximum(variances + variances[number] - 2 * self.covariance[number], 0))


def supposed(opinions: Array, unit: float, cards_left: int) -> Standings:
    """What the network alone says."""
    gaps, doubt = (opinions - opinions.max()) / unit, min(_DOUBT_BY_CARDS / cards_left, _MOST_DOUBT)
    doubts = np.diag(doubt**2 + (_GIVE_OR_TAKE * gaps) ** 2) + (_COMMON_DOUBT * doubt) ** 2
    return Standings(opinions.max() + _CONFIRMED * gaps * unit, doubts * unit**2)


def measured(results: Array, unit: float) -> Standings:
    """What the playouts alone say. A move that was given up has NaN in the later rows."""
    counts = np.maximum((~np.isnan(results)).sum(axis=0), _HARDLY)
    # Each move is measured against one that was tried on every deal, which takes out the luck of the deal.
    anchor = results[:, [np.argmax(counts)]]
    gaps = np.nansum(results - anchor, axis=0) / counts
    strays = np.nan_to_num(results - anchor - gaps) / counts + (anchor - anchor.mean()) / len(anchor)
    # A few deals may all agree by chance, so for each move one more is imagined that does not.
    return Standings(anchor.mean() + gaps, strays.T @ strays + np.diag((2 * unit / counts) ** 2))


def combined(first: Standings, second: Standings) -> Standings:
    """Two independent estimates, each counted by its precision."""
    trust = np.linalg.solve(first.covariance + second.covariance, first.covariance).T
    return Standings(first.values + trust @ (second.values - first.values), trust @ second.covariance)
