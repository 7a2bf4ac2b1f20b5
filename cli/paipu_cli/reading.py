"""Reads a command's sources, with a progress bar, and says what could not be read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paipu.store.workers import Workers
from paipu.words import say
from paipu.words.errors import PaipuError
from paipu_cli import options
from paipu_cli.output import UNREADABLE, warn

if TYPE_CHECKING:
    from paipu.audit.verdict import Told
    from paipu.log import Problem
    from paipu.show.view import Library
    from paipu.store.gather import Gathered
    from paipu.store.ingest import Ingested, Settings
    from paipu.store.ingest.settings import Choice
    from paipu.store.tables import Tables
    from paipu.store.tables.selection import Selection

_MOST_PROBLEMS, _MOST_NAMES = 20, 5

Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="A Dask scheduler, whose workers then do the work."),
]


@dataclass(frozen=True)
class Input:
    sources: list[str]
    gathered: "Gathered"
    selection: "Selection"
    tables: "Tables"
    """The tables of the matches that pass the filters."""
    workers: Workers

    def guard(self, output: Path) -> None:
        """No output overwrites an input."""
        from paipu.store.folder import is_store

        is_log = output.exists() and any(
            file.exists() and output.samefile(file) for file in self.gathered.ingested.files
        )
        if is_log or any(map(is_store, output.resolve().parents)):
            raise PaipuError("overwrites_input", path=str(output))


@dataclass(frozen=True)
class InputRequest:
    """What the user asks to have read. A command calls it once it has checked its own options."""

    sources: list[str]
    rules: str | None
    rule_options: list[str] | None
    names: str | None
    workers: Workers
    filters: dict[str, Any]
    labels: dict[str, str] = field(default_factory=dict)
    choice: "Choice | None" = None

    @property
    def is_filtered(self) -> bool:
        return any(value not in (None, {}) for value in self.filters.values())

    def __call__(self) -> Input:
        from paipu.store.tables.selection import Selection

        return gather(self.sources, self.settings(), Selection(**self.filters), self.workers)

    def settings(self) -> "Settings":
        from paipu.log.names import as_tags
        from paipu.rules.games import read_override
        from paipu.store.ingest import Settings

        override = read_override(self.rules, options.pairs(self.rule_options))
        labels = self.labels | as_tags(options.comma_separated(self.names))
        return Settings(override, labels=labels, choice=self.choice)


def tell_problems(ingested: "Ingested") -> None:
    """Warns of what could not be read, for the commands whose own output does not list it."""
    warn_of(ingested.problems)


def warn_of(problems: "list[Problem]") -> None:
    from paipu.audit.verdict import problems_told

    _warn_of_some(problems_told(problems[:_MOST_PROBLEMS]), len(problems))


def tell_doubts(given: Input) -> None:
    """For the commands that show standings: also warns of results that may be counted wrongly."""
    from paipu.stats.audit import doubts_about_results

    tell_problems(given.gathered.ingested)
    doubts = list(doubts_about_results(given.tables))
    _warn_of_some(doubts[:_MOST_PROBLEMS], len(doubts))


def _warn_of_some(rows: "Iterable[Told]", in_all: int) -> None:
    from paipu.audit.verdict import finding_line

    for row in rows:
        warn(finding_line(row))
    if in_all > _MOST_PROBLEMS:
        warn(say("command.more_problems", n=in_all - _MOST_PROBLEMS))


def tell_skipped(ingested: "Ingested") -> None:
    if ingested.skipped:
        warn(say("command.skipped", files=len(ingested.skipped), names=_some(ingested.skipped)))
    if ingested.merged.renamed:
        warn(say("command.renamed", ids=_some(ingested.merged.renamed)))
    if (merged := ingested.merged).united_records:
        warn(say("command.united", records=merged.united_records, matches=merged.united_matches))


def exit_if_unreadable(ingested: "Ingested") -> None:
    if ingested.refused:
        raise typer.Exit(UNREADABLE)


def library_of(given: Input, if_empty: PaipuError) -> "Library":
    from paipu.show.view import Library

    tell_problems(given.gathered.ingested)
    library = Library(given.gathered.batches, given.tables)
    if library.matches.is_empty():
        exit_if_unreadable(given.gathered.ingested)
        raise if_empty
    return library


def _some(names: list[str]) -> list[str]:
    more = len(names) - _MOST_NAMES
    return [*names[:_MOST_NAMES], say("command.and_more", n=more)] if more > 0 else names


def read_input(
    sources: options.Sources,
    rules: options.RuleSet = None,
    set_: options.RuleOptions = None,
    names: options.Names = None,
    jobs: options.Jobs = None,
    scheduler: Scheduler = None,
    game: options.Game = None,
    player: options.Player = None,
    since: options.Since = None,
    until: options.Until = None,
    tag: options.Tags = None,
    last: options.Last = None,
) -> InputRequest:
    filters = {
        "game": game,
        "player": options.one_player(player),
        "since": since,
        "until": until,
        "tags": options.values_by_name(tag),
        "last": last,
    }
    return InputRequest(sources, rules, set_, names, Workers(jobs, scheduler), filters)


def gather(sources: list[str], settings: "Settings", selection: "Selection", workers: Workers) -> Input:
    from paipu.store.gather import Gathered
    from paipu_cli.progress import progress_bar

    selection.conditions()
    with progress_bar() as progress:
        gathered = Gathered(sources, settings, workers, progress)
    tell_skipped(gathered.ingested)
    try:
        return Input(sources, gathered, selection, selection.apply(gathered.tables), workers)
    except PaipuError:
        tell_problems(gathered.ingested)
        raise


reads_input = options.with_options_of(read_input)
