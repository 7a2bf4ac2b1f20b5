"""What a review is given, and what it finds. Both travel between processes, and neither holds its wording."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from paipu.audit import ActionReplay
from paipu.audit.course import Moment
from paipu.coach.reason import Reason
from paipu.rules.cards import Cards
from paipu.rules.combination import Combination
from paipu.rules.state import HandState

Skip = Literal[
    "violation", "no_play", "level_unknown", "cards_unknown", "landlord_unknown", "no_solver", "wild_flushes"
]


class Case(Struct, kw_only=True):
    """All that `judge` needs of a hand."""

    opening: HandState
    """The hand at its first lead."""
    moves: Sequence[Moment]
    """Each play or pass that stood."""
    held: Sequence[Cards | None]
    """The cards to plan for each seat, where they are known."""
    skipped: Skip | None
    """Why it is not to be solved."""


class Plan(NamedTuple):
    seat: int
    plays: Sequence[Combination]
    used: int
    """How many plays the seat made."""
    left: int
    """How many cards it held at the end."""


class Judgement(Struct, kw_only=True):
    """`best` and `played` are outcomes for the mover's side."""

    move: int
    """Its index among the case's moves."""
    step: int | None
    seat: int
    best: int
    played: int
    forced: bool
    line: Sequence[ActionReplay] = ()
    """For a mistake, a better move, and best play from there to the end."""
    reasons: Sequence[Reason] = ()

    @property
    def is_mistake(self) -> bool:
        return self.played < self.best

    @property
    def loses_the_win(self) -> bool:
        return self.played < 0 < self.best


class Prospect(NamedTuple):
    """Best play from where a log breaks off."""

    seat: int
    outcome: int
    line: Sequence[ActionReplay]


class Review(Struct):
    plans: Sequence[Plan]
    judgements: Sequence[Judgement] = ()
    """Those that are solved, in the order of play."""
    prospect: Prospect | None = None

    @property
    def mistakes(self) -> list[Judgement]:
        return [judgement for judgement in self.judgements if judgement.is_mistake]

    @property
    def solved_from(self) -> Judgement | None:
        """The first solved judgement that the log lists."""
        return next((judgement for judgement in self.judgements if judgement.step), None)
