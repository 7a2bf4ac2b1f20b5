"""Which positions have one best play, that the solver can find."""

from typing import Literal

from msgspec.structs import replace

from paipu.rules.holdings import Holding
from paipu.rules.state import HandState
from paipu.rules.table import Table


def why_unsolvable(table: Table) -> Literal["no_solver", "wild_flushes"] | None:
    if table.game == "gandengyan":
        return "no_solver"
    return "wild_flushes" if table.game == "doudizhu" and table.wilds and table.suits_matter else None


def settled(view: HandState) -> HandState | None:
    """The hand with all its cards in place, if just two seats are left and so can count each other's."""
    holdings = view.holdings
    others = [seat for seat, count in enumerate(holdings.counts) if count and seat != view.turn]
    if view.table.game != "guandan" or len(others) != 1 or holdings.claimed:
        return None
    other = holdings[others[0]]
    held = Holding(other.known + holdings.pool, other.count, 0, other.shown)
    if held.cards is None:
        return None
    return replace(view, holdings=holdings.placing(holdings.pool).with_seat(others[0], held))
