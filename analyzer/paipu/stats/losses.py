"""What players lose by their decisions, as the coach reckons it: in all, by phase, by kind and over time."""

from collections.abc import Sequence
from functools import cached_property

import polars as pl

from paipu.coach.decisions.habits import TIPS
from paipu.coach.reviews import Coach
from paipu.stats.estimates import mean_of_units
from paipu.stats.expressions import player_or_seat
from paipu.stats.intervals import Against
from paipu.stats.reviews import KINDS, PHASES, Ledger, kept_reviews, review_seats, seats_to_review
from paipu.stats.shelf import Shelf
from paipu.stats.tally import HAND, SEAT

_WHO = ["game", "player"]
_LOSS, _DID = pl.col("loss"), pl.col("did")
_HAS_CHOICE = pl.col("grade") != "forced"
_COUNTS = {"choices": _HAS_CHOICE.sum(), "faults": pl.col("grade").is_in(["mistake", "blunder"]).sum()}
_AGAINST_ADVICE = (pl.col("advised") != _DID) & (pl.col("grade") != "best")
#: Undated hands are cut into at most so many runs, each of at least so many.
_RUNS, _LEAST_RUN = 4, 10


class Losses:
    """A hand counts once for each seat that the player had."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._rows = ledger.rows().with_columns(player=player_or_seat)
        self._seats = self._rows.select(*SEAT, *_WHO, "deal", "played_at").unique(SEAT, maintain_order=True)

    def tables(self) -> dict[str, pl.DataFrame]:
        return {
            "loss.players": self.players(),
            "loss.phases": self._split("phase", PHASES),
            "loss.kinds": self._split("decision", KINDS),
            "loss.time": self.over_time(),
            "loss.habits": self.habits(),
            "loss.tips": self.tips(),
        }

    def players(self) -> pl.DataFrame:
        return _per_hand(self._seats, self._rows, []).sort("game", "loss_per_hand", "player")

    def over_time(self) -> pl.DataFrame:
        """By month. Within one month it is by day, and within one day or without dates by runs of hands."""
        when, nth = pl.col("played_at"), pl.int_range(pl.len()).over(_WHO)
        run = nth * (pl.len().over(_WHO) // _LEAST_RUN).clip(1, _RUNS) // pl.len().over(_WHO)
        seats = self._seats.sort("played_at", nulls_last=True, maintain_order=True).with_columns(
            nth=nth + 1, run=run
        )
        first, last = (end.over(*_WHO, "run") for end in (pl.col("nth").min(), pl.col("nth").max()))
        dated = (when.dt.strftime(form) for form in ("%Y-%m", "%Y-%m-%d"))
        by_date = (period for period in dated if seats.select(period.drop_nulls().n_unique()).item() > 1)
        seats = seats.with_columns(period=next(by_date, pl.format("#{}-{}", first, last))).drop_nulls(
            "period"
        )
        order = seats.select(*_WHO, "period").unique(maintain_order=True).sort(_WHO, maintain_order=True)
        table = _per_hand(seats, self._rows.join(seats.select(*SEAT, "period"), on=SEAT), ["period"])
        return (
            order.join(table, on=[*_WHO, "period"], maintain_order="left")
            .drop(*_COUNTS)
            .filter(pl.len().over(_WHO) > 1)
        )

    def habits(self) -> pl.DataFrame:
        """What a player lost a hand by doing each thing, and by not doing it, where the coach would not."""
        keys, chances = ["habit", "did"], self._chances
        counts = chances.group_by(*_WHO, "habit").agg(chances=pl.len())
        seats = self._seats.join(chances.select(*_WHO, *keys).unique(), on=_WHO)
        table = _per_hand(seats, chances.filter(_AGAINST_ADVICE), keys).join(counts, on=[*_WHO, "habit"])
        table = table.filter(pl.col("loss_per_hand") > 0).rename({"choices": "times"})
        table = table.select(*_WHO, *keys, "times", "chances", "loss_per_hand", "loss_low", "loss_high")
        return table.sort(*_WHO, -pl.col("loss_per_hand"), *keys)

    def worst(self, player: str, game: str, habit: str, did: bool, count: int) -> pl.DataFrame:
        """The costliest examples of a row of `habits`, each from another hand."""
        rows = self._chances.filter(_AGAINST_ADVICE, player=player, game=game, habit=habit, did=did)
        rows = rows.drop_nulls("step").sort("loss", descending=True, maintain_order=True)
        return rows.unique(HAND, keep="first", maintain_order=True).head(count).select(*HAND, "step", "loss")

    def tips(self) -> pl.DataFrame:
        """For each tip: how often the coach follows it, and what was lost by following and ignoring it."""
        tips = pl.DataFrame(
            [(tip, *advice) for tip, advice in TIPS.items()], ["tip", "habit", "advice"], orient="row"
        )
        rows = self._chances.join(tips, on="habit", maintain_order="left")
        by, followed = ["game", "tip"], pl.col("advice") == _DID
        table = rows.group_by(by).agg(chances=pl.len(), agrees=(pl.col("advised") == pl.col("advice")).mean())
        for name, kept in (("followed", followed), ("ignored", ~followed)):
            units = rows.filter(kept).group_by(*by, "deal").agg(n=pl.len().cast(pl.Int64), y=_LOSS.sum())
            names = {
                "n": name,
                "mean": f"{name}_loss",
                "mean_low": f"{name}_low",
                "mean_high": f"{name}_high",
            }
            means = _means(units, by).select(*by, *names).rename(names)
            table = table.join(means, on=by, how="left").with_columns(pl.col(name).fill_null(0))
        return table.sort("game", pl.col("tip").cast(pl.Enum(list(TIPS))))

    def _split(self, column: str, order: Sequence[str]) -> pl.DataFrame:
        """A hand without such a decision counts too, so a player's rows add up to its whole loss."""
        seats = self._seats.join(self._rows.filter(_HAS_CHOICE).select(*_WHO, column).unique(), on=_WHO)
        table = _per_hand(seats, self._rows, [column]).drop("hands")
        return table.sort(*_WHO, pl.col(column).cast(pl.Enum(order)))

    @cached_property
    def _chances(self) -> pl.DataFrame:
        return self._ledger.chances().join(self._rows, on=[*HAND, "turn"], maintain_order="left")


