"""The levels of a Guandan match whose hands are all played out, as the replay follows them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from paipu.cards import Rank
from paipu.log import Hand, Match, Result
from paipu.log.codec import decode, encode
from paipu.replay.guandan.hand import Ending
from paipu.replay.guandan.levels import ClimbingLevels
from paipu.replay.guandan.points import GivenLevels
from paipu.rules.guandan import Rules
from paipu.rules.guandan.seating import finishes


class Climb(NamedTuple):
    levels: list[Rank]
    hand_facts: list[dict[str, Any]]
    match_facts: dict[str, Any]


def levels_of(match: Match, outs: Sequence[tuple[int, ...]], rules: Rules) -> Climb | None:
    """None if a hand's level is not certain, or a claim is wrong. `outs` are the hands' finishing orders."""
    if len(match.hands) > 1:
        return _follow(match, outs, rules)
    # Self-play often deals single hands at any level. They leave most open, but come in few kinds.
    (hand,) = match.hands
    line = Hand(
        hand.level, hand.levels, hand.previous_order, result=hand.result and Result(levels=hand.result.levels)
    )
    claims = replace(match, id=None, played_at=None, players=None, tags={}, unknown=None, hands=[line])
    return _follow_one(encode(claims), outs[0], rules)


@lru_cache(maxsize=1 << 14)
def _follow_one(claims: bytes, out: tuple[int, ...], rules: Rules) -> Climb | None:
    return _follow(decode(claims.decode(), Match), [out], rules)


def _follow(match: Match, outs: Sequence[tuple[int, ...]], rules: Rules) -> Climb | None:
    track = (ClimbingLevels if rules.levels == "climb" else GivenLevels)(match, rules)
    levels = []
    for hand, out in zip(match.hands, outs, strict=True):
        if track.start_over_if_won() is not None or track.begin(hand):
            return None
        possible = track.possible_levels()
        if len(possible) > 1 or track.end(hand, Ending(possible, finishes(out), False, False)):
            return None
        levels += possible
    return None if track.close(match) else Climb(levels, track.hand_facts(), track.match_facts(match))
