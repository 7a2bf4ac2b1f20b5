"""`paipu export`"""

import io
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from paipu.words.errors import PaipuError
from paipu_cli.output import is_standard_output, new_file_or_output, write_csv
from paipu_cli.reading import Input, exit_if_unreadable, reads_input, tell_problems
from paipu_cli.studying import shelf_of

if TYPE_CHECKING:
    import polars as pl


class ExportFormat(StrEnum):
    JSONL = "jsonl"
    TEXT = "text"
    CSV = "csv"
    XLSX = "xlsx"
    PARQUET = "parquet"


@reads_input
def export(
    read: Callable[[], Input],
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Default: standard output.")
    ] = None,
    format_: Annotated[
        ExportFormat | None,
        typer.Option("--format", case_sensitive=False, help="Default: by the file's extension, else jsonl."),
    ] = None,
    table: Annotated[
        str | None,
        typer.Option(
            "--table",
            metavar="TABLE",
            help="matches, hands, seats, actions, findings, decisions, reviews or luck.",
        ),
    ] = None,
    legal_plays: Annotated[
        bool, typer.Option("--legal-plays", help="With --table decisions: list each one's legal plays.")
    ] = False,
) -> None:
    """Write the matches out: as a Paipu log or as typed hands, with nothing lost, or as tables.

    Example: paipu export store --table seats -o seats.csv
    """
    from paipu.stats.export.frames import DECISIONS, tables_named
    from paipu.stats.export.logs import log_lines, typed_hands

    if output and not format_:
        name = output.name.lower().removesuffix(".gz")
        format_ = next((known for known in ExportFormat if name.endswith(f".{known}")), None)
    if format_ is ExportFormat.TEXT and table:
        raise PaipuError("table_as_text")
    if format_ in (ExportFormat.XLSX, ExportFormat.PARQUET) and is_standard_output(output):
        raise PaipuError("needs_file", format=format_)
    if legal_plays and table != DECISIONS:
        raise PaipuError("legal_plays_of_what")
    given = read()
    tell_problems(given.gathered.ingested)
    if given.tables.matches.head(1).collect().is_empty():
        exit_if_unreadable(given.gathered.ingested)  # An earlier export is not replaced by nothing.
    if output:
        given.guard(output)
    with new_file_or_output(output) as file:
        if format_ is ExportFormat.TEXT:
            file.writelines(typed_hands(given.gathered.batches, given.tables))
        elif table is None and format_ in (None, ExportFormat.JSONL):
            file.writelines(log_lines(given.gathered.batches, given.tables))
        else:
            names = [table] if table else given.tables._fields if format_ is ExportFormat.XLSX else ["hands"]
            with tables_named(shelf_of(given), names, legal_plays=legal_plays) as tables:
                _write(file, tables, format_, for_excel=not is_standard_output(output))
    exit_if_unreadable(given.gathered.ingested)


def _write(
    file: IO[bytes], tables: "dict[str, pl.LazyFrame]", format_: ExportFormat | None, for_excel: bool
) -> None:
    import msgspec

    from paipu.stats.export.rows import cell_rows, records
    from paipu.stats.export.sheets import write_workbook

    if format_ is ExportFormat.XLSX:
        write_workbook(file, tables)
        return
    (rows,) = tables.values()
    if format_ is ExportFormat.PARQUET:
        rows.sink_parquet(file)
    elif format_ is ExportFormat.CSV:
        # Without a byte-order mark, Excel takes Chinese for the system's own encoding.
        text = io.TextIOWrapper(file, encoding="utf-8-sig" if for_excel else "utf-8", newline="")
        try:
            write_csv(text, rows.collect_schema().names(), cell_rows(rows))
        finally:
            text.detach()
    else:
        file.writelines(msgspec.json.encode(record) + b"\n" for record in records(rows))
