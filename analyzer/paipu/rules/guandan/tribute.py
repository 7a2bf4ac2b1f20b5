"""Tribute (进贡), its return (还贡), and when it is cancelled (抗贡)."""

from collections.abc import Mapping, Sequence
from math import comb
from typing import NamedTuple

from paipu.rules.cards import BIG_JOKER, NO_CARDS, RANK_NAMES, RANKS, Cards, Rank, card
from paipu.rules.findings import Finding, finding
from paipu.rules.guandan.level import Level
from paipu.rules.guandan.options import Rules
from paipu.rules.guandan.seating import HAND_SIZE, PACK, SEATS, Finish, partner_of

_BIG_JOKER, _JOKERS_TO_CANCEL = card(BIG_JOKER), 2


class Pairing(NamedTuple):
    """One way for the tributes to go."""

    receiver_of: Mapping[int, int]
    leader: int


def payers(last_hand: Finish) -> tuple[int, ...]:
    """Both losers after a 1st-and-2nd win, else the last seat."""
    if last_hand.last is None:
        return (last_hand.first + 1) % SEATS, (last_hand.first - 1) % SEATS
    return (last_hand.last,)


def receivers(last_hand: Finish) -> tuple[int, ...]:
    return (last_hand.first, partner_of(last_hand.first))[: len(payers(last_hand))]


def resisters(last_hand: Finish, rules: Rules) -> tuple[int, ...]:
    """The seats that cancel tribute if they hold both big jokers between them."""
    payer = payers(last_hand)[0]
    return (payer, partner_of(payer)) if rules.anti_tribute == "team" else payers(last_hand)


def is_cancelled(last_hand: Finish, dealt: Sequence[Cards], rules: Rules) -> bool:
    return sum([dealt[seat].count(_BIG_JOKER) for seat in resisters(last_hand, rules)]) >= _JOKERS_TO_CANCEL


def leader_if_cancelled(last_hand: Finish) -> int:
    return last_hand.first


def anti_tribute_chance(last_hand: Finish, rules: Rules) -> float:
    """The chance that a fair deal cancels this tribute."""
    held = HAND_SIZE * len(resisters(last_hand, rules))
    return comb(held, _JOKERS_TO_CANCEL) / comb(PACK.size, _JOKERS_TO_CANCEL)


def tribute_due(hand: Cards, level: Level) -> Rank | None:
    """The rank a payer must give: its highest card, wilds aside."""
    counts = hand.without(level.wild).by_rank()
    return next((rank for rank in level.high_to_low if counts[rank]), None)


def payable(hand: Cards, level: Level) -> Cards:
    """The cards of `hand` that may be paid as its tribute."""
    due = tribute_due(hand, level)
    return NO_CARDS if due is None else hand.of_rank(due).without(level.wild)


def not_the_highest(paid: Cards, due: Rank | None, level: Level) -> Finding:
    if paid == level.wild or due is None:
        return finding("tribute_wrong_card.wild", cards=str(paid))
    why = "level" if due == level.rank else "not_highest"
    return finding(f"tribute_wrong_card.{why}", cards=str(paid), due=RANK_NAMES[due])


def pairings(last_hand: Finish, paid: Mapping[int, Rank | None], level: Level, rules: Rules) -> list[Pairing]:
    """Who may pay whom, and who then leads. `paid` has each payer's rank, or None if it is unknown."""
    first, second = last_hand.first, partner_of(last_hand.first)
    if last_hand.last is not None:
        payer = last_hand.last
        leaders = [payer] if rules.single_tribute_lead == "payer" else [payer, partner_of(payer)]
        return [Pairing({payer: first}, leader) for leader in leaders]
    after, before = payers(last_hand)
    ranks = paid[after], paid[before]
    if ranks[0] is None or ranks[1] is None:
        higher = [after, before]
    elif ranks[0] != ranks[1]:
        higher = [after if level.order(ranks[0]) > level.order(ranks[1]) else before]
    else:
        higher = {"any": [after, before], "next": [after], "previous": [before]}[rules.tribute_tie]
    if rules.double_tribute == "seat_before":
        return [Pairing({after: first, before: second}, leader) for leader in higher]
    tied = ranks[0] is not None and ranks[0] == ranks[1]
    return [
        Pairing({payer: first, partner_of(payer): second}, leader)
        for payer in higher
        for leader in (higher if tied else [payer])
    ]


def returnable(hand: Cards, level: Level, rules: Rules, *, to_partner: bool) -> list[Rank]:
    """The ranks in `hand` that may be returned: those within the limit, or failing that the lowest."""
    ranks = hand.ranks()
    if rules.return_card == "any" or (rules.return_card == "partner" and not to_partner):
        return ranks
    limit = RANKS["9" if rules.return_card == "nine" else "T"]
    low = [rank for rank in ranks if rank <= limit and (rank != level.rank or rules.return_card == "face")]
    return low or [min(ranks, key=level.order)]


def too_high_to_return(returned: Cards, level: Level, rules: Rules) -> Finding:
    is_level = returned.rank == level.rank and rules.return_card != "face"
    why = "level" if is_level else "over_nine" if rules.return_card == "nine" else "too_high"
    return finding(f"return_wrong_card.{why}", cards=str(returned))
