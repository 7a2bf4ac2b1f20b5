"""Takes a hand's actions through the rules, as logged or with slips put right.

A log may leave open how play began: who was landlord, say, or where a misdealt card lay. Each way is an
`Outset`. One list of actions, played from one outset, is a `Telling`, and `recovery` picks the best.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from msgspec.structs import replace

from paipu.audit.cardplay import CardPlay, Start
from paipu.log import Action, Hand
from paipu.rules.findings import Finding, one_per_step

T = TypeVar("T")
#: An action with its number in the log, or with None if we supplied it.
NumberedAction: TypeAlias = tuple[int | None, Action]
#: Setting the table takes about as long as so many actions.
_EFFORT_TO_BEGIN = 50


@dataclass(slots=True)
class Outset(Generic[T]):
    """One way in which play may have begun."""

    start: Start
    findings: Sequence[Finding]
    """What is wrong with the deal, the auction or the exchange."""
    opening: T
    """Whatever else the game knows of it."""
    hindsight: Sequence[int] = ()
    """The steps of those `findings` that rest on cards played later, where the slip may really lie."""


@dataclass(slots=True)
class Telling(Generic[T]):
    moves: list[NumberedAction]
    outset: Outset[T]
    play: CardPlay
    """Its steps are numbered by their place in `moves`, which may not be their place in the log."""
    findings: list[Finding]
    """In the order in which they come to light. Their steps are the log's."""
    hindsight: Sequence[int | None]
    result_fault: Finding | None


@dataclass(slots=True)
class Teller(Generic[T]):
    """Tells one hand, by what its game says of how play begins and of how a result can be wrong."""

    hand: Hand
    outsets: Callable[[Hand], Sequence[Outset[T]]]
    result_fault: Callable[[CardPlay], Finding | None]
    effort: int = 0
    """The work done so far, in actions replayed."""

    def as_logged(self) -> list[Telling[T]]:
        return self._tell(self.hand, list(enumerate(self.hand.actions, start=1)))

    def amended(self, moves: list[NumberedAction]) -> list[Telling[T]]:
        return self._tell(replace(self.hand, actions=[action for _, action in moves]), moves)

    def _tell(self, hand: Hand, moves: list[NumberedAction]) -> list[Telling[T]]:
        """One from each outset, but none that faults an action which we supplied."""
        tellings = []
        for outset in self.outsets(hand):
            self.effort += _EFFORT_TO_BEGIN + len(moves)
            play = outset.start.play(hand.actions)
            findings = [*outset.findings, *play.faults]
            late = [moves[step - 1][0] for step in outset.hindsight]
            if findings:
                if any(moves[found.step - 1][0] is None for found in findings if found.step):
                    continue
                findings = [
                    replace(found, step=found.step and moves[found.step - 1][0])
                    for found in one_per_step(findings)
                ]
                findings = _as_they_show(findings, late)
            result_fault = self.result_fault(play) if play.is_over else None
            tellings.append(Telling(moves, outset, play, findings, late, result_fault))
        return tellings


def _as_they_show(findings: list[Finding], hindsight: Sequence[int | None]) -> list[Finding]:
    return sorted(findings, key=lambda found: (found.step in hindsight, found.step or 0))
