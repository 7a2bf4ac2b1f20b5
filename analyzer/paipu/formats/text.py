"""Bytes to text, in whichever encoding people saved it, a block of whole lines at a time."""

import codecs
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from itertools import chain

from paipu.errors import PaipuError
from paipu.formats.archives import Content

_BLOCK_BYTES = 1 << 18
#: A line, or a record over several lines, may be this long.
LONGEST_RECORD = 1 << 28
_DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, RuntimeError, ValueError)
_CHINESE_BYTES = re.compile(rb"[\x81-\xfe][\x80-\xfe]")
_LONE_CARRIAGE_RETURN = re.compile(r"\r(?!\n)")


def text_blocks(content: Content, on_failure: Callable[[PaipuError], None]) -> Iterator[str]:
    """The text of a file. If it breaks off, all that came before is still given."""
    chunks = _chunks(content, on_failure)
    first = next(chunks, b"")
    chunks = chain([first], chunks)
    if encoding := _wide_encoding(first):
        chunks = (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
    pending = bytearray()
    for chunk in chunks:
        pending += chunk
        if len(pending) > LONGEST_RECORD:
            on_failure(PaipuError("record_too_long", megabytes=LONGEST_RECORD >> 20))
            return
        if b"\n" in chunk and len(pending) >= _BLOCK_BYTES:
            end = pending.rindex(b"\n") + 1
            yield _decoded(bytes(pending[:end]))
            del pending[:end]
    yield _decoded(bytes(pending))


def _chunks(content: Content, on_failure: Callable[[PaipuError], None]) -> Iterator[bytes]:
    try:
        stream = content()
        # `read1` hands over each piece as it is unpacked, where `read` would drop it on meeting damage.
        read = getattr(stream, "read1", stream.read)
        while chunk := read(_BLOCK_BYTES):
            yield chunk
    except _DAMAGE:
        on_failure(PaipuError("damaged_archive"))


def _wide_encoding(start: bytes) -> str | None:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith(codecs.BOM_UTF16_BE) or start[0:4:2] == b"\0\0" != start[1:4:2]:
        return "utf-16-be"
    if start.startswith(codecs.BOM_UTF16_LE) or start[1:4:2] == b"\0\0" != start[0:4:2]:
        return "utf-16-le"
    return None


def _decoded(block: bytes) -> str:
    try:
        text = block.decode()
    except UnicodeDecodeError:
        text = "".join(map(_decoded_line, block.splitlines(keepends=True)))
    if "\r" in text:
        text = _LONE_CARRIAGE_RETURN.sub("\n", text.replace("\r\r\n", "\n"))
    # Files joined end to end have a byte-order mark in the middle too.
    return text.replace("\ufeff", "")


def _decoded_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        # Chinese comes as runs of high bytes, and Western accents as lone ones.
        return line.decode("gb18030" if _CHINESE_BYTES.search(line) else "cp1252", "replace")
