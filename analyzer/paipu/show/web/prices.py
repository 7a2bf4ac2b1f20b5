"""The part of a player's report that the coach supplies: what its habits cost, with the worst examples."""

from typing import Any, NamedTuple

import polars as pl

from paipu.log.model import one_spelling
from paipu.stats.expressions import as_listed
from paipu.stats.losses import Losses
from paipu.stats.presentation import Presentation, present
from paipu.words import say

_HABITS, _EXAMPLES, _MOST_ROWS = 5, 3, 24


class Price(NamedTuple):
    row: dict[str, Any]
    """A row of `loss.habits`."""
    examples: list[dict[str, Any]]


class Prices(NamedTuple):
    note: str
    unit: str
    dearest: list[Price]
    tables: list[Presentation]


def prices_of(player: str, game: str, losses: Losses) -> Prices | None:
    """None if none of the player's hands of that game was graded."""
    listed = pl.select(as_listed(pl.lit(one_spelling(player)))).item()
    tables = {name: table.filter(game=game) for name, table in losses.tables().items()}
    own = {
        name: table.filter(player=listed).drop("player")
        for name, table in tables.items()
        if "player" in table
    }
    if own["loss.players"].is_empty():
        return None
    whole = own.pop("loss.players").row(0, named=True)
    unit = say("coach.unit.levels" if game == "guandan" else "coach.unit.points")
    dearest = [
        Price(row, losses.worst(listed, game, row["habit"], row["did"], _EXAMPLES).to_dicts())
        for row in own["loss.habits"].head(_HABITS).to_dicts()
    ]
    shown = [
        present(name, table, _MOST_ROWS)
        for name, table in (tables | own).items()
        if name != "loss.players" and table.height
    ]
    return Prices(
        say("price.note", hands=whole["hands"], loss=whole["loss_per_hand"], unit=unit), unit, dearest, shown
    )
