"""The store: a folder of plain Parquet, which changes only by whole commits.

New batches are written under `staging/`. A commit lists its renames in a journal and then
makes them, so whoever next opens the store can finish one that was interrupted.
"""

import json
import os
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from paipu.errors import PaipuError
from paipu.store.batch import check_batch, flush_batch
from paipu.tables.columns import STORE_VERSION

MARKER = "paipu-store.json"
_WRITE_LOCK, _COMMIT_LOCK = "write.lock", "commit.lock"


def is_store(path: Path) -> bool:
    return (path / MARKER).is_file()


class Store:
    def __init__(self, path: Path) -> None:
        """Opens a store that exists."""
        self.path = path
        self._data, self._staging, self._journal = path / "data", path / "staging", path / "journal.json"
        try:
            version = int(json.loads((path / MARKER).read_bytes())["version"])
        except (OSError, ValueError, KeyError, TypeError):
            raise PaipuError("store.damaged", path=str(path / MARKER)) from None
        if version > STORE_VERSION:
            raise PaipuError("store.newer", path=str(path), version=version, ours=STORE_VERSION)

    @classmethod
    def create(cls, path: Path) -> "Store":
        """Opens the store at `path`, making one if the folder is new or empty."""
        if not is_store(path):
            ours = (MARKER, _WRITE_LOCK, _COMMIT_LOCK, ".DS_Store")
            if path.exists() and not (
                path.is_dir() and all(it.name.startswith(ours) for it in path.iterdir())
            ):
                if not is_store(path):  # Another ingest may have made it meanwhile.
                    raise PaipuError("store.not_a_store", path=str(path))
            else:
                path.mkdir(parents=True, exist_ok=True)
                _write_whole(path / MARKER, {"format": "paipu-store", "version": STORE_VERSION})
        return cls(path)

    def batches(self) -> list[Path]:
        """The batches of the last commit, in the order of their matches."""
        with ExitStack() as stack:
            with suppress(OSError):  # A read-only store cannot be locked, nor change under us.
                stack.enter_context(FileLock(self.path / _COMMIT_LOCK))
            self._finish_commit()
            folders = sorted(it for it in self._data.glob("[0-9]*-[0-9]*") if it.is_dir())
            for folder in folders:
                check_batch(folder)
            return folders

    @contextmanager
    def writing(self, on_wait: Callable[[], None] = lambda: None) -> Iterator[Path]:
        """Makes this the only writer, and gives it an empty folder for its batches."""
        lock = FileLock(self.path / _WRITE_LOCK)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            on_wait()
            lock.acquire()
        try:
            self._clear_staging()
            self._staging.mkdir()
            yield self._staging
        finally:
            try:
                self._clear_staging()
            finally:
                lock.release()

    def commit(self, additions: Sequence[Path], replacements: Mapping[Path, Path]) -> None:
        """Adds staged batches, and puts others in place of stored ones: all of it or none."""
        last = max((int(it.name.split("-")[0]) for it in self.batches()), default=0)
        moves = [(staged, self._data / f"{last + n:08}-1") for n, staged in enumerate(additions, start=1)]
        for stored, staged in replacements.items():
            number, edition = stored.name.split("-")
            moves += [
                (stored, self._staging / stored.name),
                (staged, self._data / f"{number}-{int(edition) + 1}"),
            ]
        for staged in (*additions, *replacements.values()):
            flush_batch(staged)
        with FileLock(self.path / _COMMIT_LOCK):
            self._data.mkdir(exist_ok=True)
            _write_whole(
                self._journal, [[it.relative_to(self.path).as_posix() for it in move] for move in moves]
            )
            self._finish_commit()

    def _finish_commit(self) -> None:
        if not self._journal.exists():
            return
        try:
            moves = [
                (self._inside(old), self._inside(new)) for old, new in json.loads(self._journal.read_bytes())
            ]
        except (ValueError, TypeError):
            raise PaipuError("store.damaged", path=str(self._journal)) from None
        for old, new in moves:
            if old.exists():
                old.rename(new)
        self._journal.unlink()

    def _inside(self, name: str) -> Path:
        path = self.path / name
        path.resolve().relative_to(self.path.resolve())  # A journal moves nothing outside its store.
        return path

    def _clear_staging(self) -> None:
        with FileLock(self.path / _COMMIT_LOCK):
            self._finish_commit()
        shutil.rmtree(self._staging, ignore_errors=True)


def _write_whole(path: Path, value: Any) -> None:
    """The file appears complete, or not at all."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    with draft.open("w", encoding="utf-8") as file:
        json.dump(value, file)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
