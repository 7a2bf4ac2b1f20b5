"""`paipu ingest`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paipu.errors import PaipuError
from paipu.words import say
from paipu.workers import Workers, keep_freed_memory
from paipu_cli.options import (
    Format,
    Jobs,
    Names,
    OutputFormat,
    RuleOptions,
    RuleSet,
    Sources,
    name_tags,
    pairs,
)
from paipu_cli.output import print_csv, print_json, show
from paipu_cli.reading import Scheduler, exit_if_unreadable, tell_problems, tell_skipped

if TYPE_CHECKING:
    from paipu.ingest.outcome import Merged


def ingest(
    sources: Sources,
    store: Annotated[
        Path | None,
        typer.Option("--store", envvar="PAIPU_STORE", metavar="DIR", help="The store. It is made if new."),
    ] = None,
    label: Annotated[
        list[str] | None,
        typer.Option("--label", metavar="KEY=VALUE", help="A tag to add to each match. Repeatable."),
    ] = None,
    rules: RuleSet = None,
    set_: RuleOptions = None,
    names: Names = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    format_: OutputFormat = Format.TEXT,
) -> None:
    """Check logs and add them to a Parquet store. A match is stored once, however often it is ingested.

    Example: paipu ingest logs/ --store store --label bot=v2
    """
    from paipu import ingest as ingesting
    from paipu.rules.games import read_override
    from paipu.store import Store
    from paipu_cli.progress import progress_bar

    if store is None:
        raise PaipuError("no_store")
    settings = ingesting.Settings(read_override(rules, pairs(set_)), labels=pairs(label) | name_tags(names))
    keep_freed_memory()
    with progress_bar() as progress:
        result = ingesting.ingest(sources, Store.create(store), settings, Workers(jobs, scheduler), progress)
    tell_skipped(result)
    result.require_logs(sources)
    tell_problems(result)
    counts = _counts(result.merged, result.refused)
    if format_ is Format.JSON:
        print_json(counts)
    elif format_ is Format.CSV:
        print_csv(list(counts), [counts.values()])
    else:
        show(ingest_summary(store, result.merged, result.refused))
        if result.merged.added_invalid:
            show(say("command.with_violations", n=result.merged.added_invalid, store=store))
    exit_if_unreadable(result)


def ingest_summary(store: Path, merged: "Merged", refused: int) -> str:
    return say("command.ingested", store=store, **_counts(merged, refused))


def _counts(merged: "Merged", refused: int) -> dict[str, int]:
    return {
        "added": merged.added,
        "added_hands": merged.added_hands,
        "updated": merged.updated,
        "already_there": merged.already_there,
        "refused": refused,
    }
