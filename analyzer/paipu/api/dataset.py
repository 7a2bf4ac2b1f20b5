"""Logs, read and replayed, as tables to study."""

import os
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Any

import polars as pl

from paipu.api.state import State, state_of
from paipu.api.steps import Step, steps_of
from paipu.audit.course import Course, courses_of
from paipu.audit.verdict import place_of
from paipu.coach.grading.model import EFFORTS
from paipu.log.names import as_tags, names_at
from paipu.rules.games import read_override
from paipu.show.view import Library
from paipu.show.view.players import Names, labels_of
from paipu.stats.audit import findings_told
from paipu.stats.export.frames import table_named
from paipu.stats.export.numbers import widened
from paipu.stats.shelf import Shelf
from paipu.store.gather import Gathered
from paipu.store.ingest import Settings
from paipu.store.tables import Tables
from paipu.store.tables.selection import Selection
from paipu.store.workers import ALONE
from paipu.words.errors import PaipuError, unknown_name


class Dataset:
    """What `paipu.load` returns. The frames are Polars'; each has `.to_pandas()`."""

    def __init__(self, gathered: Gathered, tables: Tables | None = None) -> None:
        self._gathered = gathered
        self._tables = tables or gathered.tables
        self._shelf = Shelf(gathered, self._tables)

    @cached_property
    def matches(self) -> pl.DataFrame:
        """One row a match."""
        return widened(self._tables.matches).collect()

    @cached_property
    def hands(self) -> pl.DataFrame:
        """One row a hand."""
        return widened(self._tables.hands).collect()

    @cached_property
    def seats(self) -> pl.DataFrame:
        """One row a seat a hand."""
        return widened(self._tables.seats).collect()

    @cached_property
    def actions(self) -> pl.DataFrame:
        """One row an action, in the order of play."""
        return widened(table_named(self._shelf, "actions")).collect()

    @cached_property
    def findings(self) -> pl.DataFrame:
        """The audit's findings, as `paipu audit` lists them, records that could not be read included."""
        return widened(findings_told(self._tables, self._gathered.ingested.problems))

    @cached_property
    def luck(self) -> pl.DataFrame:
        """One row a seat a hand, with its result, what its cards were worth, and the rest as its skill."""
        return widened(table_named(self._shelf, "luck")).collect()

    @property
    def reviews(self) -> pl.DataFrame:
        """One row a graded decision, from the reviews that the store keeps or that `review` has made."""
        return widened(table_named(self._shelf, "reviews")).collect()

    def review(self, *, effort: str = "normal", player: str | None = None) -> pl.DataFrame:
        """Grades every seat whose cards are known, or one player's, and returns `reviews`.

        It takes seconds a hand. A store keeps each hand's review, so a second call goes on where one stopped.
        """
        from paipu.coach.reviews import Coach
        from paipu.stats.reviews import review_seats, seats_to_review

        _check_effort(effort)
        seats = seats_to_review(self.filter(player=player)._tables, player)
        review_seats(self._shelf, Coach(self._gathered.kept, ALONE, effort), seats)
        return self.reviews

    def losses(self) -> dict[str, pl.DataFrame]:
        """The `loss.*` tables of `paipu review`, by name. They add up `reviews`, and grade nothing."""
        from paipu.stats.losses import Losses
        from paipu.stats.reviews import kept_reviews

        ledger = kept_reviews(self._tables, self._gathered.kept, with_habits=True)
        return {name: widened(table) for name, table in Losses(ledger).tables().items()}

    def hint(
        self,
        match: str | None = None,
        hand: int | None = None,
        step: int | None = None,
        *,
        effort: str = "normal",
    ) -> dict[str, Any]:
        """The best moves in the `state` at the same place, as `paipu hint --format json` gives them."""
        from paipu.coach.grading.hint import hint_after
        from paipu.show.review.hint import hint_data

        _check_effort(effort)
        course, names = self._course(match, hand, step or 0)
        return hint_data(hint_after(course, step, labels_of(names), names, EFFORTS[effort]))

    def filter(
        self,
        *,
        game: str | None = None,
        player: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        tags: Mapping[str, str | Collection[str]] | None = None,
        last: int | None = None,
    ) -> "Dataset":
        """The matches that pass the filters of the command line. Raises PaipuError if none does."""
        if not isinstance(player, str | None):
            raise PaipuError("not_one_name", given=repr(player))
        since, until = (day.isoformat() if isinstance(day, date) else day for day in (since, until))
        return Dataset(
            self._gathered, Selection(game, player, since, until, tags or {}, last).apply(self._tables)
        )

    def stats(
        self,
        *topics: str | Sequence[str],
        by: str | None = None,
        include_invalid: bool = False,
        sample: int | None = None,
        planner: bool = False,
    ) -> dict[str, pl.DataFrame]:
        """The tables of `paipu stats`, by name. With no topic, those of the usual ones."""
        from paipu.stats.study import Terms  # SciPy is slow to import.
        from paipu.stats.topics import statistics

        named = [name for topic in topics for name in ([topic] if isinstance(topic, str) else topic)]
        tables = statistics(self._shelf, named, Terms(include_invalid, sample, planner), by).tables
        return {name: widened(table) for name, table in tables.items()}

    def decisions(self, *, legal_plays: bool = False) -> pl.DataFrame:
        """One row a decision, as `paipu export --table decisions` writes them."""
        from paipu.stats.export.decisions import decision_frames

        return pl.concat(map(widened, decision_frames(self._shelf, legal_plays=legal_plays)))

    def replay(self, match: str, hand: int = 1) -> list[Step]:
        """The steps of one hand, counted from 1."""
        return list(steps_of(*self._course(match, hand, None)))

    def state(self, match: str | None = None, hand: int | None = None, step: int | None = None) -> State:
        """A hand after one of its steps, or where its log ends. Step 0 is the deal.

        `match` and `hand` may be left out where there is only one.
        """
        course, _ = self._course(match, hand, step or 0)
        if not course.is_ranking_known:
            raise PaipuError("state.level_unknown")
        return state_of(course.state_after(step))

    def _course(self, match: str | None, hand: int | None, step: int | None) -> tuple[Course, Names]:
        match_id, number = self._library.point_at(match, hand, step)
        ((_, record),) = self._library.records([match_id])
        (course,) = courses_of(record, [number]).values()
        return course, names_at(record.match, course.table.seats) or [None] * course.table.seats

    @cached_property
    def _library(self) -> Library:
        return Library(self._gathered.batches, self._tables)

    def __repr__(self) -> str:
        return f"<paipu.Dataset of {self._tables.matches.select(pl.len()).collect().item():,} matches>"


def _check_effort(effort: str) -> None:
    if effort not in EFFORTS:
        raise unknown_name("effort", effort, EFFORTS)


def load(
    *sources: str | os.PathLike[str],
    rules: str | None = None,
    options: Mapping[str, Any] | None = None,
    names: Sequence[str | None] = (),
) -> Dataset:
    """Reads and replays log files, folders of them, or a store.

    `rules` and `options` override the logs' own, as `--rules` and `--set` do, and `names` names
    the seats that they leave nameless. A record that cannot be read is listed in `findings`;
    PaipuError is raised only if none can be.
    """
    if others := [source for source in sources if not isinstance(source, str | os.PathLike)]:
        raise PaipuError("not_a_path", kind=type(others[0]).__name__)
    settings = Settings(read_override(rules, dict(options or {})), labels=as_tags(names))
    gathered = Gathered([os.fspath(source) for source in sources], settings)
    data = Dataset(gathered)
    if gathered.ingested.refused and data.matches.is_empty():
        first = data.findings.filter(severity="error").row(0, named=True)
        raise PaipuError("first_problem", place=place_of(first), message=first["message"])
    return data
