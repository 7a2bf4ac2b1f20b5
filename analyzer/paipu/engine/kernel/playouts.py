"""Plays hands out with the network in every seat, each on its own view."""

from paipu.engine.kernel.compiling import Array, Record, compiled
from paipu.engine.kernel.game import points, stake, step, turn_of
from paipu.engine.kernel.weighing import choose
from paipu.rules.trick import NOBODY


@compiled
def try_moves(
    table: Record, network: Record, deals: Array, moves: Array, results: Array, mind: Record
) -> None:
    """`results[deal, move]` becomes what the seat on turn gets by that move, where the cards lie so."""
    for deal in range(len(deals)):
        seat = turn_of(table, deals[deal])
        for move in range(len(moves)):
            mind.playout = deals[deal]
            step(table, mind.playout, moves[move])
            results[deal, move] = play_out(table, network, mind.playout, seat, mind)


@compiled
def play_out(table: Record, network: Record, game: Record, seat: int, mind: Record) -> float:
    """Plays the game to its end, and returns what that seat has won."""
    while turn_of(table, game) != NOBODY:
        step(table, game, mind.moves.listed[choose(table, network, game, mind)])
        mind.weighed += mind.moves.count == 1  # A forced move is work too.
    return points(table, game, seat) * stake(game)
