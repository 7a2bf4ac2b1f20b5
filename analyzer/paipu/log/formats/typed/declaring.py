"""Turns a word such as 顺子 into the kind that a play declares, which the audit then checks."""

from paipu.rules.cards import RANKS, SMALL_JOKER, Cards, Rank
from paipu.rules.cards.kinds import KindWord
from paipu.rules.combination import Ranking
from paipu.words.errors import PaipuError


def kind_meant(word: str, said: KindWord, cards: Cards, ranking: Ranking, wilds: set[Rank]) -> str | None:
    """Of the word's kinds, the one that the cards come nearest to. None leaves the play open.

    It is open if the cards fit several kinds, or are no play at all, which the audit reports.
    """
    naturals = Cards.named(name for name in cards.known.bare() if RANKS[name] not in wilds)
    misfits: dict[str, int] = {}
    for needs, reading in ranking.outlines(cards.size):
        count = max(0, (naturals - needs).size - (reading.size - needs.size))
        is_of_jokers = min(needs.ranks(), default=0) >= SMALL_JOKER
        if reading.kind in said.kinds and not (is_of_jokers and count):
            misfits[reading.kind] = min(count, misfits.get(reading.kind, count))
    is_a_play = bool(cards.forgotten or ranking.readings(cards))
    most_alike = max(naturals.by_rank()) + cards.size - naturals.size
    # 连对345678 and 飞机345带667788 name each rank of the run once, and are no fault of the player's.
    is_shorthand = most_alike < said.copies and (most_alike == 1 or not is_a_play)
    if is_shorthand or (is_a_play and not misfits):
        raise PaipuError("typed.not_that_kind", word=word, cards=str(cards))
    fitting = [kind for kind, count in misfits.items() if not count]
    if not misfits or len(fitting) > 1:
        return None
    return min((kind for kind in said.kinds if kind in misfits), key=misfits.__getitem__)
