"""Reads a log whose seats count from 1."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from paipu.log.model import Match
from paipu.log.shape import listed_seats
from paipu.rules.games import GAMES
from paipu.words.errors import PaipuError

_FIELDS = ("seat", "to", "dealer", "landlord", "turn", "winner", "previous_order", "out", "order")


def renumber_from_0(match: Match) -> bool:
    """Changes the match, and returns True, if it names no seat 0 and does name one past the last."""
    first_actions = (action for hand in match.hands[:1] for action in hand.actions[:12])
    if any(action.seat == 0 for action in first_actions):  # Nearly every log ends here.
        return False
    places = list(_places(match))
    named = {seat for part, field in places for seat in _seats(getattr(part, field))}
    if not named or 0 in named or max(named) != _seat_count(match, named):
        return False
    for part, field in places:
        value = getattr(part, field)
        setattr(
            part, field, value - 1 if isinstance(value, int) else tuple(seat and seat - 1 for seat in value)
        )
    return True


def _places(match: Match) -> Iterator[tuple[Any, str]]:
    parts = (
        part for hand in match.hands for part in (hand, hand.position, hand.result, *hand.actions) if part
    )
    return ((part, field) for part in parts for field in _FIELDS if getattr(part, field, None) is not None)


def _seats(value: int | tuple[int | None, ...]) -> list[int]:
    return [value] if isinstance(value, int) else [seat for seat in value if seat is not None]


def _seat_count(match: Match, named: set[int]) -> int | None:
    """By a list with one entry a seat, or by the rules, or else by the turn going round without seat 0."""
    if listed := listed_seats(match):
        return listed
    game = GAMES[match.game]
    with suppress(PaipuError):
        allowed = game.seats(game.rules.resolve(match.rules))
        return max(named) if len(allowed) > 1 and _goes_round_twice(match, named) else allowed[-1]
    return None


def _goes_round_twice(match: Match, seats: set[int]) -> bool:
    """Seat 0 would otherwise be accused of missing its turn each time."""
    turns = [action for hand in match.hands for action in hand.actions if action.type != "draw"]
    has_passes = match.passes_recorded and any(action.type == "pass" for action in turns)
    return (
        has_passes and len(seats) > 1 and all(sum(turn.seat == seat for turn in turns) > 1 for seat in seats)
    )
