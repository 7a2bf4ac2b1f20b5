"""The rows of a sitting as a match of the log format."""

from collections.abc import Iterator, Sequence
from datetime import time
from itertools import chain
from typing import Literal

from paipu.log import Hand, Match, Origin, Problem, Record, Result, Ruling
from paipu.log.formats.sheets.columns import empty_cell, in_chinese
from paipu.log.formats.sheets.outcomes import tells_of_forfeit, tells_of_voiding
from paipu.log.formats.sheets.rows import Row
from paipu.log.formats.sheets.sittings import Sitting
from paipu.rules.cards import RANKS
from paipu.rules.findings import Finding, finding
from paipu.words.errors import FieldError, PaipuError

_TEAMS: dict[int | None, Literal[0, 1]] = {0: 0, 1: 1}


def match_of(sitting: Sitting, source: str) -> Iterator[Record | Problem]:
    """The errors in its rows, and the match unless every row has one."""
    rows, players = sitting.rows, sitting.players
    for row in rows:
        for name, usual in zip(row.players, players, strict=True):
            if name and name != usual:
                row.error = PaipuError("sheet.other_player", name=name[:40], near=usual[:40])
        if not (row.is_hand or row.ruling or row is rows[-1]):
            row.is_hand, row.error = True, row.error or empty_cell("first")
        if len(rows) == 1 and not (row.is_hand or row.levels or row.ends_match or row.not_played):
            row.error = row.error or empty_cell("winner")
        if row.error:
            yield _unreadable(row, row.error, source)
    if all(row.error for row in rows):
        return
    record = _match_of_hands(sitting, source) if sitting.has_hands else _whole_match(rows[0], source)
    if remark := _unheeded_remark(rows):
        record.notes = [*record.notes, finding("lost_hand.remark", remark=remark[:40])]
    yield record


def _unheeded_remark(rows: Sequence[Row]) -> str | None:
    """One that voids the match, or that tells of a forfeit beside its last hand."""
    last = rows[-1]
    forfeits = filter(tells_of_forfeit, last.remarks if last.is_hand and last.winner is None else ())
    voidings = (text for row in rows for text in row.remarks if tells_of_voiding(text))
    return next(chain(voidings, forfeits), None)


def _unreadable(row: Row, error: PaipuError, source: str) -> Problem:
    """It names the column as the sheet does, or else as the template does."""
    cause = error.as_fact()
    if not isinstance(error, FieldError):
        found = finding("unreadable.row", cause=cause, row=row.line)
    elif heading := row.header.headings.get(error.field):
        found = finding("unreadable.cell", field=error.field, heading=heading, cause=cause, row=row.line)
    else:
        found = finding(
            "unreadable.no_cell", field=error.field, chinese=in_chinese(error.field), row=row.line
        )
    return Problem(found, source, row.line, row.label)


def _whole_match(row: Row, source: str) -> Record:
    match, origin = _heading([row], row.players), _origin(row, [row.line])
    if row.not_played:
        match.not_played = row.not_played
        match.tags |= {row.header.headings["ruling"]: row.ruling} if row.ruling else {}
        return Record(match, source, row.line, origin=origin)
    match.final_levels, match.winner = row.levels, _TEAMS.get(row.winner)
    at_ace = [team for team, level in enumerate(row.after) if level == "A"]
    if row.winner is None and row.stopped is False and len(at_ace) == 1:
        match.winner = _TEAMS[at_ace[0]]
    # Unless the row shows a win past A, all that is known is who stood higher.
    match.stopped = row.stopped or match.winner not in at_ace
    notes: list[Finding] = []
    if row.ruling and _wins_without_the_lead(match):
        # A log has rulings only on hands, and without one the audit would fault this winner.
        match.hands = [Hand(level=None, result=_result(row), ruling=Ruling(row.ruling))]
    elif row.ruling:
        notes.append(finding("ruling.match", reason=row.ruling))
    elif len(at_ace) > 1 and row.winner is None and not (row.is_draw or row.stopped):
        notes.append(finding("unfinished.both_at_ace"))
    return Record(match, source, row.line, notes, origin=origin)


