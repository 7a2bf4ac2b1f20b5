"""What each row of a score sheet says, before it is known which match it belongs to."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise
from typing import Literal, TypeVar, cast

from paipu.log.formats.sheets import cells
from paipu.log.formats.sheets.cells import WrittenLevel
from paipu.log.formats.sheets.columns import (
    HEADINGS,
    NOT_PLAYED,
    PAIRS,
    PLACES,
    PLAYERS,
    TAG_MARK,
    TEAM_LEVELS,
    TEAM_RESULTS,
    empty_cell,
)
from paipu.log.formats.sheets.header import Header
from paipu.log.formats.sheets.lines import Line
from paipu.log.formats.sheets.outcomes import forfeiter_in, is_result, tells_of_forfeit
from paipu.log.formats.sheets.runs import Runs
from paipu.log.model import Levels, NotPlayed
from paipu.log.places import NUMBERED
from paipu.rules.cards.ranks import TWO, NaturalName
from paipu.rules.guandan.seating import finishes, partner_of
from paipu.words.errors import FieldError, PaipuError

_T = TypeVar("_T")

_READ = {*HEADINGS, NOT_PLAYED} - {*NUMBERED, "score", *TEAM_RESULTS}


@dataclass(slots=True)
class Row:
    line: int
    players: tuple[str, ...]
    """In playing order. A name that is missing is empty."""
    label: str | None = None
    when: datetime | None = None
    rules: str | dict[str, str] | None = None
    tags: dict[str, str] = field(default_factory=dict)
    is_hand: bool = False
    is_board: bool = False
    """Whether it is a hand of a duplicate event, and so a match of its own."""
    number: int | None = None
    """The hand's number in its match, as the sheet gives it."""
    order: tuple[int | None, ...] = ()
    """In a row with an error, this is a guess. It only helps to find the end of the match."""
    won_by: int | None = None
    gain: int | None = None
    """`won_by` and `gain` are the result of a hand that has no `order`."""
    level: NaturalName | None = None
    before: Levels | None = None
    after: tuple[NaturalName | None, ...] = (None, None)
    final: Levels | None = None
    winner: int | None = None
    is_draw: bool = False
    stopped: bool | None = None
    ruling: str | None = None
    not_played: NotPlayed | None = None
    error: PaipuError | None = None
    header: Header = field(default_factory=Header)
    has_team_names: bool = False

    @property
    def levels(self) -> Levels | None:
        ours, theirs = self.after
        return (ours, theirs) if ours and theirs else None

    @property
    def remarks(self) -> list[str]:
        return list(filter(None, (self.ruling, *self.tags.values())))

    @property
    def opens_match(self) -> bool:
        return self.number == 1

    @property
    def ends_match(self) -> bool:
        return self.winner is not None or self.is_draw or bool(self.stopped)


class RowReader:
    """Some columns can be meant in several ways, and only the sheet as a whole shows which."""

    def __init__(self, lines: Sequence[Line], runs: Runs) -> None:
        self._runs = runs
        self._dates = cells.read_dates(line.cells["date"] for line in lines if "date" in line.cells)
        self._levels_are = _meaning_of_levels(
            [line for line in lines if "first" in line.cells or "gain" in line.cells]
        )
        hands = [line.cells for line in lines if "first" in line.cells or line.number in runs.hands]
        # Where levels climb, a board's number only counts the hands of a match.
        self._climbs = any(name in hand for hand in hands for name in TEAM_LEVELS)
        self._names_each_hands_winner = sum("winner" in hand for hand in hands) * 2 > len(hands) > 1

    def read(self, line: Line) -> Row:
        filled, sides = line.cells, line.header.sides
        row = Row(line.number, tuple(filled.get(name, "") for name in PLAYERS), filled.get("match"))
        row.header, row.has_team_names = line.header, line.has_team_names
        row.not_played = cast(NotPlayed | None, filled.get(NOT_PLAYED))
        row.rules = cells.read_rules(filled["rules"]) if "rules" in filled else None
        has_order = line.has_order
        row.is_hand = has_order or line.number in self._runs.hands
        row.tags = _tags(line)
        if has_order and "board" in filled and not self._climbs:
            row.is_board, row.rules = True, row.rules or "duplicate"
        numbers = re.findall(r"[1-9]\d*", filled.get("hand", "")[:20])
        row.number = int(numbers[0]) if len(numbers) == 1 else None

        def cell(name: str, read: Callable[[str], _T]) -> _T | None:
            try:
                return read(filled[name]) if name in filled else None
            except PaipuError as error:
                row.error = row.error or FieldError.caused_by(name, error)
                return None

        row.error = _fault_in_names(line, row) or _unread_result(filled)
        row.when = cell("date", self._date)
        for name in PLACES if has_order else ():
            seat = cell(name, lambda text: cells.read_seat(text, row.players, row.order, sides))
            row.order += (_guess(filled[name], row) if seat is None and name in filled else seat,)
        level = cell("level", cells.read_level)
        row.level = level.name if level else None
        row.stopped, row.ruling = cell("stopped", cells.read_yes), filled.get("ruling")
        if "gain" in filled and not has_order:
            row.won_by = cell("winner", lambda text: cells.read_winner(text, row.players, sides))
            row.gain = cell("gain", cells.read_gain)
        elif "winner" in filled and (row.ruling or not (row.is_hand and self._names_each_hands_winner)):
            row.winner = cell("winner", lambda text: cells.read_winner(text, row.players, sides))
            row.is_draw = row.winner is None and not row.error
        levels = [cell(name, cells.read_level) for name in TEAM_LEVELS]
        self._note_levels(row, levels, self._levels_are if has_order or "gain" in filled else "after")
        if not (row.is_hand or row.not_played or row.is_draw or row.error) and row.winner is None:
            _read_forfeit(row)
        if line.number in self._runs.unclear:
            row.error = row.error or PaipuError("sheet.hands_or_matches")
        row.error = row.error or _gap_in(row)
        return row

    def _date(self, text: str) -> datetime:
        if text not in self._dates:
            raise PaipuError("sheet.no_year" if cells.lacks_year(text) else "not_a_date", text=text[:40])
        return self._dates[text]

    def _note_levels(self, row: Row, levels: Sequence[WrittenLevel | None], meaning: str) -> None:
        row.after = tuple(level.name if level else None for level in levels)
        if meaning == "before":
            row.before, row.after = row.levels, (None, None)
        elif meaning == "final":
            row.final, row.after = row.levels, (None, None)
        elif past_ace := [team for team, level in enumerate(levels) if level and level.is_past_ace]:
            if len(past_ace) > 1 or row.is_draw or row.winner not in (None, past_ace[0]):
                row.error = row.error or FieldError(TEAM_LEVELS[past_ace[0]], "sheet.two_winners")
            row.winner, row.stopped = past_ace[0], False
        elif row.is_draw and row.levels and len(set(row.levels)) > 1:
            row.error = row.error or FieldError("winner", "sheet.unequal_draw")


