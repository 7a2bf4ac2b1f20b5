"""Turns replayed matches into rows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import polars as pl
from msgspec.structs import replace

from paipu.cards import NO_CARDS, RANK_NAMES
from paipu.findings import Finding, violations
from paipu.log import Hand, Record, identity
from paipu.log.codec import encode
from paipu.log.dates import read_date
from paipu.log.names import names_at
from paipu.log.shape import seats_at
from paipu.replay import HandReplay, Step, replay_match
from paipu.rules.games import GAMES
from paipu.tables.columns import SCHEMAS

#: Rows are Python objects until this many actions have gathered, and compact columns from then on.
_CHUNK_ACTIONS = 50_000
_JSON_COLUMNS = ("tags", "unknown")


class Rows:
    """Gathers the rows of some matches."""

    def __init__(self) -> None:
        self.size = 0
        """How many rows there are, in all tables."""
        self._ids: set[str] = set()
        self._chunks: list[dict[str, pl.DataFrame]] = []
        self._start_chunk()

    def add(self, record: Record, rules: Any, match_id: str | None = None) -> None:
        """Replays a match under `rules`. Its id is made unique among these rows."""
        match, rows = record.match, self._rows
        replay = replay_match(match, rules)
        opening = identity.opening(match)
        match_id = identity.free_id(match_id or match.id or identity.made_id(match.game, opening), self._ids)
        self._ids.add(match_id)
        key = {"match": match_id, "game": match.game}
        valid = not violations(replay.findings)
        names = names_at(match, seats_at(match, rules))
        rows["matches"].append(
            key | _match_row(record, rules, names) | replay.facts | {"valid": valid, "opening": opening}
        )
        for number, (hand, replayed) in enumerate(zip(match.hands, replay.hands, strict=True), start=1):
            hand_key = {**key, "hand": number}
            rows["hands"].append(hand_key | _hand_row(hand, replayed))
            rows["seats"] += [hand_key | row for row in _seat_rows(names, hand, replayed)]
            self._step_counts.append(len(replayed.steps))
            self.size += len(replayed.steps) + len(replayed.seats) + 1
        for name, values in _action_columns([step for hand in replay.hands for step in hand.steps]).items():
            self._actions[name] += values
        rows["findings"] += [key | finding_row(found) for found in (*record.notes, *replay.findings)]
        self.size += 1
        if len(self._actions["step"]) + len(rows["seats"]) >= _CHUNK_ACTIONS:
            self._end_chunk()

    def frames(self) -> dict[str, pl.DataFrame]:
        self._end_chunk()
        return {name: pl.concat([chunk[name] for chunk in self._chunks]) for name in SCHEMAS}

    def _start_chunk(self) -> None:
        self._rows: dict[str, list[dict[str, Any]]] = {name: [] for name in SCHEMAS if name != "actions"}
        self._actions: dict[str, list[Any]] = _action_columns([])
        self._step_counts: list[int] = []

    def _end_chunk(self) -> None:
        chunk = {name: _frame(name, rows) for name, rows in self._rows.items()}
        points, seat = pl.col("points"), ("match", "seat")
        all_known = points.is_null().cum_sum().over(seat) == 0
        chunk["seats"] = chunk["seats"].with_columns(
            total=pl.when(all_known).then(points.cum_sum().over(seat))
        )
        chunk["actions"] = _actions(chunk["hands"], self._step_counts, self._actions)
        self._chunks.append(chunk)
        self._start_chunk()


def finding_row(found: Finding) -> dict[str, Any]:
    return {
        "hand": found.hand,
        "step": found.step,
        "seat": found.seat,
        "code": found.code,
        "severity": found.severity,
        "why": found.why,
        "facts": _json(found.facts),
    }


def _match_row(record: Record, rules: Any, names: Sequence[str | None] | None) -> dict[str, Any]:
    match = record.match
    tags = [{"key": key, "value": it if isinstance(it, str) else _json(it)} for key, it in match.tags.items()]
    return {
        "source": record.source,
        "line": record.line,
        "played_at": read_date(match.played_at).replace(tzinfo=None) if match.played_at else None,
        "players": _json(names),
        "tags": _json(tags),
        **_rules_row(match.game, rules),
        "hands": len(match.hands),
        "id": match.id,
        "claims": _json(replace(match, hands=[])),
        "digest": identity.digest(match),
    }


@lru_cache(maxsize=256)
def _rules_row(game: str, rules: Any) -> dict[str, Any]:
    return {"rules": GAMES[game].rules.name_of(rules), "options": _json(rules)}


def _hand_row(hand: Hand, replayed: HandReplay) -> dict[str, Any]:
    # The cards dealt are in `seats`. Here it is enough to mark which of them the log showed.
    shown = hand.deal and tuple(None if cards is None else NO_CARDS for cards in hand.deal)
    return replayed.facts | {
        "status": replayed.status,
        "valid": not violations(replayed.findings),
        "actions": len(hand.actions),
        "seats": len(replayed.seats),
        "seats_known": sum(seat.dealt is not None or seat.held is not None for seat in replayed.seats),
        "claims": _json(replace(hand, actions=[], deal=shown)),
    }


def _seat_rows(names: Sequence[str | None] | None, hand: Hand, replayed: HandReplay) -> list[dict[str, Any]]:
    unseen = [seat for seat in range(len(replayed.seats)) if not hand.deal or hand.deal[seat] is None]
    left = hand.result.left if hand.result else None
    open_seats = [seat for seat in unseen if not left or left[seat] is None]
    return [
        {
            "seat": number,
            "player": names[number] if names else None,
            "side": seat.side,
            "role": seat.role,
            "dealt": None if seat.dealt is None else str(seat.dealt),
            "left": None if seat.left is None else str(seat.left),
            "shown": number not in open_seats or len(open_seats) == 1,
            "held": None if seat.held is None else str(seat.held),
            "cards_left": seat.cards_left,
            "place": seat.place,
            "won": seat.won,
            "points": None if seat.points is None else float(seat.points),
        }
        for number, seat in enumerate(replayed.seats)
    ]


def _frame(table: str, rows: list[dict[str, Any]]) -> pl.DataFrame:
    return pl.DataFrame(
        [_column(name, [row.get(name) for row in rows], it) for name, it in SCHEMAS[table].items()]
    )


def _column(name: str, values: list[Any], dtype: pl.DataType) -> pl.Series:
    if dtype.is_nested():  # Polars builds lists from JSON far faster than from Python's.
        return pl.Series(name, values, pl.String).str.json_decode(dtype)
    return pl.Series(name, values, dtype)


def _action_columns(steps: list[Step]) -> dict[str, list[Any]]:
    actions = [step.action for step in steps]
    return {
        "step": [step.number for step in steps],
        "trick": [step.trick for step in steps],
        "left": [step.left for step in steps],
        "kind": [None if step.reading is None else step.reading.kind for step in steps],
        "rank": [None if step.reading is None else RANK_NAMES[step.reading.rank] for step in steps],
        "seat": [action.seat for action in actions],
        "type": [action.type for action in actions],
        "cards": [None if action.cards is None else str(action.cards) for action in actions],
        "to": [action.to for action in actions],
        "value": [action.value for action in actions],
        "declared_kind": [action.kind for action in actions],
        "declared_rank": [action.rank for action in actions],
        "seconds": [action.seconds for action in actions],
        "auto": [action.auto for action in actions],
        "refused": [action.refused for action in actions],
        "raw": [action.raw for action in actions],
        "comment": [action.comment for action in actions],
        "tags": [action.tags for action in actions],
        "unknown": [action.unknown for action in actions],
    }


def _actions(hands: pl.DataFrame, step_counts: list[int], columns: dict[str, list[Any]]) -> pl.DataFrame:
    schema = SCHEMAS["actions"]
    keys = (
        hands.select("match", "game", "hand", count=pl.Series(step_counts, dtype=pl.Int32))
        .filter(pl.col("count") > 0)
        .select("match", "game", "hand", turn=pl.int_ranges(1, pl.col("count") + 1, dtype=pl.Int32))
        .explode("turn")
    )
    size = (pl.col("cards").str.len_bytes() > 0) + pl.col("cards").str.count_matches(" ", literal=True)
    frame = keys.hstack([_action_column(name, values, schema[name]) for name, values in columns.items()])
    return frame.with_columns(size=size.cast(schema["size"])).select(schema.names())


def _action_column(name: str, values: list[Any], dtype: pl.DataType) -> pl.Series:
    # Most logs never use most fields, and a column of one value is made at no cost.
    if values and values[0] in (None, False) and values == values[:1] * len(values):
        return pl.Series(name, values[:1], dtype).new_from_index(0, len(values))
    return pl.Series(name, list(map(_json, values)) if name in _JSON_COLUMNS else values, dtype)


def _json(value: Any) -> str | None:
    return None if value is None else encode(value).decode()
