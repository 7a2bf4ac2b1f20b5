"""The hands on the board. Each change is on the disk before the page hears of it."""

import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from paipu.store.disk import locked, patiently, read_json, write_json
from paipu.words.errors import PaipuError

_MOST_UNDOS, _MOST_UNDO_TEXT = 300, 2_000_000


class Hidden(Struct):
    """Where the cards lay after so many actions. It never leaves the server."""

    actions: int
    held: list[str]
    kitty: str | None = None
    talon: list[str] = []


class Study(Struct, kw_only=True):
    id: str = ""
    version: int = 0
    changed: float = 0
    kind: Literal["hand", "game", "variation"] = "hand"
    """In a game or a variation the bots answer. A game becomes a hand when it is over."""
    text: str
    readable: str = ""
    """The last text that could be read, if this one cannot."""
    hand: int = 1
    undo: list[str] = []
    seat: int | None = None
    """The one that the user plays against the bots."""
    hidden: Hidden | None = None
    parent: str | None = None
    """The study of which this is a variation."""
    variations: list[str] = []
    title: str = ""

    def with_text(self, text: str) -> "Study":
        undo = [*self.undo, self.text][-min(_MOST_UNDOS, 1 + _MOST_UNDO_TEXT // (len(text) + 1)) :]
        return replace(self, text=text, undo=undo)


class StaleError(PaipuError):
    """Another tab has changed the study since this one last saw it."""


class Studies:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)

    def __getitem__(self, id_: str) -> Study:
        if id_ not in self:
            raise PaipuError("board.no_study")
        return read_json(self._path(id_), Study)

    def __contains__(self, id_: str) -> bool:
        return bool(re.fullmatch("[0-9a-f]{16}", id_)) and self._path(id_).exists()

    def latest(self) -> Iterator[Study]:
        for path in sorted(self._folder.glob("*.json"), key=lambda path: -path.stat().st_mtime):
            with suppress(PaipuError):
                yield self[path.stem]

    def add(self, study: Study) -> Study:
        with locked(self._folder / "lock"):
            return self._saved(replace(study, id=study.id or secrets.token_hex(8)))

    def change(self, id_: str, version: int | None, how: Callable[[Study], Study]) -> Study:
        """Raises StaleError unless the study is still at that version. None is any."""
        with locked(self._folder / "lock"):
            study = self[id_]
            if version not in (None, study.version):
                raise StaleError("board.stale")
            return self._saved(replace(how(study), version=study.version + (version is not None)))

    def remove(self, id_: str) -> None:
        for variation in self[id_].variations:
            if variation in self:
                self.remove(variation)
        patiently(self._path(id_).unlink)

    def _saved(self, study: Study) -> Study:
        study = replace(study, changed=time.time())
        write_json(self._path(study.id), study, draft=self._folder / "draft")
        return study

    def _path(self, id_: str) -> Path:
        return self._folder / f"{id_}.json"
