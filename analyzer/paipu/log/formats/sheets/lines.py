"""A sheet's rows as cells by name, without its titles and totals, and with what is implied filled in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from paipu.log.formats.sheets.cells import (
    is_blank,
    is_ditto,
    is_no,
    plain_label,
    read_level,
    usual_spellings,
)
from paipu.log.formats.sheets.columns import (
    HEADINGS,
    NOT_PLAYED,
    PAIRS,
    PLACES,
    PLAYERS,
    TEAM_LEVELS,
    TEAM_RESULTS,
    column_named,
)
from paipu.log.formats.sheets.header import Header, is_header, read_header
from paipu.log.formats.sheets.outcomes import in_usual_cells, is_result, scores_are_levels
from paipu.log.formats.sheets.teams import are_team_names, partners_in, with_seats
from paipu.log.places import NUMBERED, plain_number
from paipu.rules.cards import RANKS, Rank
from paipu.words.errors import PaipuError

#: Columns whose empty cells repeat the row above: people write them once, or merge the cells.
_FOR_THE_SAME_DAY = ("date", "round", "board")
_FOR_THE_SAME_PLAYERS = ("match", "table", "rules", *PLAYERS)
_RESULTS = (*PLACES, *TEAM_LEVELS, *TEAM_RESULTS, "score", "winner", "gain", "ruling", NOT_PLAYED)
_LABELS = ("match", "round", "table", "board", "hand")
_TOTAL = re.compile(r"(?:grand |sub)?totals?\b|sum\b|[合总小] ?计", re.IGNORECASE)
_LIKE_A_DATE = re.compile(r"\d[-/.月 ]+\w|\d{5}")
_DATE_IN_TITLE = re.compile(r"\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?")


class Line(NamedTuple):
    number: int
    cells: dict[str, str]
    """The cells that are filled, by their column's name."""
    header: Header
    must_be_hand: bool = False
    """It leaves its players to the line above, as only a hand may."""
    has_team_names: bool = False
    """Each team's name is in both of its seats, as the sheet gives no players."""
    overflows: bool = False
    """It has more cells than the header, so a comma has cut one of them in two."""

    @property
    def has_result(self) -> bool:
        return any(name in self.cells for name in _RESULTS)

    @property
    def has_order(self) -> bool:
        return any(name in self.cells for name in PLACES)

    @property
    def levels(self) -> tuple[Rank, ...]:
        """The two teams' levels. It is empty unless both can be read."""
        try:
            return tuple(RANKS[read_level(self.cells.get(name, "")).name] for name in TEAM_LEVELS)
        except PaipuError:
            return ()

    def heads(self, below: "Line") -> bool:
        """Whether it names the players of the hand below it."""
        is_hand = any(name in below.cells for name in ("first", "gain", "hand"))
        return is_hand and all(self.cells.get(column) == below.cells.get(column) for column in PLAYERS)


def under_headers(rows: Iterable[tuple[int, list[str]]], errors: dict[int, PaipuError]) -> Iterator[Line]:
    """A header may come again, on each printed page or for each evening. A bad one goes into `errors`."""
    rows = list(rows)
    lines = list(_under_dated_titles(list(_as_written(rows, errors)), rows))
    team_names = are_team_names(line.cells for line in lines)
    read_scores = scores_are_levels(line.cells for line in lines)
    for line in lines:
        cells = in_usual_cells(with_seats(line.cells, team_names=team_names), read_scores=read_scores)
        yield line._replace(
            cells=cells, has_team_names=team_names and not PAIRS.keys().isdisjoint(line.cells)
        )


def _as_written(rows: Iterable[tuple[int, list[str]]], errors: dict[int, PaipuError]) -> Iterator[Line]:
    headings: list[str] = []
    header = Header()
    above: dict[str, str] = {}
    for number, cells in rows:
        if is_header(cells) and (cells == headings or not headings or not _could_be_results(cells)):
            headings, header = cells, Header()
            try:
                header = read_header(cells)
            except PaipuError as error:
                errors[number] = error
        else:
            own = dict(_named(cells, header))
            own |= {name: above.get(name, "") for name, text in own.items() if is_ditto(text)}
            own = {name: text for name, text in own.items() if _is_filled(name, text)}
            own |= {name: plain_label(own[name]) for name in _LABELS if name in own}
            own |= {name: plain_number(own[name]) for name in NUMBERED if name in own}
            above = {name: text for name, text in above.items() if name not in _RESULTS} | own
            last = header.names[-1] if header.names else ""
            yield Line(number, own, header, overflows=last in PAIRS and any(cells[len(header.names) :]))


def _under_dated_titles(lines: Sequence[Line], rows: Sequence[tuple[int, list[str]]]) -> Iterator[Line]:
    """Each evening may have its date in a title. A lone title may date the sheet, and not its play."""
    titles = {
        number: found[0]
        for number, cells in rows
        if len(filled := list(filter(None, cells))) == 1 and (found := _DATE_IN_TITLE.search(filled[0]))
    }
    day, days = None, []
    for line in lines:
        day = titles.get(line.number, day)
        days.append(day if line.has_result and line.number not in titles else None)
    are_evenings = len(set(days) - {None}) > 1 and not any("date" in line.header.headings for line in lines)
    for line, day in zip(lines, days, strict=True):
        yield line._replace(cells=line.cells | {"date": day}) if are_evenings and day else line


def _named(cells: Sequence[str], header: Header) -> Iterator[tuple[str, str]]:
    """A team's heading may be merged over two columns, one for each partner."""
    named = list(zip(header.names, cells, strict=False))
    for (name, text), (next_name, beside) in zip(named, [*named[1:], ("", "")], strict=False):
        if name in PAIRS and beside and not (next_name or partners_in(text)):
            yield from zip(PAIRS[name], (text, beside), strict=True)
        else:
            yield name, text


def filled_in(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines that concern a table, each with the cells that it leaves to the lines above."""
    spelling = usual_spellings(line.cells[name] for line in lines for name in PLAYERS if name in line.cells)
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
        of_hands = any(name in own or name in above for name in (*PLACES, "gain"))
        must_be_hand = not (of_hands or players)
        kept = (*inherited, *(_FOR_THE_SAME_PLAYERS if same_players and (of_hands or must_be_hand) else ()))
        above = {name: above[name] for name in kept if name in above} | own | players
        yield line._replace(cells=above, must_be_hand=must_be_hand)


def _is_filled(column: str, text: str) -> bool:
    says_nothing = (column in HEADINGS and is_blank(text)) or (column == "ruling" and is_no(text))
    return bool(column and text) and not says_nothing


def _could_be_results(cells: Sequence[str]) -> bool:
    """Players and teams may be called as columns are. But a header has no numbers, repeats or results."""
    filled = list(filter(None, cells))
    has_number = any(cell[0].isdigit() and not column_named(cell) for cell in filled)
    return len(set(filled)) < len(filled) or has_number or sum(map(is_result, filled)) > 1
