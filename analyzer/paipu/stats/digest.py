"""What people are shown of a game's statistics, and in what order. JSON and CSV keep everything."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import polars as pl

from paipu.stats.presentation import Presentation, present
from paipu.stats.teams import names_only_teams
from paipu.stats.topics import GameStatistics
from paipu.words import printable, say

#: A league's summary omits these. Its sheets have no card play, and who is written first means nothing.
_NOT_OF_A_LEAGUE = (
    *("summary.games", "summary.coverage", "summary.teams", "summary.first_out"),
    *("bombs.", "tribute.", "players.bombs"),
)
LEAGUE_TABLES = ("standings.players", "standings.teams")
_MOST_LEFT_OUT, _MOST_LEAGUE_ROWS = 10, 2000
#: Tables of levels a hand, and how many times the greatest gain their figures can reach.
_IN_LEVELS = {
    "players.points": 1,
    "players.partnership_points": 1,
    "players.skill": 2,
    "players.versus": 2,
    "standings.duplicate": 2,
}


class League(NamedTuple):
    """The size of a record of results between named players, with no card play."""

    matches: int
    players: int
    teams: int
    """Those that have a name and no players."""
    hands: int

    def sentence(self) -> str:
        counts = {"player": self.players, "team": self.teams}
        who = [say(f"league.{noun}_count", n=count) for noun, count in counts.items() if count]
        return say("league.size_with_hands" if self.hands else "league.size", who=who, **self._asdict())


@dataclass(frozen=True)
class Digest:
    statistics: GameStatistics
    by: str | None = None
    asked: bool = False
    """Whether the user named the topics, which then keep their order and all their tables."""
    player: str | None = None
    """The player whose matches were picked out."""

    @property
    def game(self) -> str:
        return self.statistics.study.game

    @cached_property
    def league(self) -> League | None:
        study = self.statistics.study
        if self.game != "guandan" or study.has_card_play:
            return None

        def names(of_matches: pl.Expr) -> pl.Expr:
            return pl.col("players").filter(of_matches).explode().drop_nulls().n_unique()

        sizes = study.tables.matches.select(
            matches=pl.col("ending").ne_missing("bye").sum(),
            players=names(~names_only_teams),
            teams=names(names_only_teams),
        )
        league = League(**sizes.collect().row(0, named=True), hands=study.counted)
        return league if league.players or league.teams else None

    @cached_property
    def topics(self) -> dict[str, dict[str, pl.DataFrame]]:
        tables = {name: self._readable(name, table) for name, table in self.statistics.tables.items()}
        topics: dict[str, dict[str, pl.DataFrame]] = {topic: {} for topic in self.statistics.topics}
        if self.league:
            tables = {name: tables[name] for name in LEAGUE_TABLES if name in tables} | tables
        is_tidied = self.league and not self.asked
        if is_tidied and "standings" in topics:
            topics = {"standings": {}} | topics
        for name, table in tables.items():
            if not (is_tidied and name.startswith(_NOT_OF_A_LEAGUE)):
                topics[name.partition(".")[0]][name] = table
        return topics

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        return {name: table for tables in self.topics.values() for name, table in tables.items()}

    def informs(self, name: str) -> bool:
        return self.statistics.tables[name].height > 0

    def present(self, name: str, table: pl.DataFrame, most_rows: int) -> Presentation:
        """A league table is of use only if all its players find themselves in it."""
        if self.league and name in LEAGUE_TABLES:
            most_rows = max(most_rows, _MOST_LEAGUE_ROWS)
        if name in LEAGUE_TABLES and not table["byes"].sum():
            table = table.drop("byes")
        return present(name, table, most_rows, self.by, list(self._remarks(name)))

    def presented(self, tables: Mapping[str, pl.DataFrame], most_rows: int) -> list[Presentation]:
        return [self.present(name, table, most_rows) for name, table in tables.items() if self.informs(name)]

    @cached_property
    def left_out(self) -> list[str]:
        """Lines that name the matches which the standings do not count."""
        table = self.statistics.tables.get("standings.teams")
        if table is None or not (table["left_out"].max() if table.height else self.league):
            return []
        if (matches := self.statistics.left_out).is_empty():
            return []
        places = self.statistics.study.tables.matches.select("match", "source", "line")
        named = matches.lazy().head(_MOST_LEFT_OUT).join(places, on="match", maintain_order="left")
        rows = named.collect().iter_rows(named=True)
        lines = [printable(say(f"left_out.{row['why']}", **row)) for row in rows]
        if (more := matches.height - _MOST_LEFT_OUT) > 0:
            lines.append(say("left_out.more", n=more))
        return [say("left_out.heading", matches=matches.height), *lines]

    def _remarks(self, name: str) -> Iterator[str]:
        if name in LEAGUE_TABLES and self.tables[name]["byes"].sum():
            yield say("table.byes")
        if name in LEAGUE_TABLES and self.player is not None:
            yield printable(say("table.only_own_matches", player=self.player))
        if name == "players.versus":
            if self.statistics.study.luck:
                yield say("table.without_luck")
            verdicts = self.tables[name]["verdict"]
            yield say("table.verdicts", clear=(verdicts == "better").sum(), rows=len(verdicts))

    def _readable(self, name: str, table: pl.DataFrame) -> pl.DataFrame:
        if self.game == "guandan" and name in _IN_LEVELS and table.height:
            is_plain = name == "players.versus" and not self.statistics.study.luck
            times = pl.when(pl.col("basis") == "table").then(1).otherwise(2) if is_plain else _IN_LEVELS[name]
            table = _within(table, pl.lit(self._greatest_gain) * times, widest=2 * self._greatest_gain)
        if name == "players.versus":  # A long table is cut, and its few clear rows must not be.
            return table.sort(pl.col("verdict") != "better", maintain_order=True)
        return table

    @cached_property
    def _greatest_gain(self) -> int:
        return max(int(table.rules.double_win_levels) for table in self.statistics.study.rule_tables)


def _within(table: pl.DataFrame, most: pl.Expr, widest: float) -> pl.DataFrame:
    """Cuts each interval off at what is possible, and drops one that is as wide as a hand's whole range."""
    tells = pl.col("mean_high") - pl.col("mean_low") < widest
    return table.with_columns(pl.when(tells).then(pl.col("mean_low", "mean_high").clip(-most, most)))
