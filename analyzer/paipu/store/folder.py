"""The store: a folder of plain Parquet, which changes only by whole commits.

New batches are written under `staging/`. A commit lists its renames in a journal and then
makes them, so whoever next opens the store can finish one that was interrupted.
"""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec

from paipu.store.disk import Checksums, checksums_of, flush, locked, patiently, read_json, verify, write_json
from paipu.store.snapshot import Snapshot, clear_abandoned
from paipu.words.errors import PaipuError
from paipu.words.version import STORE_VERSION

MARKER = "paipu-store.json"
_CONTENTS, _JOURNAL, _LEDGER = "contents.json", "journal.json", "ingested-files.json"
_WRITE_LOCK, _COMMIT_LOCK = "write.lock", "commit.lock"

#: A batch's place among the others, and how often it has been written.
_BatchName: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"^\d{8}-\d+$")]


class _Marker(msgspec.Struct):
    format: str
    version: int


def is_store(path: Path) -> bool:
    return (path / MARKER).is_file()


class Store:
    def __init__(self, path: Path, *, temporary: bool = False) -> None:
        """Opens a store that exists. A `temporary` one is ours alone, and need not survive a power cut."""
        self.path, self.is_temporary = path, temporary
        self._data, self._staging, self._readers = path / "data", path / "staging", path / "readers"
        version = read_json(path / MARKER, _Marker).version
        if version > STORE_VERSION:
            raise PaipuError("store.newer", path=str(path), version=version, ours=STORE_VERSION)

    @classmethod
    def create(cls, path: Path, *, temporary: bool = False) -> "Store":
        """Opens the store at `path`, making one if the folder is new or empty."""
        ours = (MARKER, ".DS_Store", "desktop.ini", "Thumbs.db")
        is_new = not path.exists()
        is_empty = path.is_dir() and all(entry.name.startswith(ours) for entry in path.iterdir())
        if is_new or is_empty:
            if not is_store(path):
                with _named_on_failure(path):
                    path.mkdir(parents=True, exist_ok=True)
                    draft = path / f"{MARKER}.{os.getpid()}"
                    write_json(path / MARKER, _Marker("paipu-store", STORE_VERSION), draft)
        elif not is_store(path):
            raise PaipuError("store.not_a_store", path=str(path))
        return cls(path, temporary=temporary)

    def snapshot(self) -> Snapshot:
        """The batches of the last commit, which stay as they are whatever is committed next."""
        with self._at_rest() as contents:
            snapshot = Snapshot(self._data, contents, self._readers)
        for (name, checksums), batch in zip(contents.items(), snapshot.batches, strict=True):
            verify(batch, checksums, known_as=self._data / name)
        return snapshot

    def batches(self) -> list[Path]:
        """The batches themselves, in the order of their matches. Only the writer can rely on them."""
        with self._at_rest() as contents:
            return [self._data / name for name in contents]

    def ledger(self) -> bytes:
        """What the last commit noted of the files ingested."""
        with suppress(FileNotFoundError):
            return (self.path / _LEDGER).read_bytes()
        return b""

    @contextmanager
    def writing(self, on_wait: Callable[[], None] = lambda: None) -> Iterator[Path]:
        """Makes this the only writer, and gives it an empty folder for its batches."""
        with _named_on_failure(self.path), ExitStack() as stack:
            stack.enter_context(locked(self.path / _WRITE_LOCK, on_wait))
            for name, checksums in self._clear_up().items():
                verify(self._data / name, checksums)
            stack.callback(self._clear_up)
            self._staging.mkdir()
            yield self._staging.absolute()

    def flush(self, staged: Sequence[Path]) -> None:
        """Puts folders on the disk. A commit does that too, and is quicker if it has been done."""
        if not self.is_temporary:
            flush(staged)

    def commit(
        self, additions: Sequence[Path], replacements: Mapping[Path, Path | None], ledger: bytes
    ) -> None:
        """Adds staged batches, and puts others or nothing in place of stored ones: all of it or none."""
        with self._at_rest() as contents:
            last = max((int(name.partition("-")[0]) for name in contents), default=0)
        arrivals = {f"{number:08}-1": staged for number, staged in enumerate(additions, last + 1)}
        moves = [(stored, self._staging / stored.name) for stored in replacements]
        for stored, staged in replacements.items():
            del contents[stored.name]
            number, edition = stored.name.split("-")
            if staged:
                arrivals[f"{number}-{int(edition) + 1}"] = staged
        contents |= {name: checksums_of(staged) for name, staged in arrivals.items()}
        (self._staging / _CONTENTS).write_bytes(msgspec.json.encode(contents, order="sorted"))
        (self._staging / _LEDGER).write_bytes(ledger)
        moves += [(staged, self._data / name) for name, staged in arrivals.items()]
        moves += [(self._staging / name, self.path / name) for name in (_LEDGER, _CONTENTS)]
        self.flush([*arrivals.values(), self._staging])
        journal = [
            [path.absolute().relative_to(self.path.absolute()).as_posix() for path in move] for move in moves
        ]
        with locked(self.path / _COMMIT_LOCK):
            write_json(self.path / _JOURNAL, journal, draft=self._staging / _JOURNAL)
            self._finish_commit()

    @contextmanager
    def _at_rest(self) -> Iterator[dict[str, Checksums]]:
        """Holds off any commit, and lists the batches."""
        with ExitStack() as stack:
            with suppress(OSError):  # A store that we may only read cannot be locked.
                stack.enter_context(locked(self.path / _COMMIT_LOCK))
            self._finish_commit()
            is_new = not (self._data.exists() or (self.path / _CONTENTS).exists())
            yield {} if is_new else read_json(self.path / _CONTENTS, dict[_BatchName, Checksums])

    def _finish_commit(self) -> None:
        journal = self.path / _JOURNAL
        if not journal.exists():
            return
        moves = [(self.path / old, self.path / new) for old, new in read_json(journal, list[tuple[str, str]])]
        if not all(path.resolve().is_relative_to(self.path.resolve()) for move in moves for path in move):
            raise PaipuError("store.damaged", path=str(journal))
        self._data.mkdir(exist_ok=True)
        for old, new in moves:
            if old.exists():
                patiently(old.replace, new)
        if not self.is_temporary:
            flush([self._data, self.path], deep=False)
        patiently(journal.unlink)

    def _clear_up(self) -> dict[str, Checksums]:
        """Removes what writers and readers have left behind."""
        with self._at_rest() as contents:
            clear_abandoned(self._readers)
        shutil.rmtree(self._staging, ignore_errors=True)
        return contents


@contextmanager
def _named_on_failure(store: Path) -> Iterator[None]:
    """A full disk does not say which file it refused."""
    try:
        yield
    except OSError as error:
        raise PaipuError("store.cannot_write", path=str(store), reason=error.strerror or str(error)) from None
