"""Finds names that may be misspelt. In a record of results alone, such a name would make a new player."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import polars as pl

from paipu.log import Problem
from paipu.log.formats.sheets.cells import differ_in_letters
from paipu.log.notes import ORIGIN
from paipu.rules.findings import finding
from paipu.stats.expressions import tag
from paipu.store.tables import Tables

#: A slip is in at most so many matches, and the name that was meant in so many times as many.
_RARE, _TIMES_AS_OFTEN = 2, 3
_LONGEST_NAME = 40

_Match = dict[str, Any]


def doubtful_names(tables: Tables) -> Iterator[Problem]:
    """A note for each rare name that is one character from a frequent one, unless both played at once."""
    played = _matches_by_name(tables)
    fitting: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name in sorted(played, key=lambda name: -len(played[name])):
        for pattern in _patterns(name) if len(played[name]) >= _TIMES_AS_OFTEN else ():
            fitting[pattern].append(name)
    for name, own in played.items():
        if len(own) > _RARE:
            continue
        near = [
            other
            for pattern in _patterns(name)
            for other in fitting.get(pattern, ())
            if len(played[other]) >= _TIMES_AS_OFTEN * len(own)
            and differ_in_letters(name, other)
            and set(map(_occasion, own)).isdisjoint(map(_occasion, played[other]))
        ]
        if near:
            meant, first = max(near, key=lambda candidate: len(played[candidate])), own[0]
            rows = [match["line"] for match in own if match["source"] == first["source"]]
            note = finding("misspelt_name.rare", name=name, near=meant, matches=len(own), rows=rows)
            yield Problem(note, first["source"], first["line"], first["id"])


def _matches_by_name(tables: Tables) -> dict[str, list[_Match]]:
    """Of all the score sheets together, as a club may keep one for each evening."""
    is_from_sheet = pl.col("claims").str.contains(rf'"{ORIGIN}":\{{[^}}]*"rows":\[')
    rows = tables.matches.filter(is_from_sheet)
    rows = rows.select("id", "source", "line", "players", "played_at", round=tag("round"))
    played: dict[str, list[_Match]] = defaultdict(list)
    for match in rows.collect(engine="streaming").iter_rows(named=True):
        for name in dict.fromkeys(match["players"] or ()):
            if name and 1 < len(name) <= _LONGEST_NAME:
                played[name].append(match)
    return played


def _patterns(name: str) -> list[tuple[str, str]]:
    """What stands before and after one character, or one gap. Names one character apart share one."""
    text = name.casefold()
    return [(text[:at], text[at + width :]) for width in (0, 1) for at in range(len(text) + 1 - width)]


def _occasion(match: _Match) -> object:
    """Nobody sits in two seats at one table, or at two tables in one round."""
    day = match["played_at"] or match["source"]
    return (day, match["round"]) if match["round"] else (match["source"], match["line"])
