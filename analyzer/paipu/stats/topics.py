"""The topics, and all their tables at once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from paipu.errors import unknown_name
from paipu.stats import bombs, levels, summary, tribute
from paipu.stats.sample import Sample
from paipu.tables import Tables

TOPICS: Mapping[str, Sequence[Callable[[Sample], pl.DataFrame]]] = {
    "summary": summary.TABLES,
    "bombs": bombs.TABLES,
    "tribute": tribute.TABLES,
    "levels": levels.TABLES,
}


@dataclass(frozen=True)
class Statistics:
    sample: Sample
    topics: Sequence[str]
    tables: dict[str, pl.DataFrame]
    """By name, such as `bombs.kinds`. A table that the logs cannot inform has no rows."""

    def of_topic(self, topic: str) -> dict[str, pl.DataFrame]:
        return {name: table for name, table in self.tables.items() if name.startswith(f"{topic}.")}


def read_topics(topics: Sequence[str]) -> list[str]:
    """The topics asked for; all of them if none is."""
    for topic in topics:
        if topic not in TOPICS:
            raise unknown_name("topic", topic, TOPICS)
    return list(dict.fromkeys(topics or TOPICS))


def statistics(tables: Tables, topics: Sequence[str] = (), *, include_invalid: bool = False) -> Statistics:
    sample = Sample(tables, include_invalid)
    topics = read_topics(topics)
    named = {f"{topic}.{table.__name__}": table(sample) for topic in topics for table in TOPICS[topic]}
    return Statistics(sample, topics, named)
