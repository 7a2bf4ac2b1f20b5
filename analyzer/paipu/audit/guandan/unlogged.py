"""Works out how the cards may lie after tributes or returns that the log leaves out."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from msgspec.structs import replace

from paipu.audit.deal import Deal, is_vague, parted_with, work_out
from paipu.audit.guandan.exchange import LastHands
from paipu.log import Action, Hand
from paipu.rules.cards import NO_CARDS, Cards, read_cards, total
from paipu.rules.guandan import HAND_SIZE, PACK, SEATS, Rules, tribute
from paipu.rules.guandan.level import Level
from paipu.rules.guandan.seating import Finish, partner_of
from paipu.rules.holdings import Holdings
from paipu.rules.move import TRICK_MOVES

GIFTS = frozenset(["tribute", "return"])
FULL_HANDS = (HAND_SIZE,) * SEATS


class Aftermath(NamedTuple):
    """What all the exchanges that fit the log have in common."""

    dealt: Sequence[Cards | None]
    held: Sequence[Cards]
    """The cards that each seat is known to hold at the first lead."""
    holdings: Holdings
    """What the play is checked against."""
    leaders: set[int]


class _Way(NamedTuple):
    """One way for the tributes to go, whatever the cards."""

    leader: int
    held: dict[int, Cards]
    """For each seat that gives a card, those that it certainly holds afterwards."""
    misfit: int
    """How many of the cards played later the seats would lack."""


def aftermath(
    hand: Hand, unlogged: frozenset[str], last_hands: LastHands, level: Level, rules: Rules
) -> Aftermath | None:
    """None if no exchange was due, or none fits the gifts that the log does show. The deal must be sound."""
    if is_vague(hand):
        return _roughly(hand, level) if any(last_hands) else None
    search = _Search(hand, unlogged, level, rules)
    ways = [way for last_hand in last_hands if last_hand for way in search.ways_after(last_hand)]
    if not ways:
        return None
    leaders = {way.leader for way in ways}
    first = next((action.seat for action in search.play.actions), None)
    ways = [way for way in ways if way.leader == first] or ways
    ways = [way for way in ways if way.misfit == min(other.misfit for other in ways)]
    known = [
        reduce(and_, (way.held.get(seat, dealt or NO_CARDS) for way in ways))
        for seat, dealt in enumerate(search.dealt)
    ]
    held = work_out(search.play, known, FULL_HANDS, PACK)
    dealt = [
        cards if any(seat in way.held for way in ways) else held.exact[seat]
        for seat, cards in enumerate(search.dealt)
    ]
    return Aftermath(dealt, held.at_least, Holdings.dealt(held.at_least, FULL_HANDS, PACK), leaders)


def _roughly(hand: Hand, level: Level) -> Aftermath:
    """For a hand that is only partly known, in which any seat may have lost one card and gained another."""
    play, dealt = _play_alone(hand), hand.deal or [None] * SEATS
    played = work_out(play, [NO_CARDS] * SEATS, FULL_HANDS, PACK, level.wild).at_least
    shown = Deal.of(dealt).at_least
    holdings = Holdings.dealt(shown if any(dealt) else played, FULL_HANDS, PACK)
    may_be_given = total(card for holding in holdings.seats for card in each_of(holding.known))
    seats = tuple(replace(holding, unseen=holding.unseen + 1) for holding in holdings.seats)
    holdings = replace(holdings.forgetting(may_be_given), seats=seats)
    # Hands that fit the play may have been written down after the exchange. Others surely were not.
    is_as_played = any(dealt) and not cards_too_many(shown, parted_with(play, SEATS, PACK))
    changed = {seat for gift in _gifts_made(hand) for seat in (gift.seat, gift.to)}
    held = [shown[seat] if is_as_played and seat not in changed else played[seat] for seat in range(SEATS)]
    return Aftermath(dealt, held, holdings, set(range(SEATS)))


def cards_too_many(held: Sequence[Cards], played: Sequence[Cards]) -> int:
    """By ranks alone: how many cards exceed a seat's count or the pack, if it holds these and plays those."""
    needed = [own.bare() + (gone.bare() - own.bare()) for own, gone in zip(held, played, strict=True)]
    return sum(max(cards.size - HAND_SIZE, 0) for cards in needed) + (total(needed) - PACK.bare()).size


