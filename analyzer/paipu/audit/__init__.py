"""Walks a match through the rules, and yields its steps and findings."""

from collections.abc import Callable, Mapping
from typing import Any

from paipu.audit import doudizhu, gandengyan, guandan
from paipu.audit.causes import mark_causes
from paipu.audit.fragments import name_fragments
from paipu.audit.outcome import ActionReplay, HandReplay, MatchReplay
from paipu.audit.partial import with_parts_unknown
from paipu.audit.passes import with_any_passes
from paipu.audit.suggestions import name_rules_that_allow
from paipu.log import Match
from paipu.rules.findings import violations

__all__ = ["ActionReplay", "HandReplay", "MatchReplay", "replay_match", "replay_plainly"]

#: Each takes a match, its rules, and whether to recover from faults.
_REFEREES: Mapping[str, Callable[[Match, Any, bool], MatchReplay]] = {
    "guandan": guandan.replay_match,
    "doudizhu": doudizhu.replay_match,
    "gandengyan": gandengyan.replay_match,
}


def replay_match(match: Match, rules: Any) -> MatchReplay:
    """Replays `match` under its game's options `rules`."""
    replay = replay_plainly(match, rules)
    if faults := violations(replay.findings):
        name_rules_that_allow(
            faults, match, rules, lambda options, recover: replay_plainly(match, options, recover=recover)
        )
        name_fragments(match, replay, lambda other: replay_plainly(other, rules, recover=False))
        mark_causes(
            match, rules, faults, lambda other, options: replay_plainly(other, options, recover=False)
        )
    return replay


def replay_plainly(match: Match, rules: Any, *, recover: bool = True) -> MatchReplay:
    """As `replay_match`, without looking for other rules that would allow its violations.

    Without `recover` it is quick however faulty the log, but one slip may give many findings.
    """
    replay = _REFEREES[match.game]

    def referee(known: Match) -> MatchReplay:
        return with_any_passes(known, recover, lambda log, recovering: replay(log, rules, recovering))

    return with_parts_unknown(match, referee)
