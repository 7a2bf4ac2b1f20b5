"""Checks that a match makes sense for its game, before any rule is applied to it.

A fault here means that we cannot tell what happened. It accuses nobody.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from paipu.cards import Cards, any_lack_suits
from paipu.errors import FieldError, PaipuError, unknown_name
from paipu.log.dates import read_date
from paipu.log.model import Action, Hand
from paipu.log.record import Record
from paipu.rules.games import GAMES, Game
from paipu.rules.options import Override

REQUIRED_FIELDS = {
    "play": ("cards",),
    "tribute": ("cards", "to"),
    "return": ("cards", "to"),
    "bid": ("value",),
}
#: Ten times the longest hand that the rules allow for.
MOST_ACTIONS = 5000


def rules_for(record: Record, override: Override | None = None) -> Any:
    """The options to replay a record under. Raises FieldError at the first field that makes no sense."""
    match = record.match
    if match.game not in GAMES:
        raise FieldError("game", "game_not_supported", game=match.game, known=list(GAMES))
    game = GAMES[match.game]
    try:
        rules = game.rules.resolve(record.checked_under or match.rules, override)
    except PaipuError as error:
        raise FieldError.caused_by("rules", error) from None
    _check_one_a_seat("players", match.players, game)
    if match.played_at is not None:
        try:
            read_date(match.played_at)
        except PaipuError as error:
            raise FieldError.caused_by("played_at", error) from None
    for index, hand in enumerate(match.hands):
        _check_hand(f"hands[{index}]", hand, game)
    return rules


def _check_hand(path: str, hand: Hand, game: Game) -> None:
    _check_holdings(f"{path}.deal", hand.deal, game)
    _check_order(f"{path}.previous_order", hand.previous_order, game)
    if hand.position:
        _check_seats(f"{path}.position.turn", [hand.position.turn], game)
        _check_order(f"{path}.position.out", hand.position.out, game)
    if len(hand.actions) > MOST_ACTIONS:
        raise FieldError(f"{path}.actions", "too_many_actions", count=len(hand.actions), most=MOST_ACTIONS)
    # Nearly all actions are plainly sound plays and passes, and need no closer look.
    seats, kinds = game.seats, (None, *game.kinds)
    bare = game.needs_suits and any_lack_suits([it.cards for it in hand.actions if it.cards is not None])
    for index, action in enumerate(hand.actions):
        cards = action.cards
        plain = action.type == "pass" if cards is None else action.type == "play" and cards.size
        if bare or not (plain and action.seat < seats and action.to is None and action.kind in kinds):
            _check_action(f"{path}.actions[{index}]", action, game)
    if hand.result:
        _check_order(f"{path}.result.order", hand.result.order, game)
        _check_holdings(f"{path}.result.left", hand.result.left, game)


def _check_action(path: str, action: Action, game: Game) -> None:
    if action.type not in game.action_types:
        raise FieldError.caused_by(f"{path}.type", unknown_name("type", action.type, game.action_types))
    if action.kind is not None and action.kind not in game.kinds:
        raise FieldError.caused_by(f"{path}.kind", unknown_name("kind", action.kind, game.kinds))
    _check_seats(f"{path}.seat", [action.seat], game)
    _check_seats(f"{path}.to", [action.to], game)
    _check_suits(f"{path}.cards", action.cards, game)
    if action.type == "pass" and action.cards:
        raise FieldError(f"{path}.cards", "pass_with_cards")
    if action.refused and action.raw is not None and not action.cards:
        return
    for name in REQUIRED_FIELDS.get(action.type, ()):
        value = getattr(action, name)
        if value is None or (name == "cards" and not value):
            raise FieldError(f"{path}.{name}", "action_needs", type=action.type, name=name)
    if action.type in ("tribute", "return") and action.cards and action.cards.size > 1:
        raise FieldError(f"{path}.cards", "one_card", type=action.type)


def _check_holdings(path: str, holdings: Sequence[Cards | None] | None, game: Game) -> None:
    _check_one_a_seat(path, holdings, game)
    for seat, cards in enumerate(holdings or ()):
        _check_suits(f"{path}[{seat}]", cards, game)


def _check_suits(path: str, cards: Cards | None, game: Game) -> None:
    if cards and game.needs_suits and any_lack_suits([cards]):
        raise FieldError(path, "needs_suits", cards=str(cards))


def _check_one_a_seat(path: str, entries: Sequence[object] | None, game: Game) -> None:
    if entries is not None and len(entries) != game.seats:
        raise FieldError(path, "one_a_seat", count=len(entries), seats=game.seats)


def _check_order(path: str, order: Sequence[int | None] | None, game: Game) -> None:
    named = [seat for seat in order or () if seat is not None]
    _check_seats(path, named, game)
    if len(set(named)) < len(named) or len(order or ()) > game.seats:
        raise FieldError(path, "seat_twice", seats=game.seats)


def _check_seats(path: str, seats: Iterable[int | None], game: Game) -> None:
    for seat in seats:
        if seat is not None and seat >= game.seats:
            raise FieldError(path, "no_such_seat", number=seat, last=game.seats - 1)
