"""The order of turns as a table, which the rules' own `Trick` fills in."""

from collections.abc import Hashable, Sequence

from paipu.rules.trick import NOBODY, Trick
from paipu.strategy.solver.contest import Contest


class Turn:
    """Who is out, who is to act and who has yet to speak: all of a position but its cards."""

    __slots__ = ("code", "follows_partner", "leads", "out", "outcomes", "passed", "played", "seat", "side")

    passed: "Turn"
    played: "Turn"
    out: "Turn"
    """The turn after a seat's last cards."""

    def __init__(self, code: int, trick: Trick, contest: Contest) -> None:
        self.code, self.seat, self.side = code, trick.turn, contest.sides[trick.turn]
        self.leads = trick.owner == NOBODY
        self.follows_partner = not self.leads and contest.sides[trick.owner] == self.side
        self.outcomes = sorted(_outcomes(contest, trick.out))
        """All that side 0 could still win or lose, whatever the cards."""


class Turns:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._known: dict[Hashable, Turn] = {}

    def of(self, trick: Trick) -> Turn:
        key = trick.turn_state()
        if key not in self._known:
            turn = self._known[key] = Turn(len(self._known), trick, self._contest)
            if trick.turn != NOBODY:
                turn.played = self.of(trick.after_play((), goes_out=False))
                turn.out = self.of(trick.after_play((), goes_out=True))
                turn.passed = turn if turn.leads else self.of(trick.after_pass())
        return self._known[key]


def _outcomes(contest: Contest, out: Sequence[int]) -> set[int]:
    if contest.table.is_over(out):
        return {contest.worth(out)}
    still_in = (seat for seat in range(contest.table.seats) if seat not in out)
    return {outcome for seat in still_in for outcome in _outcomes(contest, [*out, seat])}
