"""Reads Botzone's Guandan, FightTheLandlord and FightTheLandlord2, as its judge or one bot saw them."""

import re
from collections.abc import Iterator
from functools import partial

import msgspec

from paipu.log import Problem, Record
from paipu.log.formats.botzone.wrappers import Unwrapper
from paipu.log.formats.jsonstream import Broken, Parsed, json_objects
from paipu.log.formats.reader import Reader
from paipu.log.formats.records import JSON_LINE, REMAINS, is_object_with
from paipu.log.formats.unreadable import unreadable
from paipu.words.errors import PaipuError

_WORDS = """
    _id players bot log logs initdata output display content verdict OK response requests responses allocation
    publiccard bid event player action landlord errored errorInfo own history pos finalbid level first last
    currplayer poker score scores error deliver your_id global tribute_cards return_cards seed stage init deal
    tribute return play
"""
_CARD_NUMBERS = re.compile(
    r"""["'](?:allocation|own|deliver)\\?["']\s*:[\s\[]+[\d."]+(?:\s*,\s*[\d."]+){9}"""
)
_TELLTALE = re.compile(r"""["'](?:publiccard|currplayer|requests)\\?["']\s*:""")
_OUR_OWN = re.compile(r"""["']hands["']\s*:""")


def recognises(head: str) -> bool:
    found = _TELLTALE.search(head) and _CARD_NUMBERS.search(head) and JSON_LINE.search(head)
    return bool(found) and not _OUR_OWN.search(head)


def read(blocks: Iterator[str], source: str) -> Iterator[Record | Problem]:
    unwrapper = Unwrapper(source)
    for item in json_objects(blocks, msgspec.json.decode):
        try:
            if isinstance(item, Parsed):
                yield from unwrapper.receive(item)
            elif isinstance(item, Broken):
                raise item.error
            elif REMAINS.search(item.text):
                yield from unwrapper.pass_over(item.line)
        except PaipuError as error:
            yield from unwrapper.lose_track()
            yield unreadable(error, source, item.line)
    yield from unwrapper.close()


READER = Reader("botzone", recognises, read, words=_WORDS, is_whole=partial(is_object_with, ("log", "logs")))
