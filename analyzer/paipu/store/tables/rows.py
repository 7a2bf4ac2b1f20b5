"""Turns replayed matches into rows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import polars as pl
from msgspec.structs import replace

from paipu.audit import HandReplay
from paipu.audit.outcome import MatchReplay
from paipu.log import Hand, Record, identity
from paipu.log.citing import findings_of
from paipu.log.dates import read_date
from paipu.log.names import names_at
from paipu.log.notes import with_origin
from paipu.log.shape import seats_at
from paipu.rules.cards import NO_CARDS, Cards
from paipu.rules.findings import Finding, is_partly_known, violations
from paipu.rules.games import GAMES
from paipu.store.tables.actions import actions_table, steps_frame
from paipu.store.tables.build import Frames, as_json, as_text, frame_of
from paipu.store.tables.columns import SCHEMAS


class Replayed(NamedTuple):
    record: Record
    rules: Any
    replay: MatchReplay


def frames_of(matches: Sequence[Replayed], steps: Sequence[pl.DataFrame] = ()) -> Frames:
    """The five tables. `steps` are those that the replays leave out, as `steps_frame` would give them."""
    names = [names_at(record.match, seats_at(record.match, rules)) for record, rules, _ in matches]
    ids = identity.Ids()
    match_rows = [
        _match_row(replayed, players, ids) for replayed, players in zip(matches, names, strict=True)
    ]
    hand_rows, finding_rows = [], []
    for (record, _, replay), row in zip(matches, match_rows, strict=True):
        key = {"match": row["match"], "game": row["game"]}
        for number, (hand, replayed) in enumerate(zip(record.match.hands, replay.hands, strict=True), 1):
            hand_rows.append(_hand_row(key, number, hand, replayed))
        finding_rows += [key | _finding_row(found) for found in findings_of(record, replay.findings)]
    frames = {"matches": _table("matches", match_rows), "hands": _table("hands", hand_rows)}
    frames["seats"] = _seats(frames["hands"], matches, names)
    replayed_steps = steps_frame([replay for _, _, replay in matches])
    frames["actions"] = actions_table(frames["matches"], [replayed_steps, *steps])
    frames["findings"] = _table("findings", finding_rows)
    return frames


def _table(name: str, rows: list[dict[str, Any]]) -> pl.DataFrame:
    return frame_of(name, {column: [row.get(column) for row in rows] for column in SCHEMAS[name]})


def _match_row(replayed: Replayed, names: Sequence[str | None] | None, ids: identity.Ids) -> dict[str, Any]:
    record, rules, replay = replayed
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


def _hand_row(key: dict[str, Any], number: int, hand: Hand, replayed: HandReplay) -> dict[str, Any]:
    # The cards dealt are in `seats`. Here it is enough to mark which of them the log showed.
    # A hand with a forgotten card is not there, and so it stays here.
    shown = hand.deal and tuple(
        [cards if cards is None or _has_forgotten(cards) else NO_CARDS for cards in hand.deal]
    )
    return {
        **replayed.facts,
        **key,
        "hand": number,
        "status": replayed.status,
        "valid": not violations(replayed.findings),
        "actions": len(hand.actions),
        "seats": len(replayed.seats),
        "seats_known": sum([seat.is_known for seat in replayed.seats]),
        "claims": as_json(replace(hand, actions=[], deal=shown)),
    }


def _has_forgotten(cards: Cards | str) -> bool:
    """The bulk check leaves cards as text, and vouches for none that was forgotten."""
    return isinstance(cards, Cards) and cards.forgotten > 0


def _seats(
    hands: pl.DataFrame, matches: Sequence[Replayed], names: Sequence[Sequence[str | None] | None]
) -> pl.DataFrame:
    seats, players, shown = [], list[str | None](), []
    for (record, _, replay), at_table in zip(matches, names, strict=True):
        for hand, replayed in zip(record.match.hands, replay.hands, strict=True):
            seats += replayed.seats
            players += at_table or [None] * len(replayed.seats)
            # Statistics of the deal need its every card, and in Guandan their suits.
            is_whole = not is_partly_known(replayed.findings)
            shown += [is_shown and is_whole for is_shown in _shown(hand, len(replayed.seats))]
    columns: dict[str, list[Any]] = {
        "player": players,
        "side": [seat.side for seat in seats],
        "role": [seat.role for seat in seats],
        "dealt": as_text([seat.dealt for seat in seats]),
        "shown": shown,
        "held": as_text([seat.held for seat in seats]),
        "cards_left": [seat.cards_left for seat in seats],
        "left": as_text([seat.left for seat in seats]),
        "place": [seat.place for seat in seats],
        "won": [seat.won for seat in seats],
        "points": [None if seat.points is None else float(seat.points) for seat in seats],
    }
    keys = hands.select("match", "game", "hand", seat=pl.int_ranges("seats", dtype=pl.Int8)).explode("seat")
    points, each_seat = pl.col("points"), ("match", "seat")
    all_known = points.is_null().cum_sum().over(each_seat) == 0
    total = pl.when(all_known).then(points.cum_sum().over(each_seat))
    return keys.hstack(frame_of("seats", columns)).with_columns(total=total)


def _shown(hand: Hand, seats: int) -> list[bool]:
    """The column `shown`. With three seats or more, one hand that is not given is the rest of the pack."""
    left = hand.result.left if hand.result else None
    shown = [
        (hand.deal is not None and hand.deal[seat] is not None)
        or (left is not None and left[seat] is not None)
        for seat in range(seats)
    ]
    return shown if shown.count(False) > 1 or seats == 2 else [True] * seats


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
