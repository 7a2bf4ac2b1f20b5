"""Tries a decision's moves on the same deals, round by round, and gives up those that fall behind."""

import numpy as np

from paipu.engine.kernel.compiling import Array
from paipu.engine.standings import combined, measured
from paipu.engine.trials import Trial

#: A move is given up once it is so many standard errors behind.
_BEHIND = 2.5
_FIRST_ROUND = 4


class Search:
    def __init__(self, trial: Trial) -> None:
        self.trial, self.standings, self.work = trial, trial.opinion, 0
        self.alive = np.arange(len(self.standings.values))
        """The moves that are still being tried."""
        self._results: Array = np.zeros((0, len(self.alive)))
        self._give_up_on_stragglers()

    @property
    def deals(self) -> int:
        return len(self._results)

    @property
    def doubt(self) -> float:
        """The largest standard error, in units, of a gap between the best move and one still tried."""
        return float(self.standings.errors(self.standings.best)[self.alive].max() / self.trial.unit)

    def settle(self, limit: int, doubt: float) -> None:
        """Goes on until no more than that doubt is left, or the work has reached the limit."""
        while self.work < limit and self.doubt > doubt:
            self.go_on(limit)

    def go_on(self, limit: int) -> None:
        """One more round, which stays near that limit on all the work."""
        affordable = (limit - self.work) * self.deals // max(self.work, 1)
        count = max(_FIRST_ROUND, min(self.deals // 3, affordable))
        results = np.full((count, self._results.shape[1]), np.nan)
        results[:, self.alive], work = self.trial.run(count, self.alive)
        self._results, self.work = np.concatenate([self._results, results]), self.work + work
        self.standings = combined(self.trial.opinion, measured(self._results, self.trial.unit))
        self._give_up_on_stragglers()

    def _give_up_on_stragglers(self) -> None:
        standings = self.standings
        is_close = standings.values >= standings.values.max() - _BEHIND * standings.errors(standings.best)
        is_kept = is_close[self.alive] | (self.alive == self.trial.made)
        self.alive = self.alive[is_kept] if is_kept.any() else self.alive
