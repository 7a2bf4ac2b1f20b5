"""The move that a tap means, where the cards of the seat on turn are known."""

from paipu.rules.cards import Cards, read_cards
from paipu.rules.move import IllegalMoveError, Move
from paipu.rules.state import HandState
from paipu.show.board.entering import Tap, impossible
from paipu.show.view.players import Names
from paipu.words.errors import PaipuError


def move_of(tap: Tap, state: HandState, names: Names) -> Move:
    """Cards that were tapped by rank are given suits from the hand, with as few wilds as will do."""
    cards = read_cards(tap.cards)
    if cards.forgotten:
        raise PaipuError("forgotten_here", cards=str(cards))
    if state.phase != "play":
        fitting = [move for move in state.legal() if move.value == tap.value and _fits(move, cards)]
        move = (
            fitting[0]
            if fitting
            else Move(state.turn, "bid" if tap.deed == "bid" else "play", cards or None, value=tap.value)
        )
    elif not cards:
        move = state.move(None)
    else:
        fitting = [move for move in state.legal() if _fits(move, cards)]
        fitting.sort(key=lambda move: ((move.cards or cards) & state.table.wilds * 2).size)
        move = Move(state.turn, "play", fitting[0].cards if fitting and not state.own.holds(cards) else cards)
    try:
        return state.after(move).history[-1]
    except IllegalMoveError as error:
        raise impossible(error.fault, names) from None


def _fits(move: Move, tapped: Cards) -> bool:
    suited = Cards.named(name for name in tapped if len(name) > 1)
    return move.cards.bare() == tapped.bare() and move.cards.holds(suited) if move.cards else not tapped
