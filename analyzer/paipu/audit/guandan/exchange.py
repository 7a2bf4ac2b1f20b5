"""Audits the tributes and returns that open a hand."""

from collections.abc import Collection, Sequence, Set
from dataclasses import dataclass
from typing import Any, TypeAlias

from paipu.audit.deal import Deal
from paipu.log import Action, Hand
from paipu.rules.cards import BIG_JOKER, RANK_NAMES, Cards, Rank, read_cards, total
from paipu.rules.findings import Finding, finding
from paipu.rules.guandan import HAND_SIZE, PACK, SEATS, Rules
from paipu.rules.guandan import tribute as rule
from paipu.rules.guandan.level import Level
from paipu.rules.guandan.seating import Finish, finishes, partner_of
from paipu.rules.move import TRICK_MOVES

#: The ways in which the hand before may have finished. None is a start with no tribute due.
LastHands: TypeAlias = Set[Finish | None]
NO_TRIBUTE: LastHands = frozenset([None])
ANY_LAST_HAND: LastHands = finishes(()) | NO_TRIBUTE

Gift: TypeAlias = tuple[int, Action]
_ANY_SEAT = range(SEATS)


@dataclass(slots=True)
class Exchange:
    findings: list[Finding]
    leaders: Collection[int]
    kind: str | None
    """`single`, `double` or `anti`. None if no tribute was due, or if we cannot tell."""
    last_hand: Finish | None
    """The finish that set the tribute, where it is known."""
    assumed: bool = False
    """The tribute counts as cancelled only because none is logged."""
    notes: Sequence[Finding] = ()


def gifts_in(hand: Hand) -> list[Gift]:
    """A hand's tributes and returns, each with its step."""
    return [(n, action) for n, action in enumerate(hand.actions, start=1) if action.type not in TRICK_MOVES]


def audit_exchange(
    hand: Hand, gifts: list[Gift], last_hands: LastHands, deal: Deal, level: Level, rules: Rules
) -> Exchange:
    """Where the hand before is not fully known, the log gets the benefit of the doubt."""
    opening = next(
        ((n, action) for n, action in enumerate(hand.actions, start=1) if action.type in TRICK_MOVES), None
    )

    def account(last_hand: Finish | None) -> Exchange:
        if last_hand is None:
            return _nothing_due(gifts, rules)
        return _Audit(last_hand, deal, level, rules).run(gifts, opening and opening[0])

    if len(last_hands) == 1:
        return account(*last_hands)
    accounts = [
        account(last_hand)
        for last_hand in sorted(last_hands, key=lambda finish: (finish is None, str(finish)))
    ]
    best = min(map(_how_wrong, accounts))
    accounts = [exchange for exchange in accounts if _how_wrong(exchange) == best]
    leaders = {seat for exchange in accounts for seat in exchange.leaders}
    fitting = [
        exchange for exchange in accounts if opening is None or opening[1].seat in exchange.leaders
    ] or accounts
    kinds = {exchange.kind for exchange in fitting}
    last_hand = fitting[0].last_hand if len(fitting) == 1 else None
    kind, assumed = kinds.pop() if len(kinds) == 1 else None, any(exchange.assumed for exchange in fitting)
    return Exchange(fitting[0].findings, leaders, kind, last_hand, assumed, fitting[0].notes)


def _how_wrong(exchange: Exchange) -> tuple[int, int, bool]:
    """Fewer faults first; then a later one; then one that takes the logged seats at their word."""
    first = exchange.findings[0] if exchange.findings else None
    about_seats = first is not None and first.code in ("tribute_wrong_seat", "tribute_not_due")
    return len(exchange.findings), -(first.step or 0) if first else 0, about_seats


def _nothing_due(gifts: list[Gift], rules: Rules) -> Exchange:
    why = "nothing_owed" if rules.tribute else "not_played"
    findings = [_fault(f"tribute_not_due.{why}", gift) for gift in gifts[:1]]
    return Exchange(findings, _ANY_SEAT, None, None)


def _fault(name: str, gift: Gift, **facts: Any) -> Finding:
    return _at(gift, finding(name, cards=str(gift[1].cards or gift[1].raw), **facts))


def _at(gift: Gift, fault: Finding) -> Finding:
    fault.step, fault.seat, fault.facts["to"] = gift[0], gift[1].seat, gift[1].to
    return fault


