"""Seats a user's file of functions at the simulator's table."""

import random
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from numbers import Integral
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

import numpy as np

from paipu.api.plays import Play
from paipu.api.surroundings import Surroundings
from paipu.api.turn import Turn, turn_of
from paipu.engine.bots import Assisted, Bot
from paipu.rules.cards import read_cards
from paipu.rules.doudizhu.doubling import DOUBLE
from paipu.rules.move import Move
from paipu.rules.state import HandState
from paipu.words.errors import PaipuError

#: The function that makes each phase's decisions. Only `play` is required.
FUNCTIONS = {"play": "play", "bid": "bid", "double": "double", "tribute": "tribute", "return": "give_back"}


class BotFile:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise PaipuError("own_bot.no_file", path=str(path))
        module = ModuleType(f"paipu_bot_{path.stem}")
        module.__file__, defined = str(path.resolve()), vars(module)
        self._path, self._surroundings = path, Surroundings(path.resolve().parent, module)
        with self._running():
            exec(compile(path.read_bytes(), str(path), "exec"), defined)
        self._functions: Mapping[str, Callable[[Turn], object]] = {
            phase: defined[name] for phase, name in FUNCTIONS.items() if callable(defined.get(name))
        }
        self.phases_left_out = FUNCTIONS.keys() - self._functions.keys()
        if "play" in self.phases_left_out:
            raise PaipuError("own_bot.no_function", path=str(path))

    def seated(self, rng: random.Random) -> Bot:
        """Chance is seeded anew for each match, so that no match depends on those before it."""
        random.seed(seed := rng.random())
        np.random.seed(int(seed * 2**32))
        return Assisted(self._choose, self.phases_left_out)

    def _choose(self, view: HandState) -> Move:
        turn = turn_of(view)
        with self._running():
            answer = self._functions[view.phase](turn)
        if view.phase == "play":
            return self._play(answer, turn, view)
        return self._bid_or_gift(answer, turn, view)

    def _play(self, answer: object, turn: Turn, view: HandState) -> Move:
        if isinstance(answer, Play):
            return self._legal(answer, turn, view)
        if answer is not None:
            raise PaipuError("own_bot.not_a_play", path=str(self._path), answer=repr(answer))
        if turn.over is None:
            raise PaipuError("own_bot.passed_on_lead", path=str(self._path))
        return view.move(None)

    def _legal(self, answer: Play, turn: Turn, view: HandState) -> Move:
        """`turn.plays` has one choice of suits for each play, and the bot may make another."""
        if answer in turn.plays:
            return view.move(turn.plays[turn.plays.index(answer)]._combination)
        cards = read_cards(answer.cards)
        readings, fault = view.read(view.turn, cards, answer.kind, answer.rank)
        if fault := view.fault_in(Move(view.turn, "play", cards)) or fault:
            fault.seat = view.turn
            raise PaipuError("own_bot.illegal", path=str(self._path), fault=fault.sentence())
        return view.move((cards, readings[0]))

    def _bid_or_gift(self, answer: object, turn: Turn, view: HandState) -> Move:
        meant: object = None
        if answer is True and view.phase == "double":
            meant = DOUBLE
        elif turn.bids and isinstance(answer, Integral | None):
            meant = answer or turn.bids[0]
        elif turn.gifts and isinstance(answer, str | tuple | list):
            with suppress(PaipuError):
                meant = str(read_cards(answer))
        choices: Sequence[object] = turn.bids or turn.gifts
        if meant not in choices:
            facts = {"function": FUNCTIONS[view.phase], "field": "bids" if turn.bids else "gifts"}
            raise PaipuError(
                "own_bot.not_a_choice", path=str(self._path), answer=repr(answer), choices=choices, **facts
            )
        return view.legal()[choices.index(meant)]

    @contextmanager
    def _running(self) -> Iterator[None]:
        """What a bot prints must not get into a log on standard output."""
        try:
            with redirect_stdout(sys.stderr), self._surroundings.entered():
                yield
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            raise PaipuError("own_bot.raised", place=self._place_of(error), error=cause) from error

    def _place_of(self, error: BaseException) -> str:
        """The last line that ran in the bot's file, or in a module beside it."""
        folder = self._path.resolve().parent
        for frame in reversed(extract_tb(error.__traceback__)):
            if (file := Path(frame.filename).resolve()).parent == folder and file.is_file():
                return f"{self._path.with_name(file.name)}:{frame.lineno}"
        return str(self._path)
