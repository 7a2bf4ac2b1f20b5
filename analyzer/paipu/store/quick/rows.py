"""The rows of the clean matches. Nearly every column is gathered from a few different values."""

from collections.abc import Sequence
from itertools import product
from typing import Any, TypeVar

import numpy as np
import polars as pl
from msgspec.structs import replace

from paipu.engine.kernel.compiling import Array
from paipu.log.codec import encode
from paipu.store.quick.hands import Hands, Verdict
from paipu.store.quick.piles import as_texts
from paipu.store.quick.plain import UNREAD, PlainHand
from paipu.store.quick.pool import NONE
from paipu.store.tables.actions import logged_frame, readings_frame
from paipu.store.tables.build import frame_of
from paipu.store.tables.columns import SCHEMAS
from paipu.store.tables.hands import Rows, are_shown, seats_frame

_T = TypeVar("_T")


def rows_of(hands: Hands, verdicts: Sequence[Verdict | None], records: Sequence[int | None]) -> Rows:
    """`records` has each match's place in the table `matches`, if it has a verdict. Some match must."""
    lengths = np.array(list(map(len, hands.spans)))
    is_kept = np.repeat([verdict is not None for verdict in verdicts], lengths)
    kept, vouched, texts = np.flatnonzero(is_kept), list(filter(None, verdicts)), as_texts(hands.piles)
    firsts = np.repeat([span.start for span in hands.spans], lengths)
    keys = pl.DataFrame(
        {
            "record": np.repeat([record or 0 for record in records], lengths)[kept],
            "hand": kept - firsts[kept] + 1,
        },
        dict.fromkeys(["record", "hand"], pl.Int32),
    )
    return Rows(
        keys.hstack(_hands(hands, kept, vouched)),
        _seats(hands, kept, vouched, texts),
        _actions(hands, is_kept, keys, texts),
    )


def _hands(hands: Hands, kept: Array, verdicts: Sequence[Verdict]) -> pl.DataFrame:
    outlines, places = _distinct([outline.facts for verdict in verdicts for outline in verdict.outlines])
    own, own_places = _distinct([facts for verdict in verdicts for facts in verdict.hand_facts])
    claims = [_claims(hands.logs[number]) for number in kept.tolist()]
    is_known = (hands.seats["dealt"] != NONE) | (hands.seats["held"] != NONE)
    return (
        pl.DataFrame({"claims": claims}, {"claims": pl.Binary})
        .cast(pl.String)
        .with_columns(*_facts(outlines, places))
        .with_columns(
            *_facts(own, own_places),
            status=pl.lit("played"),
            valid=True,
            actions=_column("hands", "actions", (hands.rows["end"] - hands.rows["start"])[kept]),
            seats=pl.lit(hands.setting.table.seats, SCHEMAS["hands"]["seats"]),
            seats_known=_column("hands", "seats_known", is_known.sum(axis=1)[kept]),
        )
    )


def _facts(facts: Sequence[dict[str, Any]], places: Array) -> list[pl.Series]:
    names = set[str]().union(*facts).intersection(SCHEMAS["hands"])
    frame = frame_of("hands", {name: [row.get(name) for row in facts] for name in names})
    return [column.gather(places) for column in frame]


def _claims(hand: PlainHand) -> bytes:
    """As for a replayed hand: without its actions, and with only a mark for each deal that is shown."""
    marks = hand.deal and tuple([cards and "" for cards in hand.deal])
    return encode(replace(hand, actions=UNREAD, deal=marks))


def _seats(hands: Hands, kept: Array, verdicts: Sequence[Verdict], texts: pl.Series) -> pl.DataFrame:
    count, seats = hands.setting.table.seats, hands.seats
    outlines, places = _distinct([outline for verdict in verdicts for outline in verdict.outlines])
    parts = seats_frame([seat for outline in outlines for seat in outline.seats])
    columns = {name: texts.gather(seats[name][kept].ravel()) for name in ("dealt", "held", "left")}
    is_given = ((seats["deal"] != NONE) | (seats["said_left"] != NONE))[kept]
    by_case = np.array([are_shown(given) for given in product([False, True], repeat=count)])
    columns["shown"] = pl.Series(by_case[is_given @ (1 << np.arange(count))[::-1]].ravel())
    if verdicts[0].points:
        points = [points for verdict in verdicts for points in verdict.points or ()]
        columns["points"] = pl.Series(np.array(points, float).ravel())
    if "draw" in hands.setting.types:
        columns["cards_left"] = _column("seats", "cards_left", seats["count"][kept].ravel())
    rows = pl.Series((places[:, None] * count + np.arange(count)).ravel())
    return parts[rows].with_columns(**columns)


def _actions(hands: Hands, is_kept: Array, keys: pl.DataFrame, texts: pl.Series) -> pl.DataFrame:
    counts, rows = hands.rows["end"] - hands.rows["start"], hands.actions.rows
    if not is_kept.all():
        counts, rows = counts[is_kept], rows[np.repeat(is_kept, counts)]
    firsts = (counts.cumsum() - counts).astype(np.int32)
    turns = np.arange(1, len(rows) + 1, dtype=np.int32) - np.repeat(firsts, counts)
    played = texts[: hands.piles_in_actions]
    sizes = (hands.piles.ends[: len(played)] - hands.piles.starts[: len(played)]).astype(np.int8)
    cards = pl.DataFrame(
        {"cards": played.cast(pl.Enum(played[1:])), "size": pl.Series(sizes).scatter(NONE, None)}
    )
    in_trick = pl.Series(rows["trick"]) > 0
    return pl.DataFrame({key.name: np.repeat(key.to_numpy(), counts) for key in keys}).with_columns(
        *_gathered(logged_frame(hands.actions.wordings).drop("seconds"), rows["wording"]),
        *_gathered(hands.actions.seconds.to_frame("seconds"), rows["time"]),
        *_gathered(cards, rows["pile"]),
        *_gathered(readings_frame(hands.readings), rows["reading"]),
        turn=turns,
        step=turns,
        trick=pl.when(in_trick).then(_column("actions", "trick", rows["trick"])),
        left=pl.when(in_trick).then(_column("actions", "left", rows["left"])),
    )


def _gathered(frame: pl.DataFrame, places: Array) -> list[pl.Expr]:
    """A column that is all null costs nothing."""
    rows = pl.Series(places.astype(np.uint32))
    return [
        (pl.lit(column.gather(rows)) if column.count() else pl.lit(None, column.dtype)).alias(column.name)
        for column in frame
    ]


def _distinct(shared: Sequence[_T]) -> tuple[list[_T], Array]:
    """The different objects, and the place among them of each one given."""
    ids = np.fromiter(map(id, shared), np.int64, len(shared))
    _, firsts, places = np.unique(ids, return_index=True, return_inverse=True)
    return [shared[first] for first in firsts.tolist()], places


def _column(table: str, name: str, values: Array) -> pl.Series:
    return pl.Series(name, values).cast(SCHEMAS[table][name])
