"""Whether a hand of Guandan opens with just the tributes and returns that are due."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache

from paipu.audit.deal import Deal
from paipu.audit.guandan.exchange import LastHands, audit_exchange, gifts_in
from paipu.audit.guandan.hand import sole
from paipu.log import Action, Hand
from paipu.rules.cards import Cards, Rank, card, read_cards, total
from paipu.rules.guandan import PACK, SEATS, Rules, tribute
from paipu.rules.guandan.level import Level
from paipu.rules.guandan.seating import Finish, partner_of
from paipu.store.bulk.hands import Played
from paipu.store.bulk.piles import CARDS
from paipu.store.bulk.plain import PlainAction


def exchange_in(
    hand: Played, deal: Deal, last_hands: LastHands, level: Level, rules: Rules
) -> tuple[str | None, Finish | None] | None:
    """The kind of tribute and the finish that set it, each if it is known. None unless some finish fits."""
    if not all(deal.exact):
        return _by_the_referee(hand, deal, last_hands, level, rules)
    fitting = {}
    for last_hand in last_hands:
        kind, leaders = _account(hand.before_play, deal.at_least, last_hand, level, rules)
        if hand.leader in leaders:
            fitting[last_hand] = kind
    return (sole(set(fitting.values())), sole(fitting)) if fitting else None


def _by_the_referee(
    hand: Played, deal: Deal, last_hands: LastHands, level: Level, rules: Rules
) -> tuple[str | None, Finish | None] | None:
    """What an unseen hand could have held is for the referee to say."""
    gifts = [Action(gift.seat, gift.type, gift.to, read_cards(gift.cards or "")) for gift in hand.before_play]
    opening = Hand(actions=[*gifts, Action(hand.leader, "play")])
    exchange = audit_exchange(opening, gifts_in(opening), last_hands, deal, level, rules)
    is_sound = hand.leader in exchange.leaders and not (exchange.findings or exchange.notes)
    return (exchange.kind, exchange.last_hand) if is_sound else None


def _account(
    gifts: list[PlainAction], dealt: Sequence[Cards], last_hand: Finish | None, level: Level, rules: Rules
) -> tuple[str | None, Collection[int]]:
    """The kind of tribute after one finish, and who may lead. Nobody may, unless the gifts are those due."""
    if last_hand is None:
        return None, () if gifts else range(SEATS)
    if tribute.is_cancelled(last_hand, dealt, rules):
        return "anti", () if gifts else [tribute.leader_if_cancelled(last_hand)]
    paid, returned = gifts[: len(gifts) // 2], {gift.to: gift for gift in gifts[len(gifts) // 2 :]}
    routes = []
    for gift in paid:
        back = returned.get(gift.seat)
        if not (back and (gift.type, back.type, back.seat) == ("tribute", "return", gift.to)):
            return None, ()
        card, other = read_cards(gift.cards or ""), read_cards(back.cards or "")
        if not _may_pay(card, dealt[gift.seat], level):
            return None, ()
        if not _may_return(other, back, dealt, card, level, rules):
            return None, ()
        routes.append((gift.seat, back.seat, card.rank))
    leaders = () if len(gifts) % 2 else _leaders(tuple(routes), last_hand, level, rules)
    return "double" if len(paid) > 1 else "single", leaders


def _may_pay(card: Cards, hand: Cards, level: Level) -> bool:
    higher = _higher_than(card.rank, level)
    return card != level.wild and bool(hand.count(card)) and not hand.bits & higher


def _may_return(
    card: Cards, gift: PlainAction, dealt: Sequence[Cards], received: Cards, level: Level, rules: Rules
) -> bool:
    to_partner = gift.to == partner_of(gift.seat)
    return (bool(dealt[gift.seat].count(card)) or card == received) and (
        card.rank in _always_returnable(level, rules, to_partner)
        or card.rank in tribute.returnable(dealt[gift.seat] + received, level, rules, to_partner=to_partner)
    )


@cache
def _higher_than(rank: Rank, level: Level) -> int:
    """The bits of any cards that would have to be paid in place of one of this rank."""
    cards = [other for other in CARDS if tribute.tribute_due(other + card(rank), level) != rank]
    return total(cards).bits * 0xFF


@cache
def _always_returnable(level: Level, rules: Rules, to_partner: bool) -> list[Rank]:
    return tribute.returnable(PACK, level, rules, to_partner=to_partner)


@lru_cache(maxsize=1 << 15)
def _leaders(
    routes: tuple[tuple[int, int, Rank], ...], last_hand: Finish, level: Level, rules: Rules
) -> list[int]:
    """`routes` has the payer, the receiver and the rank of each tribute."""
    if sorted(payer for payer, _, _ in routes) != sorted(tribute.payers(last_hand)):
        return []
    pairings = tribute.pairings(last_hand, {payer: rank for payer, _, rank in routes}, level, rules)
    return [
        pairing.leader
        for pairing in pairings
        if pairing.receiver_of == {payer: to for payer, to, _ in routes}
    ]
