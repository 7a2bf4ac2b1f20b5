"""When two records are one match, and how they are united."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cache
from hashlib import sha256
from itertools import chain, count, islice
from typing import Any, TypeVar

from msgspec.structs import astuple, fields, replace

from paipu.log.codec import encode
from paipu.log.model import Action, Claims, Hand, Match, Result
from paipu.log.names import own_names
from paipu.log.places import NUMBERED, could_be_one, moment_of, place_of
from paipu.rules.guandan.seating import finishes, partner_of

_C = TypeVar("_C", bound=Claims)

#: How many events of a match go into its opening, and so into the id that we make for it.
OPENING_EVENTS = 8
#: An opening begins with a code for the game, the id, the date and the players.
_HEADING_DIGITS = 12
_EVENT_DIGITS = 3
_CHECKED_CLAIMS = {
    *("rules", "winner", "final_levels", "level", "levels", "previous_order", "dealer", "landlord"),
    *("kitty", "wild", "talon", "order", "scores", "left", "kind", "rank"),
}
OPENING_LENGTH = _HEADING_DIGITS + OPENING_EVENTS * _EVENT_DIGITS


def opening(match: Match) -> str:
    """A short code for how a match begins. As its log grows, the code stays the same or is only added to."""
    # Any row of a score sheet may be mended, so its players and its date or id have to do.
    is_headed = own_names(match) and (match.played_at or match.id)
    is_sheet = is_headed and match.hands and not match.hands[0].actions
    events = islice(_events(match), 0 if is_sheet else OPENING_EVENTS)
    return _hash(_heading(match), _HEADING_DIGITS) + "".join(_hash(event, _EVENT_DIGITS) for event in events)


def first_event(match: Match) -> tuple[Any, ...] | None:
    return next(_events(match), None) if match.hands else (match.final_levels, match.winner)


def made_id(game: str, opening: str) -> str:
    """The id of a match that has none. It stays the same as the log grows."""
    return f"{game}-{_hash(opening, 8)}"


def free_id(wanted: str, taken: Container[str], first: int = 2) -> str:
    """Different matches with one id are kept as ID, ID~2 and so on."""
    candidates = chain([wanted], (f"{wanted}~{number}" for number in count(first)))
    return next(name for name in candidates if name not in taken)


class Ids:
    """Gives each of many matches an id of its own, without trying the same numbers again and again."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken, self._asked = set(taken), Counter[str]()

    def take(self, wanted: str) -> str:
        self._asked[wanted] += 1
        self._taken.add(free := free_id(wanted, self._taken, max(self._asked[wanted], 2)))
        return free


class Repeats:
    """Numbers the rows of a sheet that agree in id, date and players, lest they be taken for one match."""

    def __init__(self) -> None:
        self._seen = Counter[object]()

    def number(self, match: Match) -> None:
        self._seen[heading := (match.id, match.played_at, own_names(match))] += 1
        if match.id and self._seen[heading] > 1:
            match.id = f"{match.id}~{self._seen[heading]}"


def say_the_same(match: Match, other: Match) -> bool:
    return replace(match, paipu=other.paipu) == other


def length(match: Match) -> tuple[int, int]:
    """How far a record goes, to compare it with another of the same match: its hands, then its events."""
    events = sum(len(hand.actions) or bool(hand.result) for hand in match.hands)
    return len(match.hands), events if match.hands else int(bool(match.final_levels))


def are_one(match: Match, other: Match) -> bool:
    """Whether two records tell of the same match, one perhaps stopping sooner."""
    short, long = sorted((match, other), key=length)
    if _heading(short) != _heading(long) or (match.id is None and _at_other_tables(match, other)):
        return False
    if not short.hands:
        return not short.final_levels or short.final_levels == long.final_levels
    return begins(short, long)


def _at_other_tables(match: Match, other: Match) -> bool:
    """Bots can play one deal alike at two tables."""
    place = {part: value for part, value in place_of(match).items() if part in NUMBERED}
    return not could_be_one(place, place_of(other))


def begins(short: Match, long: Match) -> bool:
    """Whether the hands of one record are the first hands of another."""
    if short.hands == long.hands:
        return True
    for index, (hand, twin) in enumerate(zip(short.hands, long.hands, strict=False), start=1):
        if Hand() in (hand, twin) and not (hand.actions or twin.actions):
            continue  # A row of a score sheet that could not be read, and may since have been mended.
        told, retold = list(_hand_events(hand)), list(_hand_events(twin))
        # Only the last hand can have gone on since, and not if a ruling ended it.
        may_grow = index == len(short.hands) and hand.ruling in (None, twin.ruling)
        if told != (retold[: len(told)] if may_grow else retold):
            return False
        if not (hand.actions or twin.actions) and _are_other_lines(hand, twin):
            return False
        deals = zip(hand.deal or (), twin.deal or (), strict=False)
        if hand.deal and twin.deal and len(hand.deal) != len(twin.deal):
            return False
        if any(one is not None and two is not None and one != two for one, two in deals):
            return False
    return True