def _read_forfeit(row: Row) -> None:
    """The levels do not show who won a match that a team gave up. Its ruling or a remark may."""
    heading = row.header.headings.get("ruling", "")
    told = [row.ruling] if row.ruling and tells_of_forfeit(heading) else []
    told += filter(tells_of_forfeit, row.remarks)
    if not told:
        return
    with suppress(PaipuError):
        if (loser := cells.read_winner(forfeiter_in(told[0]), row.players, row.header.sides)) is not None:
            row.winner, row.ruling = 1 - loser, row.ruling or told[0]
    if row.winner is None:
        row.error = PaipuError("sheet.who_forfeited", text=told[0][:40])


def _tags(line: Line) -> dict[str, str]:
    headings = {name: heading for name, heading in line.header.headings.items() if name not in NUMBERED}
    return {
        headings.get(name, name).removeprefix(TAG_MARK): text
        for name, text in line.cells.items()
        if name not in _READ
    }


def _fault_in_names(line: Line, row: Row) -> PaipuError | None:
    if line.overflows:
        return PaipuError("sheet.too_many_cells")
    if pair := next((name for name in PAIRS if name in line.cells), None):
        return FieldError(pair, "sheet.not_two_names", text=line.cells[pair][:40])
    if line.must_be_hand and not row.is_hand:
        return empty_cell(PLAYERS[0])
    for seat, name in enumerate(row.players):
        if not name and (row.not_played != "bye" or row.players[partner_of(seat)]):
            return empty_cell(PLAYERS[seat])
    if line.has_team_names and row.players[0] == row.players[1]:
        return FieldError("team_b", "sheet.meets_itself", name=row.players[0][:40])
    return None


def _unread_result(filled: Mapping[str, str]) -> PaipuError | None:
    """These cells are still there only if they could not be read. Beside a result, they may be points."""
    written = [name for name in TEAM_RESULTS if name in filled]
    if written and (TEAM_LEVELS[0] not in filled or any(is_result(filled[name]) for name in written)):
        return FieldError(written[0], "sheet.not_a_result", texts=[filled[name][:40] for name in written])
    if "score" in filled and "winner" not in filled:
        return FieldError("score", "sheet.not_a_score", text=filled["score"][:40])
    return None


def _meaning_of_levels(hands: Sequence[Line]) -> Literal["after", "before", "final"]:
    """Whether the teams' levels beside a hand are those `after` it, `before` it, or the `final` ones."""
    told = [(_table(line.cells), line.levels) for line in hands]
    openings = [levels for above, (table, levels) in pairwise([(None, None), *told]) if table != above[0]]
    # Some team has risen after any hand, and below A the winners always rise.
    if openings.count((TWO, TWO)) * 2 > len(openings):
        return "before"
    steps = [one[1] == two[1] for one, two in pairwise(told) if one[0] == two[0] and one[1] and two[1]]
    return "final" if len(steps) > 1 and sum(steps) > 0.75 * len(steps) else "after"


def _table(filled: Mapping[str, str]) -> frozenset[str | None]:
    return frozenset(map(filled.get, ("match", *PLAYERS)))


def _guess(name: str, row: Row) -> int | None:
    """The seat of the player, among those not yet out, whose name is most like a misspelt one."""
    not_out = {seat: player for seat, player in enumerate(row.players) if seat not in row.order}
    near = cells.nearest_name(name, list(not_out.values()))
    return next((seat for seat, player in not_out.items() if player == near), None)


def _gap_in(row: Row) -> PaipuError | None:
    """The empty cell that leaves the row's result open."""
    if row.ruling or row.not_played:
        return None
    if row.is_hand and not row.order:
        if not any(row.after) and (row.gain is None or row.won_by is None):
            return empty_cell(
                "winner" if row.gain else "gain" if "gain" in row.header.headings else "level_a"
            )
    elif row.is_hand:
        # The levels after a hand show how high the winner's partner came.
        wins = {(win.team, 0 if any(row.after) else win.partner_place) for win in finishes(row.order)}
        if len(wins) > 1:
            return empty_cell(PLACES[row.order.index(None)])
    elif any(row.after) and not row.levels:
        return empty_cell(TEAM_LEVELS[row.after.index(None)])
    return None
