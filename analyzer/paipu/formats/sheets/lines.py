"""A sheet's rows as cells by name, without its titles and totals, and with what is implied filled in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from paipu.errors import PaipuError
from paipu.formats.sheets.cells import is_blank, is_no, usual_spellings
from paipu.formats.sheets.columns import (
    HEADINGS,
    PLACES,
    PLAYERS,
    TEAM_LEVELS,
    column_named,
    is_header,
    read_header,
)

#: Columns whose empty cells repeat the row above: people write them once, or merge the cells.
_FOR_THE_SAME_DAY = ("date", "round", "board")
_FOR_THE_SAME_PLAYERS = ("match", "table", "rules", *PLAYERS)
_RESULTS = (*PLACES, *TEAM_LEVELS, "winner", "ruling")
_TOTAL = re.compile(r"(?:grand |sub)?totals?\b|sum\b|[合总小] ?计", re.IGNORECASE)
_LIKE_A_DATE = re.compile(r"\d[-/.月 ]+\w|\d{5}")


class Line(NamedTuple):
    number: int
    cells: dict[str, str]
    """Those that are filled, by their column's name."""

    @property
    def has_result(self) -> bool:
        return any(name in self.cells for name in _RESULTS)

    def heads(self, below: "Line") -> bool:
        """Whether it names the players of the hand below it."""
        return "first" in below.cells and all(self.cells.get(it) == below.cells.get(it) for it in PLAYERS)


def under_headers(rows: Iterable[tuple[int, list[str]]], errors: dict[int, PaipuError]) -> Iterator[Line]:
    """A header may come again, on each printed page or for each evening. A bad one goes into `errors`."""
    header: list[str] = []
    names: list[str] = []
    for number, cells in rows:
        if is_header(cells) and (cells == header or not header or not _could_be_results(cells)):
            header, names = cells, []
            try:
                names = read_header(cells)
            except PaipuError as error:
                errors[number] = error
        else:
            yield Line(number, dict(it for it in zip(names, cells, strict=False) if _is_filled(*it)))


def filled_in(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines that concern a table, each with the cells that it leaves to the lines above."""
    spelling = usual_spellings(it.cells[name] for it in lines for name in PLAYERS if name in it.cells)
    above: dict[str, str] = {}
    for line in lines:
        own = line.cells
        players = {name: spelling[own[name]] for name in PLAYERS if name in own}
        if not players and any(map(_TOTAL.match, own.values())):
            continue
        if len(players) < 2 and not line.has_result:  # A heading or a signature.
            above |= {"date": own["date"]} if _LIKE_A_DATE.search(own.get("date", "")) else {}
            continue
        inherited = _FOR_THE_SAME_DAY if own.get("date") in (None, above.get("date")) else ()
        same_players = len(players) in (0, len(PLAYERS)) and players.items() <= above.items()
        of_hands = any(name in own or name in above for name in PLACES)
        kept = (*inherited, *(_FOR_THE_SAME_PLAYERS if same_players and of_hands else ()))
        above = {name: above[name] for name in kept if name in above} | own | players
        yield Line(line.number, above)


def _is_filled(column: str, text: str) -> bool:
    says_nothing = (column in HEADINGS and is_blank(text)) or (column == "ruling" and is_no(text))
    return bool(column and text) and not says_nothing


def _could_be_results(cells: Sequence[str]) -> bool:
    """Players may be called North and South, as columns are. But a header has no numbers or repeats."""
    filled = list(filter(None, cells))
    return len(set(filled)) < len(filled) or any(it[0].isdigit() and not column_named(it) for it in filled)
