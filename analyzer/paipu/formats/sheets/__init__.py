"""Reads the score sheets of Guandan clubs: one row a hand, or one row a match."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from paipu.errors import PaipuError
from paipu.findings import finding
from paipu.formats.sheets.cells import is_blank
from paipu.formats.sheets.columns import HEADINGS, PLAYERS, column_named, is_header, read_header
from paipu.formats.sheets.grid import delimiter_in, rows_in
from paipu.formats.sheets.matches import match_of
from paipu.formats.sheets.rows import Line, RowReader, filled_in, has_result
from paipu.formats.sheets.sittings import sittings_in
from paipu.formats.text import lines_in
from paipu.formats.unreadable import unreadable
from paipu.log import Problem, Record
from paipu.log.limits import MOST_ROWS

NAME = "score_sheet"


def recognises(head: str) -> bool:
    return delimiter_in(head) is not None


def read(blocks: Iterator[str], source: str) -> Iterator[Record | Problem]:
    head = next(blocks)
    text = list(islice(lines_in(chain([head], blocks)), MOST_ROWS + 1))
    if len(text) > MOST_ROWS:
        yield unreadable(PaipuError("limit.rows", most=MOST_ROWS), source)
        return
    items: list[Record | Problem] = []
    lines = list(filled_in(list(_under_headers(text, delimiter_in(head) or ",", source, items))))
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        if not has_result(line.cells) and not (below and _heads(line, below)):
            items.append(Problem(finding("lost_hand.no_result"), source, line.number))
    lines = [line for line in lines if has_result(line.cells)]
    reader = RowReader(lines)
    items += (
        it for sitting in sittings_in(list(map(reader.read, lines))) for it in match_of(sitting, source)
    )
    items.sort(key=lambda it: it.line or 0)
    _number_repeats([it for it in items if isinstance(it, Record)])
    yield from items or [Problem(finding("lost_hand.no_rows"), source)]


def _under_headers(
    text: Sequence[str], delimiter: str, source: str, problems: list[Record | Problem]
) -> Iterator[Line]:
    """A header may come again, on each printed page or for each evening, and in another order."""
    header: list[str] = []
    names: list[str] = []
    for number, cells in rows_in(text, delimiter):
        if not is_header(cells) or (header and cells != header and _could_be_results(cells)):
            filled = zip(names, cells, strict=False)
            yield Line(
                number, {k: it for k, it in filled if k and it and not (k in HEADINGS and is_blank(it))}
            )
            continue
        header = cells
        try:
            names = read_header(cells)
        except PaipuError as error:
            names = []
            problems.append(unreadable(error, source, number))


def _could_be_results(cells: Sequence[str]) -> bool:
    """Players may be called North and South, as columns are. But a header has no numbers or repeats."""
    filled = list(filter(None, cells))
    return len(set(filled)) < len(filled) or any(
        cell[0].isdigit() and not column_named(cell) for cell in filled
    )


def _heads(line: Line, below: Line) -> bool:
    """Whether a line only names the players of the hands below it."""
    return "first" in below.cells and all(line.cells.get(it) == below.cells.get(it) for it in PLAYERS)


def _number_repeats(records: Sequence[Record]) -> None:
    """Records that agree in id, date and players would be taken for one match, and rows never are."""
    seen: Counter[object] = Counter()
    for match in (it.match for it in records if it.match.id):
        seen[heading := (match.id, match.played_at, match.players)] += 1
        if seen[heading] > 1:
            match.id = f"{match.id}~{seen[heading]}"
