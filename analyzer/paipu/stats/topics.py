"""The topics, and all their tables at once. Games are never pooled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from paipu.errors import unknown_name
from paipu.rules.games import GAMES
from paipu.stats import bidding, bombs, gandengyan, holdings, levels, summary, tribute
from paipu.stats.sample import Sample
from paipu.tables import Tables

Table = Callable[[Sample], pl.DataFrame]
_GUANDAN, _DOUDIZHU, _GANDENGYAN = ("guandan",), ("doudizhu",), ("gandengyan",)

#: For each topic, its tables and the games that they apply to.
TOPICS: Mapping[str, Mapping[Table, Sequence[str]]] = {
    "summary": {
        **dict.fromkeys(summary.TABLES, tuple(GAMES)),
        summary.teams: _GUANDAN,
        summary.points: _DOUDIZHU + _GANDENGYAN,
        **dict.fromkeys(gandengyan.TABLES, _GANDENGYAN),
    },
    "bidding": dict.fromkeys(bidding.TABLES, _DOUDIZHU),
    "bombs": {
        **dict.fromkeys((*bombs.TABLES, holdings.dealt), tuple(GAMES)),
        holdings.wilds: _GUANDAN,
        gandengyan.jokers: _GANDENGYAN,
    },
    "tribute": dict.fromkeys(tribute.TABLES, _GUANDAN),
    "levels": dict.fromkeys(levels.TABLES, _GUANDAN),
}


@dataclass(frozen=True)
class GameStatistics:
    sample: Sample
    topics: dict[str, dict[str, pl.DataFrame]]
    """Each topic's tables by name, such as `bombs.kinds`. One that the logs cannot inform has no rows."""

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        return {name: table for tables in self.topics.values() for name, table in tables.items()}


@dataclass(frozen=True)
class Statistics:
    games: list[GameStatistics]

    @property
    def counted(self) -> int:
        return sum(game.sample.counted for game in self.games)

    @property
    def excluded(self) -> int:
        return sum(game.sample.excluded for game in self.games)

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        """The games' tables of one name, one below the other."""
        each = [game.tables for game in self.games]
        names = dict.fromkeys(name for tables in each for name in tables)
        return {
            name: pl.concat((it[name] for it in each if name in it), how="vertical_relaxed") for name in names
        }


def check_topics(topics: Sequence[str]) -> None:
    for topic in topics:
        if topic not in TOPICS:
            raise unknown_name("topic", topic, TOPICS)


def statistics(tables: Tables, topics: Sequence[str] = (), *, include_invalid: bool = False) -> Statistics:
    """With no topic named, all that apply. A topic that was named has its tables even if they are empty."""
    check_topics(topics)
    present = set(tables.matches.select("game").unique().collect()["game"])
    wanted = {game: list(topics or TOPICS) for game in GAMES if game in present}
    for topic in topics or ["summary"]:
        if not present.intersection(games := next(iter(TOPICS[topic].values()))):
            wanted.setdefault(games[0], []).append(topic)
    return Statistics(
        [_of_game(Sample(tables, game, include_invalid), names) for game, names in wanted.items()]
    )


def _of_game(sample: Sample, topics: Sequence[str]) -> GameStatistics:
    def computed(table: Table) -> pl.DataFrame:
        return table(sample).with_columns(game=pl.lit(sample.game)).select("game", pl.exclude("game"))

    tables = {
        topic: {
            f"{topic}.{it.__name__}": computed(it)
            for it, games in TOPICS[topic].items()
            if sample.game in games
        }
        for topic in topics
    }
    return GameStatistics(sample, {topic: its for topic, its in tables.items() if its})
