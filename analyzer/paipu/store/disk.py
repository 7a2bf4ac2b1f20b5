"""Files that reach the disk whole, and are known again to be so."""

import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec

from paipu.errors import PaipuError

T = TypeVar("T")
#: The CRC-32 of each file in a batch.
Checksums: TypeAlias = dict[Annotated[str, msgspec.Meta(pattern=r"^\w+\.parquet$")], int]


def checksums_of(batch: Path) -> Checksums:
    return {file.name: zlib.crc32(file.read_bytes()) for file in batch.glob("*.parquet")}


def verify(batch: Path, checksums: Checksums, known_as: Path | None = None) -> None:
    """Parquet itself would let a changed byte pass for another card."""
    for name, checksum in checksums.items():
        with suppress(OSError):
            if zlib.crc32((batch / name).read_bytes()) == checksum:
                continue
        raise PaipuError("store.damaged", path=str((known_as or batch) / name))


def read_json(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, msgspec.DecodeError, UnicodeDecodeError):
        raise PaipuError("store.damaged", path=str(path)) from None


def write_json(path: Path, value: Any, draft: Path) -> None:
    """The file appears complete, or not at all."""
    try:
        draft.write_bytes(msgspec.json.encode(value))
        flush([draft])
        draft.replace(path)
        flush([path.parent], deep=False)
    finally:
        draft.unlink(missing_ok=True)


def flush(paths: Iterable[Path], *, deep: bool = True) -> None:
    """Waits until files and folders are on the disk, so that a power cut cannot commit an empty one."""
    for path in paths:
        if not path.is_dir():
            _sync(path, os.O_RDWR)
            continue
        if deep:
            flush(it for it in path.iterdir() if it.is_file())
        with suppress(OSError):  # Windows cannot open a folder, and has no need to.
            _sync(path, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
