"""Audits the auction that opens a hand."""

from dataclasses import dataclass

from paipu.findings import Finding, finding
from paipu.log import Action, Hand
from paipu.rules.doudizhu import Rules
from paipu.rules.doudizhu.auction import PASS, Auction, openers
from paipu.rules.trick import NOBODY


@dataclass(slots=True)
class Bidding:
    length: int
    """How many actions come before the first play."""
    findings: list[Finding]
    landlord: int | None = None
    stake: int | None = None
    """None where the auction is unfinished, or too muddled to tell."""

    @property
    def thrown_in(self) -> bool:
        return self.stake == 0


def audit_bidding(hand: Hand, rules: Rules, passes_recorded: bool) -> Bidding:
    bids = [(number, it) for number, it in enumerate(hand.actions, start=1) if it.type == "bid"]
    if not bids:
        return Bidding(0, [], stake=1)
    length = next((n for n, it in enumerate(hand.actions) if it.type != "bid"), len(hand.actions))
    bidding = Bidding(length, [])
    if hand.position:
        bidding.findings.append(finding("bad_bid.no_auction", bids[0][0], bids[0][1].seat))
        return bidding
    first, allowed = bids[0][1].seat, openers(hand.dealer, rules)
    auction = Auction(rules, first if first in allowed else allowed[0])
    for number, action in enumerate(hand.actions[: bids[-1][0] + 1], start=1):
        while not passes_recorded and not action.refused and auction.turn != NOBODY:
            if action.type == "bid" and action.seat == auction.turn:
                break
            auction.bid(PASS)
        if fault := _fault(auction, action, rules):
            fault.step, fault.seat = number, action.seat
            bidding.findings.append(fault)
            if not action.refused:
                # Who is landlord must now be taken from the rest of the log.
                return bidding
        elif action.type == "bid" and action.value is not None and not action.refused:
            auction.bid(action.value)
    if auction.turn == NOBODY:
        bidding.landlord, bidding.stake = auction.landlord, auction.stake
    return bidding


def _fault(auction: Auction, action: Action, rules: Rules) -> Finding | None:
    if auction.turn == NOBODY:
        if action.type != "bid":
            return (
                finding("after_end.thrown_in")
                if auction.landlord is None and rules.auction != "none"
                else None
            )
        if rules.auction == "none":
            return finding("bad_bid.no_auction")
        return finding("after_end.thrown_in" if auction.landlord is None else "bad_bid.after_auction")
    if action.type != "bid":
        return finding(f"bad_bid.early_{action.type}", turn=auction.turn)
    if action.value not in auction.allowed():
        said = action.raw if action.value is None else action.value
        return finding("bad_bid.out_of_range", said=said, allowed=auction.allowed())
    return finding("out_of_turn.follow", turn=auction.turn) if action.seat != auction.turn else None
