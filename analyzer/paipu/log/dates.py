"""Reads dates in any spelling that can mean only one day."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime

from paipu.errors import PaipuError

_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_TIME = r"(?:[T\s,]*(?P<hour>\d\d?)(?P<rest>:.*))?"
_DATES = [
    re.compile(date + _TIME)
    for date in (
        r"(?P<year>\d{4})\s*[-/.年]\s*(?P<month>\d\d?)\s*[-/.月]\s*(?P<day>\d\d?)日?",
        r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>\d{4})",
        r"(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.](?P<year>\d{4})",
        r"(?P<day>\d\d?)[-\s](?P<month>[A-Z]{3})[A-Z]*[-\s,]+(?P<year>\d{4})",
        r"(?P<month>[A-Z]{3})[A-Z]*\.?\s(?P<day>\d\d?)[\s,]+(?P<year>\d{4})",
    )
]


def read_date(text: str) -> datetime:
    spelt = unicodedata.normalize("NFKC", text).strip().upper()
    spellings = [_in_iso_order(found) for pattern in _DATES if (found := pattern.fullmatch(spelt))]
    meanings = set()
    for spelling in spellings or [spelt]:
        with suppress(ValueError):
            meanings.add(datetime.fromisoformat(spelling))
    if len(meanings) != 1:
        raise PaipuError("not_a_date", text=text[:40])
    return meanings.pop()


def _in_iso_order(found: re.Match[str]) -> str:
    month = _MONTHS.index(found["month"]) + 1 if found["month"] in _MONTHS else found["month"]
    time = f"T{found['hour']:0>2}{found['rest'].replace(' UTC', 'Z')}" if found["hour"] else ""
    return f"{found['year']}-{month:0>2}-{found['day']:0>2}{time}"
