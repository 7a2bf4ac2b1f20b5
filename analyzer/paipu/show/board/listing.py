"""The hands that can be opened: those of the sources, and those in the board's own store."""

import hashlib
from functools import cached_property
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any, Literal

import polars as pl
from msgspec import Struct
from msgspec.structs import replace

from paipu.audit.verdict import finding_line, problems_told
from paipu.log import Match
from paipu.log.codec import match_as_json
from paipu.log.notes import with_notes
from paipu.log.shape import rules_for
from paipu.rules.games import GAMES
from paipu.show.board.reading import text_of
from paipu.show.board.studies import Study
from paipu.show.view import Library
from paipu.stats.tally import HAND
from paipu.store.folder import Store
from paipu.store.gather import Gathered
from paipu.store.ingest import Settings, copy_into
from paipu.store.ingest.removal import remove
from paipu.store.tables import Tables
from paipu.store.tables.selection import Selection
from paipu.words import printable, say, term

_PAGE, _MOST_PROBLEMS = 30, 10


class Filters(Struct):
    source: Literal["sources", "store"] = "sources"
    player: str = ""
    game: str = ""
    result: Literal["", "won", "lost"] = ""
    """For that player, or else for seat 0."""
    violation: Literal["", "with", "without"] = ""
    page: int = 0


class Listing:
    def __init__(self, gathered: Gathered, tables: Tables) -> None:
        self._gathered, self._tables = gathered, tables

    @cached_property
    def hands(self) -> pl.DataFrame:
        matches = self._tables.matches.select("match", "players", "played_at")
        hands = self._tables.hands.select(*HAND, "game", "valid", "status")
        return hands.join(matches, on="match", maintain_order="left").collect()

    def page(self, filters: Filters) -> dict[str, Any]:
        hands = self.hands.filter(game=filters.game) if filters.game else self.hands
        hands = hands.filter(valid=filters.violation == "without") if filters.violation else hands
        is_theirs = pl.col("player").str.to_lowercase().str.contains(filters.player.lower(), literal=True)
        seats = self._seats.filter(is_theirs if filters.player else pl.col("seat") == 0)
        seats = seats.filter(won=filters.result == "won") if filters.result else seats
        if filters.player or filters.result:
            hands = hands.join(seats, on=HAND, how="semi", maintain_order="left")
        start = max(filters.page, 0) * _PAGE
        shown = hands.slice(min(start, hands.height), _PAGE)
        winners = (
            self._seats.filter("won").join(shown, on=HAND, how="semi").group_by(HAND).agg("player", "seat")
        )
        rows = shown.join(winners, on=HAND, how="left", maintain_order="left").iter_rows(named=True)
        return {
            "count": say("board.found", n=hands.height),
            "hasMore": start + _PAGE < hands.height,
            "rows": list(map(_row, rows)),
        }

    def study(self, match_id: str, hand: int) -> Study:
        """A copy of the match, under the rules that it was checked by. Its id is the same each time."""
        match_id, hand = self._library.point_at(match_id, hand, None)
        ((_, record),) = self._library.records([match_id])
        match, book = with_notes(record.match, record.notes), GAMES[record.match.game].rules
        rules = rules_for(record)
        match = match if rules == book.resolve(match.rules) else replace(match, rules=book.as_logged(rules))
        digest = hashlib.sha256(repr((match, hand)).encode(errors="replace")).hexdigest()
        return Study(id=digest[:16], text=text_of(match, with_passes=True), hand=hand)

    @cached_property
    def _library(self) -> Library:
        return Library(self._gathered.batches, self._tables)

    @cached_property
    def _seats(self) -> pl.DataFrame:
        return self._tables.seats.select(*HAND, "seat", "player", "won").collect()


def _row(row: dict[str, Any]) -> dict[str, Any]:
    winners = [
        name or say("phrase.seat", seat=seat)
        for name, seat in zip(row["player"] or (), row["seat"] or (), strict=True)
    ]
    day = row["played_at"].date().isoformat() if row["played_at"] else ""
    title = [term("game", row["game"]), row["match"], say("view.hand", hand=row["hand"])]
    players = say("phrase.comma").join(filter(None, row["players"] or ()))
    about = [day, players, say("board.won_by", names=winners) if winners else ""]
    return {
        "match": row["match"],
        "hand": row["hand"],
        "title": printable(say("view.and").join(title)),
        "about": printable(say("view.and").join(filter(None, about))),
        "isFaulty": not row["valid"],
    }


class OwnStore:
    """It takes what is dropped on the page, and the hands that the user saves."""

    def __init__(self, folder: Path) -> None:
        self.path = Store.create(folder).path
        self._listing: Listing | None = None

    @property
    def listing(self) -> Listing:
        if self._listing is None:
            gathered = Gathered([str(self.path)], Settings())
            self._listing = Listing(gathered, gathered.tables)
        return self._listing

    def keep(self, match: Match) -> list[str]:
        """In place of any match with its id."""
        if match.id and match.id in self.listing.hands["match"]:
            remove(Store(self.path), [match.id], Selection())
        return self.take("board.jsonl", match_as_json(match))[1]

    def take(self, name: str, content: bytes) -> tuple[Listing, list[str]]:
        """The hands of one file, and what could not be read of it."""
        with TemporaryDirectory(dir=self.path.parent, prefix="upload-") as folder:
            path = Path(folder, _plain_name(name))
            path.write_bytes(content)
            gathered = Gathered([str(path)], Settings())
        merged = copy_into(Store(self.path), gathered.store, Settings(), lambda: None)
        self._listing = None
        problems = problems_told([*gathered.ingested.problems, *merged.doubled][:_MOST_PROBLEMS])
        return Listing(gathered, gathered.tables), [
            finding_line(row | {"source": path.name}) for row in problems
        ]


def _plain_name(name: str) -> str:
    """It keeps the suffix, which tells a sheet from a log, and cannot lead out of a folder."""
    kept = (char for char in PureWindowsPath(name).name[-60:] if char.isalnum() or char in "._-")
    return "".join(kept).lstrip(".") or "upload"
