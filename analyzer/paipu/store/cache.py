"""What a store keeps only to save time. It can be made again, so a file that fails us is passed over."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any

from paipu.store.disk import patiently

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@cache
def version_of(*packages: str) -> bytes:
    """It changes with any of the code or the weights in these packages of ours."""
    files = (path for name in packages for path in sorted((Path(__file__).parents[1] / name).rglob("*")))
    return hashlib.sha256(
        b"".join(path.read_bytes() for path in files if path.suffix in (".py", ".npz"))
    ).digest()


class Cache:
    """One SQLite file. A key is three values that name a place, and a digest of what the content depends on.

    Each place holds one content, and gives it only for the same digest. So none is ever out of date.
    """

    def __init__(self, store: Path, name: str, *, durable: bool = True) -> None:
        """What is quickly made again need not be `durable`, and then nothing waits for the disk."""
        self._path, self._name = store.absolute() / f"{name}.sqlite", name
        self._pragmas = f"pragma secure_delete = on; pragma synchronous = {'full' if durable else 'off'}"

    def get(self, key: Sequence[Any]) -> bytes | None:
        rows = self._rows(
            f"select content from {self._name} where (id, hand, part, digest) = (?, ?, ?, ?)", key
        )
        with suppress(IndexError, TypeError, zlib.error):  # zlib's checksum finds a changed byte.
            return zlib.decompress(rows[0][0])
        return None

    def put(self, key: Sequence[Any], content: bytes) -> bool:
        """Whether it could be kept. A store that we may only read takes nothing."""
        row = (*key, zlib.compress(content, level=1))
        return self._run(f"replace into {self._name} values (?, ?, ?, ?, ?)", [row]) is not None

    def clear(self) -> None:
        with suppress(OSError):
            patiently(self._path.unlink)

    def _rows(self, query: str, values: Sequence[Any]) -> list[Any]:
        return (self._run(query, [values]) if self._path.exists() else None) or []

    def _run(self, statement: str, each: Iterable[Sequence[Any]]) -> list[Any] | None:
        """In one transaction. None if it failed."""
        table = f"{self._name} (id, hand, part, digest, content, primary key (id, hand, part))"
        try:
            with closing(sqlite3.connect(self._path)) as connection, connection:
                connection.executescript(f"{self._pragmas}; create table if not exists {table}")
                return [row for values in each for row in connection.execute(statement, values)]
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in _DAMAGED:
                self.clear()
            return None


def sums_in(store: Path) -> Cache:
    """What statistics have counted in each part of the store."""
    return Cache(store, "sums", durable=False)
