"""The `actions` table: what the log says of each action, and what the rules made of it."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from paipu.audit.outcome import MatchReplay
from paipu.log import Action
from paipu.rules.cards import RANK_NAMES
from paipu.rules.combination import Reading
from paipu.store.tables.build import as_json, as_text, frame_of


def logged_frame(actions: Sequence[Action]) -> pl.DataFrame:
    """The columns that only repeat the log, but for `cards`."""
    columns: dict[str, list[Any]] = {
        "seat": [action.seat for action in actions],
        "type": [action.type for action in actions],
        "to": [action.to for action in actions],
        "value": [action.value for action in actions],
        "declared_kind": [action.kind for action in actions],
        "declared_rank": [action.rank for action in actions],
        "seconds": [action.seconds for action in actions],
        "auto": [action.auto for action in actions],
        "refused": [action.refused for action in actions],
        "raw": [action.raw for action in actions],
        "comment": [action.comment for action in actions],
        "tags": [None if action.tags is None else as_json(action.tags) for action in actions],
        "unknown": [None if action.unknown is None else as_json(action.unknown) for action in actions],
    }
    return frame_of("actions", columns)


def readings_frame(readings: Sequence[Reading | None]) -> pl.DataFrame:
    columns: dict[str, list[Any]] = {
        "kind": [reading and reading.kind for reading in readings],
        "rank": [reading and RANK_NAMES[reading.rank] for reading in readings],
    }
    return frame_of("actions", columns)


def steps_frame(replays: Sequence[MatchReplay]) -> pl.DataFrame:
    """In place of `match` and `game` it has `record`, the place of the replay."""
    steps = [step for replay in replays for hand in replay.hands for step in hand.steps]
    actions = [step.action for step in steps]
    columns: dict[str, list[Any]] = {
        "step": [step.number for step in steps],
        "cards": as_text([action.cards for action in actions]),
        "size": [None if action.cards is None else action.cards.size for action in actions],
        "trick": [step.trick for step in steps],
        "left": [step.left for step in steps],
    }
    readings = readings_frame([step.reading for step in steps])
    return _places(replays).hstack([*logged_frame(actions), *readings, *frame_of("actions", columns)])


def _places(replays: Sequence[MatchReplay]) -> pl.DataFrame:
    hands = [
        (record, number, len(hand.steps))
        for record, replay in enumerate(replays)
        for number, hand in enumerate(replay.hands, 1)
        if hand.steps
    ]
    return (
        pl.DataFrame(hands, dict.fromkeys(["record", "hand", "turn"], pl.Int32), orient="row")
        .with_columns(turn=pl.int_ranges(1, pl.col("turn") + 1, dtype=pl.Int32))
        .explode("turn")
    )
