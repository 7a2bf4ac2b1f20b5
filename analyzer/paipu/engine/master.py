"""The bot `master`, which tries the moves that `expert` likes on many deals that fit what the seat has seen.

Its work is counted in moves weighed, and its shuffles start from one seed. So one view always gets one move.
"""

from paipu.engine.exact import solved
from paipu.engine.expert import Expert
from paipu.engine.search import Search
from paipu.engine.solvable import settled
from paipu.engine.solver import Solver
from paipu.engine.trials import Breadth, trial_at
from paipu.rules.move import Move
from paipu.rules.state import HandState

_BREADTH, _SEED = Breadth(most=4, within=0.4), 0
#: Once the gaps are known to within so many units, it hardly matters which move is made.
_CLOSE_ENOUGH = 0.03


class Master(Expert):
    work = 60_000

    def __call__(self, view: HandState) -> Move:
        """It bids, doubles and gives cards as `expert` does."""
        if view.phase != "play":
            return super().__call__(view)
        position = settled(view)
        if ranked := position and solved(position, super().__call__(view), Solver(position, self.work)):
            return ranked[0][0]
        search = Search(trial_at(view, self, _BREADTH, _SEED))
        search.settle(self.work, _CLOSE_ENOUGH)
        return search.trial.move(search.standings.best)
