"""Gan Deng Yan: who deals, and the score."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from paipu.audit.gandengyan import highest_total
from paipu.audit.gandengyan.hand import replay_hand
from paipu.audit.outcome import HandReplay
from paipu.log import Hand, Result
from paipu.rules.gandengyan import Rules, table_for
from paipu.rules.gandengyan.state import hand_sizes, score
from paipu.store.quick.hands import Hands, Verdict
from paipu.store.quick.plain import PlainMatch
from paipu.store.quick.race import points_if_told
from paipu.store.quick.readings import Readings
from paipu.store.quick.setting import Setting

#: The options that this check follows. Add a new one only once it does.
UNDERSTOOD = {"follow", "long_pair_runs", "long_bombs", "scoring", "packs"}

_NO_FACTS: dict[str, Any] = {}


def check(matches: Sequence[PlainMatch], rules: Rules, seats: int) -> tuple[Hands, list[Verdict | None]]:
    setting, readings = _tables(rules, seats)
    hands = Hands(matches, setting)
    hands.read_plays(readings)
    plays, counts = hands.plays(), hands.seats["count"].tolist()
    may_hide_a_bomb = hands.rows["may_hide_a_bomb"].tolist()

    def verdict(span: range) -> Verdict | None:
        outlines, points, dealer = [], [], hands.leaders[span.start]
        for number in span:
            hand, (winner,) = hands.logs[number], hands.outs[number]
            due = score(counts[number], plays[number])
            told = points_if_told(hand, winner, due, rules.scoring)
            if not told or hands.leaders[number] != dealer or hand.dealer not in (None, dealer):
                return None
            # Where jokers may have made a bomb, only the logged scores can settle whether they did.
            is_open = may_hide_a_bomb[number] and not (hand.result and hand.result.scores == tuple(due))
            if is_open or hand.landlord is not None:
                return None
            outlines.append(_outline(dealer, winner, seats, rules))
            points.append(told)
            dealer = winner
        return Verdict({"winner": highest_total(points)}, outlines, [_NO_FACTS] * len(span), points)

    return hands, [
        verdict(span) if is_sure else None for span, is_sure in zip(hands.spans, hands.sure(), strict=True)
    ]


@lru_cache(maxsize=16)
def _tables(rules: Rules, seats: int) -> tuple[Setting, Readings]:
    table, sizes = table_for(rules, seats), [hand_sizes(seats, dealer) for dealer in range(seats)]
    return Setting(table, ("play", "pass", "draw"), sizes), Readings([table])


@cache
def _outline(dealer: int, winner: int, seats: int, rules: Rules) -> HandReplay:
    """What the referee makes of such a win on a score sheet: sides, roles and places."""
    line = Hand(dealer=dealer, result=Result(winner=winner))
    return replay_hand(line, seats, [], rules, passes_recorded=True, seen_drawing=set(), recover=False)
