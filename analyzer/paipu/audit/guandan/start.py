"""Sets the table for a hand's first lead: the deal, and the cards that change hands."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from paipu.audit.cardplay import Start
from paipu.audit.deal import Deal, deal_fault, in_doubt, parted_with, work_out
from paipu.audit.guandan.exchange import Exchange, Gift, LastHands, audit_exchange, gifts_in
from paipu.audit.guandan.unlogged import FULL_HANDS, aftermath
from paipu.audit.guandan.wilds import with_wilds_kept_back
from paipu.audit.position import position_fault, position_holdings, seats_out
from paipu.audit.telling import Outset
from paipu.log import Hand
from paipu.rules.cards import NO_CARDS, Cards, any_lack_suits
from paipu.rules.findings import Finding, finding
from paipu.rules.guandan import HAND_SIZE, PACK, SEATS, GuandanState, Rules, table_for
from paipu.rules.guandan.level import Level
from paipu.rules.holdings import Holding, Holdings
from paipu.rules.table import Table

_UNSEEN = (None,) * SEATS


@dataclass(slots=True)
class Opening:
    dealt: Sequence[Cards | None]
    exchange: Exchange
    at_first_lead: Sequence[Cards] | None = None
    """What each seat is known to hold after an exchange that the log leaves out."""


def open_hand(
    hand: Hand,
    as_written: Hand,
    last_hands: LastHands,
    level: Level,
    rules: Rules,
    passes_recorded: bool,
    unlogged: frozenset[str],
) -> list[Outset[Opening]]:
    """There is more than one outset where the log leaves room for doubt.

    `hand` may have suits added or slips put right. `as_written` is the same hand without those changes.
    """
    outsets = _as_logged(hand, as_written, last_hands, level, rules, passes_recorded)
    if not unlogged or hand.position or not hand.actions:
        return outsets
    # What the play shows of the deal cannot be relied on, as cards changed hands unseen.
    logged, gaps = hand.deal or _UNSEEN, {f"{type_}_missing" for type_ in unlogged}
    fault = deal_fault(logged, FULL_HANDS, PACK)
    deal = with_wilds_kept_back(Deal.of(_UNSEEN if fault else logged), as_written, level)
    one_by_one = [{last_hand} for last_hand in sorted(last_hands, key=str)] if len(last_hands) > 1 else []
    accounts = (
        audit_exchange(hand, gifts_in(hand), some, deal, level, rules) for some in (last_hands, *one_by_one)
    )
    exchange = min(accounts, key=lambda account: sum(found.code not in gaps for found in account.findings))
    faults = [found for found in (fault, *exchange.findings) if found and found.code not in gaps]
    after = None if faults else aftermath(hand, unlogged, last_hands, level, rules)
    complete = [outset for outset in outsets if all(found.code not in gaps for found in outset.findings)]
    if after is None:
        return complete or [replace(outset, findings=faults) for outset in outsets]
    start = _start(hand, table_for(rules, level.rank), after.holdings, after.leaders, passes_recorded)
    opening = Opening(after.dealt, Exchange([], after.leaders, None, exchange.last_hand), after.held)
    return [Outset(start, [], opening), *complete]


def _as_logged(
    hand: Hand, as_written: Hand, last_hands: LastHands, level: Level, rules: Rules, passes_recorded: bool
) -> list[Outset[Opening]]:
    table, gifts = table_for(rules, level.rank), gifts_in(hand)
    logged = hand.deal or _UNSEEN
    if hand.position:
        exchange = audit_exchange(hand, gifts, {None}, Deal.of(logged), level, rules)
        doubts, leaders = position_holdings(hand, table, PACK), [hand.position.turn]
        starts = [_start(hand, table, holdings, leaders, passes_recorded) for holdings in doubts]
        fault = position_fault(logged, hand.position, PACK)
        findings = [*filter(None, [fault]), *exchange.findings]
        return [Outset(start, findings, Opening(logged, exchange)) for start in starts]
    fault = deal_fault(logged, FULL_HANDS, PACK)
    deal = (
        Deal.of(_UNSEEN) if fault else work_out(hand, Deal.of(logged).at_least, FULL_HANDS, PACK, level.wild)
    )
    dealt = logged if fault else [exact or shown for exact, shown in zip(deal.exact, logged, strict=True)]
    deal = with_wilds_kept_back(deal, as_written, level) if gifts else deal
    exchange = audit_exchange(hand, gifts, last_hands, deal, level, rules)
    hands = [exact or shown for exact, shown in zip(deal.exact, dealt, strict=True)]
    holdings = Holdings.dealt(hands, [HAND_SIZE if cards is None else cards.size for cards in hands], PACK)
    holdings, not_held = _hand_over(gifts, holdings, level)
    findings = [fault, *exchange.findings] if fault else exchange.findings + not_held
    doubts = [holdings]
    if findings:
        parted = parted_with(hand, SEATS, PACK)
        for _, gift in gifts:
            parted[gift.seat] -= NO_CARDS if gift.refused else gift.cards or NO_CARDS
        doubts += in_doubt(holdings, parted, FULL_HANDS)
    hindsight = []
    if exchange.findings and not fault and None in logged:
        before_play = with_wilds_kept_back(Deal.of(logged), as_written, level)
        at_the_time = audit_exchange(hand, gifts, last_hands, before_play, level, rules).findings
        hindsight = sorted(
            {found.step or 0 for found in exchange.findings} - {found.step for found in at_the_time}
        )
    opening = Opening(dealt, exchange)
    starts = [_start(hand, table, holdings, exchange.leaders, passes_recorded) for holdings in doubts]
    return [Outset(start, findings, opening, hindsight) for start in starts]


def _start(
    hand: Hand, table: Table, holdings: Holdings, leaders: Collection[int], passes_recorded: bool
) -> Start:
    trick = table.seating.lead(min(leaders), seats_out(hand, table))
    return Start(GuandanState(table, holdings, trick), leaders, passes_recorded)


def _hand_over(gifts: list[Gift], holdings: Holdings, level: Level) -> tuple[Holdings, list[Finding]]:
    findings = []
    for number, gift in gifts:
        if gift.cards and gift.to is not None:
            before = _with_suits_in_doubt(holdings, gift.seat, gift.cards, level)
            after, lacking = before.take(gift.seat, gift.cards)
            if lacking:
                findings.append(finding("card_not_held.given", number, gift.seat, cards=str(gift.cards)))
            holdings = holdings if gift.refused else after.give(gift.to, gift.cards)
        elif gift.refused or gift.to is None:
            findings.append(finding("card_not_held.no_such_card", number, gift.seat, raw=gift.raw))
        else:  # A gift that may be mistyped is tried as any card that its giver holds.
            giver = holdings[gift.seat]
            fewer = Holding(giver.known, max(giver.count - 1, 0), giver.unseen)
            holdings = holdings.forgetting(giver.known).with_seat(gift.seat, fewer).give_unseen(gift.to, 1)
    return holdings, findings


def _with_suits_in_doubt(holdings: Holdings, giver: int, gift: Cards, level: Level) -> Holdings:
    """A gift without a suit may be any of the giver's cards of its rank, and may be played in that suit."""
    if not any_lack_suits([gift]):
        return holdings
    old = holdings[giver]
    alike = old.known.of_rank(gift.rank).without(level.wild)
    blurred = Holding(old.known - alike + alike.bare(), old.count, old.unseen, gone_bare=old.gone_bare)
    return holdings.forgetting(alike).placing(alike.bare()).with_seat(giver, blurred)
