"""Seats a user's function at the simulator's table."""

import random
import runpy
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from traceback import extract_tb
from typing import Any

from paipu import log
from paipu.cards import Cards, Rank
from paipu.engine import Play, play_of
from paipu.errors import PaipuError
from paipu.rules.combination import Ranking, Reading, as_declared, weakest_first
from paipu.rules.games import ranking_of
from paipu.rules.guandan.seating import team_of
from paipu.rules.guandan.table import GuandanTable
from paipu.rules.trick import NOBODY, Trick
from paipu.steps import Action, action_of
from paipu.strategy.bots import BOTS, Maker
from paipu.strategy.guandan_bot import SensibleBot
from paipu.strategy.race_bot import SensibleRaceBot

Move = tuple[Cards, Reading]


@dataclass(frozen=True)
class Turn:
    """What a seat knows at its turn. Your bot's `play(turn)` returns one of `plays`, or None to pass."""

    game: str
    seat: int
    level: str | None
    held: tuple[str, ...]
    counts: tuple[int, ...]
    """How many cards each seat holds."""
    partners: tuple[int, ...]
    over: Play | None
    """The play to beat; None at a lead."""
    over_seat: int | None
    plays: tuple[Play, ...]
    """The legal ones, ordered as by `legal_plays`. There are none if the seat can only pass."""
    history: tuple[Action, ...]
    """The hand so far. A draw shows no card."""


def bots_named(words: Sequence[str]) -> tuple[list[str], dict[str, Maker]]:
    """The players' names and their makers. Each word is a built-in bot, or a file that defines `play`."""
    names, makers, files = [], dict(BOTS), dict[str, Path]()
    for word in words:
        if not word.lower().endswith(".py"):
            names.append(word.lower())
            continue
        path = Path(word)
        if path.stem in BOTS or files.setdefault(path.stem, path.resolve()) != path.resolve():
            raise PaipuError("own_bot.name_taken", path=word, name=path.stem)
        if path.stem not in makers:
            makers[path.stem] = partial(_OwnBot, path, _function_in(path))
        names.append(path.stem)
    return names, makers


def _function_in(path: Path) -> Callable[[Turn], object]:
    if not path.is_file():
        raise PaipuError("own_bot.no_file", path=str(path))
    sys.path.insert(0, str(path.resolve().parent))  # So that it finds its own modules, as when run alone.
    with _running(path):
        function = runpy.run_path(str(path), run_name=f"paipu_bot_{path.stem}").get("play")
    if not callable(function):
        raise PaipuError("own_bot.no_function", path=str(path))
    return function  # type: ignore[no-any-return]


@contextmanager
def _running(path: Path) -> Iterator[None]:
    """What a bot prints must not get into a log on standard output."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        lines = [it.lineno for it in extract_tb(error.__traceback__) if it.filename == str(path)]
        place = f"{path}:{lines[-1]}" if lines else str(path)
        raise PaipuError("own_bot.raised", place=place, error=f"{type(error).__name__}: {error}") from error


class _OwnBot:
    """The function plays the cards. `fast` bids, pays and returns for it."""

    def __init__(
        self, path: Path, function: Callable[[Turn], object], game: str, rules: Any, rng: random.Random
    ) -> None:
        self._path, self._function, self._game, self._rules = path, function, game, rules
        self.watch([])

    def watch(self, actions: Sequence[log.Action]) -> None:
        self._actions, self._history = actions, list[Action]()

    def give(self, hand: Cards, ranks: Sequence[Rank], table: GuandanTable) -> Cards:
        return SensibleBot().give(hand, ranks, table)

    def bid(self, hand: Cards, allowed: Sequence[int]) -> int:
        return SensibleRaceBot().bid(hand, allowed)

    def move(self, hand: Cards, counts: Sequence[int], trick: Trick, table: GuandanTable) -> Move | None:
        plays, sides = list(table.ranking.plays(hand, trick.top)), [team_of(it) for it in range(table.seats)]
        return self._ask(hand, plays, trick, counts, sides, table.ranking, table.ranking.level.name)

    def choose(
        self, hand: Cards, plays: Sequence[Move], trick: Trick, counts: Sequence[int], sides: Sequence[int]
    ) -> Move | None:
        return self._ask(hand, plays, trick, counts, sides, ranking_of(self._game, self._rules), None)

    def _ask(
        self,
        hand: Cards,
        moves: Sequence[Move],
        trick: Trick,
        counts: Sequence[int],
        sides: Sequence[int],
        ranking: Ranking,
        level: str | None,
    ) -> Move | None:
        self._history += [_in_public(it, ranking) for it in self._actions[len(self._history) :]]
        legal, seat, over = {play_of(*it, ranking): it for it in weakest_first(moves)}, trick.turn, None
        if trick.owner != NOBODY:
            last = next(it for it in reversed(self._history) if it.type == "play")
            over = play_of(Cards.named(last.cards), trick.top[0], ranking)
        turn = Turn(
            game=self._game,
            seat=seat,
            level=level,
            held=tuple(hand),
            counts=tuple(counts),
            partners=tuple(it for it, side in enumerate(sides) if side == sides[seat] and it != seat),
            over=over,
            over_seat=trick.owner if over else None,
            plays=tuple(legal),
            history=tuple(self._history),
        )
        with _running(self._path):
            answer = self._function(turn)
        if isinstance(answer, Play) and answer in legal:
            return legal[answer]
        if answer is not None:
            raise PaipuError("own_bot.not_a_play", path=str(self._path), answer=repr(answer))
        if over is None:
            raise PaipuError("own_bot.passed_on_lead", path=str(self._path))
        return None


def _in_public(action: log.Action, ranking: Ranking) -> Action:
    """The simulator declares a play's reading wherever it has several."""
    if action.type == "draw":
        return action_of(log.Action(action.seat, "draw"), None)
    readings = ranking.readings(action.cards) if action.type == "play" and action.cards else ()
    return action_of(action, next(iter(as_declared(readings, action.kind, action.rank)), None))
