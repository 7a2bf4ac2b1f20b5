"""A score sheet from its text to its matches."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest

from paipu.log import Problem, Record
from paipu.log.formats.sheets.columns import NOT_PLAYED
from paipu.log.formats.sheets.grid import delimiter_in, rows_in
from paipu.log.formats.sheets.lines import filled_in, under_headers
from paipu.log.formats.sheets.matches import match_of
from paipu.log.formats.sheets.rows import RowReader
from paipu.log.formats.sheets.runs import sort_runs
from paipu.log.formats.sheets.sittings import Sitting, sittings_in
from paipu.log.formats.sheets.template import is_example
from paipu.log.formats.text import lines_in
from paipu.log.formats.unreadable import unreadable
from paipu.log.identity import Repeats
from paipu.rules.findings import finding
from paipu.rules.options import Override
from paipu.words.errors import PaipuError

#: Errors in how a sheet is kept, which every row would repeat.
_TOLD_ONCE = ("error.sheet.no_year", "error.sheet.hands_or_matches")


def read_sheet(blocks: Iterator[str], source: str, override: Override | None) -> list[Record | Problem]:
    head = next(blocks)
    bad_headers: dict[int, PaipuError] = {}
    try:
        grid = rows_in(lines_in(chain([head], blocks)), delimiter_in(head) or ",")
        lines = list(under_headers(grid, bad_headers))
    except PaipuError as error:
        return [unreadable(error, source)]
    items: list[Record | Problem] = [
        unreadable(error, source, number) for number, error in bad_headers.items()
    ]
    if examples := [line.number for line in lines if is_example(line)]:
        key = "lost_hand.examples" if len(examples) < len(lines) else "lost_hand.only_examples"
        items.append(Problem(finding(key, rows=len(examples)), source, examples[0]))
    lines = list(filled_in([line for line in lines if not is_example(line)]))
    for line, below in zip_longest(lines, lines[1:]):
        if not line.has_result and not (below and line.heads(below)):
            items.append(Problem(finding("lost_hand.no_result"), source, line.number))
    results = [line for line in lines if line.has_result]
    runs = sort_runs([line for line in results if NOT_PLAYED not in line.cells])
    if runs.doubted:
        note = finding("lost_hand.as_matches", row=min(runs.doubted), rows=len(runs.doubted))
        items.append(Problem(note, source, min(runs.doubted)))
    sittings = sittings_in(list(map(RowReader(results, runs).read, results)), override)
    items += [*_gaps_in_numbers(sittings, source), *_unnamed_hands(sittings, source)]
    for sitting in sittings:
        items += match_of(sitting, source)
    repeats = Repeats()
    for record in (entry for entry in items if isinstance(entry, Record)):
        repeats.number(record.match)
    items = list(_without_echoes(items))
    return sorted(items, key=lambda entry: entry.line or 0) or [Problem(finding("lost_hand.no_rows"), source)]


def _gaps_in_numbers(sittings: Sequence[Sitting], source: str) -> Iterator[Problem]:
    """A lost row, or a slip that parts a row from its match, may change the result with no other sign."""
    matches = [[row for row in sitting.rows if row.is_hand and not row.is_board] for sitting in sittings]
    openings = [rows[0].opens_match for rows in matches if rows]
    if sum(openings) * 2 < len(openings) or (len(openings) > 1 and sum(openings) < 2):
        return  # The sheet does not number each match's hands from 1.
    for rows in matches:
        for due, row in enumerate(rows, start=1):
            if row.number not in (None, due):
                note = finding("lost_hand.misnumbered", row=row.line, said=row.number, due=due)
                yield Problem(note, source, row.line, row.label)
                break


def _unnamed_hands(sittings: Sequence[Sitting], source: str) -> Iterator[Problem]:
    """An empty `match` in a first row has no row above to repeat, and would part it from its match."""

    def table(sitting: Sitting) -> object:
        return frozenset(sitting.players), (when := sitting.rows[0].when) and when.date()

    named = {table(sitting) for sitting in sittings if sitting.has_hands and sitting.rows[0].label}
    for sitting in sittings:
        first = sitting.rows[0]
        if first.is_hand and not (first.label or first.is_board) and table(sitting) in named:
            yield Problem(finding("lost_hand.unnamed", row=first.line), source, first.line)


def _without_echoes(items: Iterable[Record | Problem]) -> Iterator[Record | Problem]:
    """Of the errors that are told once, the first counts the rows that have it."""
    counts: dict[str, dict[str, int]] = {}
    for item in items:
        cause = item.finding.facts.get("cause", {}) if isinstance(item, Problem) else {}
        if cause.get("key") not in _TOLD_ONCE:
            yield item
        elif cause["key"] in counts:
            counts[cause["key"]]["rows"] += 1
        else:
            cause["facts"]["rows"] = 1
            counts[cause["key"]] = cause["facts"]
            yield item
