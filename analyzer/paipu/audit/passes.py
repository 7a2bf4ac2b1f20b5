"""Notices a log that leaves its passes out without saying so."""

from collections.abc import Callable

from msgspec.structs import replace

from paipu.audit.outcome import MatchReplay, add_note
from paipu.log import Match
from paipu.rules.findings import finding, violations

#: A log leaves its passes out if that explains so many skipped turns, and as many again for each other fault.
_FEWEST_SKIPS = 2


def with_any_passes(match: Match, recover: bool, replay: Callable[[Match, bool], MatchReplay]) -> MatchReplay:
    """`replay` takes a match, and whether to recover from faults."""
    types = {action.type for hand in match.hands for action in hand.actions} if match.passes_recorded else ()
    if "play" not in types or "pass" in types:
        return replay(match, recover)
    unrecorded = replace(match, passes_recorded=False)
    faults, faults_left = (len(violations(replay(log, False).findings)) for log in (match, unrecorded))
    # Turns are not checked after a stretch that was forgotten, so fewer can be seen to be skipped.
    fewest = 1 if any(hand.gaps for hand in match.hands) else _FEWEST_SKIPS
    if faults - faults_left < fewest * (1 + faults_left):
        return replay(match, recover)
    replayed = replay(unrecorded, recover)
    add_note(replayed, None, finding("assumed.no_passes"))
    return replayed
