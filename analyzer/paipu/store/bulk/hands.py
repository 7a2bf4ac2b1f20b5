"""The hands of many matches, as columns: who holds what, whose turn it is, and what each play means."""

from collections.abc import Collection, Sequence
from itertools import accumulate, count, islice, pairwise
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from msgspec.structs import asdict, replace

from paipu.audit.race import Plays
from paipu.log import Hand, Match
from paipu.rules.cards import RANK_NAMES, Cards
from paipu.store.bulk.actions import Actions
from paipu.store.bulk.piles import Array, Piles, counts_in
from paipu.store.bulk.plain import PlainAction, PlainHand, PlainMatch
from paipu.store.bulk.plays import NOTHING, Meanings
from paipu.store.bulk.turns import DRAW, GO_OUT, PASS, PLAY, Turns
from paipu.store.tables.actions import places_frame
from paipu.store.tables.build import frame_of
from paipu.store.tables.columns import SCHEMAS


class Played(NamedTuple):
    """A hand whose cards and turns are in order."""

    number: int
    """Its place among all the hands."""
    log: PlainHand
    before_play: list[PlainAction]
    leader: int
    dealt: list[Cards | None]
    """As the log shows them."""
    left: list[Cards | None]
    counts: list[int]
    """How many cards each seat has left."""
    out: tuple[int, ...]


