"""`paipu schema`"""

from pathlib import Path
from typing import Annotated

import typer

from paipu.words import say
from paipu.words.errors import PaipuError
from paipu_cli.output import new_file, print_json, show


def schema(
    tables: Annotated[
        bool, typer.Option("--tables", help="Describe the store's Parquet columns instead.")
    ] = False,
    sheet: Annotated[
        bool, typer.Option("--sheet", help="Print a score sheet to fill in instead, as CSV.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Write the sheet to a new .xlsx or .csv file."),
    ] = None,
) -> None:
    """Print the JSON Schema of the log format, or a template for score sheets.

    Example: paipu schema --sheet -o scores.xlsx
    """
    if tables and sheet:
        raise PaipuError("sheet.not_with_tables")
    if output and not sheet:
        raise PaipuError("sheet.output_needs_sheet")
    if output:
        _write_template(output)
    elif sheet:
        from paipu.log.formats.sheets.template import template

        print(template(), end="")
    elif tables:
        from paipu.store.tables.columns import store_schema

        print_json(store_schema(), indent=2)
    else:
        from paipu.log.schema import log_schema

        print_json(log_schema(), indent=2)


def _write_template(path: Path) -> None:
    """A file that is there already may be the sheet itself, filled in."""
    from paipu.log.formats.sheets.template import template, template_rows
    from paipu.stats.export.sheets import Figure, Worksheet, write_worksheets

    if (suffix := path.suffix.lower()) not in (".xlsx", ".csv"):
        raise PaipuError("wrong_suffix", path=str(path), suffixes=[".xlsx", ".csv"])
    if path.exists():
        raise PaipuError("sheet.exists", path=str(path))
    with new_file(path) as file:
        if suffix == ".csv":
            file.write(template().encode())
        else:
            headings, *rows = template_rows()
            cells = [[Figure(int(text)) if text.isdigit() else text for text in row] for row in rows]
            write_worksheets(file, [Worksheet(say("template.title"), headings, cells)])
    show(say("command.wrote_file", path=path.absolute()))
