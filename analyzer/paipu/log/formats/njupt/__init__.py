"""Reads the messages of the NJUPT contest platform and of OpenGuanDan, as one seat received them."""

import re
from collections.abc import Iterator

import msgspec

from paipu.log import Problem, Record
from paipu.log.formats.jsonstream import Broken, Parsed, json_objects
from paipu.log.formats.njupt.connection import Connection, SeveralSeatsError
from paipu.log.formats.njupt.messages import read_message
from paipu.log.formats.reader import Reader
from paipu.log.formats.records import is_object_with
from paipu.log.formats.unreadable import unreadable
from paipu.words.errors import PaipuError

_WORDS = """
    stage type myPos levelCard curRank selfRank oppoRank handCards curPos curAction result order restCards
    victory victoryNum notify act beginning play tribute anti-tribute back episodeOver gameOver gameResult
"""
_TELLTALE = re.compile(r"""["']stage["']\s*:\s*["'](?:beginning|episodeOver)["']|["']curAction["']\s*:""")
#: What only an `act` or a reply holds. They repeat the notifications, so a broken one loses nothing.
_DISPENSABLE = re.compile(r"""["'](?:act|actIndex|actionList|indexRange|publicInfo)["']""")
_REMAINS = re.compile(r"""["'](?:stage|notify|curPos|greaterPos|greaterAction|curAction)["']""")


def recognises(head: str) -> bool:
    return bool(_TELLTALE.search(head))


def read(blocks: Iterator[str], source: str) -> Iterator[Record | Problem]:
    connection = Connection(source)
    for item in json_objects(blocks, msgspec.json.decode):
        try:
            if isinstance(item, Parsed):
                if message := read_message(item.value):
                    yield from connection.receive(message, item.line)
            elif not _DISPENSABLE.search(item.text):
                if isinstance(item, Broken):
                    raise item.error
                # A capture copied from a terminal may well begin in the middle of a message.
                if connection.has_begun and _REMAINS.search(item.text):
                    raise PaipuError("json.no_start")
        except SeveralSeatsError as error:
            yield unreadable(error, source, item.line)
            break
        except PaipuError as error:
            yield unreadable(error, source, item.line)
            connection.lose_track()
    yield from connection.close()


def first_start(lines: Iterator[str]) -> int | None:
    """A match that opens without tribute needs nothing before it. After an error, no place is trusted."""
    seen: list[str] = []

    def blocks() -> Iterator[str]:
        for line in lines:
            seen.append(line)
            yield line.replace("\n", " ") + "\n"

    for item in read(blocks(), ""):
        if isinstance(item, Problem):
            break
        hand, before = item.match.hands[0], item.line - 1
        if hand.actions and hand.previous_order is None and is_object_with(["stage"], seen[before]):
            return before
    return None


READER = Reader("njupt", recognises, read, precedence=2, words=_WORDS, first_start=first_start)
