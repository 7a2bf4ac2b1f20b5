"""The moves that are worth trying at one decision, and what comes of each on a deal that fits the view.

Results are for the seat on turn: levels in Guandan, and points in the other two games.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from msgspec.structs import replace

from paipu.engine.bots import fast
from paipu.engine.expert import Expert
from paipu.engine.kernel.bridge import game_of, move_of, numbered
from paipu.engine.kernel.compiling import Array
from paipu.engine.kernel.game import stake
from paipu.engine.kernel.playouts import play_out, try_moves
from paipu.engine.kernel.shapes import packed
from paipu.engine.kernel.tables import tabulated
from paipu.engine.kernel.weighing import list_options, unit_of, weigh_options
from paipu.engine.standings import Standings, supposed
from paipu.engine.unseen import Unseen
from paipu.rules.cards import NO_CARDS
from paipu.rules.doudizhu import DoudizhuState
from paipu.rules.move import Move
from paipu.rules.state import HandState
from paipu.rules.table import Table

#: Two moves that differ only in their suits are one, unless the network finds so many units between them.
_HARMLESS = 0.02
#: One move on a `HandState` takes as long as weighing so many moves in the kernel.
_WORK_OF_A_STEP = 120


class Breadth(NamedTuple):
    """At most so many moves are tried, and only those within so many units of the network's best."""

    most: int
    within: float


class Trial(Protocol):
    opinion: Standings
    """What the network makes of the moves."""
    made: int | None
    """Which of them is the move that was made, if one was given. It is always tried."""
    is_forced: bool
    unit: float
    """A result of ordinary size, at this stake."""

    def move(self, number: int) -> Move: ...

    def run(self, deals: int, numbers: Array) -> tuple[Array, int]:
        """The result of those moves on so many new deals, a row for each, and the work that it took."""


def trial_at(view: HandState, expert: Expert, breadth: Breadth, seed: int, made: Move | None = None) -> Trial:
    return (_InPlay if view.phase == "play" else _BeforePlay)(view, expert, breadth, seed, made)


def worth(state: HandState, seat: int) -> int:
    """What one of the kernel's points is worth to the seat. The kernel knows nothing of bids and doubles."""
    if not isinstance(state, DoudizhuState) or state.landlord is None:
        return 1
    shares = state.table.seats - 1 if seat == state.landlord else 1
    shares = state.doubling.shares(seat) if state.doubling else shares
    return int(state.table.rules.base_score) * (state.stake or 1) * shares


def meanings(move: Move, view: HandState) -> list[Move]:
    """A play whose reading is left open may mean any of these. It is taken to mean what serves it best."""
    if move.reading or not move.cards:
        return [move]
    return [replace(move, reading=reading) for reading in view.read(move.seat, move.cards)[0]]


def likeness(move: Move, table: Table) -> Hashable:
    """Equal for moves that differ only in their suits."""
    return move.value, move.reading, packed(move.cards or NO_CARDS, table)


class _Shortlist:
    def __init__(self, view: HandState, expert: Expert, seed: int) -> None:
        self._view, self._expert, self._seed = view, expert, seed
        self._unseen: Unseen | None = None
        self.unit = 1.0

    def _choose(
        self, likes: Sequence[Hashable], opinions: Array, breadth: Breadth, made: int | None
    ) -> list[int]:
        """Moves with equal `likes` differ only in their suits. Returns the numbers of those to try."""
        in_order, best_of = np.argsort(-opinions, kind="stable").tolist(), dict[Hashable, int]()
        for number in in_order:
            best_of.setdefault(likes[number], number)
        if made is not None and opinions[made] > opinions[best_of[likes[made]]] - _HARMLESS * self.unit:
            best_of[likes[made]] = made
        least = opinions.max() - breadth.within * self.unit
        liked = [number for number in best_of.values() if opinions[number] > least][: breadth.most]
        chosen = liked if made is None or made in liked else [*liked, made]
        holdings = self._view.holdings
        in_talon = holdings.pool.size + self._view.own.size if self._view.table.game == "gandengyan" else 0
        self.opinion = supposed(opinions[chosen], self.unit, max(sum(holdings.counts), in_talon))
        self.made = None if made is None else chosen.index(made)
        self.is_forced = len(best_of) == len(chosen) == 1
        return chosen

    @property
    def unseen(self) -> Unseen:
        self._unseen = self._unseen or Unseen(self._view, self._seed)
        return self._unseen


