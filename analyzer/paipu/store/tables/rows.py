"""Turns replayed matches into rows."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import polars as pl
from msgspec.structs import replace

from paipu.audit.outcome import MatchReplay
from paipu.log import Record, identity
from paipu.log.citing import findings_of
from paipu.log.dates import read_date
from paipu.log.names import names_at
from paipu.log.notes import with_origin
from paipu.rules.findings import Finding, violations
from paipu.rules.games import GAMES
from paipu.rules.table import MOST_SEATS
from paipu.store.tables.build import Frames, as_json, frame_of
from paipu.store.tables.columns import SCHEMAS
from paipu.store.tables.hands import Rows, rows_of


class Replayed(NamedTuple):
    record: Record
    rules: Any
    seats: int
    replay: MatchReplay


def frames_of(matches: Sequence[Replayed], ready: Sequence[Rows] = ()) -> Frames:
    """The five tables. `ready` has the rows of the matches whose replays leave out their hands."""
    names = [names_at(replayed.record.match, replayed.seats) for replayed in matches]
    ids = identity.Ids()
    match_rows = [
        _match_row(replayed, players, ids) for replayed, players in zip(matches, names, strict=True)
    ]
    finding_rows = [
        {"match": row["match"], "game": row["game"]} | _finding_row(found)
        for replayed, row in zip(matches, match_rows, strict=True)
        for found in findings_of(replayed.record, replayed.replay.findings)
    ]
    frames = {"matches": _table("matches", match_rows), "findings": _table("findings", finding_rows)}
    replays = [(replayed.record.match, replayed.replay) for replayed in matches]
    parts = [rows_of(replays) if any(replay.hands for _, replay in replays) else _no_rows(), *ready]
    keys = frames["matches"].select("match", "game")
    codes = pl.DataFrame([column.cast(pl.Enum(column.unique(maintain_order=True))) for column in keys])
    seats = _joined(list(map(_placed_seats, parts)), keys)
    frames["hands"] = _joined([part.hands for part in parts], keys)
    frames["seats"] = _with_totals(seats.hstack([_players(seats, names)]))
    frames["actions"] = _joined([part.actions for part in parts], codes)
    return {name: frames[name].select(schema.names()) for name, schema in SCHEMAS.items()}


@cache
def _no_rows() -> Rows:
    return rows_of([])


def _joined(parts: Sequence[pl.DataFrame], keys: pl.DataFrame) -> pl.DataFrame:
    """The rows of all parts, in the order of their matches. The first part has every column."""
    first, *others = [part for part in parts if part.height] or parts[:1]
    if others:  # Each part may have its own codes for cards.
        alike = [part.cast({name: parts[0].schema[name] for name in part.columns}) for part in parts]
        first = pl.concat(alike, how="diagonal").sort("record", maintain_order=True)
    lacking = (
        pl.lit(None, dtype).alias(name) for name, dtype in parts[0].schema.items() if name not in first
    )
    return first.with_columns(*lacking, *keys[first["record"]])


def _placed_seats(rows: Rows) -> pl.DataFrame:
    places = rows.hands.select("record", "hand", seat=pl.int_ranges("seats", dtype=pl.Int8)).explode("seat")
    return places.hstack(rows.seats)


def _players(seats: pl.DataFrame, names: Sequence[Sequence[str | None] | None]) -> pl.Series:
    padded = [name for at_table in names for name in (*(at_table or ()), *[None] * MOST_SEATS)[:MOST_SEATS]]
    return pl.Series("player", padded, pl.String).gather(seats["record"] * MOST_SEATS + seats["seat"])


def _with_totals(seats: pl.DataFrame) -> pl.DataFrame:
    points, each_seat = pl.col("points"), pl.col("record") * MOST_SEATS + pl.col("seat")
    all_known = points.is_null().cum_sum().over(each_seat) == 0 if seats["points"].has_nulls() else True
    return seats.with_columns(total=pl.when(all_known).then(points.cum_sum().over(each_seat)))


def _table(name: str, rows: list[dict[str, Any]]) -> pl.DataFrame:
    return frame_of(name, {column: [row.get(column) for row in rows] for column in SCHEMAS[name]})


def _match_row(replayed: Replayed, names: Sequence[str | None] | None, ids: identity.Ids) -> dict[str, Any]:
    record, rules, _, replay = replayed
    match = record.match
    opening = identity.opening(match)
    tags = [
        {"key": key, "value": value if isinstance(value, str) else as_json(value)}
        for key, value in match.tags.items()
    ]
    return {
        "match": ids.take(match.id or identity.made_id(match.game, opening)),
        "game": match.game,
        "source": record.source,
        "line": record.line,
        "played_at": read_date(match.played_at).replace(tzinfo=None) if match.played_at else None,
        "players": as_json(names),
        "tags": as_json(tags),
        **_rules_row(match.game, rules),
        "hands": len(match.hands),
        "valid": not violations([*record.notes, *replay.findings]),
        **replay.facts,
        "id": match.id,
        "claims": as_json(with_origin(replace(match, hands=[]), record.origin)),
        "opening": opening,
    }


@lru_cache(maxsize=256)
def _rules_row(game: str, rules: Any) -> dict[str, Any]:
    return {"rules": GAMES[game].rules.name_of(rules), "options": as_json(rules)}


def _finding_row(found: Finding) -> dict[str, Any]:
    return {
        "hand": found.hand,
        "step": found.step,
        "seat": found.seat,
        "code": found.code,
        "severity": found.severity,
        "why": found.why,
        "facts": as_json(found.facts),
    }
