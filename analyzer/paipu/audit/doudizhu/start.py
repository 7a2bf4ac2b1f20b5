"""Sets the table for the landlord's lead: the deal, and the kitty."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from paipu.audit.cardplay import Start
from paipu.audit.deal import cards_in, deal_fault, in_doubt, parted_with, work_out
from paipu.audit.doudizhu.bidding import Bidding, any_stakes
from paipu.audit.doudizhu.doubles import audit_doubles
from paipu.audit.position import position_fault, position_holdings, seats_out
from paipu.audit.telling import Outset
from paipu.log import Hand
from paipu.rules.cards import NO_CARDS, RANKS, Cards, Rank, any_lack_suits
from paipu.rules.doudizhu import DoudizhuState, Rules, table_for
from paipu.rules.doudizhu.auction import handicap_at
from paipu.rules.doudizhu.state import with_handicap
from paipu.rules.findings import Finding, finding
from paipu.rules.holdings import Holdings
from paipu.rules.table import Table
from paipu.rules.trick import Seating


class Seated(NamedTuple):
    landlord: int | None
    held: Sequence[Cards | None]
    """Each seat's cards as play begins, the kitty included."""


def wild_in(hand: Hand) -> Rank | None:
    return RANKS[hand.wild] if hand.wild else None


def table_at(hand: Hand, rules: Rules, *, suits_unknown: bool = False) -> Table:
    """An ending may be between two hands: its deal then lists only two, or leaves a peasant's empty."""
    table = table_for(rules, wild_in(hand), suits_unknown=suits_unknown)
    if not (hand.position and hand.deal):
        return table
    empty = tuple(seat for seat, cards in enumerate(hand.deal) if cards == NO_CARDS and seat != hand.landlord)
    is_two_handed = len(hand.deal) - len(empty) == 2 and not hand.position.out
    return replace(table, seating=Seating.alone(len(hand.deal), empty if is_two_handed else ()))


def has_suits(hand: Hand) -> bool:
    return not any_lack_suits(cards_in(hand))


def _holder_of_kitty(hand: Hand, rules: Rules) -> int | None:
    """The seat whose logged deal is as large as a landlord's hand."""
    size = rules.layout.hand_size + rules.layout.kitty_size
    return next((seat for seat, cards in enumerate(hand.deal or ()) if cards and cards.size == size), None)


def deal_fault_in(hand: Hand, landlord: int | None, rules: Rules, pack: Cards) -> Finding | None:
    layout, kitty = rules.layout, hand.kitty
    hands, sizes = list(hand.deal or [None] * layout.seats), [layout.hand_size] * layout.seats
    if kitty is not None and kitty.size != layout.kitty_size:
        return finding("bad_deal.kitty_size", count=kitty.size, due=layout.kitty_size)
    holder = _holder_of_kitty(hand, rules)
    if holder is None or landlord not in (None, holder):
        return deal_fault([*hands, kitty], sizes, pack)
    sizes[holder] += layout.kitty_size
    if kitty and (kitty - (held := hands[holder] or kitty)).size > held.forgotten:
        return finding("bad_deal.kitty_not_held", holder=holder, cards=str(kitty))
    return deal_fault(hands, sizes, pack)


def open_hand(hand: Hand, bidding: Bidding, table: Table, passes_recorded: bool) -> list[Outset[Seated]]:
    """The ways in which play may have begun, for each seat that may be landlord."""
    rules, pack, unseen = table.rules, table.pack_as_counted, [None] * table.seats
    found: list[Outset[Seated]] = []
    for landlord in _landlords(hand, bidding, rules):
        held: Sequence[Cards | None] = unseen
        if hand.position:
            leader, first, doubts = hand.position.turn, 0, position_holdings(hand, table, pack)
            fault = position_fault(hand.deal or unseen, hand.position, pack)
        else:
            # With no landlord nobody has played, so nothing depends on who would have.
            leader, first = landlord or 0, bidding.length
            fault = deal_fault_in(hand, landlord, rules, pack)
            doubts, exact = _holdings(hand, leader, rules, pack, sound=not fault)
            held = unseen if landlord is None else exact
        findings = [*filter(None, [fault]), *bidding.findings]
        findings += audit_doubles(hand, leader if landlord is None else landlord, rules)[1]
        for holdings, its_table in product(doubts, _tables(hand, bidding, table, landlord)):
            lead = table.seating.lead(leader, seats_out(hand, table))
            start = Start(
                DoudizhuState(its_table, holdings, lead, landlord=landlord), [leader], passes_recorded, first
            )
            found.append(Outset(start, findings, Seated(landlord, held)))
    return found


def _tables(hand: Hand, bidding: Bidding, table: Table, landlord: int | None) -> list[Table]:
    """One for each handicap that the auction may have set. A position is played to the last card."""
    if landlord is None or hand.position or table.rules.handicap == "none" or not table.rules.is_robbing:
        return [table]
    stakes = (
        bidding.stakes(landlord, hand.dealer, table.rules) or any_stakes(landlord, None, table.rules) or [1]
    )
    return [with_handicap(table, landlord, handicap_at(stake, table.rules)) for stake in stakes]


def _landlords(hand: Hand, bidding: Bidding, rules: Rules) -> Sequence[int | None]:
    """The auction's winner; and the seat that the log names, in case it is the auction that is mistyped."""
    named = [seat for seat in (bidding.landlord, hand.landlord) if seat is not None]
    if named or hand.position:
        return list(dict.fromkeys(named)) or [None]
    holder = _holder_of_kitty(hand, rules)
    leader = next((action.seat for action in hand.actions if action.type == "play"), None)
    return [leader if holder is None else holder]


def _holdings(
    hand: Hand, landlord: int, rules: Rules, pack: Cards, *, sound: bool
) -> tuple[list[Holdings], Sequence[Cards | None]]:
    """How the cards may lie as play begins, and each seat's where they are certain."""
    layout = rules.layout
    sizes = [layout.hand_size + layout.kitty_size * (seat == landlord) for seat in range(layout.seats)]
    logged = hand.deal or [None] * layout.seats
    known = [cards or NO_CARDS for cards in logged]
    if _holder_of_kitty(hand, rules) != landlord:
        known[landlord] += hand.kitty or NO_CARDS
    if sound:
        deal = work_out(hand, known, sizes, pack)
        return [Holdings.dealt(deal.at_least, sizes, pack)], deal.exact
    counts = [
        max(cards.size, size * (seen is None)) for cards, seen, size in zip(known, logged, sizes, strict=True)
    ]
    doubts = in_doubt(Holdings.dealt(known, counts, pack), parted_with(hand, layout.seats, pack), sizes)
    return doubts, [None] * layout.seats
