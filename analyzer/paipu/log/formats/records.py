"""Reads a file of a platform that writes each match as one JSON object."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from paipu.log import Match, Problem, Record
from paipu.log.formats.jsonstream import Broken, Parsed, json_objects
from paipu.log.formats.unreadable import unreadable
from paipu.words.errors import PaipuError

#: Tells a log from notes that only quote one.
JSON_LINE = re.compile(r'^[ \t\["]*(?:Judge:[ \t]*)?\{', re.MULTILINE)
#: What is left of JSON on a line that begins no object.
REMAINS = re.compile(r"""["']\s*:|\]\s*\}|\}\s*[\]}]""")


def is_object_with(keys: Collection[str], line: str) -> bool:
    with suppress(msgspec.DecodeError, RecursionError):
        return any(key in keys for key in msgspec.json.decode(line, type=dict[str, msgspec.Raw]))
    return False


def records_in(
    blocks: Iterator[str], source: str, keys: Collection[str], read_match: Callable[[dict[str, Any]], Match]
) -> Iterator[Record | Problem]:
    """An object with any of `keys` is a match. Other objects are the remains of one, and get one error."""
    in_remains = False
    for item in json_objects(blocks, msgspec.json.decode):
        try:
            if isinstance(item, Broken):
                in_remains = True
                raise item.error
            if isinstance(item, Parsed) and any(key in item.value for key in keys):
                in_remains = False
                yield Record(read_match(item.value), source, item.line)
            elif not in_remains and (isinstance(item, Parsed) or REMAINS.search(item.text)):
                in_remains = True
                raise PaipuError("no_start")
        except PaipuError as error:
            yield unreadable(error, source, item.line)
