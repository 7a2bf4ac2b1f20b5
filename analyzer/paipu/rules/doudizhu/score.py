"""What a hand of Dou Dizhu is worth."""

from collections.abc import Sequence
from typing import NamedTuple

from paipu.rules.combination import Reading
from paipu.rules.doudizhu.doubling import Doubling
from paipu.rules.doudizhu.forms import SOFT, bomb_tier
from paipu.rules.doudizhu.options import Rules

LANDLORD, PEASANTS = 0, 1
#: With two packs bombs are common, and only those of this size double.
_BIG_BOMB = 6


class Score(NamedTuple):
    stake: int
    """After the doubling for bombs and a spring. A seat's own double is not in it."""
    spring: bool
    points: list[int]
    bombs: int
    """How many bombs and rockets raised the stake."""
    bomb_factor: int


def side_of(seat: int, landlord: int) -> int:
    return LANDLORD if seat == landlord else PEASANTS


def score(bid: int, doubling: Doubling, plays: Sequence[tuple[int, Reading | None]]) -> Score:
    """`plays` are all those of a finished hand, with their seats. The last is the winner's."""
    rules, landlord = doubling.rules, doubling.landlord
    landlord_won = plays[-1][0] == landlord
    landlords_plays = [seat for seat, _ in plays].count(landlord)
    spring = landlords_plays == (len(plays) if landlord_won else 1)
    doublings = [doublings_for(reading, rules) for _, reading in plays if reading and reading.tier]
    bomb_factor = 2 ** sum(doublings)
    stake = bid * bomb_factor * (2 if spring and rules.spring else 1)
    each = rules.base_score * (-stake if landlord_won else stake)
    points = [
        (-each if seat == landlord else each) * doubling.shares(seat) for seat in range(rules.layout.seats)
    ]
    return Score(stake, spring, points, sum(map(bool, doublings)), bomb_factor)


def doublings_for(bomb: Reading, rules: Rules) -> int:
    """How many times a bomb or a rocket doubles the stake."""
    if rules.deal == "two_pack" and bomb.kind == "bomb" and bomb.size < _BIG_BOMB:
        return 0
    is_soft = bomb.tier == bomb_tier(bomb.size, SOFT)
    return 2 if rules.hard_bombs == "quadruple" and not is_soft else 1
