"""Opens gzip, zip and workbooks, which are known by their first bytes and not by their names."""

import gzip
import tempfile
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from paipu.log.formats.sheets.survey import Survey
from paipu.log.formats.sheets.workbook import OFFICE_97, is_workbook, old_worksheets, worksheets
from paipu.log.formats.text import decoded
from paipu.log.limits import DEEPEST_ARCHIVE, FREE_EXPANSION, MOST_EXPANSION
from paipu.words.errors import PaipuError

#: A file's name and content. A damaged file's content raises PaipuError after the part that can be read.
_File: TypeAlias = tuple[str, Iterator[bytes]]

#: It is small, so that little is unpacked before an archive is seen to expand too far.
_CHUNK_BYTES = 1 << 13
_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
#: Flags of a zip's member.
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (EOFError, OSError, zlib.error, BadZipFile, RuntimeError, ValueError, OverflowError)
_MAC_METADATA = "__MACOSX/"
#: Word, PowerPoint and OpenDocument files are zips too.
_DOCUMENT_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}


def unpacked(stream: IO[bytes], source: str) -> Iterator[_File]:
    """Each file in `stream`, which must be seekable."""
    return _Unpacker(stream).files(stream, source, depth=0)


def is_gzip(stream: IO[bytes]) -> bool:
    start = stream.read(len(_GZIP))
    stream.seek(0)
    return start == _GZIP


class _Unpacker:
    def __init__(self, outermost: IO[bytes]) -> None:
        self._outermost = outermost
        self._packed = self._unpacked = 0

    def files(self, stream: IO[bytes], name: str, depth: int) -> Iterator[_File]:
        start = stream.read(len(OFFICE_97))
        stream.seek(0)
        try:
            if start == OFFICE_97:
                yield from old_worksheets(stream, name)
            elif not start.startswith((_GZIP, _ZIP)):
                yield name, iter(partial(stream.read, _CHUNK_BYTES), b"")
            elif depth == DEEPEST_ARCHIVE:
                raise PaipuError("limit.archives", most=DEEPEST_ARCHIVE)
            elif start.startswith(_GZIP):
                yield from self._files_in_member(_gzip_content(stream), name, depth + 1)
            else:
                yield from self._files_in_zip(stream, name, depth + 1)
        except PaipuError as error:
            yield name, _failing(error)

    def _files_in_zip(self, stream: IO[bytes], name: str, depth: int) -> Iterator[_File]:
        try:
            archive = ZipFile(stream)
            members = [(_name_of(member), _zip_content(archive, member)) for member in archive.infolist()]
            holds_cells = is_workbook(archive)
        except _DAMAGE:
            raise PaipuError("damaged_zip") from None
        if holds_cells:
            Survey().check((part, self._metered(chunks)) for part, chunks in members)
            yield from worksheets(stream, name)
        elif _DOCUMENT_PARTS.intersection(archive.namelist()):
            yield name, iter(())
        else:
            for member, chunks in members:
                if not (member.endswith("/") or member.startswith(_MAC_METADATA) or self._is_spent()):
                    yield from self._files_in_member(chunks, f"{name}/{member}", depth)

    def _files_in_member(self, chunks: Iterator[bytes], name: str, depth: int) -> Iterator[_File]:
        """Text is passed on as it is unpacked. An inner archive is copied out, as its reader must seek."""
        chunks = self._metered(chunks)
        try:
            start = next(chunks, b"")
            if start.startswith((_GZIP, _ZIP, OFFICE_97)):
                with tempfile.TemporaryFile() as copy:
                    copy.writelines(chain([start], chunks))
                    copy.seek(0)
                    yield from self.files(copy, name, depth)
            else:
                yield name, chain([start], chunks)
        except PaipuError as error:
            yield name, _failing(error)

    def _metered(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        """Counts what really comes out, as the sizes that an archive states may be untrue."""
        try:
            for chunk in chunks:
                self._unpacked += len(chunk)
                self._packed = max(self._packed, self._outermost.tell())
                if self._is_spent():
                    raise PaipuError("limit.expansion", most=MOST_EXPANSION)
                yield chunk
        except PaipuError:
            raise
        except _DAMAGE:
            raise PaipuError("damaged_archive") from None

    def _is_spent(self) -> bool:
        return self._unpacked > FREE_EXPANSION + MOST_EXPANSION * self._packed


def _gzip_content(stream: IO[bytes]) -> Iterator[bytes]:
    with gzip.open(stream) as content:
        # Where the file is cut short, `read` would drop the last chunk, and `read1` gives it.
        yield from iter(partial(content.read1, _CHUNK_BYTES), b"")


def _zip_content(archive: ZipFile, member: ZipInfo) -> Iterator[bytes]:
    # `zipfile` knows bzip2 and LZMA too, but puts no bound on the memory that they take.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & _ENCRYPTED:
        raise PaipuError("zip_method")
    with archive.open(member) as content:
        yield from iter(partial(content.read, _CHUNK_BYTES), b"")


def _name_of(member: ZipInfo) -> str:
    """Windows writes a name in the system's encoding without saying so, and `zipfile` takes it for cp437."""
    return member.filename if member.flag_bits & _UTF8_NAME else decoded(member.filename.encode("cp437"))


def _failing(error: PaipuError) -> Iterator[bytes]:
    yield from ()
    raise error
