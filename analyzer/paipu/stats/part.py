"""One part of a study's matches, with the frames that depend on the study as a whole."""

from typing import TYPE_CHECKING

import polars as pl

from paipu.stats.contests import contestants_in, in_standings, numbered_boards
from paipu.stats.deals import luck
from paipu.stats.deals.dealt import Dealt, dealt_in
from paipu.stats.deals.repeats import NO_REPEATS, tied
from paipu.stats.expressions import same_as_row
from paipu.stats.once import once
from paipu.stats.sample import Sample, held
from paipu.stats.shelf import Portion
from paipu.stats.tally import HAND, SEAT, Tally, hand_number

if TYPE_CHECKING:
    from paipu.stats.study import Study


class Part(Sample):
    def __init__(self, study: "Study", portion: Portion) -> None:
        super().__init__(portion.tables(), study.game, study.terms.include_invalid, portion.first)
        self.study, self.portion = study, portion
        self.repeats = NO_REPEATS
        """Its hands whose deals come more than once in the study. The study tells it of them."""

    @once
    def shown(self) -> Dealt:
        """All the cards that the logs show, by which a repeated deal can be recognised."""
        return dealt_in(self)

    @once
    def dealt(self) -> Dealt:
        """The cards that were surely dealt as shown, from which the shuffle and luck are judged."""
        return self.shown.without_kitties()

    @once
    def holdings(self) -> pl.LazyFrame:
        """The good cards that each shown seat was dealt. A repeated deal is there once."""
        return held(self.first_time(self.dealt.holdings))

    @once
    def leads(self) -> pl.DataFrame:
        """For each seat, how far its team's cards are ahead of the others' in every feature of luck."""
        plays = None
        if self.study.terms.planner:
            from paipu.stats.deals.plans import fewest_plays

            plays = fewest_plays(self.dealt)
        landlord = pl.col("seat").eq_missing(self.of_hand("landlord")) & self.of_hand("bid").is_null()
        dealer = pl.col("role").eq_missing("dealer")
        seats = self.seats.select(*SEAT, "row", "nth_hand", "team", landlord=landlord, dealer=dealer)
        return luck.leads_in(self.dealt, seats.collect(), plays)

    @once
    def examples(self) -> pl.DataFrame:
        """The `leads` that have a result, from which luck is learnt."""
        return self.leads.join(self.scored.select("row", "result").collect(), on="row", maintain_order="left")

    @once
    def deals(self) -> pl.DataFrame:
        """The hands whose `deal` can be known again by its cards."""
        return self.shown.deals.filter("unmistakable", ~same_as_row(1, *HAND)).select(*HAND, "deal")

    @once
    def boards(self) -> pl.LazyFrame:
        return held(numbered_boards(self))

    @once
    def positions(self) -> pl.LazyFrame:
        """The seats of repeated deals, each with its `deal` and with which `position` of that it held."""
        by_cards = self.shown.deals.lazy().filter("unmistakable").select(*SEAT, "position")
        by_number = self.boards.join(by_cards, on=HAND, how="anti").select(*SEAT, "position")
        seats = pl.concat([by_cards, by_number], how="vertical_relaxed")
        return held(seats.join(self.repeats.lazy().select(*HAND, "deal"), on=HAND))

    def measured(self, tally: Tally) -> Tally:
        """Adds the column that says what the table's results are counted in."""
        return tally.with_columns(measure=pl.lit(self.study.measure))

    def tied(self, rows: pl.LazyFrame) -> pl.LazyFrame:
        """Says which rows are of matches that share a deal, if any are."""
        return rows if self.repeats.is_empty() else tied(rows, self.repeats.lazy())

    def first_time(self, rows: pl.LazyFrame) -> pl.LazyFrame:
        """Leaves out the hands whose cards have come before."""
        if self.repeats.is_empty():
            return rows
        again = self.repeats.lazy().filter("again").join(self.shown.deals.lazy(), on=HAND, how="semi")
        return rows.join(again, on=HAND, how="anti", maintain_order="left")

    @once
    def contestants(self) -> pl.LazyFrame:
        return held(contestants_in(self))

    @once
    def in_standings(self) -> pl.LazyFrame:
        return held(in_standings(self, self.contestants))

    @property
    def role(self) -> pl.Expr:
        """The role of each of `seats`. Where a log has only scores, the landlord won or lost alone."""
        if self.game != "doudizhu":
            return pl.col("role")
        sign = pl.col("points").sign()
        is_alone = pl.len().over(hand_number, sign) == 1
        by_score = pl.when(is_alone).then(pl.lit("landlord")).otherwise(pl.lit("peasant"))
        can_tell = (sign != 0) & (pl.len().over(hand_number) > 2)  # At a table of two, both are alone.
        return pl.col("role").fill_null(pl.when(can_tell).then(by_score))

    @property
    def scored(self) -> pl.LazyFrame:
        """The seats that have a `result`, in the study's measure."""
        result = pl.col("won" if self.study.measure == "wins" else "points").cast(pl.Float64)
        seats = self.seats.select(
            *SEAT, "row", "nth_hand", "player", "named", "team", "won", role=self.role, result=result
        )
        return seats.drop_nulls("result")

    @once
    def results(self) -> pl.LazyFrame:
        """The scored seats with their `skill`, and where the deal is shown their `luck` and `strength`.

        Skill is the result less the luck, or just the result where the luck is unknown.
        """
        model = self.study.luck
        unknown = self.leads.clear().select("row", luck=pl.lit(0.0), strength=pl.lit(0, pl.Int64))
        lucks = model.of(self.leads) if model else unknown
        rows = self.scored.join(lucks.lazy(), on="row", how="left", maintain_order="left")
        return held(rows.with_columns(skill=pl.col("result") - pl.col("luck").fill_null(0)))

    @once
    def choices(self) -> pl.LazyFrame:
        """The study's choices in these matches, each with its player."""
        players = self.seats.select(*SEAT, "player", "team")
        return held(self.numbered(self.study.choices.lazy()).join(players, on=SEAT, maintain_order="left"))
