"""The reviews that a store keeps. They can always be made again, so a file that fails us is passed over."""

import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from paipu.store.disk import patiently

_FILE = "reviews.sqlite"
_TABLE = "create table if not exists reviews (id, hand, part, digest, content, primary key (id, hand, part))"
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Key(NamedTuple):
    match: str
    hand: int
    part: str
    digest: str
    """Of all that the review depends on. One that is kept under another digest is out of date."""


class Kept:
    def __init__(self, store: Path) -> None:
        self._path = store.absolute() / _FILE
        self._unsaved: dict[Key, bytes] = {}
        """What a store that we may only read could not take."""

    def get(self, key: Key) -> bytes | None:
        rows = self._rows("select content from reviews where (id, hand, part, digest) = (?, ?, ?, ?)", key)
        with suppress(IndexError, TypeError, zlib.error):  # zlib's checksum finds a changed byte.
            return zlib.decompress(rows[0][0])
        return self._unsaved.get(key)

    def put(self, key: Key, content: bytes) -> None:
        if self._run("replace into reviews values (?, ?, ?, ?, ?)", [(*key, zlib.compress(content))]) is None:
            self._unsaved[key] = content

    def hands(self) -> dict[str, set[int]]:
        """The hands of each match of which anything is kept."""
        hands: dict[str, set[int]] = {}
        for match, hand, *_ in [*self._rows("select distinct id, hand from reviews", ()), *self._unsaved]:
            hands.setdefault(match, set()).add(hand)
        return hands

    def forget(self, matches: Iterable[str]) -> None:
        if self._path.exists():
            self._run("delete from reviews where id = ?", [(match,) for match in matches])

    def _rows(self, query: str, values: Sequence[Any]) -> list[Any]:
        return (self._run(query, [values]) if self._path.exists() else None) or []

    def _run(self, statement: str, each: Iterable[Sequence[Any]]) -> list[Any] | None:
        """In one transaction. None if it failed."""
        try:
            with closing(sqlite3.connect(self._path)) as connection, connection:
                connection.executescript(f"pragma secure_delete = on; {_TABLE}")
                return [row for values in each for row in connection.execute(statement, values)]
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in _DAMAGED:
                with suppress(OSError):
                    patiently(self._path.unlink)
            return None
