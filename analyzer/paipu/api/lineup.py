"""The bots that a user names, and their play in several processes."""

import random
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from paipu.engine.bots import BOTS, Maker
from paipu.store.workers import Workers
from paipu.words.errors import unknown_name

if TYPE_CHECKING:
    from paipu.api.own_bot import BotFile

_Played = TypeVar("_Played")


class Lineup(Mapping[str, Maker]):
    """The maker of each bot, by its name as a player. A worker process loads the files again, once."""

    def __init__(self, words: Mapping[str, str], seed: int) -> None:
        """`words` has for each name a built-in bot, or a file that defines `play`."""
        self._words, self._seed = dict(words), seed
        self._files: dict[str, BotFile] = {}
        for name, word in words.items():
            if _is_file(word):
                self._files[name] = _loaded(Path(word), seed)
            elif word not in BOTS:
                raise unknown_name("bot", word, BOTS)

    def __getitem__(self, name: str) -> Maker:
        return self._files[name].seated if name in self._files else BOTS[self._words[name]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)

    def __reduce__(self) -> tuple[Any, ...]:
        return _in_worker, (tuple(self._words.items()), self._seed)

    def phases_left_out(self) -> frozenset[str]:
        """Those for which some bot's file has no function."""
        return frozenset(phase for file in self._files.values() for phase in file.phases_left_out)


def _loaded(path: Path, seed: int) -> "BotFile":
    from paipu.api.own_bot import BotFile  # It imports NumPy, which the simple built-in bots do without.

    random.seed(seed)
    return BotFile(path)


@cache
def _in_worker(words: tuple[tuple[str, str], ...], seed: int) -> Lineup:
    return Lineup(dict(words), seed)


def at_a_table(words: Sequence[str], seed: int) -> tuple[list[str], Lineup]:
    """The name of the player in each seat, and the bots. A bot has one name in all its seats."""
    bots = _spelt_alike(words)
    names = _names_of(bots)
    return names, Lineup(dict(zip(names, bots, strict=True)), seed)


def in_a_duel(first: str, second: str, seed: int) -> Lineup:
    """A bot that plays itself goes by two numbers."""
    bots = _spelt_alike([first, second])
    names = _names_of(bots) if len(set(bots)) == 2 else [f"{bot} ({n})" for n, bot in enumerate(bots, 1)]
    return Lineup(dict(zip(names, bots, strict=True)), seed)


def _spelt_alike(words: Sequence[str]) -> list[str]:
    """Each file by the path that first names it, and each built-in bot in lower case."""
    paths = dict[Path, str]()
    return [
        paths.setdefault(Path(word).resolve(), word) if _is_file(word) else word.lower() for word in words
    ]


def _names_of(bots: Sequence[str]) -> list[str]:
    """A file plays under its stem. If another bot has that name too, it plays under its path."""
    stems = Counter([*BOTS, *(Path(bot).stem for bot in set(bots) if bot not in BOTS)])
    return [Path(bot).stem if stems[Path(bot).stem] == 1 else bot for bot in bots]


def _is_file(word: str) -> bool:
    return word.lower().endswith(".py")


def played_in_order(
    play: Callable[[int], _Played], count: int, workers: Workers
) -> Generator[_Played, None, None]:
    """Numbers 1 to `count`. The first is played here, so that the workers find the kernel compiled."""
    yield play(1)
    yield from workers.map(play, range(2, count + 1))
