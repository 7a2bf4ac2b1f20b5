"""What the rules made of a log. These are facts, where `paipu.log` holds claims."""

import math
from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from paipu.log import Action, Hand
from paipu.rules.cards import Cards
from paipu.rules.combination import Reading
from paipu.rules.findings import BEFORE_PLAY, Finding, violations
from paipu.rules.guandan.seating import Finish
from paipu.rules.state import HandState

Status = Literal["played", "thrown_in", "result_only", "unfinished", "ruled", "position"]
#: The hand, the step and the code of a violation.
FaultPlace = tuple[int | None, int | None, str]


class ActionReplay(Struct, gc=False):
    number: int | None
    """The action's place in the log, from 1. None for a pass or a draw that we inferred."""
    action: Action
    trick: int | None = None
    """None for an action that is no part of a trick, or that did not stand."""
    left: int | None = None
    """How many cards the seat held after it."""
    reading: Reading | None = None
    over: Sequence[Reading] = ()
    """The open readings of the play that it faced."""
    alternatives: Sequence[Reading] = ()
    """All that the play may have been, where that is more than one reading."""


class SeatReplay(Struct, gc=False):
    side: int | None
    dealt: Cards | None = None
    left: Cards | None = None
    place: int | None = None
    won: bool | None = None
    points: float | None = None
    role: str | None = None
    held: Cards | None = None
    """Its cards as play began, where a kitty makes them differ from those dealt."""
    cards_left: int | None = None

    @property
    def is_known(self) -> bool:
        """Whether we know every card that it began play with."""
        return self.dealt is not None or self.held is not None


class HandReplay(Struct):
    status: Status
    seats: list[SeatReplay]
    steps: list[ActionReplay] = []
    findings: list[Finding] = []
    facts: dict[str, Any] = {}
    """The game's own columns of the `hands` table."""
    last_hand: Finish | None = None
    """Guandan: the finish that set the tribute, where it is known."""
    at_first_lead: Sequence[Cards] | None = None
    """The cards that each seat is known to hold then, where they changed hands without the log showing it."""
    state: HandState | None = None
    """Where the play ends, by the audit's account."""


class MatchReplay(Struct):
    hands: list[HandReplay]
    findings: list[Finding]
    """Those of every hand, numbered and in order, and then the match's own."""
    facts: dict[str, Any]
    """The game's own columns of the `matches` table."""


def status_of(hand: Hand, *, played_out: bool) -> Status:
    if hand.position:
        return "position"
    if played_out:
        return "played"
    if hand.ruling:
        return "ruled"
    return "result_only" if hand.result and not hand.actions else "unfinished"


def in_order(findings: list[Finding]) -> list[Finding]:
    """A hand's findings from the deal, through its steps, to the result."""
    return sorted(findings, key=lambda found: found.step or (0 if found.code in BEFORE_PLAY else math.inf))


def numbered(hands: list[HandReplay]) -> list[Finding]:
    """The findings of all these hands, each given its hand's number."""
    for number, hand in enumerate(hands, start=1):
        for found in hand.findings:
            found.hand = number
    return [found for hand in hands for found in hand.findings]


def add_note(replay: MatchReplay, hand: int | None, note: Finding) -> None:
    """Puts a note before the other findings of a hand, or with None before those of the whole match."""
    note.hand = hand
    if hand:
        replay.hands[hand - 1].findings.insert(0, note)
    earlier = sum((found.hand or math.inf) < (hand or 0) for found in replay.findings)
    replay.findings.insert(earlier, note)


def places(replay: MatchReplay) -> set[FaultPlace]:
    return set(map(place_of, violations(replay.findings)))


def place_of(fault: Finding) -> FaultPlace:
    return fault.hand, fault.step, fault.code
