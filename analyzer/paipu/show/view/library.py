"""Finds matches to view in a store, and reads no more of it than each one needs."""

from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import polars as pl

from paipu.log import Record
from paipu.log.model import one_spelling
from paipu.show.view.match import view_of
from paipu.show.view.model import HandView, MatchView
from paipu.show.view.seat import as_seen_by
from paipu.store.batch import scan_batches
from paipu.store.tables import Tables
from paipu.store.tables.restore import restore_records
from paipu.words import say
from paipu.words.errors import PaipuError, unknown_name

_MATCHES_AT_ONCE = 50
_MOST_LISTED = 8


class Location(NamedTuple):
    match: MatchView
    hand: HandView
    frame: int


class Library:
    def __init__(self, batches: Sequence[Path], tables: Tables) -> None:
        """`tables` are those of `batches`, or of some of their matches."""
        self._batches = batches
        self._instead: dict[tuple[str, int], HandView] = {}
        self.matches: pl.DataFrame = tables.matches.select(
            "match", "game", "players", "hands", "valid"
        ).collect()
        """The matches to choose from, in order."""

    def full_id(self, part: str) -> str:
        """The id that the user means: `part` itself, or else the only id that contains it, ignoring case."""
        if part in self.matches["match"]:
            return part
        ids = pl.col("match").str.to_lowercase()
        fitting = self.matches.filter(ids.str.contains(part.lower(), literal=True))
        if fitting.is_empty():
            raise unknown_name("match", part, self.matches["match"].head(10_000))
        if fitting.height > 1:
            raise PaipuError("which_of_these", part=part, matches=fitting.height, listed=_listed(fitting))
        return str(fitting["match"].item())

    def narrow_to(self, seat: str | None) -> None:
        """If `--seat` names a player, keeps only the matches that this player sat in, if there are any."""
        if seat is not None and not (seat.isdecimal() and len(seat) == 1):
            theirs = self.matches.filter(pl.col("players").list.contains(one_spelling(seat)))
            self.matches = theirs if theirs.height else self.matches

    def view(self, match_id: str, only: Container[int] | None = None) -> MatchView:
        """`only` are the numbers of the hands wanted; the default is all."""
        return next(self.parts({self.full_id(match_id): only}))

    def views(self, match_id: str | None = None) -> Iterator[MatchView]:
        """One match, or else all of them in turn."""
        match_ids = self.matches["match"] if match_id is None else [self.full_id(match_id)]
        return self.parts(dict.fromkeys(match_ids))

    def parts(self, wanted: Mapping[str, Container[int] | None]) -> Iterator[MatchView]:
        """The views of these matches. Each id maps to the numbers of the hands wanted, or to None for all."""
        for name, record in self.records(list(wanted)):
            match = view_of(name, record, wanted[name])
            match.hands = [self._instead.get((name, hand.number), hand) for hand in match.hands]
            yield match

    def records(self, match_ids: Sequence[str]) -> Iterator[tuple[str, Record]]:
        """These matches as they were logged. Only the batches that hold one are read."""
        for start in range(0, len(match_ids), _MATCHES_AT_ONCE):
            for batch in self._batches:
                tables = scan_batches([batch]).only(match_ids[start : start + _MATCHES_AT_ONCE])
                if tables.matches.select("match").collect().height:
                    yield from restore_records(tables)

    def choose(self, match_id: str | None, hand: int | None) -> dict[str, int]:
        """The matches that the user's options select, each with how many of its hands they select."""
        if hand is None:
            chosen = self.matches if match_id is None else self.matches.filter(match=self.full_id(match_id))
            return dict(chosen.select("match", "hands").iter_rows())
        if match_id is None and (having := self.matches.filter(pl.col("hands") >= hand)).height:
            return dict.fromkeys(having["match"], 1)
        # If no match has that hand, the error tells how many hands the longest one has.
        longest = self.matches.top_k(1, by="hands")["match"].item()
        return {self.point_at(match_id or longest, hand, None)[0]: 1}

    def show_instead(self, match_id: str, hand: HandView) -> None:
        """Replaces the hand of that number in all later views. A review adds its marks in this way."""
        self._instead[match_id, hand.number] = hand

    def point_at(self, match_id: str | None, hand: int | None, step: int | None) -> tuple[str, int]:
        """The match and hand of the user's options. A hand or a step needs its match, unless there is one."""
        if match_id is None:
            match_id = next(iter(self.matches.filter(pl.col("hands") > 0)["match"]), self.matches["match"][0])
            if self.matches.height > 1 and (hand, step) != (None, None):
                raise PaipuError("which_match", matches=self.matches.height, listed=_listed(self.matches))
        match_id = self.full_id(match_id)
        hands = self.matches.filter(match=match_id)["hands"].item()
        if hand is None and step is not None and hands > 1:
            raise PaipuError("which_hand", hands=hands)
        number = 1 if hand is None else hand
        if not 1 <= number <= hands:
            raise PaipuError("no_such_hand", match=match_id, hands=hands, hand=number)
        return match_id, number

    def locate(
        self, match_id: str | None, hand: int | None, step: int | None, seat: int | str | None = None
    ) -> Location:
        """What the user's options point at."""
        match_id, number = self.point_at(match_id, hand, step)
        match = as_seen_by(self.view(match_id, [number]), seat)
        (view,) = match.hands
        index = view.index_of(step or 0)
        if index is None:
            steps = sum(bool(frame.step) for frame in view.frames)
            raise PaipuError("no_such_step", hand=number, steps=steps, step=step)
        return Location(match, view, index)


def _listed(matches: pl.DataFrame) -> str:
    """The first few matches, with enough to tell them apart."""
    rows = matches.head(_MOST_LISTED).select("match", "players", "hands").iter_rows()
    told = []
    for match, players, hands in rows:
        names = [name for name in players or () if name]
        key = "view.listed.named" if names else "view.listed.nameless"
        told.append(say(key, match=match, names=names, hands=hands))
    if matches.height > _MOST_LISTED:
        told.append(say("command.and_more", n=matches.height - _MOST_LISTED))
    return say("view.listed.between").join(told)
