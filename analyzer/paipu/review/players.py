"""How often each player erred, over the solved decisions that offered a choice."""

from typing import Any

import polars as pl

from paipu.review.model import Review
from paipu.review.subject import Subject
from paipu.stats.estimates import rates

_BY = ["game", "player", "seat"]
_COLUMNS: dict[str, Any] = {"match": str, "game": str, "player": str, "seat": int, "lost": int}


class Scorecard:
    def __init__(self) -> None:
        self._rows: list[tuple[str, str, str | None, int | None, int]] = []

    def add(self, subject: Subject, review: Review) -> None:
        """A seat counts as a player only where it has no name."""
        for it in review.decisions:
            if not it.forced:
                name = subject.names[it.seat]
                seat = None if name else it.seat
                self._rows.append((subject.match.id, subject.match.game, name, seat, it.best - it.played))

    def table(self) -> pl.DataFrame:
        rows = pl.LazyFrame(self._rows, _COLUMNS, orient="row")
        mistakes = rates(rows, _BY, pl.col("lost") > 0, total="decisions", hits="mistakes").table()
        levels = rows.filter(game="guandan").group_by(_BY).agg(levels_lost=pl.col("lost").sum()).collect()
        return mistakes.join(levels, on=_BY, how="left", nulls_equal=True, maintain_order="left")
