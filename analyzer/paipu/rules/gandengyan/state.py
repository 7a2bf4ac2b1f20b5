"""A hand of Gan Deng Yan as it stands: tricks, with cards drawn from the talon after each."""

import random
from collections.abc import Sequence
from functools import cache
from typing import Self

from msgspec.structs import replace

from paipu.rules.cards import Cards, pack, read_cards, total
from paipu.rules.combination import Combination, Reading
from paipu.rules.findings import Finding, finding
from paipu.rules.gandengyan.combinations import combinations_for, lone_joker
from paipu.rules.gandengyan.options import Rules
from paipu.rules.holdings import Holdings
from paipu.rules.move import Move
from paipu.rules.shuffle import shuffled
from paipu.rules.state import HandState
from paipu.rules.table import Table
from paipu.rules.trick import NOBODY, Seating

SEATS = range(2, 7)
HAND_SIZE = 5


@cache
def table_for(rules: Rules, seats: int) -> Table:
    cards, jokers = pack() * rules.packs, read_cards("SB HR")
    return Table("gandengyan", rules, Seating.alone(seats), combinations_for(rules), cards, wilds=jokers)


def hand_sizes(seats: int, dealer: int) -> list[int]:
    """The dealer gets a card more, and leads."""
    return [HAND_SIZE + (seat == dealer) for seat in range(seats)]


def score(left: Sequence[int], plays: Sequence[tuple[int, Reading | None]]) -> list[int]:
    """The scheme `cards`: a point a card left, doubled for each bomb, and again for never having played."""
    bombs, played = len([seat for seat, reading in plays if reading and reading.tier]), dict(plays)
    points = [-cards * 2 ** (bombs + (seat not in played)) for seat, cards in enumerate(left)]
    points[plays[-1][0]] = -sum(points)
    return points


class GandengyanState(HandState, frozen=True, gc=False):
    talon: tuple[Cards | None, ...] = ()
    """Top card first, with None for each unseen one."""
    drawers: tuple[int, ...] = ()
    """The seats that have yet to draw for the last trick."""

    @property
    def turn(self) -> int:
        return self.drawers[0] if self.drawers else self.trick.turn

    @property
    def phase(self) -> str:
        return "draw" if self.drawers else super().phase

    def points(self) -> Sequence[int] | None:
        plays = self.plays_made() if self.phase == "over" else None
        return score(self.holdings.counts, plays) if plays else None

    def plays(self) -> list[Combination]:
        held = self.holdings[self.trick.turn].known
        return super().plays() or [
            (held, reading) for reading in self._readings_just_now(self.trick.turn, held)
        ]

    def _readings_just_now(self, seat: int, cards: Cards) -> Sequence[Reading]:
        """A lone joker may only be led, as a seat's last card, when the talon is empty."""
        is_last_lead = self.holdings[seat].count == 1 and self.trick.owner == NOBODY and not self.talon
        return lone_joker(cards) if is_last_lead else ()

    def passed(self) -> Self:
        """The trick's winner draws, or every seat from the winner on, while the talon lasts."""
        state, seats = super().passed(), self.table.seats
        if state.trick_number == self.trick_number:
            return state
        drawers = [
            (state.trick.turn + n) % seats for n in range(seats if self.table.rules.draw == "all" else 1)
        ]
        return replace(state, drawers=tuple(drawers[: len(self.talon)]))

    def in_play(self) -> Self:
        return replace(self, drawers=())

    def seen_by(self, seat: int) -> Self:
        holdings = self.holdings.seen_by(seat).forgetting(total(filter(None, self.talon)))
        return replace(self, holdings=holdings, talon=(None,) * len(self.talon))

    def _other_moves(self) -> list[Move]:
        return [Move(self.turn, "draw")]

    def _fault_in_other(self, move: Move) -> Finding | None:
        if move.type != "draw":
            return finding("bad_draw.missing", seat=self.turn)
        if not self.drawers:
            return finding("bad_draw.not_due" if self.talon else "bad_draw.empty")
        if move.seat != self.turn:
            return finding("bad_draw.wrong_seat", due=self.turn)
        top, drawn = self.talon[0], move.cards and move.cards.bare()
        if drawn and top and drawn != top.bare():
            return finding("bad_draw.not_top", cards=str(drawn), top=str(top.bare()))
        if drawn and not top and self.holdings.lacks(drawn):
            return finding("bad_draw.impossible", cards=str(drawn))
        return None

    def _made_other(self, move: Move) -> Self:
        """A draw. If that seat was not due to draw, it uses up the first draw that was due."""
        seat, top, holdings = move.seat, self.talon[0], self.holdings
        if top:
            holdings = holdings.give(seat, top)
        elif move.cards:
            holdings = holdings.placing(move.cards).give(seat, move.cards)
        else:
            holdings = holdings.give_unseen(seat, 1)
        drawers = tuple(other for other in self.drawers if other != seat)
        return replace(
            self,
            holdings=holdings,
            talon=self.talon[1:],
            drawers=drawers if seat in self.drawers else drawers[1:],
            history=(*self.history, Move(seat, "draw")),
        )


def deal(rules: Rules, rng: random.Random, seats: int, dealer: int) -> GandengyanState:
    table = table_for(rules, seats)
    held, rest = shuffled(table.pack, [HAND_SIZE] * seats, rng)
    # The dealer's extra card comes last, so that all else falls the same way whoever won the hand before.
    extra, *talon = map(read_cards, rest)
    held[dealer] += extra
    holdings = Holdings.dealt(held, hand_sizes(seats, dealer), table.pack_as_counted).placing(total(talon))
    return GandengyanState(table, holdings, table.seating.lead(dealer), talon=tuple(talon))
