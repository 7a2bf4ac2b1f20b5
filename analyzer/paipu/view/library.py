"""Finds matches to view in a store, and reads no more of it than each one needs."""

from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import polars as pl

from paipu.errors import PaipuError, unknown_name
from paipu.store.batch import scan_batches
from paipu.tables import Tables
from paipu.tables.restore import restore_records
from paipu.view.match import view_of
from paipu.view.model import HandView, MatchView
from paipu.view.seat import as_seen_by

_MATCHES_AT_ONCE = 50


class Place(NamedTuple):
    match: MatchView
    hand: HandView
    frame: int


class Library:
    def __init__(self, batches: Sequence[Path], tables: Tables) -> None:
        """`tables` are those of `batches`, or of some of their matches."""
        self._batches = batches
        self.matches: pl.DataFrame = tables.matches.select("match", "game", "hands", "valid").collect()
        """The matches to choose from, in order."""

    def view(self, match_id: str, only: Container[int] | None = None) -> MatchView:
        """`only` are the numbers of the hands wanted; the default is all."""
        self._hands_in(match_id)
        return next(self.parts({match_id: only}))

    def views(self, match_id: str | None = None) -> Iterator[MatchView]:
        """One match, or else all of them in turn."""
        if match_id is not None:
            yield self.view(match_id)
            return
        for chunk in self.matches.iter_slices(_MATCHES_AT_ONCE):
            yield from self.parts(dict.fromkeys(chunk["match"]))

    def parts(self, wanted: Mapping[str, Container[int] | None]) -> Iterator[MatchView]:
        """Some hands of each of some matches. Only the batches that hold one are read."""
        for batch in self._batches:
            tables = scan_batches([batch]).only(wanted)
            if tables.matches.select("match").collect().height:
                yield from (view_of(name, record, wanted[name]) for name, record in restore_records(tables))

    def locate(
        self, match_id: str | None, hand: int | None, step: int | None, seat: int | None = None
    ) -> Place:
        """What the user's options point at. A hand or a step needs its match, unless there is only one."""
        if match_id is None:
            match_id = next(iter(self.matches.filter(pl.col("hands") > 0)["match"]), self.matches["match"][0])
            if self.matches.height > 1 and (hand, step) != (None, None):
                raise PaipuError("which_match", matches=self.matches.height, first=match_id)
        hands = self._hands_in(match_id)
        if hand is None and step is not None and hands > 1:
            raise PaipuError("which_hand", hands=hands)
        number = 1 if hand is None else hand
        if not 1 <= number <= hands:
            raise PaipuError("no_such_hand", match=match_id, hands=hands, hand=number)
        match = as_seen_by(self.view(match_id, [number]), seat)
        (view,) = match.hands
        frame = view.index_of(step or 0)
        if frame is None:
            raise PaipuError(
                "no_such_step", hand=number, steps=sum(bool(it.step) for it in view.frames), step=step
            )
        return Place(match, view, frame)

    def _hands_in(self, match_id: str) -> int:
        rows = self.matches.filter(match=match_id)
        if rows.is_empty():
            raise unknown_name("match", match_id, self.matches["match"].head(10_000))
        return int(rows["hands"].item())
