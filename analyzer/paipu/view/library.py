"""Finds matches to view in a store, and reads no more of it than each one needs."""

from collections.abc import Container, Sequence
from pathlib import Path

import polars as pl

from paipu.errors import unknown_name
from paipu.store.batch import scan_batches
from paipu.tables import Tables
from paipu.tables.restore import restore_records
from paipu.view.match import view_of
from paipu.view.model import MatchView


class Library:
    def __init__(self, batches: Sequence[Path], tables: Tables) -> None:
        """`tables` are those of `batches`, or of some of their matches."""
        self._batches = batches
        self.matches: pl.DataFrame = tables.matches.select("match", "game", "hands", "valid").collect()
        """The matches to choose from, in order."""

    def view(self, match_id: str, only: Container[int] | None = None) -> MatchView:
        """`only` are the numbers of the hands wanted; the default is all."""
        if match_id not in self.matches["match"]:
            raise unknown_name("match", match_id, self.matches["match"])
        found = (scan_batches([batch]).only([match_id]) for batch in self._batches)
        tables = next(it for it in found if it.matches.select("match").collect().height)
        ((_, record),) = restore_records(tables)
        return view_of(match_id, record, only)