def losses_of(player: str, shelf: Shelf, coach: Coach, latest: int) -> Losses:
    """From a player's `latest` hands of each game, which are graded now, and any others that were before."""
    seats = seats_to_review(shelf.tables, player)
    chosen = (
        seats.select("game", *HAND)
        .unique(maintain_order=True)
        .group_by("game", maintain_order=True)
        .tail(latest)
    )
    review_seats(shelf, coach, seats.join(chosen, on=HAND, how="semi", maintain_order="left"))
    return Losses(kept_reviews(shelf.tables, coach.kept, with_habits=True))


def _per_hand(seats: pl.DataFrame, rows: pl.DataFrame, keys: Sequence[str]) -> pl.DataFrame:
    """`seats` has a row for each seat and group that counts. Hands with the same cards are one unit."""
    by, sums = [*_WHO, *keys], rows.group_by(*SEAT, *keys).agg(y=_LOSS.sum(), **_COUNTS)
    each = seats.join(sums, on=[*SEAT, *keys], how="left").with_columns(pl.col("y", *_COUNTS).fill_null(0))
    means = _means(each.group_by(*by, "deal").agg(n=pl.len().cast(pl.Int64), y=pl.col("y").sum()), by)
    counts = each.group_by(by).agg(pl.col(*_COUNTS).sum().cast(pl.Int64))
    return means.join(counts, on=by).select(
        *by,
        pl.col("n").alias("hands"),
        *_COUNTS,
        loss_per_hand="mean",
        loss_low="mean_low",
        loss_high="mean_high",
    )


def _means(units: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """No loss is negative, and so no end of an interval is."""
    table = mean_of_units(units, by, Against.NOTHING)
    return table.with_columns(pl.col("mean", "mean_low", "mean_high").clip(0).round(3))
