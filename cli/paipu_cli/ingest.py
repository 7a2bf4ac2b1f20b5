"""`paipu ingest`"""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paipu.store.workers import tune_libraries
from paipu.words import say
from paipu.words.errors import PaipuError
from paipu_cli.options import Format, OutputFormat, pairs
from paipu_cli.output import print_csv, print_json, show, warn
from paipu_cli.reading import InputRequest, exit_if_unreadable, reads_input, tell_problems, tell_skipped
from paipu_cli.shell import shell_safe
from paipu_cli.storing import add_to, counts_of

if TYPE_CHECKING:
    from paipu.store.ingest.outcome import Ingested
    from paipu.store.ingest.settings import Choice


@reads_input
def ingest(
    read: InputRequest,
    store: Annotated[
        Path | None,
        typer.Option("--store", envvar="PAIPU_STORE", metavar="DIR", help="The store. It is made if new."),
    ] = None,
    label: Annotated[
        list[str] | None,
        typer.Option("--label", metavar="KEY=VALUE", help="A tag to add to each match. Repeatable."),
    ] = None,
    as_corrections: Annotated[
        bool, typer.Option("--as-corrections", help="Results that differ from stored ones replace them.")
    ] = False,
    as_new: Annotated[
        bool, typer.Option("--as-new", help="Results that differ from stored ones are other matches.")
    ] = False,
    format_: OutputFormat = Format.TEXT,
) -> None:
    """Check logs and add them to a Parquet store. A match is stored once, however often it is ingested.

    Example: paipu ingest logs/ --store store --label bot=v2
    """
    if store is None:
        raise PaipuError("no_store")
    if as_corrections and as_new:
        raise PaipuError("store.two_choices")
    tune_libraries()
    choice: Choice | None = "corrections" if as_corrections else "new" if as_new else None
    read = replace(read, labels=pairs(label), choice=choice)
    result = _add_some(read, store) if read.is_filtered else _add_all(read, store)
    _carry_reviews(read.sources, store)
    tell_problems(result)
    counts = counts_of(result.merged, result.refused)
    for correction in result.merged.corrections:
        (show if format_ is Format.TEXT else warn)(correction.sentence())
    if format_ is Format.JSON:
        print_json(counts)
    elif format_ is Format.CSV:
        print_csv(list(counts), [counts.values()])
    else:
        show(say("command.ingested", store=store, **counts))
        if result.merged.added_invalid:
            show(say("command.with_violations", n=result.merged.added_invalid, store=shell_safe(str(store))))
    exit_if_unreadable(result)


def _add_all(read: InputRequest, store: Path) -> "Ingested":
    from paipu.store import ingest as ingesting
    from paipu.store.folder import Store
    from paipu_cli.progress import progress_bar

    settings = read.settings()
    with progress_bar() as progress:
        result = ingesting.ingest(read.sources, Store.create(store), settings, read.workers, progress)
    tell_skipped(result)
    result.require_logs(read.sources)
    return result


def _add_some(read: InputRequest, store: Path) -> "Ingested":
    """Filters choose among whole matches, so all are first put together elsewhere."""
    given = read()
    gathered, chosen = given.gathered, given.tables.matches.select("match").collect()["match"].to_list()
    merged = add_to(store, gathered, chosen)
    problems = [*gathered.ingested.problems, *merged.doubled, *merged.remarks]
    return replace(gathered.ingested, merged=merged, problems=problems)


def _carry_reviews(sources: list[str], store: Path) -> None:
    from paipu.store.folder import Store, is_store
    from paipu.store.reviews import carry_reviews

    for other in filter(is_store, map(Path, sources)):
        carry_reviews(Store(other), Store(store))
