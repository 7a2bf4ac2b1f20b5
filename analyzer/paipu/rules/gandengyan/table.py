"""The deal, the draw and the score of Gan Deng Yan."""

from collections.abc import Sequence

from paipu.rules.combination import Reading
from paipu.rules.gandengyan.options import Rules

SEATS = range(2, 7)
HAND_SIZE = 5


def hand_sizes(seats: int, dealer: int) -> list[int]:
    """The dealer gets a card more, and leads."""
    return [HAND_SIZE + (seat == dealer) for seat in range(seats)]


def drawers(winner: int, seats: int, talon: int, rules: Rules) -> list[int]:
    """The seats that draw after `winner` takes a trick, in order, while the talon lasts."""
    return [(winner + n) % seats for n in range(seats if rules.draw == "all" else 1)][:talon]


def score(left: Sequence[int], plays: Sequence[tuple[int, Reading | None]]) -> list[int]:
    """The scheme `cards`: a point a card left, doubled for each bomb, and again for never having played."""
    bombs = sum(reading.tier > 0 for _, reading in plays if reading)
    played = {seat for seat, _ in plays}
    owed = [cards << bombs + (seat not in played) for seat, cards in enumerate(left)]
    return [sum(owed) if seat == plays[-1][0] else -points for seat, points in enumerate(owed)]
