"""Walks a match through the rules, and yields its steps and findings."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from paipu.findings import Finding, violations
from paipu.log import Match
from paipu.replay import doudizhu, gandengyan, guandan
from paipu.replay.outcome import HandReplay, MatchReplay, Step
from paipu.rules.games import GAMES

__all__ = ["HandReplay", "MatchReplay", "Step", "replay_match", "replay_plainly"]

_MOST_ALTERNATIVES = 3


class _Referee(NamedTuple):
    replay: Callable[[Match, Any], MatchReplay]
    options_by_code: Mapping[str, tuple[str, ...]]
    """For each kind of violation, the options that have a say in it."""


_REFEREES = {
    "guandan": _Referee(guandan.replay_match, guandan.OPTIONS_BY_CODE),
    "doudizhu": _Referee(doudizhu.replay_match, doudizhu.OPTIONS_BY_CODE),
    "gandengyan": _Referee(gandengyan.replay_match, gandengyan.OPTIONS_BY_CODE),
}


def replay_match(match: Match, rules: Any) -> MatchReplay:
    """Replays `match` under its game's options `rules`."""
    referee = _REFEREES[match.game]
    replay = referee.replay(match, rules)
    if faults := violations(replay.findings):
        _name_rules_that_allow(faults, match, rules, referee)
    return replay


def replay_plainly(match: Match, rules: Any) -> MatchReplay:
    """As `replay_match`, without looking for other rules that would allow its violations."""
    return _REFEREES[match.game].replay(match, rules)


def _name_rules_that_allow(faults: list[Finding], match: Match, rules: Any, referee: _Referee) -> None:
    """Other rules count only if they remove the violation and bring no new one to the match."""
    game, found = GAMES[match.game], _places(faults)
    remaining: dict[Any, set[tuple[Any, ...]]] = {}
    for fault in faults:
        flags = []
        for flag, other in game.rules.neighbours(rules, referee.options_by_code.get(fault.code, ())):
            if game.seats(other) != game.seats(rules):
                continue
            if other not in remaining:
                remaining[other] = _places(violations(referee.replay(match, other).findings))
            if remaining[other] <= found - _places([fault]):
                flags.append(flag)
        if flags:
            fault.facts["allowed_by"] = flags[:_MOST_ALTERNATIVES]


def _places(faults: list[Finding]) -> set[tuple[Any, ...]]:
    return {(fault.hand, fault.step, fault.code) for fault in faults}
