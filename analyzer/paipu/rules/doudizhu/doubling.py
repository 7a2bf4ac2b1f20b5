"""Doubling (加倍), between the auction and the first play."""

from msgspec import Struct
from msgspec.structs import replace

from paipu.rules.doudizhu.options import Rules
from paipu.rules.findings import Finding, finding

#: What a seat may multiply its stake by. A log that gives no value means a plain double.
DECLINE, DOUBLE, SUPER_DOUBLE = 1, 2, 4


def factor_of(value: int | None) -> int:
    """Logs write a seat that does not double as 1, or as 0 like a pass in the auction."""
    return DOUBLE if value is None else value or DECLINE


class Doubling(Struct, frozen=True):
    rules: Rules
    landlord: int
    said: tuple[tuple[int, int], ...] = ()
    """Each seat that has spoken, with its factor."""

    @property
    def waiting(self) -> list[int]:
        """The seats that the table has yet to ask: the peasants, and then the landlord."""
        seats, spoken = self.rules.layout.seats, dict(self.said)
        if not self.rules.asks_for_doubles:
            return []
        in_order = ((self.landlord + step) % seats for step in range(1, seats + 1))
        return [seat for seat in in_order if seat not in spoken and self._may_double(seat)]

    def allowed(self) -> list[int]:
        return [DECLINE, DOUBLE, SUPER_DOUBLE] if self.rules.super_double else [DECLINE, DOUBLE]

    def fault_in(self, seat: int, value: int | None) -> Finding | None:
        """Seats decide at the same time, so they may be logged in any order."""
        if self.rules.doubling == "none":
            return finding("bad_bid.no_doubling")
        if seat in dict(self.said):
            return finding("bad_bid.doubled_twice")
        if factor_of(value) not in self.allowed():
            return finding("bad_bid.double_value", said=value, allowed=self.allowed()[1:])
        return None if self._may_double(seat) or factor_of(value) == DECLINE else finding("bad_bid.redouble")

    def after(self, seat: int, value: int | None) -> "Doubling":
        return replace(self, said=(*self.said, (seat, factor_of(value))))

    def factor(self, peasant: int) -> int:
        """What that peasant's stake is multiplied by: its own double, times the landlord's."""
        said = dict(self.said)
        return said.get(peasant, DECLINE) * said.get(self.landlord, DECLINE)

    def shares(self, seat: int) -> int:
        """How many times a seat wins or loses the stake. The landlord settles with every peasant."""
        peasants = (other for other in range(self.rules.layout.seats) if other != self.landlord)
        return sum(map(self.factor, peasants)) if seat == self.landlord else self.factor(seat)

    def _may_double(self, seat: int) -> bool:
        answers_a_double = any(factor != DECLINE for _, factor in self.said)
        return self.rules.doubling != "redouble" or seat != self.landlord or answers_a_double
