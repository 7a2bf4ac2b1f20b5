"""Opens gzip and zip, which are known by their first bytes and not by their names."""

import gzip
import io
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, BinaryIO, TypeAlias

#: Opens a file's content. Opening can fail just as reading can, so it is left to the one who reads.
Content: TypeAlias = Callable[[], IO[bytes] | gzip.GzipFile]

_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_MAC_METADATA = "__MACOSX/"
_OFFICE_DOCUMENT = "[Content_Types].xml"


def unpacked(stream: BinaryIO, source: str) -> Iterator[tuple[str, Content]]:
    """The name and content of each file in `stream`, which must be seekable."""
    if not _starts_with(stream, _ZIP):
        yield source, lambda: _ungzipped(stream)
        return
    try:
        archive = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        yield source, partial(_fail_to_open, stream)
        return
    with archive:
        if _OFFICE_DOCUMENT in archive.namelist():
            yield source, io.BytesIO
            return
        for member in archive.infolist():
            if not member.is_dir() and not member.filename.startswith(_MAC_METADATA):
                yield f"{source}/{member.filename}", partial(_member, archive, member)


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes] | gzip.GzipFile:
    return _ungzipped(archive.open(member))


def _fail_to_open(stream: BinaryIO) -> IO[bytes]:
    raise zipfile.BadZipFile


def _ungzipped(stream: IO[bytes]) -> IO[bytes] | gzip.GzipFile:
    return gzip.GzipFile(fileobj=stream) if _starts_with(stream, _GZIP) else stream


def _starts_with(stream: IO[bytes], magic: bytes) -> bool:
    start = stream.read(len(magic))
    stream.seek(0)
    return start == magic