class Hands:
    """Each check marks the hands that fail it. What later steps make of those hands means nothing.

    A table of cards has a column for each card, and a row for each seat of each hand.
    """

    def __init__(self, matches: Sequence[PlainMatch], seats: int, others: Collection[str]) -> None:
        """`others` are the game's types of action besides plays and passes."""
        self._matches, self.seats = matches, seats
        self._spans = list(pairwise([0, *accumulate(len(match.hands) for match in matches)]))
        self.logs = [hand for match in matches for hand in match.hands]
        self._sure = np.ones(len(self.logs), bool)

        unseen, unreadable = (None,) * seats, ("",) * seats
        deals = (unseen if hand.deal is None else hand.deal for hand in self.logs)
        texts = [cards for deal in deals for cards in (deal if len(deal) == seats else unreadable)]
        self.deals, misspelt = Piles.read(texts)
        self.is_shown = np.array([cards is not None for cards in texts])
        """For each row, whether the log shows its deal."""
        self.doubt_rows(misspelt)
        if "draw" not in others:
            self.doubt(np.array([hand.talon is not None for hand in self.logs]))

        self.actions = actions = Actions([hand.actions for hand in self.logs])
        self._starts, self._of_hands = actions.starts, actions.of_hands()
        self.hand = np.repeat(np.arange(len(self.logs)), actions.counts)
        """For each action, its hand."""
        self.seat = actions.values("seat").clip(max=seats - 1)
        self.row = self.rows(self.hand, self.seat)
        self.is_play, self.is_draw = (actions.where(pl.col("type") == type_) for type_ in ("play", "draw"))
        self.plays = np.flatnonzero(self.is_play)
        self._in_trick = self.is_play | actions.where(pl.col("type") == "pass")
        is_early = ~(self._in_trick | self.is_draw)
        self._firsts = np.add.reduceat(is_early, self._starts, dtype=int).clip(max=actions.counts - 1)
        """For each hand, how many actions come before the first lead."""
        self.leaders = self.seat[self._starts + self._firsts]
        """For each hand, the seat that leads its first trick."""
        too_late = is_early & (self.so_far(self._in_trick) > 0)
        self.doubt(self.hand[too_late | actions.are_odd(seats, others)])
        self._leads, self.ends_a_trick = np.zeros((2, len(self.hand)), bool)
        self._found: list[pl.Series] = []
        """The columns of `actions` that the checks have worked out."""

    def doubt(self, hands: Array) -> None:
        """Leaves these hands, given as numbers or as a mask, to the replay."""
        self._sure[hands] = False

    def doubt_rows(self, rows: Array) -> None:
        """The same for the hands of the rows that this mask marks."""
        self.doubt(np.flatnonzero(rows) // self.seats)

    def rows(self, hands: Array, seats: Array) -> Array:
        """The rows of these seats of these hands, in a table of cards."""
        return np.asarray(hands * self.seats + seats.clip(max=self.seats - 1))

    def is_leader(self) -> Array:
        """For each row, whether its seat leads the first trick."""
        return np.asarray(np.arange(self.seats) == self.leaders[:, None]).ravel()

    def played(self, *, suitless: bool) -> Array:
        """The table of the cards that were played."""
        cards = self.actions.cards(self.plays)
        return (cards.bare() if suitless else cards).table(self.row[self.plays], len(self.is_shown))

    def summed(self, table: Array) -> Array:
        """A table with one row for each hand."""
        return np.asarray(table.reshape(len(self.logs), self.seats, -1).sum(axis=1))

    def worked_out(self, known: Array, revealed: Array, sizes: Array, pack: Cards) -> tuple[Array, Array]:
        """The table of what each seat held at least, and which rows are whole. They must fit `pack`.

        `known` is the table of what the log says that they held, and `revealed` what the play shows.
        """
        held = known if (known.sum(axis=1) == sizes).all() else np.maximum(known, revealed)
        lacking, rest = sizes - held.sum(axis=1), counts_in(pack) - self.summed(held)
        self.doubt_rows(lacking < 0)
        self.doubt(np.nonzero(rest < 0)[0])
        is_partial = lacking > 0
        is_the_rest = is_partial & np.repeat(self.summed(is_partial)[:, 0] == 1, self.seats)
        is_the_rest &= np.repeat(self.summed(sizes)[:, 0] == pack.size, self.seats)
        held[is_the_rest] += rest.clip(min=0)[np.flatnonzero(is_the_rest) // self.seats]
        return held, ~is_partial | is_the_rest

    def doubt_repeated_cards(self, most: Cards) -> None:
        """Doubts the hands in which a card is played more often than `most` holds it."""
        played = self.actions.cards(self.plays).table(self.hand[self.plays], len(self.logs))
        self.doubt(np.nonzero(played > counts_in(most))[0])

    def play_out(self, turns: Turns, sizes: Array, left: Array) -> list[Played]:
        """Follows the tricks from each row's size. `left` is the table of what is known to be left."""
        self.doubt_rows(left.min(axis=1) < 0)
        change = self.is_draw - self.actions.values("size").astype(int) * self.is_play
        in_hand = sizes.take(self.row) + self.so_far_by_seat(change)
        moves = np.select([self.is_draw, ~self.is_play, in_hand > 0], [DRAW, PASS, PLAY], GO_OUT)
        self.doubt(self.hand[in_hand < 0])
        outs = self._follow(turns, moves)
        for name, values in {"trick": self.so_far(self._leads), "left": in_hand}.items():
            column = pl.Series(name, values).cast(SCHEMAS["actions"][name], strict=False)
            self._found.append(column.scatter(np.flatnonzero(~self._in_trick), None))
        before = [
            list(islice(logged, n)) for logged, n in zip(self._of_hands, self._firsts.tolist(), strict=True)
        ]
        counts = sizes + np.bincount(self.row, change, len(sizes)).astype(int)
        dealt, lefts = self.by_hand(self.deals, self.is_shown), self.by_hand(left, left.sum(axis=1) == counts)
        leaders, by_seat = self.leaders.tolist(), counts.reshape(-1, self.seats).tolist()
        return list(map(Played, count(), self.logs, before, leaders, dealt, lefts, by_seat, outs))

    def by_match(self, played: list[Played]) -> list[list[Played] | None]:
        """The hands of each match that is not in doubt."""
        matches = [played[start:end] for start, end in self._spans]
        return [hands if is_sure else None for hands, is_sure in zip(matches, self.sure(), strict=True)]

    def read_plays(self, meanings: Meanings, rankings: Array) -> tuple[Array, Array]:
        """The plays of the hands not in doubt, and their meanings. Each hand has one of `rankings`."""
        plays, logged = self._sure_plays()
        hand, meant = self.hand[plays], np.full(len(self.hand), NOTHING, np.uint32)
        meant[plays] = meanings.read(self.actions.cards(plays), logged, rankings[hand], self._leads[plays])
        self.doubt(hand[meant[plays] == NOTHING])
        kinds = [meaning[0].kind if meaning else None for meaning in meanings.readings]
        ranks = [RANK_NAMES[meaning[0].rank] if meaning else None for meaning in meanings.readings]
        self._found += frame_of("actions", {"kind": kinds, "rank": ranks})[meant].get_columns()
        return plays, meant[plays]

    def meanings_alone(self, meanings: Meanings) -> tuple[Array, Array]:
        """The same plays of a game that has one ranking, and what each could mean as a lead."""
        plays, logged = self._sure_plays()
        return plays, meanings.read_alone(self.actions.cards(plays), logged, np.zeros(len(plays), int))

    def plays_by_hand(self, meanings: Meanings) -> list[Plays]:
        """Reads the plays of a game that has one ranking. Gives those of each hand not in doubt."""
        plays, meant = self.read_plays(meanings, np.zeros(len(self.logs), int))
        readings = np.array([meaning[0] if meaning else None for meaning in meanings.readings])[meant]
        by_seat = list(zip(self.seat[plays].tolist(), readings.tolist(), strict=True))
        starts = np.searchsorted(self.hand[plays], range(len(self.logs) + 1)).tolist()
        return [by_seat[start:end] for start, end in pairwise(starts)]

    def by_hand(self, rows: Piles | Array, is_known: Array | None = None) -> list[list[Any]]:
        """Each hand's `Cards` by seat, from a pile for each row or from a table. None where not known."""
        cards: list[Any] = (rows if isinstance(rows, Piles) else Piles.of_table(rows)).as_cards()
        for row in () if is_known is None else np.flatnonzero(~is_known).tolist():
            cards[row] = None
        return [cards[start : start + self.seats] for start in range(0, len(cards), self.seats)]

    def so_far(self, values: Array) -> Array:
        """The running total of the actions' values, in each hand."""
        totals = np.cumsum(values, dtype=np.int32)
        totals -= np.repeat(totals[self._starts] - values[self._starts], self.actions.counts)
        return totals

    def so_far_by_seat(self, values: Array) -> Array:
        """The same for the seat that acts."""
        totals = np.zeros(len(values), np.int32)
        for is_its in (self.seat == seat for seat in range(self.seats)):
            totals += self.so_far(values * is_its) * is_its
        return totals

    def sure(self) -> list[bool]:
        """For each match, whether none of its hands is in doubt."""
        return list(np.logical_and.reduceat(self._sure, [start for start, _ in self._spans]))

    def whole_match(self, number: int) -> Match:
        """A match as a reader would give it, as far as making its rows can tell."""
        hands = [
            replace(Hand(**asdict(self.logs[n])), actions=self._of_hands[n])
            for n in range(*self._spans[number])
        ]
        return replace(Match(**asdict(self._matches[number])), hands=hands)

    def steps(self, records: Sequence[int | None]) -> pl.DataFrame:
        """The rows for the table `actions`. `records` has each match's number, or None to leave it out."""
        counts = self.actions.counts.tolist()
        places = places_frame(zip(records, (counts[start:end] for start, end in self._spans), strict=True))
        steps = places.hstack([places["turn"].alias("step"), *self.actions.frame(), *self._found])
        return steps.drop_nulls("record") if None in records else steps

    def _sure_plays(self) -> tuple[Array, pl.DataFrame]:
        """Those of the hands not in doubt, and what the log says of each."""
        plays = np.flatnonzero(self.is_play & self._sure.take(self.hand))
        return plays, self.actions.frame("cards", "declared_kind", "declared_rank", actions=plays)

    def _follow(self, turns: Turns, moves: Array) -> list[tuple[int, ...]]:
        """Notes which actions lead a trick. Gives each hand's seats in the order that they went out."""
        openings, ends = self._starts + self._firsts, self._starts + self.actions.counts
        states = turns.follow(self.seat, moves, openings, ends)
        is_lead_next = turns.is_lead.take(states)
        self._leads = np.roll(is_lead_next, 1) & self._in_trick
        self.ends_a_trick = is_lead_next & self._in_trick
        self._leads[openings] = True
        outs = [turns.out[state] for state in states[ends - 1].tolist()]
        self.doubt(np.array([not out for out in outs]))
        return outs
