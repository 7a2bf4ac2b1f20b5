"""How fast the kernel plays, and how long its bots think."""

import random
import subprocess
import sys
import time

import numba
import numpy as np

from paipu.engine.bots import BOTS, Bot
from paipu.engine.kernel.bridge import game_of
from paipu.engine.kernel.compiling import Record, blank
from paipu.engine.kernel.game import step, turn_of
from paipu.engine.kernel.moves import MOVES, choose_suits, list_moves
from paipu.engine.kernel.tables import tabulated
from paipu.rules.cards import NATURAL_RANKS
from paipu.rules.games import GAMES
from paipu.rules.state import HandState
from paipu.rules.trick import NOBODY


def dealt(name: str, count: int) -> list[HandState]:
    game, rng = GAMES[name], random.Random(name)
    rules = game.rules.resolve(None)
    seats = game.seats_for(rules, None)
    return [game.deal(game.table(rules, rng.choice(NATURAL_RANKS), seats), rng) for _ in range(count)]


def _play_at_random(table: Record, game: Record, moves: Record) -> None:
    """Every play is listed, with every use of the wilds. The one that is drawn then gets its suits."""
    while turn_of(table, game) != NOBODY:
        hand = game.seats[turn_of(table, game)]
        list_moves(table, hand, game.top, False, moves)
        move = moves.listed[np.random.randint(moves.count)]
        choose_suits(table, hand, np.random.randint(1 << 62), move)
        step(table, game, move)


def time_playouts() -> None:
    states, moves, play = dealt("guandan", 3000), blank(MOVES), numba.njit(_play_at_random)
    games = [(tabulated(state.table).numbers, game_of(state)) for state in states]
    play(*games.pop(), moves)
    started = time.process_time()
    for table, game in games:
        play(table, game, moves)
    in_kernel, started, rng = (
        len(games) / (time.process_time() - started),
        time.process_time(),
        random.Random(1),
    )
    for state in states[:20]:
        while state.phase != "over":
            state = state.made(rng.choice(state.legal()))
    on_state = 20 / (time.process_time() - started)
    print(f"random Guandan hands a second: {in_kernel:,.0f}, and on the state {on_state:,.0f}")


def thinking_times(bot: Bot, states: list[HandState]) -> list[float]:
    """In milliseconds, of the moves that offer a choice."""
    times = []
    for state in states:
        while state.phase != "over":
            if len(moves := state.legal()) > 1:
                view, started = state.seen_by(state.turn), time.process_time()
                moves = [bot(view)]
                times.append(1000 * (time.process_time() - started))
            state = state.after(moves[0])
    return times


def main() -> None:
    time_playouts()
    for name, hands in (("guandan", 3), ("doudizhu", 8), ("gandengyan", 10)):
        states = dealt(name, 10 * hands)
        for bot, chosen in (("expert", states), ("master", states[:hands])):
            thinking_times(BOTS[bot](random.Random()), chosen)  # To warm up.
            times = thinking_times(BOTS[bot](random.Random()), chosen)
            print(f"{name:12}{bot}, ms a move: mean {np.mean(times):.1f}, most {max(times):.1f}", flush=True)
    seconds = {}
    for bot in ("expert", "expert", "fast"):
        started = time.monotonic()
        command = ["simulate", "--game", "doudizhu", "--bots", f"{bot},{bot},{bot}"]
        subprocess.run([sys.executable, "-m", "paipu_cli", *command], check=True, capture_output=True)
        seconds[bot] = time.monotonic() - started
    print(f"one hand takes {seconds['expert']:.1f} s with expert, and {seconds['fast']:.1f} s with fast")


if __name__ == "__main__":
    main()