def _wins_without_the_lead(match: Match) -> bool:
    if match.winner is None or match.final_levels is None:
        return False
    levels = [RANKS[level] for level in match.final_levels]
    return levels[match.winner] <= levels[1 - match.winner]


def _match_of_hands(sitting: Sitting, source: str) -> Record:
    rows, last = sitting.rows, sitting.rows[-1]
    match = _heading(rows, sitting.players)
    lines = []
    for row in rows:
        if row.is_hand or (row.ruling and not (row is last and sitting.climb.is_won)):
            match.hands.append(_hand(row, match))
            lines.append(row.line)
        elif row.ruling:  # It overturns a match that was over, and is no hand after the end.
            match.hands[-1].ruling = Ruling(row.ruling)
    if not last.error:
        match.winner = _TEAMS.get(last.winner)
        match.final_levels = last.final or (None if last.is_hand or last.ruling else last.levels)
    # After a row that is left out, only the audit can tell whether the match was surely won.
    is_won = sitting.climb.is_won and not any(row.error for row in rows)
    last_hand = next(row for row in reversed(rows) if row.is_hand)
    # The audit cannot see a win in the levels alone, so it is stated.
    if is_won and not (last_hand.order or last_hand.gain) and match.winner is None:
        match.winner = _TEAMS.get(sitting.climb.winner)
    is_forfeit = last.ruling is not None and match.winner is not None
    match.stopped = not (is_won or is_forfeit) and last.stopped is not False
    match.end_inferred = match.id is None and len(match.hands) > 1
    is_open = not (last.order or last.gain or last.ends_match or last.error) and last.levels == ("A", "A")
    notes = [finding("unfinished.both_at_ace")] if is_open else []
    return Record(match, source, rows[0].line, notes, origin=_origin(rows[0], [*lines, last.line]))


def _origin(first: Row, lines: Sequence[int]) -> Origin:
    ours, theirs = (first.tags.get(column or "") for column in first.header.team_columns)
    number = None if first.is_hand else first.number
    return Origin(rows=tuple(lines), sides=first.header.sides, teams=(ours, theirs), number=number)


def _heading(rows: Sequence[Row], players: tuple[str, ...]) -> Match:
    when = next((row.when for row in rows if row.when), None)
    day_only = when and when.time() == time() and not when.tzinfo
    values: dict[str, set[str]] = {}
    for row in rows:
        for name, value in row.tags.items():
            values.setdefault(name, set()).add(value)
    return Match(
        game="guandan",
        id=rows[0].label,
        played_at=(when.date() if day_only else when).isoformat() if when else None,
        players=None if rows[0].has_team_names else tuple(name or None for name in players),
        team_names=(players[0] or None, players[1] or None) if rows[0].has_team_names else None,
        rules=next((row.rules for row in rows if row.rules), None),
        tags={name: texts.pop() for name, texts in values.items() if len(texts) == 1},
        hands=[],
    )


def _hand(row: Row, match: Match) -> Hand:
    """A row that cannot be read is a hand of which nothing is known, so later levels are not faulted."""
    if row.error:
        return Hand()
    hand = Hand(levels=row.before, result=_result(row), ruling=Ruling(row.ruling) if row.ruling else None)
    if row.gain:
        hand.result = Result(levels=row.levels, won_by=_TEAMS.get(row.won_by), levels_gained=row.gain)
    if row.level or row.is_board:
        hand.level = row.level
    if tags := {name: value for name, value in row.tags.items() if name not in match.tags}:
        hand.unknown = {"tags": tags}
    return hand


def _result(row: Row) -> Result | None:
    order = list(row.order)
    while order and order[-1] is None:
        order.pop()
    return Result(order=tuple(order) or None, levels=row.levels) if order or row.levels else None
