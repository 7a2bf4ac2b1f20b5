"""Checks that a match makes sense for its game, before any rule is applied to it.

A fault here means that we cannot tell what happened. It accuses nobody.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from paipu.log.dates import read_date
from paipu.log.limits import check_count, check_depth
from paipu.log.model import Action, Hand, Match
from paipu.log.record import Record
from paipu.rules.games import GAMES, Game
from paipu.rules.options import Override
from paipu.words.errors import FieldError, PaipuError, unknown_name

REQUIRED_FIELDS = {
    "play": ("cards",),
    "tribute": ("cards", "to"),
    "return": ("cards", "to"),
    "bid": ("value",),
}


class _Table(NamedTuple):
    game: Game
    seats: int


def seats_at(match: Match, rules: Any) -> int:
    """How many seats the table has. Where the rules leave that open, the log shows it."""
    allowed = GAMES[match.game].seats(rules)
    if match.game == "doudizhu" and match.hands and all(map(_is_two_handed, match.hands)):
        return 2
    if len(allowed) == 1:
        return allowed[0]
    listed = listed_seats(match)
    if listed is not None and listed in allowed:
        return listed
    if listed is not None:
        raise FieldError(
            "players" if match.players else "hands", "seats", count=listed, allowed=list(allowed)
        )
    named = [action.seat for hand in match.hands for action in hand.actions]
    named += [hand.dealer or 0 for hand in match.hands]
    named += [hand.result.winner or 0 for hand in match.hands if hand.result]
    return min(max(*named, 0, allowed[0] - 1) + 1, allowed[-1])


def listed_seats(match: Match) -> int | None:
    """The length of the log's first list that has one entry a seat."""
    results = (hand.result.scores or hand.result.left for hand in match.hands if hand.result)
    lists = (match.players, *(hand.deal for hand in match.hands), *results)
    return next((len(by_seat) for by_seat in lists if by_seat is not None), None)


def _is_two_handed(hand: Hand) -> bool:
    return hand.position is not None and len(hand.deal or ()) == 2


def rules_for(record: Record, override: Override | None = None) -> Any:
    """The options to replay a record under. Raises FieldError at the first field that makes no sense."""
    match = record.match
    game = GAMES[match.game]
    check_count("hands", len(match.hands))
    for field, value in (("", match.unknown), ("tags", match.tags), ("rules", match.rules)):
        if value:
            check_depth(field, value)
    try:
        rules = game.rules.resolve(record.checked_under or match.rules, override)
    except PaipuError as error:
        raise FieldError.caused_by("rules", error) from None
    table = _Table(game, seats_at(match, rules))
    _check_one_a_seat("players", match.players, table)
    if match.team_names and match.game != "guandan":
        raise FieldError("team_names", "no_teams")
    if match.not_played and (match.hands or match.final_levels or match.winner is not None):
        raise FieldError("not_played", "played_after_all")
    if match.played_at is not None:
        try:
            read_date(match.played_at)
        except PaipuError as error:
            raise FieldError.caused_by("played_at", error) from None
    for index, hand in enumerate(match.hands):
        _check_hand(f"hands[{index}]", hand, table)
    return rules


def _check_hand(path: str, hand: Hand, table: _Table) -> None:
    _check_one_a_seat(f"{path}.deal", hand.deal, table)
    _check_order(f"{path}.previous_order", hand.previous_order, table)
    _check_seats(f"{path}.dealer", [hand.dealer], table)
    _check_seats(f"{path}.landlord", [hand.landlord], table)
    if hand.position:
        _check_seats(f"{path}.position.turn", [hand.position.turn], table)
        _check_order(f"{path}.position.out", hand.position.out, table)
    check_count(f"{path}.actions", len(hand.actions))
    if hand.gaps and max(hand.gaps) > len(hand.actions):
        raise FieldError(f"{path}.gaps", "gap_past_the_end", steps=len(hand.actions))
    for part in (hand, hand.result, hand.position, hand.ruling):
        if part and part.unknown:
            check_depth(path, part.unknown)
    # Nearly all actions are plainly sound plays and passes, and need no closer look.
    seats, kinds = table.seats, (None, *table.game.kinds)
    for index, action in enumerate(hand.actions):
        cards = action.cards
        plain = action.type == "pass" if cards is None else action.type == "play" and cards.size
        if not (plain and action.seat < seats and action.to is None and action.kind in kinds):
            _check_action(f"{path}.actions[{index}]", action, table)
        if action.tags or action.unknown:
            check_depth(f"{path}.actions[{index}].tags", action.tags)
            check_depth(f"{path}.actions[{index}]", action.unknown)
    if hand.result:
        _check_order(f"{path}.result.order", hand.result.order, table)
        _check_seats(f"{path}.result.winner", [hand.result.winner], table)
        _check_one_a_seat(f"{path}.result.scores", hand.result.scores, table)
        _check_one_a_seat(f"{path}.result.left", hand.result.left, table)


def _check_action(path: str, action: Action, table: _Table) -> None:
    if action.type not in table.game.action_types:
        raise FieldError.caused_by(f"{path}.type", unknown_name("type", action.type, table.game.action_types))
    if action.kind is not None and action.kind not in table.game.kinds:
        raise FieldError.caused_by(f"{path}.kind", unknown_name("kind", action.kind, table.game.kinds))
    _check_seats(f"{path}.seat", [action.seat], table)
    _check_seats(f"{path}.to", [action.to], table)
    if action.type == "pass" and action.cards:
        raise FieldError(f"{path}.cards", "pass_with_cards")
    if action.refused and action.raw is not None and not action.cards:
        return
    for name in REQUIRED_FIELDS.get(action.type, ()):
        value = getattr(action, name)
        if value is None or (name == "cards" and not value):
            why = "play_needs_cards" if action.type == "play" else "action_needs"
            raise FieldError(f"{path}.{name}", why, type=action.type, name=name)
    if action.type in ("tribute", "return", "draw") and action.cards and action.cards.size > 1:
        raise FieldError(f"{path}.cards", "one_card", type=action.type)


def _check_one_a_seat(path: str, entries: Sequence[object] | None, table: _Table) -> None:
    if entries is not None and len(entries) != table.seats:
        raise FieldError(path, "one_a_seat", count=len(entries), seats=table.seats)


def _check_order(path: str, order: Sequence[int | None] | None, table: _Table) -> None:
    named = [seat for seat in order or () if seat is not None]
    _check_seats(path, named, table)
    if len(set(named)) < len(named) or len(order or ()) > table.seats:
        raise FieldError(path, "seat_twice", seats=table.seats)


def _check_seats(path: str, seats: Iterable[int | None], table: _Table) -> None:
    for seat in seats:
        if seat is not None and seat >= table.seats:
            raise FieldError(path, "no_such_seat", number=seat, last=table.seats - 1)
