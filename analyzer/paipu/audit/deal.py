"""Checks a deal, and works out the hands that a log does not show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from msgspec.structs import replace

from paipu.log import Hand
from paipu.rules.cards import NO_CARDS, Cards, any_lack_suits, beyond, less, total
from paipu.rules.findings import Finding, finding
from paipu.rules.holdings import Holding, Holdings


@dataclass(slots=True)
class Deal:
    at_least: Sequence[Cards]
    """For each seat, cards that it is known to have been dealt."""
    exact: Sequence[Cards | None]
    """Each seat's whole hand, or None."""

    @classmethod
    def of(cls, hands: Sequence[Cards | None]) -> "Deal":
        exact = [None if cards and cards.forgotten else cards for cards in hands]
        return cls([(cards or NO_CARDS).known for cards in hands], exact)


def deal_fault(hands: Sequence[Cards | None], sizes: Sequence[int] | None, pack: Cards) -> Finding | None:
    """`sizes` is how many cards each seat is due; None where any number will do."""
    for seat, (cards, size) in enumerate(zip(hands, sizes or (), strict=False)):
        if cards is not None and cards.size != size:
            return finding("bad_deal.size", holder=seat, count=cards.size, due=size)
    placed = NO_CARDS
    for cards in filter(None, hands):
        placed += cards
        if not pack.holds(placed) and (excess := beyond(placed, pack)):
            return finding("bad_deal.copies", cards=str(excess))
    return None


def cards_in(hand: Hand) -> list[Cards]:
    """Every group of cards that the log of a hand names, but for a talon."""
    left = hand.result.left if hand.result else None
    groups = [*(hand.deal or ()), hand.kitty, *[action.cards for action in hand.actions], *(left or ())]
    return [cards for cards in groups if cards is not None]


def is_vague(hand: Hand) -> bool:
    return are_vague(cards_in(hand))


def are_vague(groups: Sequence[Cards]) -> bool:
    """Whether any of these cards lacks a suit or is forgotten."""
    return any_lack_suits(groups) or any(cards.forgotten for cards in groups)


def parted_with(hand: Hand, seats: int, pack: Cards) -> list[Cards]:
    """For each seat, all that it played or gave, and what the result says that it had left.

    A seat's cards stop being added past a whole `pack`, when they are too many to be true.
    """
    parts: list[list[Cards]] = [[] for _ in range(seats)]
    for action in hand.actions:
        if action.cards is not None and action.type != "draw" and not action.refused:
            parts[action.seat].append(action.cards)
    for seat, left in enumerate(hand.result.left or () if hand.result else ()):
        parts[seat].append(left or NO_CARDS)
    cards = [_at_most(pack.size, own) for own in parts]
    return [own.bare() for own in cards] if pack.is_bare() else cards


def _at_most(size: int, parts: Sequence[Cards]) -> Cards:
    if (whole := total(parts)).size <= size:
        return whole
    return reduce(lambda kept, more: kept + more if kept.size + more.size <= size else kept, parts, NO_CARDS)


def work_out(
    hand: Hand, known: Sequence[Cards], sizes: Sequence[int], pack: Cards, wild: Cards = NO_CARDS
) -> Deal:
    """The hands as far as the `known` cards and the play show them, unless that contradicts the pack.

    If the log lacks some suits, the cards that are worked out get no suit, except for the `wild`.
    """
    known = [cards.known for cards in known]
    if [cards.size for cards in known] == list(sizes):
        return Deal(known, known)
    shown = parted_with(hand, len(sizes), pack)
    lacks_suits = not pack.is_bare() and any_lack_suits(cards_in(hand))
    take_away = less if lacks_suits else Cards.__sub__
    if lacks_suits:
        shown = [(cards - wild * 2).bare() + (cards & wild * 2) for cards in shown]
    for action in hand.actions:
        if action.to is not None and not action.refused:
            # What a seat plays says nothing of its deal, if any of it may be a gift that is not named.
            shown[action.to] = take_away(shown[action.to], action.cards) if action.cards else NO_CARDS
    at_least = [
        seen if seen.size == size else seen + take_away(more, seen)
        for seen, more, size in zip(known, shown, sizes, strict=True)
    ]
    fits = all(cards.size <= size for cards, size in zip(at_least, sizes, strict=True))
    if not fits or beyond(total(at_least), pack):
        at_least = list(known)
    partial = [seat for seat, size in enumerate(sizes) if at_least[seat].size < size]
    if len(partial) == 1 and sum(sizes) == pack.size:
        at_least[partial.pop()] += (
            pack.bare() - total(at_least).bare() if lacks_suits else pack - total(at_least)
        )
    return Deal(at_least, [None if seat in partial else cards for seat, cards in enumerate(at_least)])


def in_doubt(holdings: Holdings, parted_with: Sequence[Cards], sizes: Sequence[int]) -> list[Holdings]:
    """The holdings after a faulty deal or exchange: with the `sizes` that are due, and with those logged.

    Cards may not be where the log put them. So each seat may also draw on the pool, which gains the cards
    that their holders never part with.
    """
    known = [holding.known for holding in holdings.seats]
    loose = holdings.forgetting(total(cards - gone for cards, gone in zip(known, parted_with, strict=True)))
    return [
        replace(loose, seats=tuple(map(Holding, known, counts, counts)))
        for counts in (sizes, holdings.counts)
    ]
