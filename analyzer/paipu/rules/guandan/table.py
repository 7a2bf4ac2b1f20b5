"""Guandan as the shared trick sees it."""

from collections.abc import Sequence

from paipu.rules.guandan.combinations import combinations_at
from paipu.rules.guandan.level import Level
from paipu.rules.guandan.options import Rules
from paipu.rules.guandan.seating import SEATS, is_over, partner_of


class GuandanTable:
    seats = SEATS

    def __init__(self, level: Level, rules: Rules) -> None:
        self.ranking = combinations_at(level, rules.flush_as_straight, rules.lone_wilds)
        self._rules = rules

    def is_over(self, out: Sequence[int]) -> bool:
        return is_over(out)

    def heir(self, seat: int) -> int:
        """Catching the wind (接风)."""
        return partner_of(seat)

    def heir_leads_on_passing(self) -> bool:
        return self._rules.wind == "after_partner"
