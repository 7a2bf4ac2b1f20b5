"""`paipu schema`"""

from typing import Annotated

import typer

from paipu_cli.output import print_json


def schema(
    tables: Annotated[
        bool, typer.Option("--tables", help="Describe the store's Parquet columns instead.")
    ] = False,
    sheet: Annotated[
        bool, typer.Option("--sheet", help="Print a score sheet to fill in instead, as CSV.")
    ] = False,
) -> None:
    """Print the JSON Schema of the log format, or a template for score sheets.

    Example: paipu schema --sheet > scores.csv
    """
    if tables and sheet:
        raise typer.BadParameter("Choose one of --tables and --sheet.")
    if sheet:
        from paipu.formats.sheets.template import template

        print(template(), end="")
    elif tables:
        from paipu.tables.columns import store_schema

        print_json(store_schema(), indent=2)
    else:
        from paipu.log.schema import log_schema

        print_json(log_schema(), indent=2)
