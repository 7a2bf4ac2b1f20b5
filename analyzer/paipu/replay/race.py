"""What replaying Dou Dizhu and Gan Deng Yan have in common."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from paipu.cards import Cards, Talon
from paipu.findings import Finding, one_per_step
from paipu.log import Hand
from paipu.replay.notes import notes_on
from paipu.replay.outcome import HandReplay, SeatReplay, in_order
from paipu.replay.position import guessed_out
from paipu.replay.recovery import Story
from paipu.replay.result import unbalanced_fault

_C = TypeVar("_C", Cards, Cards | None)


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
        self.plays = [
            (it.action.seat, it.reading) for it in story.steps if it.trick and it.action.type == "play"
        ]
        """The plays that stood, with their seats."""
        self._guessed = guessed_out(hand, story.play)
        self.out = story.play.trick.out[0] if story.play.is_over and not self._guessed else None
        sound = all(hand.actions[found.step - 1].refused for found in story.findings if found.step)
        self.can_be_scored = self.out is not None and sound and not hand.position

    @property
    def winner(self) -> int | None:
        """The seat that went out, unless a ruling, or a log that breaks off, names another."""
        said = logged_winner(self._hand)
        return said if self.out is None or (self._hand.ruling and said is not None) else self.out

    def points(self, due: Sequence[int] | None, *, checked: bool) -> Sequence[float] | None:
        """The log's scores where they are not ours to check, and otherwise those that are `due`."""
        said = self._hand.result.scores if self._hand.result else None
        return said if said and (due is None or self._hand.ruling or not checked) else due

    def seat(
        self, seat: int, side: int | None, winner: int | None, points: Sequence[float] | None
    ) -> SeatReplay:
        left = self._play.holdings.cards_of(seat) if self.plays and seat not in self._guessed else None
        return SeatReplay(
            side, None, left, 1 if seat == winner else None, None, points[seat] if points else None
        )


def logged_winner(hand: Hand) -> int | None:
    return hand.result.winner if hand.result else None


def seats_out(hand: Hand) -> list[list[int]]:
    """Who went out by the log's word, as `score_line_fault` takes it."""
    winner = logged_winner(hand)
    return [] if winner is None else [[winner]]


def as_logged(replay: HandReplay, hand: Hand, findings: Iterable[Finding | None], scoring: str) -> HandReplay:
    """Completes a replay with its findings, and gives its seats the log's own cards back."""
    found = [*filter(None, findings), *notes_on(hand, replay.status, {})]
    if replay.status == "unfinished" and scoring != "unchecked" and (odd := unbalanced_fault(hand, None)):
        next(it for it in found if it.code == "unfinished").qualify("unbalanced", **odd.facts)
    replay.findings = in_order(one_per_step(found)) if found else found
    for seat, cards in zip(replay.seats, hand.deal or (), strict=False):
        seat.dealt = seat.dealt if cards is None else cards
    return replay
