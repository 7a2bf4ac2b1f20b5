"""The topics, and all their tables at once. Games are never pooled."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from paipu.rules.games import GAMES
from paipu.stats.counting import TableMaker, count
from paipu.stats.shelf import Shelf
from paipu.stats.split import Split, split_named
from paipu.stats.study import Study, Terms
from paipu.stats.topics import (
    bidding,
    boards,
    bombs,
    clock,
    deals,
    fairness,
    gandengyan,
    habits,
    holdings,
    levels,
    notable,
    pairs,
    players,
    standings,
    summary,
    tribute,
)
from paipu.stats.topics import ratings as ratings
from paipu.stats.topics import versus as versus
from paipu.words import paragraph, say
from paipu.words.errors import unknown_name

_ALL, _GUANDAN, _DOUDIZHU, _GANDENGYAN = tuple(GAMES), ("guandan",), ("doudizhu",), ("gandengyan",)

#: For each topic, its tables and the games that they apply to.
TOPICS: Mapping[str, Mapping[TableMaker, Sequence[str]]] = {
    "summary": {
        **dict.fromkeys((*summary.TABLES, notable.notable), _ALL),
        summary.teams: _GUANDAN,
        **dict.fromkeys(gandengyan.TABLES, _GANDENGYAN),
    },
    "bidding": dict.fromkeys(bidding.TABLES, _DOUDIZHU),
    "bombs": {
        **dict.fromkeys((*bombs.TABLES, holdings.dealt), _ALL),
        holdings.wilds: _GUANDAN,
        gandengyan.jokers: _GANDENGYAN,
    },
    "tribute": dict.fromkeys(tribute.TABLES, _GUANDAN),
    "levels": dict.fromkeys(levels.TABLES, _GUANDAN),
    "players": {
        **dict.fromkeys(players.TABLES, _ALL),
        **dict.fromkeys(players.OF_PARTNERSHIPS, _GUANDAN),
    },
    "deals": dict.fromkeys((*deals.TABLES, *fairness.TABLES), _ALL),
    "clock": dict.fromkeys(clock.TABLES, _ALL),
    "standings": dict.fromkeys(standings.TABLES, _GUANDAN) | dict.fromkeys(boards.TABLES, _ALL),
    "habits": dict.fromkeys(habits.TABLES, _ALL),
    "pairs": dict.fromkeys(pairs.TABLES, _ALL),
}
#: The other topics need the legal plays, which take time and are listed for the study as a whole.
USUAL_TOPICS = tuple(topic for topic in TOPICS if topic not in ("habits", "pairs"))
#: These topics describe the game itself, so their figures are kept apart for each rule set.
_OF_THE_GAME = ("summary", "bidding", "bombs", "tribute", "levels")


@dataclass(frozen=True)
class GameStatistics:
    study: Study
    topics: dict[str, dict[str, pl.DataFrame]]
    """Each topic's tables by name, such as `bombs.kinds`. One that the logs cannot inform has no rows."""
    by: str | None
    """The column by which some of these tables are split: the one asked for, or that of the rule sets."""
    left_out: pl.DataFrame
    """Each `match` that the standings do not count, and `why`."""

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        return {name: table for tables in self.topics.values() for name, table in tables.items()}


@dataclass(frozen=True)
class Statistics:
    games: list[GameStatistics]
    by: str | None
    """The column by which tables are split, where they can be."""

    @property
    def counted(self) -> int:
        return sum(game.study.counted for game in self.games)

    @property
    def excluded(self) -> int:
        return sum(game.study.excluded for game in self.games)

    @property
    def partly_known(self) -> int:
        return sum(game.study.partly_known for game in self.games)

    def extent(self) -> str:
        """How many hands were counted, and how many were not wholly known."""
        counted = say("table.counted", hands=self.counted, excluded=self.excluded)
        return (
            paragraph([counted, say("table.partly_known", hands=self.partly_known)])
            if self.partly_known
            else counted
        )

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        """The games' tables of one name, one below the other."""
        alike = defaultdict(list)
        for game in self.games:
            for name, table in game.tables.items():
                alike[name].append(table)
        return {name: pl.concat(tables, how="diagonal_relaxed") for name, tables in alike.items()}


def check_topics(topics: Sequence[str]) -> None:
    for topic in topics:
        if topic not in TOPICS:
            raise unknown_name("topic", topic, TOPICS)


def statistics(shelf: Shelf, topics: Sequence[str], terms: Terms, by: str | None = None) -> Statistics:
    """Counts the topics named, or else the usual ones. A named topic keeps even its empty tables."""
    check_topics(topics)
    split = None if by is None else split_named(by, shelf.tables)
    wanted = {game: list(topics or USUAL_TOPICS) for game in shelf.games}
    for topic in topics or ["summary"]:
        its_games = [game for games in TOPICS[topic].values() for game in games]
        if set(its_games).isdisjoint(shelf.games):
            wanted.setdefault(its_games[0], []).append(topic)
    each = [_counted(Study(shelf, game, terms), names, split) for game, names in wanted.items()]
    return Statistics(each, split.column if split else None)


def _counted(study: Study, topics: Sequence[str], split: Split | None) -> GameStatistics:
    tables = to_split = _tables_of(study.game, topics)
    if split is None and study.terms.rules_apart and len(study.rule_sets) > 1:
        split = split_named("rules", study.tables)
        to_split = _tables_of(study.game, [topic for topic in topics if topic in _OF_THE_GAME])
        to_split.pop("summary.notable", None)  # It picks hands, and mixes no figures.
    splits = dict.fromkeys(to_split, split) if split else {}
    aside = {"left_out": standings.left_out} if "standings.teams" in tables else {}
    counted = count(study, tables | aside, splits, may_keep=set(topics) <= set(USUAL_TOPICS))
    left_out = counted.pop("left_out", pl.DataFrame())
    return GameStatistics(study, _by_topic(study.game, counted), split.column if split else None, left_out)


def _tables_of(game: str, topics: Sequence[str]) -> dict[str, TableMaker]:
    return {
        f"{topic}.{table.__name__}": table
        for topic in topics
        for table, games in TOPICS[topic].items()
        if game in games
    }


def _by_topic(game: str, tables: Mapping[str, pl.DataFrame]) -> dict[str, dict[str, pl.DataFrame]]:
    topics: dict[str, dict[str, pl.DataFrame]] = {}
    for name, table in tables.items():
        named = table.with_columns(game=pl.lit(game)).select("game", pl.exclude("game"))
        topics.setdefault(name.partition(".")[0], {})[name] = named
    return topics
