"""Turns rows back into the records and findings that they were made from."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec
import polars as pl

from paipu.log import Action, Hand, Match, Record
from paipu.log.codec import decode
from paipu.log.notes import READER_NOTES, take_origin
from paipu.rules.cards import NO_CARDS, read_cards
from paipu.rules.findings import Finding
from paipu.rules.games import GAMES
from paipu.rules.options import STANDARD
from paipu.store.tables import Tables

_ACTION_COLUMNS = (
    *("seat", "type", "to", "cards", "declared_kind", "declared_rank", "value", "seconds"),
    *("auto", "refused", "raw", "comment", "tags", "unknown"),
)


def restore_records(tables: Tables) -> Iterator[tuple[str, Record]]:
    """Each match's id in the tables, with all that its log held."""
    hands = _hands(tables)
    notes: dict[str, list[Finding]] = defaultdict(list)
    from_reading = pl.concat_str("code", "why", separator=".").is_in(READER_NOTES)
    for row in tables.findings.filter(from_reading).collect().iter_rows(named=True):
        notes[row["match"]].append(restore_finding(row))
    matches = tables.matches.select("match", "claims", "source", "line", "options").collect()
    for match_id, claims, source, line, options in matches.iter_rows():
        match = decode(claims, Match)
        match.hands = hands.pop(match_id, [])
        checked_under, origin = _all_options(match.game, options), take_origin(match)
        yield match_id, Record(match, source, line, notes[match_id], checked_under, origin)


def digests(tables: Tables) -> pl.DataFrame:
    """A `digest` for each `match`, equal for those that say exactly the same. It holds for this run only."""
    parts = [
        tables.matches.select("match", pl.col("claims").str.replace('^\\{"paipu":1,', "{")),
        tables.hands.select("match", "hand", "claims"),
        tables.seats.select("match", "hand", "seat", "dealt"),
        tables.actions.drop_nulls("step").select("match", "hand", "step", *_ACTION_COLUMNS),
    ]
    rows = pl.concat(part.select("match", digest=pl.struct(pl.exclude("match")).hash()) for part in parts)
    return rows.group_by("match").agg(pl.col("digest").bitwise_xor()).collect()


def restore_finding(row: dict[str, Any]) -> Finding:
    return Finding(row["code"], row["why"], _from_json(row["facts"]), row["hand"], row["step"], row["seat"])


def _hands(tables: Tables) -> dict[str, list[Hand]]:
    hands: dict[str, list[Hand]] = defaultdict(list)
    for match_id, claims in tables.hands.select("match", "claims").collect().iter_rows():
        hands[match_id].append(decode(claims, Hand))
    for match_id, number, seat, dealt in (
        tables.seats.select("match", "hand", "seat", "dealt").collect().iter_rows()
    ):
        hand = hands[match_id][number - 1]
        if hand.deal and hand.deal[seat] == NO_CARDS:
            hand.deal = (*hand.deal[:seat], read_cards(dealt), *hand.deal[seat + 1 :])
    logged = tables.actions.filter(pl.col("step").is_not_null()).select("match", "hand", *_ACTION_COLUMNS)
    for match_id, number, seat, type_, to, cards, *plain, tags, unknown in logged.collect().iter_rows():
        action = Action(seat, type_, to, None if cards is None else read_cards(cards), *plain)
        action.tags, action.unknown = _from_json(tags), _from_json(unknown)
        hands[match_id][number - 1].actions.append(action)
    return hands


def _all_options(game: str, stored: str) -> dict[str, Any]:
    """An option that is newer than the store has its standard value."""
    return {**msgspec.structs.asdict(GAMES[game].rules.sets[STANDARD]), **_from_json(stored)}


def _from_json(text: str | None) -> Any:
    return None if text is None else msgspec.json.decode(text)
