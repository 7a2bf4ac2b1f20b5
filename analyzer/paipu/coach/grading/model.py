"""What the coach is asked, and what it answers. Both travel between processes, and hold no wording."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from paipu.coach.reason import Reason
from paipu.rules.move import Move
from paipu.rules.state import HandState

Grade: TypeAlias = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
#: For each grade that finds fault, worst first: the least loss in units, and in standard errors.
FAULTS: Mapping[Grade, tuple[float, int]] = {
    "blunder": (0.75, 2),
    "mistake": (0.25, 2),
    "inaccuracy": (0.1, 1),
}
_NEGLIGIBLE = 0.02


class Effort(NamedTuple):
    """All are counts, so the same question always gets the same answer."""

    moves: int
    """How many moves are tried."""
    work: int
    """How many moves the network may weigh in the playouts of one decision."""
    most_work: int
    """The same for a close and costly call."""
    positions: int
    """How many positions the solver may search."""
    seed: int
    """Each effort has its own, so that a deeper one checks a quicker one on fresh deals."""


EFFORTS = {
    "quick": Effort(4, 12_000, 30_000, 300_000, seed=1),
    "normal": Effort(6, 200_000, 600_000, 3_000_000, seed=2),
    "deep": Effort(10, 1_000_000, 3_000_000, 20_000_000, seed=3),
}


class Question(Struct, frozen=True):
    view: HandState
    """What the seat on turn could see."""
    made: Move | None = None
    puzzle: HandState | None = None
    """The same moment with all cards in place, if every seat could see them."""


class Option(NamedTuple):
    move: Move
    value: float
    """The expected result for the seat's side."""


class Assessment(Struct, kw_only=True):
    options: Sequence[Option]
    """The best few moves, best first."""
    played: Option
    """The move made, or the best if none was."""
    grade: Grade
    error: float
    """The standard error of `loss`."""
    is_exact: bool
    reasons: Sequence[Reason] = ()
    doubts: Sequence[Reason] = ()
    """Where the seat's cards lack their suits: those that would change the advice."""

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def loss(self) -> float:
        return round(self.best.value - self.played.value, 3)

    @property
    def is_mistake(self) -> bool:
        return self.grade in ("mistake", "blunder")


def grade_of(loss: float, error: float) -> Grade:
    """Of a move that was not forced. Both are in units."""
    for grade, (least, errors) in FAULTS.items():
        if loss >= least and loss > errors * error:
            return grade
    return "best" if loss < _NEGLIGIBLE else "good"
