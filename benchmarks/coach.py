"""Whether the coach's grades can be trusted, and how long they take.

In each hand one seat is played by the bot under test, and the others by `expert`.
"""

import argparse
import random
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.stats import t as student

from paipu.api.lineup import Lineup
from paipu.coach.grading.assess import assess
from paipu.coach.grading.model import EFFORTS, FAULTS, Assessment, Question
from paipu.engine.bots import BOTS, Bot
from paipu.engine.matches import Host
from paipu.engine.unseen import Unseen
from paipu.rules.cards import NATURAL_RANKS
from paipu.rules.games import GAMES
from paipu.rules.move import Move
from paipu.rules.state import HandState
from paipu.store.workers import Workers

_DANZERO = Path(__file__).parents[2] / "shared" / "yardsticks" / "danzero.py"
_RULES = {"guandan": "duplicate", "doudizhu": "standard", "gandengyan": "standard"}
#: A random move is planted at every so many of master's choices. Advice is played out on so many deals.
_PLANT_EVERY, _DEALS = 3, 12


class Played(NamedTuple):
    choices: list[tuple[HandState, Move]]
    """The whole state before each decision of the seat under test, and its move."""
    result: int


def played(game: str, bot: str, number: int) -> Played:
    """Every bot gets the same deals."""
    rng, known = random.Random(f"coach/{game}/{number}"), GAMES[game]
    rules = known.rules.resolve(_RULES[game])
    seats, choices = known.seats_for(rules, None), []
    state = known.deal(known.table(rules, rng.choice(NATURAL_RANKS), seats), rng)
    bots = [Lineup({bot: bot}, 1)[bot](rng), *(BOTS["expert"](rng) for _ in range(1, seats))]
    ended, _ = Host(game, rules, bots).play_alone(state)
    for move in ended.history:
        choices += [(state, move)] * (move.seat == 0 and move.type != "draw")
        state = state.made(move)
    return Played(choices, (ended.points() or [0])[0])


def graded(state: HandState, move: Move, effort: str) -> Assessment:
    return assess(Question(state.seen_by(state.turn), move), EFFORTS[effort])


def _outside(game: str) -> list[str]:
    return [str(_DANZERO)] * (game == "guandan" and _DANZERO.exists() and bool(find_spec("onnxruntime")))


def _loss(game: str, bot: str, number: int) -> tuple[float, int]:
    hand = played(game, bot, number)
    return sum(graded(*choice, "quick").loss for choice in hand.choices), hand.result


def order(game: str, hands: int, workers: Workers) -> Iterator[str]:
    """Loss a hand at `quick`, beside what the results of the same hands say."""
    last = None
    for bot in ("random", "fast", "strong", *_outside(game), "expert"):
        both = np.array(list(workers.map(partial(_loss, game, bot), range(hands))))
        yield f"{Path(bot).stem:8} loses {_mean(both[:, 0])}, and wins {_mean(both[:, 1])}"
        if last is not None:
            yield f"{'':8} less than the bot before by {_mean(last[:, 0] - both[:, 0])}"
        last = both


def _planted(game: str, number: int) -> tuple[list[Assessment], list[Assessment]]:
    rng, own, planted = random.Random(number), list[Assessment](), []
    for state, move in played(game, "master", number).choices:
        if (found := graded(state, move, "normal")).grade != "forced":
            own.append(found)
            tries = (BOTS["random"](rng)(state.seen_by(0)) for _ in range(50))
            other = next((tried for tried in tries if _ranks(tried) != _ranks(move)), None)
            if other and (len(own) + number) % _PLANT_EVERY == 0:
                planted.append(graded(state, other, "normal"))
    return own, planted


def _ranks(move: Move) -> object:
    return move.value, move.cards and move.cards.bare()


def planted(game: str, hands: int, workers: Workers) -> Iterator[str]:
    """How `normal` grades master's own moves, and random ones in their place."""
    each = list(workers.map(partial(_planted, game), range(hands)))
    for part, name in enumerate(("master's own moves", "planted moves")):
        found = [one for hand in each for one in hand[part]]
        mistakes, faults = sum(one.is_mistake for one in found), sum(one.grade in FAULTS for one in found)
        yield f"{name}: {len(found)}, of which {mistakes} are called mistakes, and {faults} any fault"


