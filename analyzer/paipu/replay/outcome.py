"""What the rules made of a log. These are facts, where `paipu.log` holds claims."""

from typing import Any, Literal

from msgspec import Struct

from paipu.cards import Cards
from paipu.findings import Finding
from paipu.log import Action, Hand
from paipu.rules.combination import Reading

Status = Literal["played", "result_only", "unfinished", "ruled", "position"]


class Step(Struct, gc=False):
    number: int | None
    """The action's place in the log, from 1. None for a pass that we inferred."""
    action: Action
    trick: int | None = None
    """None for an action that is no part of a trick, or that did not stand."""
    left: int | None = None
    """How many cards the seat held after it."""
    reading: Reading | None = None


class SeatReplay(Struct, gc=False):
    side: int
    dealt: Cards | None = None
    left: Cards | None = None
    place: int | None = None
    won: bool | None = None
    points: int | None = None
    role: str | None = None


class HandReplay(Struct):
    status: Status
    seats: list[SeatReplay]
    steps: list[Step] = []
    findings: list[Finding] = []
    facts: dict[str, Any] = {}
    """The game's own columns of the `hands` table."""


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
