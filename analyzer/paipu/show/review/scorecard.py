"""How each player did: its loss by the coach's grades, and its mistakes in hindsight."""

from typing import Any

import polars as pl

from paipu.show.review.subject import Reviewed
from paipu.stats.deals.repeats import repeats_among, tied
from paipu.stats.estimates import rates
from paipu.stats.expressions import player_or_seat
from paipu.stats.intervals import Against
from paipu.stats.losses import Losses
from paipu.stats.reviews import Ledger, deal_of
from paipu.stats.tally import HAND
from paipu.store.tables import Tables

_BY = ["game", "player"]
_COLUMNS: dict[str, Any] = {"match": str, "hand": int, "deal": str, "game": str}
_COLUMNS |= {"player": str, "seat": int, "lost": int}


class Scorecard:
    def __init__(self, tables: Tables) -> None:
        self._ledger = Ledger(tables)
        self._rows: list[tuple[str, int, str, str, str | None, int, int]] = []

    def add(self, review: Reviewed) -> None:
        subject = review.subject
        match, view, paper = subject.match, subject.view, subject.paper
        self._ledger.add(match.id, view.number, subject.course, review.graded)
        hand = (match.id, view.number, deal_of(subject.course), match.game)
        for move in review.hindsight.judgements if review.hindsight else ():
            if not move.forced and move.seat in (*paper.asked, *paper.lacking, *paper.unasked):
                self._rows.append((*hand, match.names[move.seat], move.seat, move.best - move.played))

    def losses(self) -> Losses:
        return Losses(self._ledger)

    def players(self, losses: pl.DataFrame) -> pl.DataFrame:
        """Hindsight's table and the coach's, side by side."""
        both = self.in_hindsight().join(losses, on=_BY, how="full", coalesce=True)
        both = both.filter((pl.col("decisions") > 0) | (pl.col("choices") > 0))
        return both.with_columns(
            pl.col("decisions", "mistakes", "hands", "choices", "faults").fill_null(0)
        ).sort(_BY)

    def in_hindsight(self) -> pl.DataFrame:
        rows = pl.LazyFrame(self._rows, _COLUMNS, orient="row").with_columns(player=player_or_seat)
        repeats = repeats_among(rows.select(*HAND, "deal").unique().collect()).lazy()
        erred, against = pl.col("lost") > 0, Against.EACH_OTHER
        mistakes = rates(tied(rows, repeats), _BY, erred, total="decisions", hits="mistakes", against=against)
        levels = rows.filter(game="guandan").group_by(_BY).agg(levels_lost=pl.col("lost").sum()).collect()
        return mistakes.table().join(levels, on=_BY, how="left", nulls_equal=True, maintain_order="left")
