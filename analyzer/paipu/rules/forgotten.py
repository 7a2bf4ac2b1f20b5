"""What a play may have been, when some of its cards are forgotten."""

from functools import lru_cache

from paipu.rules.cards import SMALL_JOKER, Cards
from paipu.rules.combination import Reading, strongest_first
from paipu.rules.holdings import Holdings
from paipu.rules.table import Table

_COPIES = 8


def may_hold(holdings: Holdings, seat: int) -> Cards:
    """All the cards that the seat could still have."""
    holding, pool = holdings[seat], holdings.pool
    if not holding.unseen:
        return holding.known
    return holding.known + (pool.bare() - holdings.claimed if holdings.claimed else pool)


@lru_cache(maxsize=4096)
def possible_readings(cards: Cards, supply: Cards, table: Table) -> tuple[Reading, ...]:
    """Strongest first, where the forgotten cards come from `supply`. Rules about kickers are not applied."""
    wilds = cards & table.wilds * _COPIES
    naturals, ranks = cards - wilds, supply.bare() + wilds.bare()
    spare_wilds = supply & (table.wilds + table.wilds.bare()) * _COPIES
    stand_ins = wilds.size + min(cards.forgotten, spare_wilds.size)
    may_be_flush = len({name[0] for name in naturals if len(name) > 1}) <= 1

    def fits(needs: Cards, reading: Reading) -> bool:
        if (naturals.bare() - needs).size > reading.size - needs.size:
            return False
        short = needs - naturals.bare() - ranks
        is_supplied = short.size <= stand_ins and max(short.ranks(), default=0) < SMALL_JOKER
        return is_supplied and (may_be_flush or reading.kind != "straight_flush")

    return strongest_first(
        reading for needs, reading in table.ranking.outlines(cards.size) if fits(needs, reading)
    )
