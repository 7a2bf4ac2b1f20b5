"""A reader's own hold on a store's batches, so that it neither waits for an ingest nor holds one up."""

import shutil
import tempfile
import weakref
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from uuid import uuid4

from filelock import FileLock

from paipu.store.disk import Checksums, patiently

_LOCK = "reader.lock"


class Snapshot:
    """Hard links to the batches, which cost no room, and last as long as this object does.

    They go in the temporary folder if that is on the store's disk, and otherwise in `readers`.
    Where there can be none, the batches are read in place.
    """

    def __init__(self, data: Path, checksums: Mapping[str, Checksums], readers: Path) -> None:
        self.checksums, batches = checksums, [data / name for name in checksums]
        """Those of each batch, by its name."""
        self.batches = [batch.absolute() for batch in batches]
        for parent in (Path(tempfile.gettempdir()), readers):
            with suppress(OSError), ExitStack() as undo:
                parent.mkdir(exist_ok=True)
                # On Windows, `mkdtemp` tries name after name in a folder where we may not write.
                (folder := parent.absolute() / f"paipu-{uuid4().hex[:12]}").mkdir(mode=0o700)
                undo.callback(shutil.rmtree, folder, ignore_errors=True)
                undo.enter_context(FileLock(folder / _LOCK, thread_local=False))
                self.batches = [_linked(batch, folder / batch.name) for batch in batches]
                weakref.finalize(self, undo.pop_all().close)
                return


def _linked(batch: Path, copy: Path) -> Path:
    copy.mkdir()
    for file in batch.glob("*.parquet"):
        patiently((copy / file.name).hardlink_to, file)
    return copy


def clear_abandoned(readers: Path) -> None:
    """Removes the links of readers that were killed."""
    for folder in readers.glob("paipu-*"):
        with suppress(OSError):
            with FileLock(folder / _LOCK, blocking=False):
                pass
            shutil.rmtree(folder)
