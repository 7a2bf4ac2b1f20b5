"""Which ranking each game is played by."""

from typing import Any

from paipu.cards import Rank
from paipu.cards.ranks import TWO
from paipu.rules.combination import Ranking
from paipu.rules.doudizhu.combinations import table_for
from paipu.rules.gandengyan.combinations import combinations_for
from paipu.rules.guandan.level import LEVELS
from paipu.rules.guandan.table import GuandanTable


def ranking_of(game: str, rules: Any, level: Rank = TWO) -> Ranking:
    """`rules` are the game's options. Only Guandan has a level."""
    if game == "guandan":
        return GuandanTable(LEVELS[level], rules).ranking
    return table_for(rules).ranking if game == "doudizhu" else combinations_for(rules)
