"""How a match stood after each hand, for its chart."""

from collections.abc import Sequence
from itertools import accumulate

from paipu.audit import HandReplay
from paipu.rules.cards import NATURAL_RANKS, RANK_NAMES, RANKS
from paipu.rules.guandan.seating import TEAMS
from paipu.show.view.model import Series, Standings
from paipu.words import term


def standings_of(hands: Sequence[HandReplay], players: Sequence[str], teams: Sequence[str]) -> Standings:
    if any(hand.facts.get(f"level_{team}") for hand in hands for team in TEAMS):
        return Standings(_levels(hands, teams), [term("rank", RANK_NAMES[rank]) for rank in NATURAL_RANKS])
    return Standings(_totals(hands, players))


def _levels(hands: Sequence[HandReplay], teams: Sequence[str]) -> list[Series]:
    def levels(team: int) -> list[float | None]:
        names = [
            *(hand.facts.get(f"level_{team}") for hand in hands),
            hands[-1].facts.get(f"level_{team}_after"),
        ]
        return [RANKS[name] if name else None for name in names]

    return [Series(teams[team], levels(team)) for team in TEAMS]


def _totals(hands: Sequence[HandReplay], players: Sequence[str]) -> list[Series]:
    def add(so_far: float | None, points: float | None) -> float | None:
        return None if so_far is None or points is None else so_far + points

    zero: list[float | None] = [0]
    return [
        Series(name, list(accumulate(zero + [hand.seats[seat].points for hand in hands], add)))
        for seat, name in enumerate(players)
    ]
