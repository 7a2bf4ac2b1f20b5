"""Tells at a glance that other rules cannot excuse a play, which spares a replay under them."""

from functools import lru_cache

from paipu.log import Hand
from paipu.rules.cards import NATURAL_RANKS, RANKS, Cards
from paipu.rules.combination import following
from paipu.rules.doudizhu import Rules, table_for
from paipu.rules.findings import Finding

#: How many of the last plays each kind of violation is about.
_PLAYS_AT_ISSUE = {"not_a_combination": 1, "does_not_beat": 2}


def is_inexcusable(fault: Finding, hand: Hand, rules: Rules) -> bool:
    """Whether the same cards surely fail under `rules` too. `fault` must be the first of its hand."""
    if fault.code not in _PLAYS_AT_ISSUE or hand.gaps:
        return False
    made = [action for action in hand.actions[: fault.step] if action.type == "play" and not action.refused]
    plays = [action.cards for action in made[-_PLAYS_AT_ISSUE[fault.code] :]]
    known = tuple(cards for cards in plays if cards and not cards.forgotten)
    return len(known) == _PLAYS_AT_ISSUE[fault.code] and not _may_stand(known, rules, hand.wild)


@lru_cache(maxsize=1 << 12)
def _may_stand(plays: tuple[Cards, ...], rules: Rules, wild: str | None) -> bool:
    """Whether the last of `plays` is a combination that beats any before it, at some wild rank."""
    for rank in [RANKS[wild]] if wild else NATURAL_RANKS if rules.wild == "drawn" else [None]:
        ranking = table_for(rules, rank, suits_unknown=True).ranking
        over = ranking.readings(plays[0]) if len(plays) > 1 else ()
        if following(ranking, ranking.readings(plays[-1]), over):
            return True
    return False
