"""What players look for in a hand. The game's ranking is asked what a bomb and a straight are."""

from functools import cache
from itertools import count

from paipu.rules.cards import ACE, NATURAL_RANKS, Cards, card, read_cards, total
from paipu.rules.games import GAMES, ranking_of
from paipu.rules.table import Table

#: The cards that win tricks in Dou Dizhu.
CONTROL_CARDS = ("2", "SB", "HR")
#: With so many cards or fewer, a seat is nearly out.
NEARLY_OUT = {"guandan": 5, "doudizhu": 3, "gandengyan": 2}


@cache
def least_bomb(game: str) -> int:
    """The fewest cards of one rank that make a bomb."""
    ranking = ranking_of(game, GAMES[game].rules.resolve(None))
    return next(size for size in count(1) if any(play.tier for play in ranking.readings(card(ACE) * size)))


def naturals(cards: Cards, table: Table) -> Cards:
    """These cards without the wilds."""
    for wild in table.wilds:
        cards = cards.without(read_cards(wild))
    return cards


def has_straight(cards: Cards, table: Table) -> bool:
    return any(map(cards.bare().holds, _straights(table)))


@cache
def _straights(table: Table) -> list[Cards]:
    one_of_each = total(map(card, NATURAL_RANKS))
    return [cards for cards, reading in table.ranking.plays(one_of_each) if reading.kind == "straight"]
