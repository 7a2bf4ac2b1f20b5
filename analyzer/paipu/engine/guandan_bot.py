"""A fast bot that plays as a careful beginner does."""

from collections.abc import Sequence
from typing import cast

from paipu.engine.guandan_groups import Group, grouped
from paipu.rules.cards import ACE, card, read_cards
from paipu.rules.combination import Reading, following
from paipu.rules.guandan.combinations import Combinations
from paipu.rules.guandan.seating import partner_of, team_of
from paipu.rules.move import Move
from paipu.rules.state import HandState
from paipu.rules.trick import NOBODY

#: An opponent with so few cards could go out in two plays.
_NEARLY_OUT = 8


def choose(view: HandState) -> Move:
    """Sheds low cards, keeps its bombs for when they matter, and leaves its partner's play alone."""
    ranking = cast(Combinations, view.table.ranking)
    return view.move(_play(view, ranking)) if view.phase == "play" else _gift(view, ranking)


def _gift(view: HandState, ranking: Combinations) -> Move:
    """The card that is missed least: one from the smallest group, and from a bomb only as a last resort."""
    hand = view.own.without(ranking.level.wild) if view.phase == "tribute" else view.own
    moves = {move.cards: move for move in view.legal()}
    groups = sorted(grouped(hand, ranking), key=lambda group: (group.reading.tier, group.cards.size))
    return next(moves[one] for group in groups for one in map(read_cards, group.cards) if one in moves)


def _play(view: HandState, ranking: Combinations) -> Group | None:
    hand, trick, counts = view.own, view.trick, view.holdings.counts
    if last_play := following(ranking, ranking.readings(hand), view.top):
        return Group(hand, last_play[0])
    groups = grouped(hand, ranking)
    if trick.owner == NOBODY:
        return _lead(groups, counts, trick.turn)
    if trick.owner == partner_of(trick.turn):
        return None
    return _follow(groups, counts[trick.owner], view.top[0], ranking)


def _lead(groups: Sequence[Group], counts: Sequence[int], seat: int) -> Group:
    plain = [group for group in groups if not group.reading.tier] or list(groups)
    partner_needs = counts[partner_of(seat)]
    opponents_need = {count for other, count in enumerate(counts) if team_of(other) != team_of(seat)}
    if partner_needs in (1, 2) and (feed := [group for group in plain if group.cards.size == partner_needs]):
        return feed[0]
    safe = [group for group in plain if group.cards.size not in opponents_need]
    # Long plays are hard to get rid of by following, so they go a little sooner than their rank says.
    return min(safe, key=lambda group: group.reading.height - group.cards.size) if safe else plain[-1]


def _follow(
    groups: Sequence[Group], opponent_holds: int, top: Reading, ranking: Combinations
) -> Group | None:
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
            if readings := following(ranking, ranking.readings(part), [top]):
                return Group(part, readings[0])
    bombs = len(groups) - len(plain)
    worth_a_bomb = urgent or len(plain) <= bombs + 1 or (bombs > 1 and (top.height >= ACE or top.size > 3))
    return beating[0] if beating and worth_a_bomb else None
