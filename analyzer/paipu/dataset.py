"""Logs, read and replayed, as tables to study."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import polars as pl

from paipu.errors import PaipuError
from paipu.gather import Gathered
from paipu.ingest import Settings
from paipu.log.names import as_tags
from paipu.rules.games import read_override
from paipu.stats.audit import findings_told, place_of
from paipu.steps import Step, steps_of
from paipu.view import Library


class Dataset:
    """What `paipu.load` returns. The frames are Polars'; each has `.to_pandas()`."""

    def __init__(self, gathered: Gathered) -> None:
        self._gathered = gathered
        self._tables = gathered.tables

    @cached_property
    def matches(self) -> pl.DataFrame:
        """One row a match."""
        return self._tables.matches.collect()

    @cached_property
    def hands(self) -> pl.DataFrame:
        """One row a hand."""
        return self._tables.hands.collect()

    @cached_property
    def seats(self) -> pl.DataFrame:
        """One row a seat a hand."""
        return self._tables.seats.collect()

    @cached_property
    def actions(self) -> pl.DataFrame:
        """One row an action, in the order of play."""
        return self._tables.actions.collect()

    @cached_property
    def findings(self) -> pl.DataFrame:
        """The audit's findings, as `paipu audit` lists them, records that could not be read included."""
        return findings_told(self._tables, self._gathered.ingested.problems)

    def stats(self, *topics: str, include_invalid: bool = False) -> dict[str, pl.DataFrame]:
        """The tables of `paipu stats`, by name. With no topic, those of all topics."""
        from paipu.stats.topics import statistics  # SciPy is slow to import.

        return statistics(self._tables, topics, include_invalid=include_invalid).tables

    def replay(self, match: str, hand: int = 1) -> Iterator[Step]:
        """The steps of one hand, counted from 1."""
        return steps_of(self._library.locate(match, hand, None).hand)

    @cached_property
    def _library(self) -> Library:
        return Library(self._gathered.batches, self._tables)

    def __repr__(self) -> str:
        return f"<paipu.Dataset of {self._tables.matches.select(pl.len()).collect().item():,} matches>"


def load(
    *sources: str | os.PathLike[str],
    rules: str | None = None,
    options: Mapping[str, Any] | None = None,
    names: Sequence[str | None] = (),
) -> Dataset:
    """Reads and replays log files, folders of them, or a store.

    `rules` and `options` override the logs' own, as `--rules` and `--set` do, and `names` names
    the seats that they leave nameless. A record that cannot be read is listed in `findings`;
    PaipuError is raised only if none can be.
    """
    settings = Settings(read_override(rules, dict(options or {})), labels=as_tags(names))
    gathered = Gathered([os.fspath(it) for it in sources], settings)
    data = Dataset(gathered)
    if gathered.ingested.refused and data.matches.is_empty():
        first = data.findings.filter(severity="error").row(0, named=True)
        raise PaipuError("first_problem", place=place_of(first), message=first["message"])
    return data