def _are_other_lines(hand: Hand, twin: Hand) -> bool:
    """With no actions to tell two hands apart, whatever else they differ in does."""
    claims = ["levels", "won_by", "levels_gained"]
    results = _differing(hand.result, twin.result, claims) if hand.result and twin.result else []
    return bool(results or _differing(hand, twin, ["level", "levels", "position", "landlord", "dealer"]))


def united(earlier: Match, later: Match) -> Match:
    """One record with all that either tells. Where they differ, the longer wins, then the later."""
    lesser, greater = sorted((earlier, later), key=length)
    hands = [_united_hand(*twins) for twins in zip(lesser.hands, greater.hands, strict=False)]
    if length(lesser) < length(greater):
        # How a match ended is no longer so once it has gone on.
        lesser = replace(lesser, winner=None, stopped=False, final_levels=None)
    return replace(
        _filled(greater, lesser), tags=earlier.tags | later.tags, hands=hands + greater.hands[len(hands) :]
    )


def _united_hand(lesser: Hand, greater: Hand) -> Hand:
    if lesser == greater:
        return greater
    if len(lesser.actions) < len(greater.actions):
        lesser = replace(lesser, result=None, ruling=None)
    hand = _filled(greater, lesser)
    actions = [_filled(action, twin) for action, twin in zip(greater.actions, lesser.actions, strict=False)]
    hand = replace(hand, actions=actions + greater.actions[len(actions) :])
    if lesser.deal and greater.deal:
        hand.deal = tuple(
            two if one is None else one for one, two in zip(greater.deal, lesser.deal, strict=True)
        )
    return hand


def _filled(claims: _C, other: _C) -> _C:
    """`claims`, with the fields that it leaves out taken from `other`."""
    if claims == other:
        return claims
    return replace(claims, **(_stated(other) | _stated(claims)))


def _stated(claims: Claims) -> dict[str, Any]:
    """The fields that a log spelt out: all but those left at their defaults."""
    stated = zip(claims.__struct_fields__, astuple(claims), _defaults(type(claims)), strict=True)
    return {name: value for name, value, default in stated if value is not None and value is not default}


@cache
def _defaults(kind: type[Claims]) -> tuple[Any, ...]:
    return tuple(field.default for field in fields(kind))


def disagreements(match: Match, other: Match) -> list[str]:
    """The claims that two records of one match both make, and make differently."""
    pairs: list[tuple[Claims, Claims]] = [(match, other)] if length(match) == length(other) else []
    for hand, twin in zip(match.hands, other.hands, strict=False):
        if hand == twin:
            continue
        pairs.append((hand, twin))
        if hand.result and twin.result and len(hand.actions) == len(twin.actions):
            pairs += [(_canonical(hand.result), _canonical(twin.result))]
        pairs += zip(hand.actions, twin.actions, strict=False)
    return sorted(
        {name for one, two in pairs if one != two for name in _differing(one, two, _CHECKED_CLAIMS)}
    )


def _differing(claims: Claims, other: Claims, names: Container[str]) -> list[str]:
    ours, theirs = _stated(claims), _stated(other)
    return [name for name in ours if name in names and name in theirs and ours[name] != theirs[name]]


def _canonical(result: Result) -> Result:
    """Logs list the two losers of a Guandan double win in either order, or not at all."""
    finish = finishes(result.order or ())
    if len(finish) != 1:  # None fits an order of more than four seats, which is another game's.
        return result
    ((first, last),) = finish
    return replace(result, order=(first, partner_of(first)) if last is None else (first, None, None, last))


def _heading(match: Match) -> tuple[Any, ...]:
    return match.game, match.id, moment_of(match), own_names(match)


def _events(match: Match) -> Iterator[tuple[Any, ...]]:
    if not match.hands and match.final_levels:
        yield match.final_levels
    for hand in match.hands:
        yield from _hand_events(hand)


def _hand_events(hand: Hand) -> Iterator[tuple[Any, ...]]:
    """What happened in a hand: its actions, or on a score sheet its result."""
    yield from map(_deed, hand.actions)
    if not hand.actions and hand.result:
        yield _canonical(hand.result).order, hand.result.winner, hand.result.scores


def _deed(action: Action) -> tuple[Any, ...]:
    return action.seat, action.type, action.cards or None, action.to, action.value, action.refused


def _hash(value: Any, digits: int) -> str:
    return sha256(encode(value)).hexdigest()[:digits]
