"""Graded decisions as rows: the table `reviews`, and what each had to do with a habit."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import polars as pl

from paipu.audit.course import Course, courses_of
from paipu.coach.decisions import Decision
from paipu.coach.decisions.habits import HABITS
from paipu.coach.grading.questions import paper_of
from paipu.coach.grading.telling import reason_of
from paipu.coach.reviews import Coach, Graded, Request, recall
from paipu.log.model import one_spelling
from paipu.rules.move import TRICK_MOVES
from paipu.rules.state import HandState
from paipu.stats.shelf import Shelf
from paipu.stats.tally import HAND, SEAT
from paipu.store.reviews import Kept
from paipu.store.tables import Tables
from paipu.store.tables.restore import restore_records

PHASES = ("before_play", "opening", "middle", "ending")
KINDS = ("bid", "double", "tribute", "return", "lead", "follow", "pass", "bomb")

_PLACE: dict[str, Any] = {"match": str, "game": str, "hand": int, "seat": int, "turn": int, "step": int}
_ROWS = _PLACE | {
    "phase": str,
    "decision": str,
    "grade": str,
    "loss": float,
    "error": float,
    "value": float,
    "best_value": float,
    "best_type": str,
    "best_cards": str,
    "best_bid": int,
    "reason": str,
    "exact": bool,
    "effort": str,
    "deal": str,
}
_CHANCES: dict[str, Any] = {
    "match": str,
    "hand": int,
    "turn": int,
    "habit": str,
    "did": bool,
    "advised": bool,
}
_MATCHES_AT_ONCE = 200


class Ledger:
    """Takes in reviews, hand by hand."""

    def __init__(self, tables: Tables, *, with_habits: bool = True) -> None:
        self._tables, self._with_habits = tables, with_habits
        self._rows: list[tuple[Any, ...]] = []
        self._chances: list[tuple[Any, ...]] = []

    def add(self, match: str, hand: int, course: Course, graded: Sequence[Graded]) -> None:
        for each in graded:
            self._rows.append(_row(match, hand, course, each))
            if self._with_habits and each.assessment.grade != "forced":
                self._chances += _chances(match, hand, course, each)

    def rows(self) -> pl.DataFrame:
        """A row for each decision, with its `player` and when it was `played_at`."""
        rows = pl.LazyFrame(self._rows, _ROWS, orient="row")
        seats = self._tables.seats.select(*SEAT, "player").cast({"hand": pl.Int64, "seat": pl.Int64})
        rows = rows.join(seats, on=SEAT, how="left", maintain_order="left")
        dates = self._tables.matches.select("match", "played_at")
        return rows.join(dates, on="match", how="left", maintain_order="left").collect()

    def table(self) -> pl.DataFrame:
        """As users query it."""
        return self.rows().select(*_PLACE, "player", pl.exclude(*_PLACE, "player", "deal", "played_at"))

    def chances(self) -> pl.DataFrame:
        """A row for each chance at a habit: whether the seat `did` it, and whether the coach `advised` it."""
        return pl.DataFrame(self._chances, _CHANCES, orient="row")


def deal_of(course: Course) -> str:
    """Sorted, so that a deal is the same when its cards move round the table."""
    return "/".join(sorted(str(holding.known.bare()) for holding in course.dealt.holdings.seats))


def kept_reviews(tables: Tables, kept: Kept, *, with_habits: bool = False) -> Ledger:
    ledger = Ledger(tables, with_habits=with_habits)
    for match, hand, course in _courses(tables, kept.hands()):
        ledger.add(match, hand, course, recall(kept, Request(match, hand, paper_of(course))))
    return ledger


def seats_to_review(tables: Tables, player: str | None) -> pl.DataFrame:
    """Those whose cards are known in a hand with some play, from the earliest on."""
    seats = tables.seats.filter(pl.coalesce("dealt", "held").is_not_null())
    seats = seats if player is None else seats.filter(pl.col("player") == pl.lit(one_spelling(player)))
    seats = seats.join(tables.hands.filter(pl.col("actions") > 0), on=HAND, how="semi", maintain_order="left")
    dated = seats.join(tables.matches.select("match", "played_at"), on="match", maintain_order="left")
    return dated.sort("played_at", maintain_order=True).select(*SEAT, "game").collect()


def review_seats(shelf: Shelf, coach: Coach, seats: pl.DataFrame) -> None:
    """Has the coach grade these rows of the table `seats`, and keep what it finds."""
    wanted = {place: set(rows["seat"]) for place, rows in seats.group_by(HAND, maintain_order=True)}
    hands = dict(seats.group_by("match", maintain_order=True).agg(pl.col("hand").unique()).iter_rows())
    requests = (
        Request(match, hand, paper_of(course, wanted[match, hand]))
        for match, hand, course in _courses(shelf.tables, hands)
    )
    for _ in shelf.watch(coach.review(requests, len(wanted)), len(wanted)):
        pass


def _courses(tables: Tables, hands: Mapping[str, Any]) -> Iterator[tuple[str, int, Course]]:
    matches = tables.only(hands).matches.select("match").collect()["match"]
    for start in range(0, len(matches), _MATCHES_AT_ONCE):
        for match, record in restore_records(tables.only(matches[start : start + _MATCHES_AT_ONCE])):
            yield from ((match, *numbered) for numbered in courses_of(record, hands[match]).items())


def _row(match: str, hand: int, course: Course, graded: Graded) -> tuple[Any, ...]:
    moment, found, view = course.moments[graded.turn - 1], graded.assessment, graded.question.view
    best = found.best.move
    return (
        *(match, course.table.game, hand, view.turn, graded.turn, moment.step.number),
        *(_phase(view), _kind(graded), found.grade, found.loss, found.error, found.played.value),
        *(found.best.value, best.type, best.cards and str(best.cards), best.value, reason_of(found, view)),
        *(found.is_exact, graded.effort, deal_of(course)),
    )


def _phase(view: HandState) -> str:
    """By the thirds of its cards that the seat furthest ahead has played."""
    if view.phase != "play":
        return PHASES[0]
    played = [0] * view.table.seats
    for move in view.history:
        played[move.seat] += len(move.cards or ()) * (move.type == "play")
    thirds = (
        3 * gone // (gone + left) for gone, left in zip(played, view.holdings.counts, strict=True) if gone
    )
    return PHASES[1 + min(max(thirds, default=0), 2)]


def _kind(graded: Graded) -> str:
    """A decision is about a bomb if one was played, or advised."""
    made, best = graded.assessment.played.move, graded.assessment.best.move
    if made.type not in TRICK_MOVES:
        return made.type
    if any(move.reading and move.reading.tier for move in (made, best)):
        return "bomb"
    return "pass" if made.type == "pass" else "follow" if graded.question.view.top else "lead"


def _chances(match: str, hand: int, course: Course, graded: Graded) -> Iterator[tuple[Any, ...]]:
    shown = [True] * course.table.seats
    made, advised = (
        Decision(match, hand, course, graded.turn, shown, instead)
        for instead in (None, graded.assessment.best.move)
    )
    for name, habit in HABITS.items() if made.is_shown else ():
        if (did := habit(made)) is not None:
            yield match, hand, graded.turn, name, did, bool(habit(advised))
