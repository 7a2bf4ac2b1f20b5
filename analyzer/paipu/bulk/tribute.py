"""Whether a hand of Guandan opens with just the tributes and returns that are due."""

from collections.abc import Collection

from paipu.bulk.hands import Played
from paipu.bulk.plain import PlainAction
from paipu.cards import Cards, read_cards, total
from paipu.replay.guandan.exchange import LastHands
from paipu.replay.guandan.hand import sole
from paipu.rules.guandan import SEATS, Rules, tribute
from paipu.rules.guandan.level import Level
from paipu.rules.guandan.seating import Finish, partner_of


def exchange_in(
    hand: Played, last_hands: LastHands, level: Level, rules: Rules
) -> tuple[str | None, Finish | None] | None:
    """The kind of tribute and the finish that set it, each if it is known. None unless some finish fits."""
    fitting = {}
    for last_hand in last_hands:
        kind, leaders = _account(hand.before_play, hand.dealt, last_hand, level, rules)
        if hand.leader in leaders:
            fitting[last_hand] = kind
    return (sole(set(fitting.values())), sole(fitting)) if fitting else None


def _account(
    gifts: list[PlainAction], dealt: list[Cards], last_hand: Finish | None, level: Level, rules: Rules
) -> tuple[str | None, Collection[int]]:
    """The kind of tribute after one finish, and who may lead. Nobody may, unless the gifts are those due."""
    if last_hand is None:
        return None, () if gifts else range(SEATS)
    if total([dealt[seat] for seat in tribute.resisters(last_hand, rules)]).holds(tribute.BIG_JOKERS):
        return "anti", () if gifts else [last_hand.first]
    payers = tribute.payers(last_hand)
    if [gift.type for gift in gifts] != ["tribute"] * len(payers) + ["return"] * len(payers):
        return None, ()
    due = {seat: tribute.tribute_due(dealt[seat], level) for seat in payers}
    paid, returned = gifts[: len(payers)], {it.to: it for it in gifts[len(payers) :]}
    for gift in paid:
        if (back := returned.get(gift.seat)) is None or back.seat != gift.to:
            return None, ()
        card, other = read_cards(gift.cards or ""), read_cards(back.cards or "")
        held = dealt[back.seat] + card
        if not (
            card.rank == due.get(gift.seat)
            and card != level.wild
            and dealt[gift.seat].holds(card)
            and other.rank
            in tribute.returnable(held, level, rules, to_partner=back.to == partner_of(back.seat))
            and held.holds(other)
        ):
            return None, ()
    receiver_of = {gift.seat: gift.to for gift in paid}
    leaders = [
        it.leader for it in tribute.pairings(last_hand, due, level, rules) if it.receiver_of == receiver_of
    ]
    return "double" if len(payers) > 1 else "single", leaders
