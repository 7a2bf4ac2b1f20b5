"""How often each player erred, over the solved decisions that offered a choice."""

from typing import Any

import polars as pl

from paipu.review.model import Review
from paipu.review.subject import Subject
from paipu.stats.estimates import rates
from paipu.stats.expressions import player_or_seat

_BY = ["game", "player"]
_COLUMNS: dict[str, Any] = {"match": str, "game": str, "player": str, "seat": int, "lost": int}


class Scorecard:
    def __init__(self) -> None:
        self._rows: list[tuple[str, str, str | None, int, int]] = []

    def add(self, subject: Subject, review: Review) -> None:
        match, choices = subject.match, (it for it in review.decisions if not it.forced)
        self._rows += [
            (match.id, match.game, match.names[it.seat], it.seat, it.best - it.played) for it in choices
        ]

    def table(self) -> pl.DataFrame:
        rows = pl.LazyFrame(self._rows, _COLUMNS, orient="row").with_columns(player=player_or_seat)
        mistakes = rates(rows, _BY, pl.col("lost") > 0, total="decisions", hits="mistakes").table()
        levels = rows.filter(game="guandan").group_by(_BY).agg(levels_lost=pl.col("lost").sum()).collect()
        return mistakes.join(levels, on=_BY, how="left", nulls_equal=True, maintain_order="left")
