"""A fast bot that plays as a careful beginner does. It sees only its own cards and the table."""

from collections.abc import Sequence

from paipu.cards import ACE, Cards, Rank, card
from paipu.rules.combination import following
from paipu.rules.guandan.seating import partner_of, team_of
from paipu.rules.guandan.table import GuandanTable
from paipu.rules.trick import NOBODY, Trick
from paipu.strategy.guandan_groups import Group, grouped

#: An opponent with so few cards could go out in two plays.
_NEARLY_OUT = 8


class SensibleBot:
    """Sheds low cards, keeps its bombs for when they matter, and leaves its partner's play alone."""

    def give(self, hand: Cards, ranks: Sequence[Rank], table: GuandanTable) -> Cards:
        """The card that is missed least: a loose one if possible, and never out of a bomb if not."""
        for group in sorted(grouped(hand, table.ranking), key=lambda it: (it.reading.tier, it.cards.size)):
            for rank in group.cards.ranks():
                if rank in ranks:
                    return group.cards.pick(card(rank))
        raise AssertionError("the rules offer only ranks that are held")

    def move(self, hand: Cards, counts: Sequence[int], trick: Trick, table: GuandanTable) -> Group | None:
        if last_play := following(table.ranking, table.ranking.readings(hand), trick.top):
            return Group(hand, last_play[0])
        groups = grouped(hand, table.ranking)
        if trick.owner == NOBODY:
            return _lead(groups, counts, trick.turn)
        if trick.owner == partner_of(trick.turn):
            return None
        return _follow(groups, counts[trick.owner], trick, table)


def _lead(groups: Sequence[Group], counts: Sequence[int], seat: int) -> Group:
    plain = [group for group in groups if not group.reading.tier] or list(groups)
    partner_needs = counts[partner_of(seat)]
    opponents_need = {count for other, count in enumerate(counts) if team_of(other) != team_of(seat)}
    if partner_needs in (1, 2) and (feed := [it for it in plain if it.cards.size == partner_needs]):
        return feed[0]
    safe = [group for group in plain if group.cards.size not in opponents_need]
    # Long plays are hard to get rid of by following, so they go a little sooner than their rank says.
    return min(safe, key=lambda it: it.reading.height - it.cards.size) if safe else plain[-1]


def _follow(groups: Sequence[Group], opponent_holds: int, trick: Trick, table: GuandanTable) -> Group | None:
    ranking, top = table.ranking, trick.top[0]
    beating = [group for group in groups if ranking.beats(group.reading, top)]
    plain = [group for group in groups if not group.reading.tier]
    urgent = 0 < opponent_holds <= _NEARLY_OUT
    if beating and not beating[0].reading.tier:
        return beating[0]
    for group in plain:
        # High cards are worth more apart, and any set is worth breaking to stop an opponent going out.
        if top.size < group.cards.size and (
            urgent or (group.reading.height >= ACE and group.cards.size <= 3)
        ):
            part = group.cards.pick(card(group.reading.rank) * top.size)
            if readings := following(ranking, ranking.readings(part), trick.top):
                return Group(part, readings[0])
    bombs = len(groups) - len(plain)
    worth_a_bomb = urgent or len(plain) <= bombs + 1 or (bombs > 1 and (top.height >= ACE or top.size > 3))
    return beating[0] if beating and worth_a_bomb else None