class _InPlay(_Shortlist):
    def __init__(
        self, view: HandState, expert: Expert, breadth: Breadth, seed: int, made: Move | None
    ) -> None:
        super().__init__(view, expert, seed)
        self._arguments = tabulated(view.table).numbers, expert.network_for(view.table.game)
        game, mind, self._worth = game_of(view), expert.mind, worth(view, view.turn)
        self.unit = self._worth * stake(game) * unit_of(self._arguments[0])
        count, meant = list_options(self._arguments[0], game, mind), meanings(made, view) if made else []
        mind["moves"]["count"] = end = count + len(meant)
        mind["moves"]["listed"][count:end] = [numbered(move, view.table) for move in meant]
        weigh_options(*self._arguments, game, mind)
        listed, opinions = mind["moves"]["listed"][:end], mind["values"][:end] * self._worth
        number = count + int(np.argmax(opinions[count:])) if meant else None
        self._made = None if number is None else meant[number - count]
        likes = listed[["ranks", "reading"]].tolist()
        self._moves = listed[self._choose(likes, opinions, breadth, number)]

    def move(self, number: int) -> Move:
        return self._made if self._made and number == self.made else move_of(self._moves[number], self._view)

    def run(self, deals: int, numbers: Array) -> tuple[Array, int]:
        results, mind = np.zeros((deals, len(numbers))), self._expert.mind
        before = int(mind["weighed"])
        try_moves(*self._arguments, self.unseen.deals(deals), self._moves[numbers], results, mind)
        return results * self._worth, int(mind["weighed"]) - before


class _BeforePlay(_Shortlist):
    """A bid, a double, a tribute or a returned card."""

    def __init__(
        self, view: HandState, expert: Expert, breadth: Breadth, seed: int, made: Move | None
    ) -> None:
        super().__init__(view, expert, seed)
        moves, scale = [*view.legal(), *([made] if made else [])], worth(view, view.turn)
        self.unit = scale
        if isinstance(view, DoudizhuState) and view.auction:
            scale = view.table.rules.base_score
            highest = max(view.auction.after(value).stake for value in view.auction.allowed())
            self.unit = scale * highest * (view.table.seats - 1)
        opinions = scale * np.array(expert.values_before_play(view, moves))
        likes = [likeness(move, view.table) for move in moves]
        chosen = self._choose(likes, opinions, breadth, len(moves) - 1 if made else None)
        self._moves = [moves[number] for number in chosen]

    def move(self, number: int) -> Move:
        return self._moves[number]

    def run(self, deals: int, numbers: Array) -> tuple[Array, int]:
        before, steps = int(self._expert.mind["weighed"]), 0
        results = np.zeros((deals, len(numbers)))
        for row, dealt in zip(results, self.unseen.states(deals), strict=True):
            for column, number in enumerate(numbers):
                state = self._to_the_first_lead(dealt.made(self._moves[number]))
                row[column], steps = self._played_out(state), steps + len(state.history) - len(dealt.history)
        return results, int(self._expert.mind["weighed"]) - before + steps * _WORK_OF_A_STEP

    def _to_the_first_lead(self, state: HandState) -> HandState:
        """Weighing every card that could be given would take as long as the hand, so `fast` chooses those."""
        while state.phase not in ("play", "over"):
            bot = self._expert if isinstance(state, DoudizhuState) else fast
            state = state.made(bot(state.seen_by(state.turn)))
        return state

    def _played_out(self, state: HandState) -> float:
        if state.phase == "over":  # Nobody bid.
            return 0.0
        seat, network = self._view.turn, self._expert.network_for(state.table.game)
        return worth(state, seat) * play_out(
            tabulated(state.table).numbers, network, game_of(state), seat, self._expert.mind
        )
