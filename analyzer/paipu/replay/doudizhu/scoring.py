"""Works out a hand's score, and says how where the log has another."""

from collections.abc import Sequence

from paipu.findings import Finding
from paipu.log import Hand
from paipu.replay.doudizhu.bidding import Bidding
from paipu.replay.result import scores_fault
from paipu.rules.combination import Reading
from paipu.rules.doudizhu import Rules
from paipu.rules.doudizhu.auction import possible_stakes
from paipu.rules.doudizhu.score import Score, score


def score_of(
    hand: Hand, bidding: Bidding, landlord: int, plays: Sequence[tuple[int, Reading | None]], rules: Rules
) -> Score:
    """Where no auction is logged, the bid is any that gives the log's scores, and failing that 1."""
    said = hand.result.scores if hand.result and rules.scoring != "unchecked" else None
    bids = possible_stakes(rules) if said and not bidding.length else [bidding.stake or 1]
    scores = [score(bid, landlord, plays, rules) for bid in bids]
    return next((it for it in scores if tuple(it.points) == said), scores[0])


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
    if not bidding.length and len(possible_stakes(rules)) > 1:
        fault.qualify("no_bids", bids=possible_stakes(rules))
    return fault
