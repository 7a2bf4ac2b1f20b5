"""Dou Dizhu: the auction and the score."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from paipu.audit.doudizhu.bidding import Bidding, audit_bidding
from paipu.audit.doudizhu.hand import replay_hand
from paipu.audit.outcome import HandReplay
from paipu.log import Action, Hand, Result
from paipu.rules.doudizhu import Rules, table_for
from paipu.rules.doudizhu.doubling import Doubling
from paipu.rules.doudizhu.score import score
from paipu.store.quick.hands import Hands, Verdict
from paipu.store.quick.plain import PlainMatch
from paipu.store.quick.race import points_if_told
from paipu.store.quick.readings import Readings
from paipu.store.quick.setting import Setting

#: The options that this check follows. It ignores suits, and so leaves `straight_flush` to the referee.
UNDERSTOOD = {
    *("deal", "auction", "opener", "all_pass", "spring", "scoring", "base_score"),
    *("four_with_two", "shuttles"),
    *("kickers_repeat", "kickers_both_jokers", "kickers_quad", "kickers_body_rank", "kickers_next_triple"),
}


def check(matches: Sequence[PlainMatch], rules: Rules, seats: int) -> tuple[Hands, list[Verdict | None]]:
    setting, readings = _tables(rules)
    hands = Hands(matches, setting)
    hands.read_plays(readings)
    plays, wordings = hands.plays(), hands.actions.rows["wording"]
    auctions = hands.rows[["start", "opening"]].tolist()
    bids_by_wording = [(action.seat, action.value) for action in hands.actions.wordings]

    def verdict(span: range) -> Verdict | None:
        outlines, facts, points = [], list[dict[str, Any]](), []
        for number in span:
            hand, landlord, (winner,) = hands.logs[number], hands.leaders[number], hands.outs[number]
            bids = tuple(
                [bids_by_wording[wording] for wording in wordings[slice(*auctions[number])].tolist()]
            )
            bidding = _bidding(hand.dealer, bids, rules)
            if bidding.findings or not (
                bidding.stake and {bidding.landlord, hand.landlord} <= {None, landlord}
            ):
                return None
            scored = score(bidding.stake, Doubling(rules, landlord), plays[number])
            if not (told := points_if_told(hand, winner, scored.points, rules.scoring)):
                return None
            bid, kitty = bidding.stake if bids else None, hand.kitty and str(hand.kitty)
            facts.append({"bid": bid, "stake": scored.stake, "spring": scored.spring, "kitty": kitty})
            outlines.append(_outline(landlord, winner, rules))
            points.append(told)
        return Verdict({}, outlines, facts, points)

    return hands, [
        verdict(span) if is_sure else None for span, is_sure in zip(hands.spans, hands.sure(), strict=True)
    ]


@lru_cache(maxsize=16)
def _tables(rules: Rules) -> tuple[Setting, Readings]:
    table, layout = table_for(rules), rules.layout
    sizes = [[layout.hand_size] * layout.seats] * layout.seats
    return Setting(table, ("play", "pass", "bid"), sizes, layout.kitty_size), Readings([table])


@lru_cache(maxsize=1 << 12)
def _bidding(dealer: int | None, bids: tuple[tuple[int, int | None], ...], rules: Rules) -> Bidding:
    actions = [Action(seat, "bid", value=value) for seat, value in bids]
    return audit_bidding(Hand(dealer=dealer, actions=actions), rules, passes_recorded=True)


@cache
def _outline(landlord: int, winner: int, rules: Rules) -> HandReplay:
    """What the referee makes of such a win on a score sheet: sides, roles and places."""
    line = Hand(landlord=landlord, result=Result(winner=winner))
    return replay_hand(line, rules, passes_recorded=True, auction_passes_recorded=True, recover=False)
