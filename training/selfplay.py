"""Has a network play against itself, and turns each decision into something to learn from."""

import random
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from paipu.engine.bots import fast
from paipu.engine.expert import Expert
from paipu.engine.kernel.bridge import game_of
from paipu.engine.kernel.compiling import Array, Record, record_type
from paipu.engine.kernel.game import points, stake, step, turn_of
from paipu.engine.kernel.inputs import INPUTS
from paipu.engine.kernel.tables import tabulated
from paipu.engine.kernel.weighing import appraise, list_options, look_after, unit_of, weigh_options
from paipu.rules.doudizhu import DoudizhuState
from paipu.rules.move import Move
from paipu.rules.state import HandState
from paipu.rules.trick import NOBODY

#: A position that a seat chose, and what it should have been valued at.
LESSON = record_type(
    inputs=(np.int8, INPUTS),
    seat=np.int64,
    stake=np.float64,
    value=np.float64,  # As the network saw it, in points.
    best=np.float64,  # The value of the best move at that turn.
    target=np.float32,  # In the network's own units.
    is_taught=np.bool_,  # A move that ends the hand has an exact value, which needs no network.
)
MOST_LESSONS_A_HAND = 600
#: How much of a target comes from what followed the seat's next decision, and not from that decision's value.
LAMBDA = 0.7
_RANDOM_BIDS = 0.1
_Function = TypeVar("_Function", bound=Callable[..., Any])


class SelfPlay:
    def __init__(self, deal: Callable[[random.Random], HandState], network: Record, seed: str) -> None:
        self._deal, self._network, self._rng = deal, network, random.Random(seed)
        self._expert, self.hands = Expert(lambda _: network), 0
        _seed(self._rng.getrandbits(32))

    def fill(self, lessons: Array, exploration: float) -> Array:
        """Plays until `lessons` is nearly full, and returns those that were filled."""
        count = 0
        while count + MOST_LESSONS_A_HAND < len(lessons):
            count += self._play_hand(lessons[count:], exploration)
        return lessons[:count]

    def _play_hand(self, lessons: Array, exploration: float) -> int:
        dealt = state = self._deal(self._rng)
        while state.phase not in ("play", "over"):
            state = state.made(self.before_play(state.seen_by(state.turn)))
        if state.phase == "over":
            return 0
        count = 0
        if isinstance(dealt, DoudizhuState) and isinstance(state, DoudizhuState) and dealt.auction:
            for count, seat in enumerate(range(state.table.seats), start=1):
                value = self._expert.appraise_role(dealt, seat, state.landlord or 0, state.stake or 1)
                _note(lessons[count - 1], self._expert.mind, seat, 1.0, value, value)
        self.hands += 1
        table, game = tabulated(state.table).numbers, game_of(state)
        return int(_play_out(table, self._network, game, self._expert.mind, lessons, count, exploration))

    def before_play(self, view: HandState) -> Move:
        """Weighing every card that could be returned would take as long as the hand, so `fast` chooses it."""
        if view.phase != "bid":
            return fast(view)
        return self._rng.choice(view.legal()) if self._rng.random() < _RANDOM_BIDS else self._expert(view)


def jitted(function: _Function) -> _Function:
    """Unlike the kernel's, these functions make arrays, and are not worth a cache."""
    return cast(_Function, numba.njit(function))


@jitted
def _seed(seed: int) -> None:
    np.random.seed(seed)


@jitted
def _play_out(
    table: Record, network: Record, game: Record, mind: Record, lessons: Array, count: int, exploration: float
) -> int:
    for seat in range(0 if table.drawers else table.seats):  # Gan Deng Yan has no decision before the play.
        value = appraise(table, network, game, seat, mind)
        _note(lessons[count], mind, seat, 1.0, value, value)
        count += 1
    while turn_of(table, game) != NOBODY:
        chosen = 0
        if list_options(table, game, mind) > 1:
            best = weigh_options(table, network, game, mind)
            chosen = explore(mind, exploration, stake(game) * unit_of(table))
            is_taught = look_after(table, game, chosen, mind)
            _note(
                lessons[count],
                mind,
                turn_of(table, game),
                stake(mind.after),
                mind.values[chosen],
                mind.values[best],
            )
            lessons[count].is_taught = is_taught
            count += 1
        step(table, game, mind.moves.listed[chosen])
    for seat in range(table.seats):
        set_targets(lessons[:count], seat, points(table, game, seat) * stake(game), unit_of(table))
    return count


@jitted
def explore(mind: Record, exploration: float, unit: float) -> int:
    """Now and then any move, and otherwise the best one after a little noise."""
    if np.random.random() < exploration / 2:
        return int(np.random.randint(mind.moves.count))
    noise = np.random.gumbel(0.0, exploration * unit, mind.moves.count)
    return int(np.argmax(mind.values[: mind.moves.count] + noise))


@jitted
def _note(lesson: Record, mind: Record, seat: int, stake: float, value: float, best: float) -> None:
    for number in range(INPUTS):
        lesson.inputs[number] = mind.sight.inputs[number]
    lesson.seat, lesson.stake, lesson.value, lesson.best, lesson.is_taught = seat, stake, value, best, True


@jitted
def set_targets(lessons: Array, seat: int, result: float, unit: float) -> None:
    """A λ-return over the seat's own decisions. What an exploring move gave away is credited back."""
    for lesson in lessons[::-1]:
        if lesson.seat == seat:
            lesson.target = result / lesson.stake / unit
            result = lesson.best + LAMBDA * (result - lesson.value)
