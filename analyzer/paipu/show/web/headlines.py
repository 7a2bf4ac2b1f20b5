"""The few large figures with which each game's part of the report opens."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import polars as pl

from paipu.stats.digest import League
from paipu.stats.expressions import as_listed
from paipu.stats.presentation import cell
from paipu.words import printable, say

_ANY = pl.lit(True)
_COMMONEST = pl.col("hands") == pl.col("hands").max()
#: For each headline: its table, its row there, and the column that has the figure.
_HEADLINES = {
    "team_won": ("summary.teams", pl.col("team") == 0, "rate"),
    "landlord_won": ("bidding.landlord", _COMMONEST, "rate"),
    "dealer_won": ("summary.dealer", _COMMONEST, "rate"),
    "bombs": ("bombs.overall", _ANY, "per_hand"),
    "double_wins": ("levels.gains", pl.col("gain") > 2, "share"),
    "anti": ("tribute.kinds", pl.col("kind") == "anti", "share"),
    "first_try": ("levels.tries", pl.col("try") == 1, "rate"),
    "springs": ("bidding.springs", pl.col("spring") == "landlord", "share"),
    "never_played": ("summary.never_played", _COMMONEST, "rate"),
}
#: For each headline of a report about one player: its table and column. The row is that player's.
_OWN_HEADLINES = {
    "own_wins": ("players.wins", "rate"),
    "own_points": ("players.points", "per_hand"),
    "own_skill": ("players.skill", "skill"),
    "own_bombs": ("players.bombs", "per_hand"),
}


class Headline(NamedTuple):
    figure: str
    label: str
    detail: str


def game_headlines(tables: Mapping[str, pl.DataFrame]) -> Iterator[Headline]:
    """Where there are several rule sets, the figures are those of the one with the most hands."""
    games = tables["summary.games"]
    for row in games.select("matches", "hands", "plays", "passes").sum().iter_rows(named=True):
        yield Headline(cell("hands", row), say("report.hands", **row), say("report.plays", **row))
    rules = games.filter(_COMMONEST)["rules"][0] if "rules" in games.columns else None
    for key, (name, wanted, column) in _HEADLINES.items():
        if name in tables:
            table = tables[name] if rules is None else tables[name].filter(rules=rules)
            yield from (_headline(key, column, row) for row in table.filter(wanted).head(1).to_dicts())


def league_headlines(league: League) -> Iterator[Headline]:
    for name, count in league._asdict().items():
        if count:
            yield Headline(f"{count:,}", say(f"league.{name}"), "")


def own_headlines(tables: Mapping[str, pl.DataFrame], player: str, hands: int) -> Iterator[Headline]:
    def own(name: str) -> list[dict[str, Any]]:
        return tables[name].filter(is_about(player)).to_dicts() if name in tables else []

    for row in own("standings.players"):
        label, detail = say("report.own_record", **row), say("report.own_difference", **row)
        yield Headline(say("report.record", **row), printable(label), detail)
    for key, (name, column) in _OWN_HEADLINES.items():
        for row in own(name):
            in_several_seats = key == "own_wins" and row["hands"] > hands
            yield _headline("own_wins_by_seat" if in_several_seats else key, column, row)


def _headline(key: str, column: str, row: dict[str, Any]) -> Headline:
    low = "low" if "low" in row else "mean_low"
    detail = "" if row[low] is None else say("report.interval", interval=cell(low, row))
    label = say(f"report.{key}", **row)
    if "rules" in row:
        label = say("report.under_rules", label=label, rules=row["rules"])
    return Headline(cell(column, row), printable(label), detail)


def is_about(player: str) -> pl.Expr:
    return pl.col("player") == as_listed(pl.lit(player))
