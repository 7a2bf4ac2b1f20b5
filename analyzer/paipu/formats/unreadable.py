"""Turns an error in reading into the finding that tells the user where it is."""

import re

from paipu.errors import FieldError, PaipuError
from paipu.findings import finding
from paipu.log import Problem

_PLACE = re.compile(r"hands\[(\d+)\](?:\.actions\[(\d+)\])?")


def unreadable(error: PaipuError, source: str, line: int | None = None, match: str | None = None) -> Problem:
    field = error.field if isinstance(error, FieldError) else ""
    found = finding("unreadable.field" if field else "unreadable.record", cause=error.as_fact(), field=field)
    if place := _PLACE.match(field):
        found.hand = int(place[1]) + 1
        found.step = int(place[2]) + 1 if place[2] else None
    return Problem(found, source, line, match)
