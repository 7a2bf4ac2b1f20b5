"""Proposes the tributes and returns that a partly known hand may have left unwritten.

It only weeds out those that cannot help. Whether one is legal is left to the audit.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, product
from typing import NamedTuple

from paipu.audit.deal import Deal, parted_with
from paipu.audit.guandan.unlogged import cards_too_many, each_of
from paipu.log import Action, Hand
from paipu.rules.cards import Cards, card
from paipu.rules.guandan import PACK, SEATS, Rules, tribute
from paipu.rules.guandan.level import Level
from paipu.rules.guandan.seating import FINISHES, Finish, partner_of

_ANY_CARD = each_of(PACK.bare())


class Proposal(NamedTuple):
    last_hand: Finish
    gifts: list[Action]


def helpful_exchanges(hand: Hand, levels: Sequence[Level], rules: Rules) -> Iterator[Proposal]:
    """Those after which the cards fit the play by rank, or at least fit it better than before."""
    deal, played = Deal.of(hand.deal or [None] * SEATS), parted_with(hand, SEATS, PACK)
    dealt = [cards.bare() for cards in deal.at_least]
    most = max(cards_too_many(dealt, played) - 1, 0)
    for last_hand, receiver_of in _pairings(hand, deal, levels[0], rules):
        swaps = (_swaps(payer, receiver, deal, levels, rules) for payer, receiver in receiver_of.items())
        for chosen in product(*swaps):
            gifts = list(chain(*zip(*chosen, strict=True)))  # The tributes come before the returns.
            if cards_too_many(_after(gifts, dealt), played) <= most:
                yield Proposal(last_hand, gifts)


def _pairings(
    hand: Hand, deal: Deal, level: Level, rules: Rules
) -> Iterator[tuple[Finish, Mapping[int, int]]]:
    """Who may have paid whom, given the seat that leads. Only a swap with a hand that is shown can help."""
    leader = next((action.seat for action in hand.actions if not action.refused), None)
    for last_hand in FINISHES:
        for pairing in tribute.pairings(last_hand, dict.fromkeys(range(SEATS)), level, rules):
            swaps = pairing.receiver_of
            # After equal tributes either payer may lead, wherever its card went.
            may_lead = leader == pairing.leader or leader in swaps
            seen = [payer for payer in swaps if deal.at_least[payer] or deal.at_least[swaps[payer]]]
            is_as_good_as_single = len(swaps) > 1 and seen == [leader]
            if may_lead and seen and not is_as_good_as_single:
                yield last_hand, swaps


def _swaps(
    payer: int, receiver: int, deal: Deal, levels: Sequence[Level], rules: Rules
) -> Iterator[tuple[Action, Action]]:
    """Each tribute with each return. Between two seats whose hands are unseen, the cards are left open."""
    if not (deal.at_least[payer] or deal.at_least[receiver]):
        yield Action(payer, "tribute", receiver), Action(receiver, "return", payer)
        return
    for paid in _payable(deal.exact[payer], levels):
        held = deal.exact[receiver]
        for returned in _returnable(held and held + paid, levels, rules, payer == partner_of(receiver)):
            yield Action(payer, "tribute", receiver, paid), Action(receiver, "return", payer, returned)


def _payable(held: Cards | None, levels: Sequence[Level]) -> list[Cards]:
    """Highest first. Level cards without a suit may all have been wilds."""
    if held is None:
        return _ANY_CARD[::-1]
    each = (tribute.payable(own, level) for level in levels for own in (held, held.without(level.unsuited)))
    return [card(rank) for rank in sorted({cards.rank for cards in each if cards}, reverse=True)]


def _returnable(held: Cards | None, levels: Sequence[Level], rules: Rules, to_partner: bool) -> list[Cards]:
    if held is None:
        return _ANY_CARD
    each = (tribute.returnable(held, level, rules, to_partner=to_partner) for level in levels)
    return [card(rank) for rank in sorted(set(chain(*each)))]


def _after(gifts: Sequence[Action], dealt: Sequence[Cards]) -> list[Cards]:
    held = list(dealt)
    for gift in gifts:
        if gift.cards and gift.to is not None:
            held[gift.seat] -= gift.cards
            held[gift.to] += gift.cards
    return held
