"""`paipu remove`"""

from pathlib import Path
from typing import Annotated

import typer

from paipu.words import say
from paipu.words.errors import PaipuError
from paipu_cli.options import Format, OutputFormat
from paipu_cli.output import print_csv, print_json, show
from paipu_cli.reading import InputRequest, reads_input
from paipu_cli.storing import tell_waiting

_MOST_LISTED = 20


@reads_input
def remove(
    read: InputRequest,
    match: Annotated[
        list[str] | None, typer.Option("--match", metavar="ID", help="The whole id of a match. Repeatable.")
    ] = None,
    format_: OutputFormat = Format.TEXT,
) -> None:
    """Take matches out of a store: those named with --match, or all that pass the filters.

    SOURCE is the store. Your logs and score sheets are not touched.

    Example: paipu remove store --match guandan-1a2b3c4d
    """
    from paipu.store.folder import Store, is_store
    from paipu.store.ingest import removal
    from paipu.store.tables.selection import Selection

    path = Path(read.sources[0])
    if len(read.sources) > 1 or not is_store(path):
        raise PaipuError("remove.no_store", sources=read.sources)
    if not (match or read.is_filtered):
        raise PaipuError("remove.nothing_named")
    selection = Selection(**read.filters)
    removed = removal.remove(Store(path), match or [], selection, tell_waiting)
    counts = {"removed": removed.height, "removed_hands": int(removed["hands"].sum())}
    if format_ is Format.JSON:
        print_json(counts | {"matches": removed["match"].to_list()})
    elif format_ is Format.CSV:
        print_csv(removed.columns, removed.iter_rows())
    else:
        for row in removed.head(_MOST_LISTED).iter_rows(named=True):
            show(say("store.removed_match", **row))
        if removed.height > _MOST_LISTED:
            show(say("command.and_more", n=removed.height - _MOST_LISTED))
        show(say("store.removed", store=path, **counts))
