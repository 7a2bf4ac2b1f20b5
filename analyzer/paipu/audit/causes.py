"""Marks the violations that one habit of the program that wrote the log would explain.

The audit counts the marks, and names a cause only where it explains most of what was found.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from msgspec.structs import replace

from paipu.audit.outcome import MatchReplay
from paipu.log import Hand, Match
from paipu.rules.findings import Finding, violations

Replay: TypeAlias = Callable[[Match, Any], MatchReplay]


def mark_causes(match: Match, rules: Any, faults: list[Finding], replay: Replay) -> None:
    """A violation that several causes would explain gets the first."""
    explained = {
        "deal_after_play": (
            fault for fault in faults if fault.hand and _is_dealt_late(match.hands[fault.hand - 1])
        ),
        "no_passes": _for_want_of_passes(match, rules, faults, replay),
        "separate_deals": _between_separate_deals(match, rules, faults, replay),
        "passes_when_out": (fault for fault in faults if _is_a_pass_when_out(fault, match)),
    }
    for cause, its_faults in explained.items():
        for fault in its_faults:
            fault.facts.setdefault("cause", cause)


def _is_dealt_late(hand: Hand) -> bool:
    """Whether a seat plays though its deal is empty, as when the hands were written down at the end."""
    if hand.position:
        return False
    players = {action.seat for action in hand.actions if action.type == "play"}
    return any(
        cards is not None and not cards and seat in players for seat, cards in enumerate(hand.deal or ())
    )


def _for_want_of_passes(match: Match, rules: Any, faults: list[Finding], replay: Replay) -> Iterator[Finding]:
    has_passes = any(action.type == "pass" for hand in match.hands for action in hand.actions)
    if match.passes_recorded and not has_passes and any(fault.step for fault in faults):
        yield from _gone(faults, replay(replace(match, passes_recorded=False), rules))


def _between_separate_deals(
    match: Match, rules: Any, faults: list[Finding], replay: Replay
) -> Iterator[Finding]:
    """Nothing carries over from hand to hand: no tribute, and no level."""
    if match.game != "guandan" or not all(hand.actions for hand in match.hands):
        return
    later = [fault for fault in faults if (fault.hand or 0) > 1]
    if later and all(action.type != "tribute" for hand in match.hands for action in hand.actions):
        climbing = replace(rules, tribute=False)
        if len(_gone(later, replay(match, climbing))) < len(later):
            yield from _gone(later, replay(match, replace(climbing, levels="given")))


def _is_a_pass_when_out(fault: Finding, match: Match) -> bool:
    if not (fault.hand and fault.step and (fault.code, fault.why) == ("out_of_turn", "out")):
        return False
    return match.hands[fault.hand - 1].actions[fault.step - 1].type == "pass"


def _gone(faults: list[Finding], other: MatchReplay) -> list[Finding]:
    left = {(fault.hand, fault.step) for fault in violations(other.findings)}
    return [fault for fault in faults if (fault.hand, fault.step) not in left]
