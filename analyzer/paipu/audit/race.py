"""What replaying Dou Dizhu and Gan Deng Yan have in common."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from msgspec.structs import replace

from paipu.audit.notes import notes_on
from paipu.audit.outcome import HandReplay, SeatReplay, in_order
from paipu.audit.position import guessed_out
from paipu.audit.recovery import Story
from paipu.audit.result import unbalanced_fault
from paipu.log import Hand
from paipu.rules.cards import Cards, Talon, pack
from paipu.rules.combination import Reading
from paipu.rules.findings import Finding, finding, one_per_step

_C = TypeVar("_C", Cards, Cards | None)
_WITH_OR_WITHOUT_SUITS = pack() + pack().bare()
#: Plays in order, each as its seat and its reading.
Plays: TypeAlias = list[tuple[int, Reading | None]]
#: The last reading, and the tier of each bomb so far. Not all bombs double alike.
_Way: TypeAlias = tuple[Reading | None, tuple[int, ...]]


def without_suits(hand: Hand) -> Hand:
    """The hand with its holdings as bare ranks. Plays keep their suits, which may make a straight flush."""

    def bare(cards: _C) -> _C:
        return cards and cards.bare()

    def all_bare(holdings: tuple[Cards | None, ...] | None) -> tuple[Cards | None, ...] | None:
        return holdings and tuple(map(bare, holdings))

    return replace(
        hand,
        deal=all_bare(hand.deal),
        kitty=bare(hand.kitty),
        talon=hand.talon and Talon(tuple(map(bare, hand.talon.cards))),
        result=hand.result and replace(hand.result, left=all_bare(hand.result.left)),
    )


class Race:
    """What came of a hand's play."""

    def __init__(self, hand: Hand, story: Story[Any]) -> None:
        self._hand, self._play = hand, story.play
        self._steps = [step for step in story.steps if step.trick and step.action.type == "play"]
        self.plays: Plays = [(step.action.seat, step.reading) for step in self._steps]
        """The plays that stood, with their seats."""
        self._guessed = guessed_out(hand, story.play)
        self.out = story.play.state.trick.out[0] if story.play.is_over and not self._guessed else None
        sound = all(hand.actions[found.step - 1].refused for found in story.findings if found.step)
        self.can_be_scored = self.out is not None and sound and not hand.position

    @property
    def winner(self) -> int | None:
        """The seat that went out, unless a ruling, or a log that breaks off, names another."""
        said = logged_winner(self._hand)
        return said if self.out is None or (self._hand.ruling and said is not None) else self.out

    def ways_to_read(self) -> list[Plays]:
        """The plays as they were read, and then one reading of them for each possible set of bombs."""
        if not any(step.alternatives for step in self._steps):
            return [self.plays]
        beats = self._play.start.state.table.ranking.beats
        ways: dict[_Way, Plays] = {(None, ()): []}
        for step in self._steps:
            readings: Sequence[Reading | None] = step.alternatives or (step.reading,)
            longer: dict[_Way, Plays] = {}
            for (last, bombs), plays in ways.items():
                for reading in readings:
                    if not (step.over and last and reading) or beats(reading, last):
                        more = tuple(sorted([*bombs, reading.tier])) if reading and reading.tier else bombs
                        longer.setdefault((reading, more), [*plays, (step.action.seat, reading)])
            ways = longer
        return [self.plays, *{bombs: plays for (_, bombs), plays in reversed(ways.items())}.values()]

    def way_that_scores(self, ways: Sequence[tuple[Plays, Sequence[int]]]) -> int | None:
        """The place of the first way that comes to the logged scores. The plays are then read that way."""
        said = self._hand.result.scores if self._hand.result and not self._hand.ruling else None
        for place, (plays, points) in enumerate(ways):
            if said == tuple(points):
                for step, (_, reading) in zip(self._steps, plays, strict=True):
                    step.reading = reading
                return place
        return None

    def points(self, due: Sequence[int] | None, *, checked: bool) -> Sequence[float] | None:
        """The log's scores where they are not ours to check, and otherwise those that are `due`."""
        said = self._hand.result.scores if self._hand.result else None
        return said if said and (due is None or self._hand.ruling or not checked) else due

    def seat(
        self, seat: int, side: int | None, winner: int | None, points: Sequence[float] | None
    ) -> SeatReplay:
        left = self._play.state.holdings[seat].cards if self.plays and seat not in self._guessed else None
        return SeatReplay(
            side, None, left, 1 if seat == winner else None, None, points[seat] if points else None
        )


def repeated_cards(hand: Hand, packs: int, faults: Sequence[Finding]) -> list[Finding]:
    """Notes on plays that are legal by their ranks, but repeat a card more often than the packs hold it."""
    notes, unplayed = [], _WITH_OR_WITHOUT_SUITS * packs
    first_fault = min((fault.step or 0 for fault in faults), default=math.inf)
    for number, action in enumerate(hand.actions, start=1):
        if action.type == "play" and action.cards and not action.refused and number < first_fault:
            if not unplayed.holds(action.cards):
                repeated = str(action.cards - unplayed)
                notes.append(finding("card_repeated.played", number, action.seat, cards=repeated))
            unplayed -= action.cards
    return notes


def logged_winner(hand: Hand) -> int | None:
    return hand.result.winner if hand.result else None


def logged_outs(hand: Hand) -> list[list[int]]:
    """Who went out by the log's word, as `score_line_fault` takes it."""
    winner = logged_winner(hand)
    return [] if winner is None else [[winner]]


def completed(replay: HandReplay, hand: Hand, findings: Iterable[Finding | None], scoring: str) -> HandReplay:
    """Completes a replay with its findings, and gives its seats the log's own cards back."""
    found = [*filter(None, findings), *notes_on(hand, replay.status, {})]
    if replay.status == "unfinished" and scoring != "unchecked" and (odd := unbalanced_fault(hand, None)):
        next(note for note in found if note.code == "unfinished").qualify("unbalanced", **odd.facts)
    replay.findings = in_order(one_per_step(found)) if found else found
    for seat, cards in zip(replay.seats, hand.deal or (), strict=False):
        seat.dealt = seat.dealt if cards is None else cards
    return replay
