"""The filters that commands share. Each keeps or drops whole matches."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime, time

import polars as pl

from paipu.log.dates import read_date
from paipu.log.formats.sheets.columns import column_named
from paipu.log.model import one_spelling
from paipu.log.places import NUMBERED, plain_number
from paipu.rules.games import game_named
from paipu.store.tables import Tables
from paipu.words.errors import PaipuError, unknown_name

_CLOCK = re.compile(r"\d[:：T时点]\d")


@dataclass(frozen=True)
class Selection:
    game: str | None = None
    player: str | None = None
    since: str | None = None
    until: str | None = None
    tags: Mapping[str, str | Collection[str]] = field(default_factory=dict)
    """A match must have every key, with any one of that key's values."""
    last: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "player", self.player and one_spelling(self.player))

    def apply(self, tables: Tables) -> Tables:
        """Raises PaipuError if no match is left, so that nobody mistakes that for a clean audit."""
        if self == Selection():
            return tables
        matches = tables.matches.filter(*self.conditions(), pl.lit(True))
        if self.last is not None:
            matches = matches.sort("played_at", maintain_order=True).tail(self.last)
        chosen = matches.select("match").collect().to_series()
        if chosen.is_empty():
            players = tables.seats.select(pl.col("player").drop_nulls().unique().sort()).collect().to_series()
            if self.player is not None and self.player not in players and not players.is_empty():
                raise unknown_name("player", self.player, players)
            for key in self.tags:
                if (keys := tag_keys(tables)) and {key, column_named(key)}.isdisjoint(keys):
                    raise unknown_name("tag", key, keys)
            raise PaipuError("nothing_selected")
        return tables.only(chosen)

    def conditions(self) -> list[pl.Expr]:
        """Raises PaipuError for a filter that cannot be read."""
        conditions = [_has_tag(key, values) for key, values in self.tags.items()]
        if self.game is not None:
            game_named(self.game)
            conditions.append(pl.col("game") == self.game)
        if self.player is not None:
            conditions.append(pl.col("players").list.contains(pl.lit(self.player)))
        if self.since is not None:
            conditions.append(pl.col("played_at") >= read_date(self.since).replace(tzinfo=None))
        if self.until is not None:
            until = read_date(self.until).replace(tzinfo=None)
            if until.time() == time.min and not _CLOCK.search(self.until):  # A day is meant to its end.
                until = datetime.combine(until, time.max)
            conditions.append(pl.col("played_at") <= until)
        return conditions


def _has_tag(key: str, values: str | Collection[str]) -> pl.Expr:
    several = isinstance(values, Collection) and not isinstance(values, str)
    keys, texts = [key], list(map(_as_text, values if several else [values]))
    if (column := column_named(key)) in NUMBERED:  # A sheet's 轮次 of 第1轮 is kept as a round of 1.
        keys, texts = [key, column], [*texts, *map(plain_number, texts)]
    fields, wanted = pl.element().struct, pl.Series(texts, dtype=pl.String).implode()
    return pl.col("tags").list.eval(fields["key"].is_in(keys) & fields["value"].is_in(wanted)).list.any()


def _as_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def tag_keys(tables: Tables) -> list[str]:
    keys = tables.matches.select(pl.col("tags").explode().struct["key"].drop_nulls().unique().sort())
    return keys.collect().to_series().to_list()
