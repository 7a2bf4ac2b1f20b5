"""Charts: a table of statistics in, a figure out. A new chart is a line in `_PLOTS` and its words."""

from collections.abc import Mapping

import polars as pl

from paipu.charts import levels, plots
from paipu.charts.look import Chart, PictureFormat, render
from paipu.charts.plots import Plot, Rates, Row, counts, means, shares
from paipu.stats.presentation import cell
from paipu.words import say, term

__all__ = ["Chart", "PictureFormat", "charts_of", "render"]


def _bomb(row: Row) -> str:
    return say("chart.bomb_of", size=row["size"]) if row["kind"] == "bomb" else cell("kind", row)


def _player(row: Row) -> str:
    return plots.shortened(cell("player", row), 18)


def _tribute(row: Row) -> str:
    return term("tribute", row["kind"])


def _tribute_owed(row: Row) -> str:
    return say(f"chart.owed_to.{row['owed_to']}", kind=_tribute(row))


_PLOTS: Mapping[str, Plot] = {
    "summary.teams": Rates(lambda row: say("phrase.team", team=row["team"]), "hands", "won", even=True),
    "summary.first_out": shares(lambda row: say("phrase.seat", seat=row["seat"]), "hands"),
    "summary.plays": shares("kind", "count"),
    "summary.points": means(_player, "per_hand", "hands", most=12),
    "summary.dealer": Rates("seats", "hands", "won", exact="chance"),
    "summary.cards_left": shares("cards_left", "losers", upright=True),
    "summary.never_played": Rates("seats", "hands", "count"),
    "summary.twos": shares("use", "count"),
    "bidding.bids": shares(lambda row: str(row["bid"] or say("chart.all_passed")), "hands"),
    "bidding.by_bid": Rates("bid", "hands", "won", even=True),
    "bidding.by_controls": Rates("controls", "hands", "won", even=True),
    "bidding.kitty": Rates("brought", "hands", "won", even=True),
    "bidding.springs": shares("spring", "hands"),
    "bidding.stakes": shares(lambda row: str(row["stake"]), "hands", upright=True),
    "bombs.jokers": shares("use", "count"),
    "bombs.kinds": counts(_bomb, "count"),
    "bombs.per_hand": shares("bombs", "hands", upright=True),
    "bombs.players": means(_player, "per_hand", "hands", most=12),
    "bombs.by_own_cards": Rates("cards", "turns", "bombs"),
    "bombs.by_target_cards": Rates("cards", "turns", "bombs"),
    "bombs.targets": shares("on", "count"),
    "bombs.over": shares("over", "count"),
    "bombs.held": Rates("on", "bombs", "held", even=True),
    "bombs.outcomes": Rates("fate", "bombs", "won", even=True),
    "bombs.dealt": shares("fate", "count"),
    "bombs.wilds": shares("use", "count"),
    "tribute.kinds": shares(_tribute, "hands"),
    "tribute.anti": Rates("due", "hands", "cancelled", exact="chance"),
    "tribute.paid": shares("rank", "count", upright=True),
    "tribute.returned": shares("rank", "count", upright=True),
    "tribute.payers": Rates(_tribute_owed, "hands", "won", even=True),
    "tribute.snowball": Rates("lost_in_a_row", "hands", "won", even=True),
    "tribute.swaps": Rates("effect", "cards", "count"),
    "levels.gains": shares(lambda row: f"+{row['gain']}", "hands"),
    "levels.lengths": shares("length", "matches", upright=True),
    "levels.streaks": shares("length", "streaks", upright=True),
    "levels.comebacks": Rates("behind", "teams", "won", even=True),
    "levels.tries": Rates("try", "tries", "won", even=True),
    "levels.chances": levels.chances,
}


def charts_of(tables: Mapping[str, pl.DataFrame]) -> dict[str, Chart]:
    """A chart for each of these tables that has one, and has rows."""
    return {
        name: _PLOTS[name](name, table) for name, table in tables.items() if name in _PLOTS and table.height
    }
