"""A hand as it stands. Bots, the audit, the replay and the solver all move a hand on through this class."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from paipu.rules.cards import NO_CARDS, RANK_NAMES, Cards, less
from paipu.rules.combination import Combination, Reading, as_declared, following, weakest_first
from paipu.rules.findings import Finding, finding
from paipu.rules.forgotten import may_hold, possible_readings
from paipu.rules.holdings import Holdings
from paipu.rules.move import TRICK_MOVES, IllegalMoveError, Move
from paipu.rules.reasons import no_combination, not_beating, wrongly_declared
from paipu.rules.table import MOST_SEATS, Table
from paipu.rules.trick import NOBODY, Trick

_PASSES = tuple(Move(seat, "pass") for seat in range(MOST_SEATS))


class HandState(Struct, frozen=True, gc=False):
    """The tricks, which all three games play alike. Each game's subclass adds its other moves and its score.

    A state never changes. It holds only what is known: all the cards in a simulation, what the log shows
    in an audit, and what one seat has seen in a view.
    """

    table: Table
    holdings: Holdings
    trick: Trick
    top: Sequence[Reading] = ()
    """The open readings of the play on the table. The next play must beat any one of them."""
    trick_number: int = 1
    history: tuple[Move, ...] = ()
    """The moves so far, as every seat saw them."""

    @property
    def turn(self) -> int:
        """The seat to move; NOBODY once the hand is over."""
        return self.trick.turn

    @property
    def phase(self) -> str:
        """`play` in the tricks, `over` after them, and otherwise the type of the move that is due."""
        return "over" if self.trick.turn == NOBODY else "play"

    @property
    def sides(self) -> Sequence[int]:
        """For each seat, a number that it shares with the seats that win and lose with it."""
        return range(self.table.seats)

    def partners_of(self, seat: int) -> list[int]:
        sides = self.sides
        return [other for other, side in enumerate(sides) if side == sides[seat] and other != seat]

    @property
    def own(self) -> Cards:
        """The known cards of the seat on turn."""
        return self.holdings[self.turn].known

    @property
    def to_beat(self) -> Move | None:
        """The play on the table."""
        return None if self.trick.owner == NOBODY else self.last_play

    @property
    def last_play(self) -> Move | None:
        return next((move for move in reversed(self.history) if move.type == "play"), None)

    def plays_made(self) -> list[tuple[int, Reading | None]] | None:
        """Each play's seat and reading, for the score. None if a play left open whether it was a bomb."""
        plays = [move for move in self.history if move.type == "play"]
        undeclared = (move.cards or NO_CARDS for move in plays if not move.reading)
        if any(
            cards.forgotten or any(one.tier for one in self.table.ranking.readings(cards))
            for cards in undeclared
        ):
            return None
        return [(move.seat, move.reading) for move in plays]

    def points(self) -> Sequence[int] | None:
        """What each seat has won or lost. None before the end, or where it depends on what is unknown."""
        raise NotImplementedError

    def outcome(self, out: tuple[int, ...]) -> int:
        """What a solver seeks for side 0, if the hand ends with these seats out: here, only to win."""
        return 1 if self.sides[out[0]] == 0 else -1

    def legal(self) -> list[Move]:
        """The moves of the seat on turn, as far as its cards are known. A pass is first, and bombs last."""
        if self.phase != "play":
            return [] if self.phase == "over" else self._other_moves()
        plays = list(map(self.move, weakest_first(self.plays())))
        return plays if self.trick.owner == NOBODY else [self.move(None), *plays]

    def move(self, play: Combination | None) -> Move:
        """That play, or else a pass, by the seat on turn."""
        return Move(self.trick.turn, "play", *play) if play else _PASSES[self.trick.turn]

    def plays(self) -> list[Combination]:
        """The plays among the legal moves, in no special order."""
        return list(self.table.ranking.plays(self.holdings[self.trick.turn].known, self.top))

    def all_plays(self) -> list[Combination] | None:
        """As `plays`, weakest first. None if the seat may hold cards that are not known."""
        return None if self.holdings[self.trick.turn].cards is None else weakest_first(self.plays())

    def after(self, move: Move) -> Self:
        """The state after a legal move. Any other raises IllegalMoveError."""
        if fault := self.fault_in(move):
            raise IllegalMoveError(fault)
        return self.made(move)

    def fault_in(self, move: Move) -> Finding | None:
        """The foremost rule that a move would break."""
        if self.phase == "over":
            fault: Finding | None = finding("after_end.action")
        elif self.phase != "play" or move.type not in TRICK_MOVES:
            fault = self._fault_in_other(move)
        elif move.seat != self.turn:
            fault = self.out_of_turn(move.seat)
        elif move.type == "pass":
            fault = finding("pass_on_lead.plain") if self.trick.owner == NOBODY else None
        elif lacking := self.holdings.take(move.seat, move.cards or NO_CARDS)[1]:
            fault = finding("card_not_held.played", cards=str(move.cards), lacking=str(lacking))
        else:
            fault = self.read(move.seat, move.cards or NO_CARDS, *_declaration(move))[1]
        return fault and replace(fault, seat=move.seat if fault.seat is None else fault.seat)

    def made(self, move: Move) -> Self:
        """The state after a move by the seat on turn, whether or not it is legal."""
        if move.type == "pass":
            return self.passed()
        if move.type != "play":
            return self._made_other(move)
        top = (move.reading,) if move.reading else tuple(self.read(move.seat, move.cards or NO_CARDS)[0])
        return self.played(replace(move, reading=top[0]) if len(top) == 1 else move, top)[0]

    def passed(self) -> Self:
        trick = self.trick
        history = (*self.history, _PASSES[trick.turn])
        if trick.turn != trick.last_to_speak:
            return replace(self, trick=trick.passed, history=history)
        return replace(self, trick=trick.passed, top=(), trick_number=self.trick_number + 1, history=history)

    def played(self, move: Move, top: Sequence[Reading]) -> tuple[Self, Cards | None]:
        """The state after a play that leaves `top` to beat, and the cards that its seat cannot have held."""
        holdings, lacking = self.holdings.take(move.seat, NO_CARDS if move.cards is None else move.cards)
        stays_in = holdings.seats[move.seat].count > self.table.spared[move.seat]
        trick = self.trick.played if stays_in else self.trick.gone_out
        return replace(self, holdings=holdings, trick=trick, top=top, history=(*self.history, move)), lacking

    def in_play(self) -> Self:
        """For a log that goes on to the tricks while other moves are still due."""
        return self

    def with_turn(self, seat: int) -> Self:
        """For a log in which another seat acts than the rules would have."""
        return replace(self, trick=self.trick.with_turn(seat))

    def seen_by(self, seat: int) -> Self:
        """What that seat knows, and nothing else."""
        return replace(self, holdings=self.holdings.seen_by(seat))

    def read(
        self, seat: int, cards: Cards, kind: str | None = None, rank: str | None = None
    ) -> tuple[Sequence[Reading], Finding | None]:
        """The readings by which `cards` may be played, as declared. If none, the likeliest and the reason."""
        if cards.forgotten:
            return self._read_forgotten(seat, cards, kind, rank)
        ranking = self.table.ranking
        possible = ranking.readings(cards) or self._readings_just_now(seat, cards)
        declared = possible if kind is None and rank is None else as_declared(possible, kind, rank)
        if legal := following(ranking, declared, self.top):
            return legal, None
        if not possible:
            return (), no_combination(ranking, cards)
        if not declared:
            return as_declared(possible, kind, None) or possible, wrongly_declared(
                cards, kind, rank, possible
            )
        if (last := self.last_play) and last.cards and last.cards.forgotten:
            return declared, finding("does_not_beat.forgotten", cards=str(cards))
        return declared, not_beating(ranking, cards, declared, self.top)

    def _read_forgotten(
        self, seat: int, cards: Cards, kind: str | None, rank: str | None
    ) -> tuple[Sequence[Reading], Finding | None]:
        """A forgotten card is whichever one fits, of those that the seat may hold."""

        def readings_from(supply: Cards) -> Sequence[Reading]:
            return as_declared(possible_readings(cards, supply, self.table), kind, rank)

        ranking, held = self.table.ranking, less(may_hold(self.holdings, seat), cards.known)
        if legal := following(ranking, readings_from(held), self.top):
            return legal, None
        possible = readings_from(self.table.pack)
        if following(ranking, possible, self.top):
            return possible, finding("card_not_held.forgotten", cards=str(cards))
        return possible, finding(
            f"{'does_not_beat' if possible else 'not_a_combination'}.forgotten", cards=str(cards)
        )

    def out_of_turn(self, seat: int, leaders: Sequence[int] = ()) -> Finding:
        """`leaders` are given where any of several seats may lead."""
        trick, last = self.trick, self.last_play
        if seat in trick.out:
            return finding("out_of_turn.out", seat=seat, turn=trick.turn)
        if trick.owner != NOBODY:
            return finding("out_of_turn.follow", seat=seat, turn=trick.turn)
        if last and last.seat != trick.turn:
            return finding("out_of_turn.wind", seat=seat, turn=trick.turn, gone=last.seat)
        return finding("out_of_turn.lead", seat=seat, leaders=list(leaders or [trick.turn]))

    def _readings_just_now(self, seat: int, cards: Cards) -> Sequence[Reading]:
        """What cards that have no reading of their own may mean at this point of the hand."""
        return ()

    def _other_moves(self) -> list[Move]:
        """The legal moves where the phase is not the tricks'."""
        raise NotImplementedError

    def _fault_in_other(self, move: Move) -> Finding | None:
        """For a move that is no play or pass, and for any move where the phase is not the tricks'."""
        raise NotImplementedError

    def _made_other(self, move: Move) -> Self:
        raise NotImplementedError


def _declaration(move: Move) -> tuple[str | None, str | None]:
    return (move.reading.kind, RANK_NAMES[move.reading.rank]) if move.reading else (None, None)
