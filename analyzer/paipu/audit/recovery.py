"""One fault, one finding.

A faulty action may have stood, or a slip in the log may have caused it, there or earlier. The hand is
told again without each such slip, and the telling that then stays legal for longest is followed. The
fault is reported whichever it is.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from msgspec.structs import replace

from paipu.audit.cardplay import CardPlay, UnknownPlay
from paipu.audit.outcome import ActionReplay
from paipu.audit.slips import second_thoughts, slips_behind
from paipu.audit.telling import NumberedAction, Outset, T, Teller, Telling
from paipu.log import Action, Hand
from paipu.rules.findings import Finding

#: Past this many faults in a hand, the log is not worth guessing about.
_MOST_RECOVERIES = 8
#: Nor is it after this much effort, which is some hundreds of tellings.
_MOST_EFFORT = 50_000
#: Where the log has a result, the hand is likelier to have ended, but that is not worth a further finding.
_UNFINISHED_COST = 0.5


@dataclass(slots=True)
class Story(Generic[T]):
    """The most plausible account of a hand."""

    opening: T
    play: CardPlay
    steps: list[ActionReplay]
    findings: list[Finding]
    result_fault: Finding | None


def best_story(
    hand: Hand,
    outsets: Callable[[Hand], Sequence[Outset[T]]],
    result_fault: Callable[[CardPlay], Finding | None],
    recover: bool,
) -> Story[T]:
    """`outsets` gives the ways in which a hand's play may have begun. The first wins a tie.

    Without `recover`, every faulty action is taken to have stood, which is far quicker.
    """
    teller = Teller(hand, outsets, result_fault)
    tellings = teller.as_logged()
    told = tellings[0]
    if len(tellings) == 1 and not told.findings:
        return Story(told.outset.opening, told.play, told.play.steps, [], told.result_fault)
    return _Recovery(teller, tellings, _MOST_EFFORT if recover else 0).story()


class _Recovery(Generic[T]):
    """Takes a hand's faults in turn."""

    def __init__(self, teller: Teller[T], tellings: list[Telling[T]], most_effort: int) -> None:
        self._teller, self._hand, self._most_effort = teller, teller.hand, most_effort
        self._reported: dict[int | None, Finding] = {}
        self._logged = self._told = min(tellings, key=self._cost)

    def story(self) -> Story[T]:
        while len(self._reported) < _MOST_RECOVERIES and (waiting := self._unreported(self._told)):
            fault = waiting[0]
            if not self._explain_away(fault):
                self._reported[fault.step] = fault
                if fault.step:
                    self._amend(fault, slips_behind(fault, self._told, self._hand))
        if self._told.result_fault:
            self._explain_away(self._told.result_fault)
        told = self._told
        steps = told.play.steps if told is self._logged else _as_logged(told, self._hand.actions)
        findings = [*self._reported.values(), *self._unreported(told)]
        return Story(told.outset.opening, told.play, steps, findings, told.result_fault)

    def _explain_away(self, fault: Finding) -> bool:
        """Follows a telling in which another guess at an earlier fault removes this one, if there is one."""
        return self._amend(fault, second_thoughts(self._reported, self._told, self._hand))

    def _amend(self, fault: Finding, amendments: Iterable[list[NumberedAction]]) -> bool:
        """Of the tellings that get past `fault` and leave less wrong, follows the one that gets farthest."""
        cost, better = self._cost(self._told), []
        for moves in amendments if cost else ():
            if self._teller.effort >= self._most_effort:
                break
            tellings = self._teller.amended(moves)
            better += [
                telling
                for telling in tellings
                if self._cost(telling) < cost and self._gets_past(fault, telling)
            ]
            if any(self._cost(telling) == 0 for telling in better):
                break
        self._told = min(
            better, key=lambda telling: (-self._next_fault(telling), self._cost(telling)), default=self._told
        )
        return bool(better)

    def _gets_past(self, fault: Finding, telling: Telling[T]) -> bool:
        rid_of_it = all(found.step != fault.step for found in telling.findings if found.step)
        return rid_of_it and self._next_fault(telling) >= (fault.step or math.inf)

    def _next_fault(self, telling: Telling[T]) -> float:
        steps = (
            found.step or 0 for found in self._unreported(telling) if found.step not in telling.hindsight
        )
        return next(steps, math.inf)

    def _unreported(self, telling: Telling[T]) -> list[Finding]:
        return [found for found in telling.findings if found.step not in self._reported]

    def _cost(self, telling: Telling[T]) -> float:
        """How much is wrong besides what is reported."""
        hand, play = self._hand, telling.play
        cost: float = len(self._unreported(telling)) + bool(telling.result_fault)
        if play.overrun and all(found.code != "after_end" for found in self._reported.values()):
            cost += play.overrun  # Or else a made-up early end would hide all the faults after it.
        if hand.result and not hand.ruling and not play.is_over:
            cost += _UNFINISHED_COST
        return cost


def _as_logged(telling: Telling[Any], actions: list[Action]) -> list[ActionReplay]:
    """The telling's steps in the log's own order and words, as nothing is ever repaired silently."""
    told: dict[int, list[ActionReplay]] = {}
    inferred: list[ActionReplay] = []
    for step in telling.play.steps:
        number = step.number and telling.moves[step.number - 1][0]
        if number:
            logged = actions[number - 1]
            stood = step.action is logged
            told[number] = [
                *inferred,
                replace(step, number=number) if stood else ActionReplay(number, logged, over=step.over),
            ]
            inferred = []
        elif not isinstance(step.action, UnknownPlay):
            inferred.append(replace(step, number=None))
    return [
        step for n, action in enumerate(actions, start=1) for step in told.get(n, [ActionReplay(n, action)])
    ]