class _Audit:
    """The exchange that is owed after one particular finish."""

    def __init__(self, last_hand: Finish, deal: Deal, level: Level, rules: Rules) -> None:
        self._last_hand, self._deal, self._level, self._rules = last_hand, deal, level, rules
        self._payers = rule.payers(last_hand)
        self._highest: dict[int, Rank | None] = {}
        self._ranks: dict[int, Rank | None] = {}
        """What each payer paid, or else was due to pay."""
        self._cards: dict[int, str] = {}
        """The card that each payer paid."""
        self._findings: list[Finding] = []
        self._notes: list[Finding] = []
        self._paid: list[Action] = []
        self._returned: list[Action] = []
        self._pairings: list[rule.Pairing] = []
        self._muddled = False
        """Set once seats or order are wrong. What follows from that is not faulted again."""

    def run(self, gifts: list[Gift], opening: int | None) -> Exchange:
        cancelled = self._is_cancelled()
        if cancelled or (cancelled is None and not gifts):
            seats = list(rule.resisters(self._last_hand, self._rules))
            findings = [_fault("tribute_not_due.cancelled", gift, holders=seats) for gift in gifts[:1]]
            leaders = _ANY_SEAT if gifts else [rule.leader_if_cancelled(self._last_hand)]
            kind = "anti" if cancelled or opening else None
            return Exchange(findings, leaders, kind, self._last_hand, assumed=not cancelled)
        self._highest = {
            seat: rule.tribute_due(self._deal.at_least[seat], self._level) for seat in self._payers
        }
        self._pairings = self._allowed_pairings(gifts)
        for gift in gifts:
            if opening is not None and gift[0] > opening:
                self._check_complete(opening)
            if gift[1].type == "tribute":
                self._tribute(gift)
            else:
                self._return(gift)
        if opening is not None:
            self._check_complete(opening)
        leaders = _ANY_SEAT if self._muddled else [pairing.leader for pairing in self._pairings]
        kind = "double" if len(self._payers) > 1 else "single"
        return Exchange(self._findings, leaders, kind, self._last_hand, notes=self._notes)

    def _is_cancelled(self) -> bool | None:
        """None where that depends on cards that the log does not show."""
        if rule.is_cancelled(self._last_hand, self._deal.at_least, self._rules):
            return True
        resisters = rule.resisters(self._last_hand, self._rules)
        if all(self._deal.exact[seat] for seat in resisters):
            return False
        others = total(cards for seat, cards in enumerate(self._deal.at_least) if seat not in resisters)
        return False if others.of_rank(BIG_JOKER) else None

    def _allowed_pairings(self, gifts: list[Gift]) -> list[rule.Pairing]:
        """Those that fit the cards paid or the cards due, so that a wrong card is not also a wrong seat."""
        due = {seat: rank if self._deal.exact[seat] else None for seat, rank in self._highest.items()}
        cards = {
            action.seat: action.cards
            for _, action in reversed(gifts)
            if action.type == "tribute" and action.seat in due and action.cards and not action.refused
        }
        self._cards = {seat: str(card) for seat, card in cards.items()}
        paid = self._ranks = due | {seat: card.rank for seat, card in cards.items()}
        pairings = rule.pairings(self._last_hand, paid, self._level, self._rules)
        if paid != due:
            corrected = paid | {seat: rank for seat, rank in due.items() if rank is not None}
            pairings += rule.pairings(self._last_hand, corrected, self._level, self._rules)
        return pairings

    def _tribute(self, gift: Gift) -> None:
        action = gift[1]
        if self._is_one_too_many(action, self._paid):
            self._muddle(_fault("tribute_not_due.extra", gift), action)
            return
        fitting = [pairing for pairing in self._pairings if pairing.receiver_of.get(action.seat) == action.to]
        if action.seat == action.to:
            self._muddle(_fault("tribute_wrong_seat.itself", gift), action)
        elif action.seat not in self._payers:
            self._muddle(_fault("tribute_wrong_seat.payer", gift, payers=list(self._payers)), action)
        elif action.cards:
            self._check_tribute_card(gift, action.cards)
            if not fitting:
                self._muddle(self._misdirected(gift), action)
        if not action.refused:
            self._paid.append(action)
            self._pairings = fitting or self._pairings

    def _misdirected(self, gift: Gift) -> Finding:
        due = self._pairings[0].receiver_of[gift[1].seat]
        ranks = sorted((rank for rank in self._ranks.values() if rank is not None), key=self._level.order)
        if len(self._payers) == 1:
            why = "single"
        elif self._rules.double_tribute == "seat_before":
            why = "seat_before"
        elif len(set(ranks)) < len(self._payers):
            why = "tie" if len(ranks) > 1 and self._rules.tribute_tie != "any" else "one_each"
        else:
            why = "level" if ranks[-1] == self._level.rank else "by_rank"
        facts = {"due": due, "ranks": [RANK_NAMES[rank] for rank in ranks], "first": self._last_hand.first}
        payers = [seat for rank in ranks for seat in self._payers if self._ranks[seat] == rank]
        cards = [self._cards.get(seat, RANK_NAMES[rank]) for seat, rank in zip(payers, ranks, strict=False)]
        return _fault(f"tribute_wrong_seat.{why}", gift, payers=payers, tributes=cards, **facts)

    def _check_tribute_card(self, gift: Gift, card: Cards) -> None:
        seat, level = gift[1].seat, self._level
        rank, due = card.rank, self._highest[seat]
        is_wrong = due is not None and (
            level.order(rank) < level.order(due) or (self._deal.exact[seat] and rank != due)
        )
        if is_wrong or card == level.wild:
            self._findings.append(_at(gift, rule.not_the_highest(card, due, level)))
        elif not self._deal.exact[seat] and self._paid_too_little(seat, rank):
            self._findings.append(_fault("tribute_wrong_card.too_low", gift))

    def _paid_too_little(self, seat: int, rank: Rank) -> bool:
        """Whether an unseen hand must have held more. Two payers draw on the same low cards."""
        paid = {
            given.seat: given.cards.rank for given in self._paid if given.cards and not self._findings
        } | {seat: rank}
        highest = max(paid.values(), key=self._level.order)
        return not (self._enough_low_cards([seat], rank) and self._enough_low_cards(paid, highest))

    def _enough_low_cards(self, payers: Collection[int], paid: Rank) -> bool:
        """Whether the cards of unknown place can fill these hands with none above the rank `paid`."""
        level, dealt = self._level, self._deal.at_least
        unplaced = PACK - total(dealt)
        counts = unplaced.without(level.wild).by_rank()
        low = sum(counts[rank] for rank in level.high_to_low[level.high_to_low.index(paid) :])
        return low + unplaced.count(level.wild) >= sum(HAND_SIZE - dealt[seat].size for seat in payers)

    def _return(self, gift: Gift) -> None:
        number, action = gift
        if owing := self._owing():
            self._muddle(finding("tribute_missing.before_return", number, owing[0]), action)
        received = next((given for given in self._paid if given.to == action.seat), None)
        if self._is_one_too_many(action, self._returned):
            self._muddle(_fault("tribute_not_due.extra", gift), action)
            return
        if received is None:
            self._muddle(_fault("tribute_wrong_seat.returner", gift), action)
        elif action.cards and received.cards:
            if action.to != received.seat:
                self._muddle(_fault("tribute_wrong_seat.return", gift, due=received.seat), action)
            self._check_return_card(gift, action.cards, received.cards, received.seat)
        if not action.refused:
            self._returned.append(action)

    def _check_return_card(self, gift: Gift, card: Cards, received: Cards, payer: int) -> None:
        seat = gift[1].seat
        held = self._deal.at_least[seat] + received
        held += card - held
        rank, to_partner = card.rank, payer == partner_of(seat)
        within_limit = rule.returnable(PACK, self._level, self._rules, to_partner=to_partner)
        if held.size <= HAND_SIZE and rank not in within_limit:
            # Even the highest cards that the unseen ones could be may leave a lower one to return.
            others = sorted(PACK - held, key=lambda name: self._level.order(read_cards(name).rank))
            held += Cards.named(others[held.size - HAND_SIZE - 1 :])
        allowed = rule.returnable(held, self._level, self._rules, to_partner=to_partner)
        if rank not in allowed:
            self._findings.append(_at(gift, rule.too_high_to_return(card, self._level, self._rules)))
        elif not (self._deal.exact[seat] or gift[1].refused or rank in within_limit):
            self._notes.append(_fault("assumed.nothing_lower", gift))

    def _check_complete(self, opening: int) -> None:
        if owing := self._owing():
            self._muddle(finding("tribute_missing.before_play", opening, owing[0]))
        for tribute in self._paid:
            if all(given.seat != tribute.to for given in self._returned):
                self._muddle(finding("return_missing.plain", opening, tribute.to, to=tribute.seat))

    def _is_one_too_many(self, gift: Action, earlier: Sequence[Action]) -> bool:
        return len(earlier) == len(self._payers) or any(given.seat == gift.seat for given in earlier)

    def _owing(self) -> list[int]:
        return [seat for seat in self._payers if all(given.seat != seat for given in self._paid)]

    def _muddle(self, found: Finding, cause: Action | None = None) -> None:
        """Reports a fault of seats or order, and no more of them unless `cause` was refused."""
        if not self._muddled:
            self._findings.append(found)
        self._muddled = self._muddled or not (cause and cause.refused)
