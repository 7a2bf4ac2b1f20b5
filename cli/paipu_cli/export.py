"""`paipu export`"""

import io
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import IO, Annotated

import typer

from paipu.errors import PaipuError
from paipu_cli.output import is_standard_output, new_file_or_output, write_csv
from paipu_cli.reading import Input, exit_if_unreadable, reads_input, tell_problems


class ExportFormat(StrEnum):
    JSONL = "jsonl"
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
        typer.Option("--table", metavar="TABLE", help="matches, hands, seats, actions or findings."),
    ] = None,
) -> None:
    """Write the matches out: as a Paipu log with nothing lost, or as tables.

    Example: paipu export store --table seats -o seats.csv
    """
    format_ = format_ or next(
        (it for it in ExportFormat if output and output.name.lower().removesuffix(".gz").endswith(f".{it}")),
        None,
    )
    if format_ in (ExportFormat.XLSX, ExportFormat.PARQUET) and is_standard_output(output):
        raise PaipuError("needs_file", format=format_)
    given = read()
    tell_problems(given.gathered.ingested)
    if given.tables.matches.head(1).collect().is_empty():
        exit_if_unreadable(given.gathered.ingested)  # An earlier export is not replaced by nothing.
    if output:
        given.guard(output)
    with new_file_or_output(output) as file:
        _write(file, given, format_ or ExportFormat.JSONL, table, for_excel=not is_standard_output(output))
    exit_if_unreadable(given.gathered.ingested)


def _write(file: IO[bytes], given: Input, format_: ExportFormat, table: str | None, for_excel: bool) -> None:
    import msgspec

    from paipu.export.frames import table_named
    from paipu.export.logs import log_lines
    from paipu.export.sheets import as_cell, plain_rows, write_workbook

    if format_ is ExportFormat.JSONL and table is None:
        file.writelines(log_lines(given.gathered.batches, given.tables))
        return
    if format_ is ExportFormat.XLSX:
        names = [table] if table else given.tables._fields
        write_workbook(file, {name: table_named(given.tables, name) for name in names})
        return
    rows = table_named(given.tables, table or "hands")
    columns = rows.collect_schema().names()
    if format_ is ExportFormat.PARQUET:
        rows.sink_parquet(file)
    elif format_ is ExportFormat.CSV:
        # Without a byte-order mark, Excel takes Chinese for the system's own encoding.
        text = io.TextIOWrapper(file, encoding="utf-8-sig" if for_excel else "utf-8", newline="")
        try:
            write_csv(text, columns, (map(as_cell, row) for row in plain_rows(rows)))
        finally:
            text.detach()
    else:
        file.writelines(
            msgspec.json.encode(dict(zip(columns, it, strict=True))) + b"\n" for it in plain_rows(rows)
        )
