"""Ranks as numbers, since as text the ace sorts below the jack."""

from functools import cache

import polars as pl

from paipu.rules.cards import ACE, BIG_JOKER, RANKS, SMALL_JOKER
from paipu.rules.games import GAMES
from paipu.stats.tally import HAND
from paipu.store.tables import Tables

#: In these the level card keeps its place.
_RUNS = ("straight", "tube", "plate", "straight_flush")
_ABOVE_THE_ACE, _JOKERS = 15, {SMALL_JOKER: 16, BIG_JOKER: 17}


def with_rank_order(tables: Tables) -> pl.LazyFrame:
    """The table `actions`, with each `rank` as a number that compares as the cards do in that hand."""
    level = pl.when(pl.col("kind").is_in(_RUNS)).then(pl.lit("")).otherwise(pl.col("level").fill_null(""))
    rows = tables.actions.join(
        tables.hands.select(*HAND, "level"), on=HAND, how="left", maintain_order="left"
    )
    order = pl.concat_str("game", level, "rank", separator=" ").replace_strict(
        _rank_orders(), default=None, return_dtype=pl.Int64
    )
    return rows.with_columns(rank_order=order).drop("level")


@cache
def _rank_orders() -> dict[str, int]:
    """By game, level and rank. Up to the ace it is the face, from 2 to 14."""
    orders = {}
    for name, game in GAMES.items():
        rules = game.rules.resolve(None)
        levels = [level for level, rank in RANKS.items() if rank <= ACE] if name == "guandan" else []
        for level in ["", *levels]:
            order = game.table(rules, RANKS.get(level, ACE), game.seats_for(rules, None)).ranking.order
            for rank_name, rank in RANKS.items():
                natural = _ABOVE_THE_ACE if order(rank) > order(ACE) else rank + 2
                orders[f"{name} {level} {rank_name}"] = _JOKERS.get(rank, natural)
    return orders