def _players_out(game: str) -> list[str]:
    """`expert` is the coach's own network, and the others had no part in the advice."""
    return ["strong", *_outside(game), "expert"]


def _confirmed(game: str, number: int) -> list[list[float]]:
    rows, bots = [], [Lineup({name: name}, 1)[name](random.Random(1)) for name in _players_out(game)]
    for state, move in played(game, "strong", number).choices:
        if (found := graded(state, move, "normal")).is_mistake:
            deep, better = graded(state, move, "deep"), found.best.move
            deals = [state, *(_fresh_deals(state) if game != "gandengyan" else ())]
            gains = (
                float(
                    np.mean(
                        [
                            _played_out(deal.made(better), bot) - _played_out(deal.made(move), bot)
                            for deal in deals
                        ]
                    )
                )
                for bot in bots
            )
            rows.append([found.loss, deep.loss, deep.grade in FAULTS, *gains])
    return rows


def _fresh_deals(state: HandState) -> Iterator[HandState]:
    return Unseen(state.seen_by(0), seed=99).states(_DEALS - 1)


def _played_out(state: HandState, bot: Bot) -> int:
    while state.phase != "over":
        state = state.made(state.legal()[0] if state.phase == "draw" else bot(state.seen_by(state.turn)))
    return (state.points() or [0])[0]


def confirmed(game: str, hands: int, workers: Workers) -> Iterator[str]:
    """What becomes of the mistakes that `normal` finds in the play of `strong`."""
    rows = np.array([row for hand in workers.map(partial(_confirmed, game), range(hands)) for row in hand])
    stated, deep, is_clear, *gains = rows.T
    yield f"{len(rows)} mistakes: {(deep > 0).sum()} still lose at deep, and {is_clear.sum():.0f} clearly"
    yield f"stated loss {stated.mean():.2f}, at deep {deep.mean():.2f}"
    for bot, gain in zip(_players_out(game), gains, strict=True):
        yield f"the advised move gains {_mean(gain)} when {Path(bot).stem} plays both out"


def speed(game: str, hands: int, workers: Workers) -> Iterator[str]:
    """Seconds for one seat of `strong`, on two threads as a review of one hand has."""
    each = [played(game, "strong", number).choices for number in range(hands + 1)]
    for effort in ("quick", "normal"):
        times = []
        for choices in each:
            started = time.monotonic()
            with ThreadPoolExecutor(2) as threads:
                list(threads.map(partial(graded, effort=effort), *zip(*choices, strict=True)))
            times.append(time.monotonic() - started)
        yield f"{effort}: median {np.median(times[1:]):.2f} s, most {max(times[1:]):.2f} s"


def _mean(values: Sequence[float] | np.ndarray) -> str:
    half = student.ppf(0.975, len(values) - 1) * np.std(values, ddof=1) / np.sqrt(len(values))
    return f"{np.mean(values):+.2f} ± {half:.2f}"


#: Each part, with how many hands it takes of each game.
PARTS: dict[Callable[[str, int, Workers], Iterator[str]], dict[str, int]] = {
    speed: {"guandan": 10},
    order: dict.fromkeys(GAMES, 30),
    planted: {"guandan": 16, "doudizhu": 30, "gandengyan": 60},
    confirmed: {"guandan": 20, "doudizhu": 40, "gandengyan": 150},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[part.__name__ for part in PARTS], action="append")
    parser.add_argument("--game", choices=list(GAMES))
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    for part, games in PARTS.items():
        for game, hands in games.items():
            if part.__name__ in (arguments.only or [part.__name__]) and arguments.game in (None, game):
                for line in part(game, hands, Workers(arguments.jobs)):
                    print(f"{game}, {part.__name__}, {hands} hands: {line}", flush=True)


if __name__ == "__main__":
    main()
