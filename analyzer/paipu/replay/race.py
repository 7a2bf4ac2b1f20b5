"""What replaying Dou Dizhu and Gan Deng Yan have in common."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from paipu.cards import Cards, Talon
from paipu.findings import Finding, one_per_step
from paipu.log import Hand
from paipu.replay.notes import notes_on
from paipu.replay.outcome import HandReplay, Step, in_order
from paipu.rules.combination import Reading

C = TypeVar("C", Cards, Cards | None)


def without_suits(hand: Hand) -> Hand:
    """The hand with its holdings as bare ranks. Plays keep their suits, which may make a straight flush."""

    def bare(cards: C) -> C:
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


def plays_in(steps: Iterable[Step]) -> list[tuple[int, Reading | None]]:
    """The plays that stood, with their seats."""
    return [(step.action.seat, step.reading) for step in steps if step.trick and step.action.type == "play"]


def logged_winner(hand: Hand) -> int | None:
    return hand.result.winner if hand.result else None


def logged_scores(hand: Hand) -> Sequence[float] | None:
    return hand.result.scores if hand.result else None


def as_logged(replay: HandReplay, hand: Hand, findings: Iterable[Finding | None]) -> HandReplay:
    """Completes a replay with its findings, and gives its seats the log's own cards back."""
    found = [*filter(None, findings), *notes_on(hand, replay.status, {})]
    replay.findings = in_order(one_per_step(found)) if found else found
    for seat, cards in zip(replay.seats, hand.deal or (), strict=False):
        seat.dealt = seat.dealt if cards is None else cards
    return replay
