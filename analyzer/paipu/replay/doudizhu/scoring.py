"""Spells out a hand's score, where the log has another."""

from paipu.findings import Finding
from paipu.log import Hand
from paipu.replay.doudizhu.bidding import Bidding
from paipu.replay.result import scores_fault
from paipu.rules.doudizhu import Rules
from paipu.rules.doudizhu.score import Score


def stake_fault(hand: Hand, bidding: Bidding, scored: Score, rules: Rules) -> Finding | None:
    if scored.spring and rules.spring:
        why = "stake_with_spring" if scored.bombs else "spring"
    else:
        why = "stake" if scored.bombs else "plain_stake"
    facts = {"bid": bidding.stake, "stake": scored.stake, "bombs": scored.bombs, "doubled": 1 << scored.bombs}
    fault = scores_fault(hand, scored.points, why, **facts)
    if fault is None:
        return None
    if multiple := fault.caveats.get("multiple"):
        fault.qualify("other_base_score", base=rules.base_score * multiple["factor"])
    elif rules.base_score != 1:
        fault.qualify("base_score", base=rules.base_score)
    if not bidding.length and rules.auction != "none":
        fault.qualify("no_bids")
    return fault
