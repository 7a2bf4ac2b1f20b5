"""Each moment of a hand at which a seat had to act, with what it held and what it faced."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import polars as pl
from msgspec.structs import replace

from paipu.audit.course import Course, Moment, courses_of
from paipu.log import Action
from paipu.log.recording import logged_move
from paipu.rules.cards import Cards
from paipu.rules.combination import Combination
from paipu.rules.move import Move
from paipu.rules.state import HandState
from paipu.store.tables import Tables
from paipu.store.tables.restore import restore_records


class Answers(NamedTuple):
    """What a seat holds that would beat the play on the table."""

    ordinary: bool
    bomb: bool


@dataclass(frozen=True)
class Decision:
    match: str
    hand: int
    course: Course
    turn: int
    """Its row of the hand in the table `actions`, from 1."""
    shown: Sequence[bool]
    """For each seat, whether the log would give its cards whoever had won."""
    instead: Move | None = None
    """A move to look at in place of the one made."""

    @cached_property
    def moment(self) -> Moment:
        moment, move = self.course.moments[self.turn - 1], self.instead
        if move is None:
            return moment
        step = replace(moment.step, action=logged_move(move, moment.before.table), reading=move.reading)
        return replace(moment, step=step, after=moment.before.made(move))

    @property
    def game(self) -> str:
        return self.course.table.game

    @property
    def action(self) -> Action:
        return self.moment.action

    @property
    def seat(self) -> int:
        return self.moment.action.seat

    @property
    def before(self) -> HandState:
        return self.moment.before

    @property
    def held(self) -> Cards:
        """The seat's own cards, as far as they are known."""
        return self.before.holdings[self.seat].known

    @cached_property
    def is_shown(self) -> bool:
        """Whether all that the seat could do is known, and would be known whoever had won."""
        rules_known = self.moment.has_choice or self.action.type in ("bid", "double")
        return rules_known and self.shown[self.seat] and self.before.holdings[self.seat].cards is not None

    @cached_property
    def target(self) -> int | None:
        """The seat whose play is to be beaten."""
        return self.before.trick.owner if self.before.top else None

    @cached_property
    def plays(self) -> list[Combination]:
        return self.before.plays()

    @cached_property
    def answers(self) -> Answers:
        are_bombs = {reading.tier > 0 for _, reading in self.plays}
        return Answers(False in are_bombs, True in are_bombs)

    @cached_property
    def partners(self) -> list[int]:
        return self.before.partners_of(self.seat)


def decisions_in(tables: Tables, hands: Mapping[str, Container[int]]) -> Iterator[Decision]:
    """The decisions in the given hands of each match, in the order of play. A draw is not a decision."""
    shown: dict[tuple[str, int], list[bool]] = defaultdict(list)
    for match_id, number, is_shown in _seats(tables).collect().rows():
        shown[match_id, number].append(is_shown)
    for match_id, record in restore_records(tables):
        for number, course in courses_of(record, hands[match_id]).items():
            for turn, moment in enumerate(course.moments, start=1):
                if moment.action.type != "draw" and not moment.action.refused:
                    yield Decision(match_id, number, course, turn, shown[match_id, number])


def _seats(tables: Tables) -> pl.LazyFrame:
    """Whether each seat is shown. A landlord is not, if only its later plays reveal the kitty."""
    hand, size = ["match", "hand"], pl.col("dealt", "held").str.count_matches(" ")
    seats = tables.seats.join(tables.hands.select(*hand, "kitty"), on=hand, maintain_order="left")
    has_more = pl.min_horizontal(size) < pl.max_horizontal(size)
    unseen_kitty = (
        (has_more | pl.col("dealt").is_null()) & pl.col("kitty").is_null() & (pl.col("role") == "landlord")
    )
    shown = pl.col("shown") & (pl.col("shown").all().over(hand) | ~unseen_kitty.fill_null(False))
    return seats.select(*hand, shown)
