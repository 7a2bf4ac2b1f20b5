"""Sets the table for the landlord's lead: the deal, and the kitty."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from paipu.cards import NO_CARDS, Cards, any_lack_suits, pack
from paipu.findings import Finding, finding
from paipu.log import Hand
from paipu.replay.cardplay import Start
from paipu.replay.deal import deal_fault, parted_with, work_out
from paipu.replay.holdings import Holdings
from paipu.rules.doudizhu import Rules
from paipu.rules.doudizhu.combinations import table_for


@dataclass(slots=True)
class Opening:
    starts: list[Start]
    fault: Finding | None
    held: Sequence[Cards | None]
    """Each seat's cards as play begins, the kitty included."""


@cache
def pack_of(rules: Rules, suited: bool) -> Cards:
    return (pack() if suited else pack().bare()) * rules.layout.packs


def has_suits(hand: Hand) -> bool:
    shown = [*(hand.deal or ()), hand.kitty, *(action.cards for action in hand.actions)]
    return not any_lack_suits(filter(None, [*shown, *(hand.result.left or () if hand.result else ())]))


def holder_of_kitty(hand: Hand, rules: Rules) -> int | None:
    """The seat whose logged deal is as large as a landlord's hand."""
    size = rules.layout.hand_size + rules.layout.kitty_size
    return next((seat for seat, cards in enumerate(hand.deal or ()) if cards and cards.size == size), None)


def deal_fault_in(hand: Hand, landlord: int | None, rules: Rules, pack: Cards) -> Finding | None:
    layout, kitty = rules.layout, hand.kitty
    hands, sizes = list(hand.deal or [None] * layout.seats), [layout.hand_size] * layout.seats
    if kitty is not None and kitty.size != layout.kitty_size:
        return finding("bad_deal.kitty_size", count=kitty.size, due=layout.kitty_size)
    holder = holder_of_kitty(hand, rules)
    if holder is None or landlord not in (None, holder):
        return deal_fault([*hands, kitty], sizes, pack)
    sizes[holder] += layout.kitty_size
    if kitty and not (hands[holder] or kitty).holds(kitty):
        return finding("bad_deal.kitty_not_held", holder=holder, cards=str(kitty))
    return deal_fault(hands, sizes, pack)


def open_hand(
    hand: Hand, landlord: int, first: int, rules: Rules, pack: Cards, passes_recorded: bool
) -> Opening:
    """`first` is how many actions the auction took."""
    layout = rules.layout
    sizes = [layout.hand_size + layout.kitty_size * (seat == landlord) for seat in range(layout.seats)]
    logged = hand.deal or [None] * layout.seats
    known = [cards or NO_CARDS for cards in logged]
    if holder_of_kitty(hand, rules) != landlord:
        known[landlord] += hand.kitty or NO_CARDS
    if fault := deal_fault_in(hand, landlord, rules, pack):
        counts = [
            max(cards.size, size * (seen is None))
            for cards, seen, size in zip(known, logged, sizes, strict=True)
        ]
        holdings, parted = Holdings.dealt(known, counts, pack), parted_with(hand, layout.seats, pack)
        doubts = [holdings.in_doubt(parted, sizes), holdings.in_doubt(parted, counts)]
        held: Sequence[Cards | None] = [None] * layout.seats
    else:
        deal = work_out(hand, known, sizes, pack)
        doubts, held = [Holdings.dealt(deal.at_least, sizes, pack)], deal.exact
    return Opening(
        [Start(table_for(rules), it, [landlord], (), passes_recorded, first) for it in doubts], fault, held
    )
