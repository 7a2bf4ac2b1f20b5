"""Has the referee follow the levels of Guandan matches. It is asked about each different step only once."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from paipu.audit.guandan.hand import Ending
from paipu.audit.guandan.levels import ClimbingLevels, starts_fresh
from paipu.audit.guandan.match import level_track
from paipu.audit.guandan.points import GivenLevels
from paipu.log import Hand, Match, Result
from paipu.rules.cards import RANK_NAMES, Rank
from paipu.rules.guandan import Rules
from paipu.rules.guandan.ladder import Standing
from paipu.rules.guandan.seating import Finish

#: All that a hand says of levels: its own, the teams' before it, and theirs after it.
_Claims = tuple[Any, Any, Any]
#: All that a match says: its winner, whether it was stopped, and its final levels.
_Ending = tuple[Any, bool, Any]


class Climb(NamedTuple):
    levels: Sequence[Rank]
    hand_facts: Sequence[dict[str, Any]]
    match_facts: dict[str, Any]


def climb_of(match: Match, finishes: Sequence[Finish], rules: Rules) -> Climb | None:
    """None if a hand's level is not certain, or a claim is wrong."""
    claims = [(hand.level, hand.levels, hand.result and hand.result.levels) for hand in match.hands]
    ending = match.winner, match.stopped, match.final_levels
    if rules.levels == "climb" and starts_fresh(match):
        standing, steps = Standing(), []
        for said, finish in zip(claims, finishes, strict=True):
            if not (step := _step(standing, said, finish, rules)):
                break
            standing = step[0]
            steps.append(step)
        else:
            _, levels, hand_facts = zip(*steps, strict=True)
            facts = _close(standing, ending, rules)
            return Climb(levels, hand_facts, facts) if facts else None
    return _whole(tuple(claims), match.hands[0].previous_order, ending, tuple(finishes), rules)


@lru_cache(maxsize=1 << 15)
def _step(
    before: Standing, claims: _Claims, finish: Finish, rules: Rules
) -> tuple[Standing, Rank, dict[str, Any]] | None:
    """The standing after a hand, its level and its facts. None unless the standing is certain."""
    track = ClimbingLevels.at(before, rules)
    level = _through(track, claims, finish)
    if level is None or len(track.standings) > 1:
        return None
    (after,), (facts,) = track.standings, track.hand_facts()
    return after, level, facts


@lru_cache(maxsize=1 << 12)
def _close(standing: Standing, ending: _Ending, rules: Rules) -> dict[str, Any] | None:
    track, match = ClimbingLevels.at(standing, rules), _match([Hand()], ending)
    return None if track.close(match) else track.match_facts(match)


@lru_cache(maxsize=1 << 14)
def _whole(
    claims: tuple[_Claims, ...],
    previous_order: Any,
    ending: _Ending,
    finishes: tuple[Finish, ...],
    rules: Rules,
) -> Climb | None:
    """For any other match. Self-play often deals single hands at any level, and those come in few kinds."""
    match = _match(list(map(_hand, claims)), ending)
    match.hands[0].previous_order = previous_order
    track, levels = level_track(match, rules), []
    for said, finish in zip(claims, finishes, strict=True):
        if (level := _through(track, said, finish)) is None:
            return None
        levels.append(level)
    if track.close(match):
        return None
    facts = [
        known | {"level": RANK_NAMES[level]} for known, level in zip(track.hand_facts(), levels, strict=True)
    ]
    return Climb(levels, facts, track.match_facts(match))


def _through(track: ClimbingLevels | GivenLevels, claims: _Claims, finish: Finish) -> Rank | None:
    """Moves the track past one hand. Gives its level, if that is certain and nothing is wrong."""
    hand = _hand(claims)
    if track.start_over_if_won() is not None or track.begin(hand):
        return None
    level, *others = track.possible_levels()
    return None if others or track.end(hand, Ending([level], frozenset([finish]), False, False)) else level


def _hand(claims: _Claims) -> Hand:
    level, before, after = claims
    return Hand(level, before, result=Result(levels=after))


def _match(hands: list[Hand], ending: _Ending) -> Match:
    winner, stopped, final_levels = ending
    return Match(game="guandan", winner=winner, stopped=stopped, final_levels=final_levels, hands=hands)
