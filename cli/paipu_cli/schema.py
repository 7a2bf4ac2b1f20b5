"""`paipu schema`"""

from typing import Annotated

import typer

from paipu_cli.output import print_json


def schema(
    tables: Annotated[
        bool, typer.Option("--tables", help="Describe the store's Parquet columns instead.")
    ] = False,
) -> None:
    """Print the JSON Schema of the log format.

    Example: paipu schema > log.schema.json
    """
    if tables:
        from paipu.tables.columns import store_schema

        print_json(store_schema(), indent=2)
    else:
        from paipu.log.schema import log_schema

        print_json(log_schema(), indent=2)
