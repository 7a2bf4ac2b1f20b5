"""The slips in a log that could have caused a finding, each as the actions would be without it.

A slip is one action dropped, doubled, moved a few places, given to the wrong seat, or mistyped.
"""

from collections.abc import Container, Iterator
from typing import Any

from msgspec.structs import replace

from paipu.audit.cardplay import UnknownPlay
from paipu.audit.effects import OF_THE_CARDS
from paipu.audit.telling import NumberedAction, Telling
from paipu.log import Action, Hand
from paipu.rules.cards import NO_CARDS, Cards, read_cards
from paipu.rules.doudizhu.auction import HIGHEST_BID
from paipu.rules.findings import Finding
from paipu.rules.move import TRICK_MOVES

#: An action is moved at most this far. Any farther, and its loss and its return are two faults.
_REACH = 6


def slips_behind(fault: Finding, telling: Telling[Any], hand: Hand) -> Iterator[list[NumberedAction]]:
    """The likeliest come first. A refused action changed nothing, and needs no explaining."""
    shows = [number for number, _ in telling.moves].index(fault.step)
    if telling.moves[shows][1].refused:
        return
    slips = _Slips(telling, hand)
    for at in [shows, *slips.suspects(fault, shows)]:
        yield from slips.mistyped(at)
        if slips.may_be_out_of_place(at):
            yield from slips.out_of_place(at)


def second_thoughts(
    faulted: Container[int | None], telling: Telling[Any], hand: Hand
) -> Iterator[list[NumberedAction]]:
    """Other guesses at the plays that are already guesses, or whose steps are already `faulted`."""
    for at, (number, action) in enumerate(telling.moves):
        if isinstance(action, UnknownPlay) or (number in faulted and _size(action)):
            yield from _Slips(telling, hand).mistyped(at)


class _Slips:
    def __init__(self, telling: Telling[Any], hand: Hand) -> None:
        self._telling, self._moves, self._start = telling, telling.moves, telling.outset.start
        self._seats = range(self._start.state.table.seats)
        self._unaccounted = self._cards_unaccounted_for(hand)

    def suspects(self, fault: Finding, shows: int) -> list[int]:
        """The actions before the one at which `fault` shows, in which a slip may have passed for legal."""
        earlier = [
            (at, self._moves[at][1]) for at in reversed(range(shows)) if not self._moves[at][1].refused
        ]
        lacking = read_cards(fault.facts["lacking"]) if "lacking" in fault.facts else NO_CARDS
        plays = [(at, action.seat) for at, action in earlier if action.type == "play"]
        suspects = [at for at, action in earlier if action.cards and _share_a_card(action.cards, lacking)]
        suspects += [at for at, _ in earlier[: 2 * len(self._seats)]]
        suspects += [at for at, action in earlier if lacking and action.to == fault.seat]
        # A seat that goes out too early or too late has a play of the wrong size, or one too many.
        suspects += {seat: at for at, seat in reversed(plays)}.values()
        suspects += [at for at, seat in plays if self._unaccounted[seat] < 0]
        return list(dict.fromkeys(suspects))

    def may_be_out_of_place(self, at: int) -> bool:
        """Where passes are recorded, that would put this action, or one of the next two, out of turn."""
        number, action = self._moves[at]
        if not (number and self._start.passes_recorded and action.type in TRICK_MOVES):
            return True
        findings = self._telling.findings
        return any(
            found.code not in OF_THE_CARDS and number <= (found.step or 0) <= number + 2 for found in findings
        )

    def mistyped(self, at: int) -> Iterator[list[NumberedAction]]:
        for meant in self._meant_by(self._moves[at][1]):
            yield self._with(at, meant)

    def _meant_by(self, action: Action) -> Iterator[Action]:
        if action.type in TRICK_MOVES:
            yield from self._unknown_plays(action.seat, _size(action))
            if action.type == "play" and self._start.passes_recorded:
                yield Action(action.seat, "pass")
        elif action.type == "bid":
            yield from (replace(action, value=value) for value in range(HIGHEST_BID + 1))
        else:
            yield replace(action, cards=None)
            if action.to is not None:
                yield from (replace(action, to=seat) for seat in self._seats if seat != action.to)

    def out_of_place(self, at: int) -> Iterator[list[NumberedAction]]:
        before, move, after = self._moves[:at], self._moves[at], self._moves[at + 1 :]
        yield before + after
        for seat in self._seats:
            if self._start.passes_recorded:
                yield [*before, (None, Action(seat, "pass")), move, *after]
            if seat != move[1].seat:
                yield self._with(at, replace(move[1], seat=seat))
        for seat in self._seats:
            yield from ([*before, (None, lost), move, *after] for lost in self._unknown_plays(seat, 0))
        for far in range(1, min(_REACH, len(after)) + 1):
            yield [*before, *after[:far], move, *after[far:]]
            if far > 1:
                yield [*before, after[far - 1], move, *after[: far - 1], *after[far:]]

    def _with(self, at: int, action: Action) -> list[NumberedAction]:
        return [*self._moves[:at], (self._moves[at][0], action), *self._moves[at + 1 :]]

    def _unknown_plays(self, seat: int, logged: int) -> list[UnknownPlay]:
        """To stand in for a play of `logged` cards: as many, or all that the seat has to spare, or one."""
        sizes = dict.fromkeys([logged, logged + self._unaccounted[seat], 1])
        return [UnknownPlay(seat, "play", size=size) for size in sizes if size > 0]

    def _cards_unaccounted_for(self, hand: Hand) -> list[int]:
        """For each seat, how many of its cards it neither plays nor is said to have left."""
        counts = list(self._start.state.holdings.counts)
        for step in self._telling.play.steps:
            drew = step.action.type == "draw" and not step.action.refused
            counts[step.action.seat] += drew - _size(step.action)
        for seat, left in enumerate(hand.result.left or () if hand.result else ()):
            counts[seat] -= len(left or ())
        return counts


def _size(action: Action) -> int:
    """How many cards it plays."""
    if isinstance(action, UnknownPlay):
        return action.size
    return len(action.cards or ()) if action.type == "play" and not action.refused else 0


def _share_a_card(cards: Cards, lacking: Cards) -> bool:
    return bool((cards.bare() if lacking.is_bare() else cards) & lacking)
