"""Training data: one row a decision.

Only the columns that start with `hidden_` or `outcome_` hold what the seat could not know.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import Any

import polars as pl

from paipu.cards import RANK_NAMES, Cards
from paipu.decisions import Decision, decisions_in
from paipu.rules.combination import Reading
from paipu.stats.deals.dealt import dealt_in
from paipu.stats.expressions import counts_as_played
from paipu.stats.sample import Sample, of_game, with_ids
from paipu.stats.shelf import Shelf, Task
from paipu.stats.tally import HAND, SEAT
from paipu.tables import Tables
from paipu.tables.columns import COUNT, FLAG, NUMBER, SMALL, TEXT
from paipu.view import Frame
from paipu.view.legal import legal_at

SCHEMA: dict[str, pl.DataType] = {
    "match": TEXT,
    "game": TEXT,
    "hand": COUNT,
    "turn": COUNT,
    "step": COUNT,
    "deal": TEXT,
    "seat": SMALL,
    "player": TEXT,
    "level": TEXT,
    "landlord": SMALL,
    "kitty": TEXT,
    "held": TEXT,
    "counts": pl.List(pl.Int16),
    "history": TEXT,
    "over": TEXT,
    "over_kind": TEXT,
    "over_rank": TEXT,
    "over_seat": SMALL,
    "type": TEXT,
    "cards": TEXT,
    "kind": TEXT,
    "rank": TEXT,
    "value": COUNT,
    "auto": FLAG,
    "legal_plays": pl.List(TEXT),
    "outcome_won": FLAG,
    "outcome_points": NUMBER,
    "outcome_place": SMALL,
    "hidden_held": pl.List(TEXT),
}
_FROM_TABLES = ("deal", "player", "outcome_won", "outcome_points", "outcome_place")


def decision_frames(shelf: Shelf, *, legal_plays: bool) -> Iterator[pl.DataFrame]:
    """Those of the hands that count, a few hands at a time. The first frame is empty, and has the columns."""
    schema = {name: dtype for name, dtype in SCHEMA.items() if legal_plays or name != "legal_plays"}
    yield pl.DataFrame(schema=schema)
    hands = shelf.tables.hands.filter(counts_as_played(include_invalid=False), pl.col("actions") > 0)
    yield from shelf.map(partial(_frame, schema), hands.select(HAND).collect())


def _frame(schema: dict[str, pl.DataType], task: Task) -> pl.DataFrame:
    piece, hands = task
    tables = piece.tables()
    tables = tables._replace(seats=tables.seats.collect().lazy())  # Three of the steps below need them.
    decisions = groupby(decisions_in(piece.batches, hands, tables), key=lambda it: (it.match, it.hand.number))
    rows = [row for _, hand in decisions for row in _rows(hand, "legal_plays" in schema)]
    own = pl.from_dicts(rows, {name: it for name, it in schema.items() if name not in _FROM_TABLES})
    seats = tables.seats.select(*SEAT, "player", pl.col("won", "points", "place").name.prefix("outcome_"))
    return (
        own.join(seats.collect(), on=SEAT, maintain_order="left")
        .join(_deals(tables, own["game"].unique()), on=HAND, how="left", maintain_order="left")
        .select(list(schema))
    )


def _deals(tables: Tables, games: Iterable[str]) -> pl.DataFrame:
    samples = (Sample(of_game(tables, game), game) for game in games)
    each = (with_ids(dealt_in(it).deals.unique(HAND), it.ids) for it in samples)
    rows = [
        (match, hand, f"{deal:016x}") for it in each for match, hand, deal in it.select(*HAND, "deal").rows()
    ]
    return pl.DataFrame(rows, {"match": TEXT, "hand": COUNT, "deal": TEXT}, orient="row")


def _rows(decisions: Iterable[Decision], with_legal_plays: bool) -> Iterator[dict[str, Any]]:
    history: list[str] = []
    told, kitty = 0, None
    for it in decisions:
        for frame in it.hand.frames[told : it.index]:
            kitty = frame if frame.type == "kitty" else kitty
            history += _in_public(frame)
        told, before, reading = it.index, it.before, it.frame.reading
        # Of several readings, which one stood in the end depends on later plays.
        over = it.frame.over[0] if len(it.frame.over) == 1 else None
        held = [None if cards is None else str(cards) for cards in before.known_cards()]
        yield {
            "match": it.match,
            "game": it.game,
            "hand": it.hand.number,
            "turn": it.turn,
            "step": it.frame.step,
            "seat": it.seat,
            "level": it.hand.level,
            "landlord": kitty and kitty.seat,
            "kitty": (kitty and _spelt(kitty.cards)) or None,
            "held": held[it.seat] if it.seats[it.seat].shown else None,
            "counts": before.counts,
            "history": "; ".join(history),
            "over": it.on_table and _spelt(it.on_table.cards),
            "over_kind": over and over.kind,
            "over_rank": over and RANK_NAMES[over.rank],
            "over_seat": it.target,
            "type": it.action.type,
            "cards": _spelt(it.frame.cards) or None,
            "kind": reading and reading.kind,
            "rank": reading and RANK_NAMES[reading.rank],
            "value": it.action.value,
            "auto": it.action.auto,
            "legal_plays": _legal_moves(it) if with_legal_plays and it.is_shown else None,
            "hidden_held": held,
        }


def _in_public(frame: Frame) -> list[str]:
    """A card drawn is seen by nobody else."""
    action = frame.action
    if action is None or action.refused:
        return []
    cards = None if action.type == "draw" else action.cards
    words = (
        action.seat,
        action.type,
        cards or None,
        action.value,
        None if action.to is None else f"to {action.to}",
    )
    return [" ".join(str(it) for it in words if it is not None)]


def _legal_moves(it: Decision) -> list[str] | None:
    plays = legal_at(it.frame, it.before, it.hand.ranking)
    return None if plays is None else ["pass"] * bool(it.frame.over) + [_play(*play) for play in plays]


def _play(cards: Cards, reading: Reading) -> str:
    return f"{reading.kind} {RANK_NAMES[reading.rank]}: {cards}"


def _spelt(names: Iterable[str]) -> str:
    return str(Cards.named(names))
