"""Reads dates. Only spellings with the year first are taken, as the others are ambiguous."""

import re
import unicodedata
from datetime import datetime

from paipu.errors import PaipuError

_YEAR_FIRST = re.compile(r"(\d{4})\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)日?(?:[T\s]*(\d\d?)(:.*))?")


def read_date(text: str) -> datetime:
    spelt = unicodedata.normalize("NFKC", text).strip().upper()
    if found := _YEAR_FIRST.fullmatch(spelt):
        year, month, day, hour, rest = found.groups()
        spelt = f"{year}-{month:0>2}-{day:0>2}" + (f"T{hour:0>2}{rest.replace(' UTC', 'Z')}" if hour else "")
    try:
        return datetime.fromisoformat(spelt)
    except ValueError:
        raise PaipuError("not_a_date", text=text[:40]) from None
