"""When a level card that is written without a suit may be the wild.

It may, unless the writer gives no other suits and has marked a wild elsewhere in the hand.
"""

from paipu.audit.deal import Deal, cards_in, parted_with
from paipu.log import Hand
from paipu.rules.cards import NO_CARDS, total
from paipu.rules.guandan import PACK, SEATS, tribute
from paipu.rules.guandan.level import Level
from paipu.rules.guandan.shapes import FLUSH_SIZE


def marks_wilds(hand: Hand, level: Level) -> bool:
    """The suit of a straight flush is no other suit, and a level card in a flush of hearts is no mark."""
    groups = cards_in(hand)
    suited = [cards for cards in groups if not cards.without(level.wild).is_bare()]
    has_a_mark = any(cards.count(level.wild) for cards in groups if cards not in suited)
    return has_a_mark and all(cards.size == FLUSH_SIZE for cards in suited)


def payers_below_the_level(hand: Hand, level: Level) -> list[int]:
    """The seats that paid less than a level card. Any level cards that they were dealt must be wilds."""
    paid = ((gift.seat, gift.cards.known) for gift in hand.actions if gift.type == "tribute" and gift.cards)
    return [seat for seat, card in paid if card and level.order(card.rank) < level.order(level.rank)]


def with_wilds_kept_back(deal: Deal, logged: Hand, level: Level) -> Deal:
    """Marks the wilds of those payers, as far as the log and the pack allow.

    If a tribute is forgotten and depends on such a suit, its payer's hand no longer counts as wholly known.
    """
    at_least, exact = list(deal.at_least), list(deal.exact)
    for gift in logged.actions:
        seat, held = gift.seat, at_least[gift.seat]
        if gift.type != "tribute" or not held.count(level.unsuited) or _shows_a_natural(logged, seat, level):
            continue
        count = min(held.count(level.unsuited), (PACK - total(at_least)).count(level.wild))
        kept_back = level.with_wilds(held, count)
        if seat in payers_below_the_level(logged, level):
            at_least[seat], exact[seat] = kept_back, exact[seat] and kept_back
        elif not gift.cards and tribute.tribute_due(kept_back, level) != tribute.tribute_due(held, level):
            exact[seat] = None
    return Deal(at_least, exact)


def _shows_a_natural(hand: Hand, seat: int, level: Level) -> bool:
    """Whether the log gives the seat a level card that is surely no wild."""
    if any(gift.to == seat and gift.cards and gift.cards.rank == level.rank for gift in hand.actions):
        return False  # It may be playing the one that it was given.
    dealt = (hand.deal and hand.deal[seat]) or NO_CARDS
    written = [cards.of_rank(level.rank) for cards in (dealt, parted_with(hand, SEATS, PACK)[seat])]
    if marks_wilds(hand, level):
        return max(cards.size for cards in written) > max(cards.count(level.wild) for cards in written)
    return any(not cards.without(level.wild).is_bare() for cards in written)