def _gifts_made(hand: Hand) -> list[Action]:
    return [action for action in hand.actions if action.type in GIFTS and not action.refused]


def _play_alone(hand: Hand) -> Hand:
    return replace(hand, actions=[action for action in hand.actions if action.type in TRICK_MOVES])


def shows_an_exchange(hand: Hand) -> bool:
    """Whether a seat plays a card that the log deals to another."""
    played = parted_with(hand, SEATS, PACK)
    return any(
        dealt and not dealt.holds(cards) for dealt, cards in zip(hand.deal or (), played, strict=False)
    )


class _Search:
    def __init__(self, hand: Hand, unlogged: frozenset[str], level: Level, rules: Rules) -> None:
        self._unlogged, self._level, self._rules = unlogged, level, rules
        self._gifts = _gifts_made(hand)
        self.play = _play_alone(hand)
        self._played = parted_with(self.play, SEATS, PACK)
        self.dealt = list(hand.deal or [None] * SEATS)
        self._unplaced = PACK - total(filter(None, self.dealt))
        if self.dealt.count(None) == 1:
            self.dealt[self.dealt.index(None)] = self._unplaced

    def ways_after(self, last_hand: Finish) -> Iterator[_Way]:
        level, rules = self._level, self._rules
        if tribute.is_cancelled(last_hand, [cards or NO_CARDS for cards in self.dealt], rules):
            return
        due = {
            payer: tribute.tribute_due(self._logged("tribute", payer) or self.dealt[payer] or NO_CARDS, level)
            for payer in tribute.payers(last_hand)
        }
        for pairing in tribute.pairings(last_hand, due, level, rules):
            swaps = [self._swap(payer, receiver) for payer, receiver in pairing.receiver_of.items()]
            if all(swaps):
                held = {seat: cards for swap in swaps if swap for seat, cards in swap[0].items()}
                yield _Way(pairing.leader, held, sum(swap[1] for swap in swaps if swap))

    def _swap(self, payer: int, receiver: int) -> tuple[dict[int, Cards], int] | None:
        """What two seats hold after each pair of cards that fits their play best, and how badly that fits."""
        paid, returned = self._logged("tribute", payer, receiver), self._logged("return", receiver, payer)
        if not (paid or "tribute" in self._unlogged) or not (returned or "return" in self._unlogged):
            return None
        if self.dealt[payer] is None and self.dealt[receiver] is None:
            return {payer: NO_CARDS, receiver: NO_CARDS}, 0
        by_misfit: dict[int, list[dict[int, Cards]]] = {}
        for card in [paid] if paid else self._payable(payer):
            for other in [returned] if returned else self._returnable(receiver, payer, card):
                held = {payer: self._after(payer, card, other), receiver: self._after(receiver, other, card)}
                misfit = sum((self._played[seat] - cards).size for seat, cards in held.items() if cards)
                by_misfit.setdefault(misfit, []).append(held)
        least = min(by_misfit)
        return {seat: reduce(and_, (held[seat] for held in by_misfit[least])) for seat in held}, least

    def _after(self, seat: int, given: Cards, received: Cards) -> Cards:
        dealt = self.dealt[seat]
        return NO_CARDS if dealt is None else dealt + received - given

    def _payable(self, payer: int) -> list[Cards]:
        dealt, level = self.dealt[payer], self._level
        return each_of(tribute.payable(dealt, level) if dealt else self._unplaced.without(level.wild))

    def _returnable(self, receiver: int, payer: int, received: Cards) -> list[Cards]:
        dealt = self.dealt[receiver]
        if dealt is None:
            return each_of(self._unplaced + received)
        held, to_partner = dealt + received, payer == partner_of(receiver)
        ranks = tribute.returnable(held, self._level, self._rules, to_partner=to_partner)
        return each_of(total(map(held.of_rank, ranks)))

    def _logged(self, type_: str, seat: int, to: int | None = None) -> Cards | None:
        gifts = (gift for gift in self._gifts if (gift.type, gift.seat) == (type_, seat))
        return next((gift.cards for gift in gifts if to in (None, gift.to)), None)


def each_of(cards: Cards) -> list[Cards]:
    """One of each different card."""
    return [read_cards(name) for name in dict.fromkeys(cards)]
