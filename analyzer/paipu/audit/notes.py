"""The notes on a hand that every game shares. They accuse nobody."""

from collections.abc import Iterator, Mapping

from paipu.audit.outcome import Status
from paipu.log import Action, Hand
from paipu.rules.findings import Finding, finding


def time_limit(action: Action, seconds_allowed: Mapping[str, float]) -> float:
    """`seconds_allowed` is the clock for each type of action. 0 is no clock, as for what the table played."""
    return 0 if action.auto else seconds_allowed.get(action.type, 0)


def notes_on(hand: Hand, status: Status, seconds_allowed: Mapping[str, float]) -> Iterator[Finding]:
    for number, action in enumerate(hand.actions, start=1):
        if action.seconds and action.seconds > (limit := time_limit(action, seconds_allowed)) > 0:
            yield finding("overtime.late", number, action.seat, seconds=action.seconds, limit=limit)
    if hand.ruling:
        yield finding("ruling.reason" if hand.ruling.reason else "ruling.plain", reason=hand.ruling.reason)
    elif status == "unfinished":
        why = "trusted" if hand.result else "empty" if hand == Hand() else "plain"
        yield finding(f"unfinished.{why}")
