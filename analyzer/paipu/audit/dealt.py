"""The state of a logged hand as it was dealt and at its first lead, with all that the audit could tell."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from paipu.audit.doudizhu.start import table_at
from paipu.audit.effects import change_in_count
from paipu.audit.outcome import HandReplay
from paipu.audit.position import seats_out
from paipu.log import Hand
from paipu.rules import doudizhu, gandengyan, guandan
from paipu.rules.cards import NO_CARDS, RANKS, Cards, total
from paipu.rules.doudizhu.auction import Auction, openers
from paipu.rules.doudizhu.state import with_handicap
from paipu.rules.gandengyan.state import hand_sizes
from paipu.rules.guandan.state import exchange_after
from paipu.rules.holdings import Holding, Holdings
from paipu.rules.move import TRICK_MOVES, Move
from paipu.rules.state import HandState
from paipu.rules.table import Table
from paipu.rules.trick import Trick


def as_dealt(game: str, hand: Hand, replay: HandReplay, rules: Any) -> HandState:
    if game == "guandan":
        return _guandan(hand, replay, rules)
    return _doudizhu(hand, replay, rules) if game == "doudizhu" else _gandengyan(hand, replay, rules)


def as_play_begins(state: HandState, replay: HandReplay) -> HandState | None:
    """After the cards that change hands without an action: the kitty, or gifts that the log leaves out."""
    if (
        isinstance(state, doudizhu.DoudizhuState)
        and state.auction
        and replay.facts.get("landlord") is not None
    ):
        return _with_kitty(state, replay)
    if replay.at_first_lead is None:
        return None
    # A seat whose deal is unseen is shown only if the play shows all of it.
    held = [
        cards if seat.dealt or cards.size == guandan.HAND_SIZE else None
        for cards, seat in zip(replay.at_first_lead, replay.seats, strict=True)
    ]
    holdings = Holdings.dealt(held, [guandan.HAND_SIZE] * guandan.SEATS, state.table.pack)
    return replace(state.in_play(), holdings=holdings)


def is_counted(hand: Hand, seat: int) -> bool:
    """Whether the log settles how many cards a seat holds. In a position, an unseen hand has any size."""
    if not hand.position or seat in hand.position.out:
        return True
    shown = (hand.deal, hand.result.left if hand.result else None)
    return any(hands[seat] is not None for hands in shown if hands)


def _guandan(hand: Hand, replay: HandReplay, rules: guandan.Rules) -> HandState:
    facts, last_hand = replay.facts, replay.last_hand
    table = guandan.table_for(rules, RANKS[facts.get("level") or facts["level_assumed"]])
    holdings = _holdings(hand, replay, table, [guandan.HAND_SIZE] * table.seats)
    logged = (action for action in hand.actions if action.type not in TRICK_MOVES and not action.refused)
    gifts, leader = tuple(Move(action.seat, action.type, to=action.to) for action in logged), 0
    held = [seat.dealt for seat in replay.seats if seat.dealt]
    if last_hand and len(held) == table.seats:
        due, leader = exchange_after(last_hand, held, table)
        # A log that stops before the first lead still owes the rest.
        if due[: len(gifts)] == gifts and all(action.type not in TRICK_MOVES for action in hand.actions):
            gifts = due
    elif gifts:
        leader = gifts[0].seat
    levels = (
        facts.get("level_0") and facts.get("level_1") and (RANKS[facts["level_0"]], RANKS[facts["level_1"]])
    )
    lead = _first_lead(hand, table, leader)
    return guandan.GuandanState(table, holdings, lead, gifts_due=gifts, last_hand=last_hand, levels=levels)


def _doudizhu(hand: Hand, replay: HandReplay, rules: doudizhu.Rules) -> HandState:
    layout, landlord = rules.layout, replay.facts.get("landlord")
    wild = RANKS.get(replay.facts.get("wild") or "")
    table = (
        table_at(replace(hand, wild=replay.facts.get("wild")), rules)
        if hand.position
        else doudizhu.table_for(rules)
    )
    holdings = _holdings(hand, replay, table, [layout.hand_size] * table.seats)
    lead = _first_lead(hand, table, landlord or 0)
    if hand.position:
        return doudizhu.DoudizhuState(table, holdings, lead, wild=wild, landlord=landlord)
    if landlord is not None and holdings[landlord].count == layout.hand_size + layout.kitty_size:
        # The logged deal includes the kitty. Until the auction ends, the landlord did not have it.
        whole = holdings[landlord].known
        kept = holdings.take(landlord, hand.kitty)[0][landlord].known if hand.kitty else NO_CARDS
        holding = Holding(kept, layout.hand_size, max(layout.hand_size - kept.size, 0))
        holdings = holdings.forgetting(whole).placing(kept).with_seat(landlord, holding)
    allowed = openers(hand.dealer, rules)
    first = next((action.seat for action in hand.actions if action.seat in allowed), allowed[0])
    auction = Auction.opened_by(first, rules)
    holdings = holdings.placing(hand.kitty or NO_CARDS)
    return doudizhu.DoudizhuState(table, holdings, lead, auction=auction, kitty=hand.kitty or None, wild=wild)


def _with_kitty(state: doudizhu.DoudizhuState, replay: HandReplay) -> HandState:
    landlord, facts = replay.facts["landlord"], replay.facts
    state = state.with_landlord(landlord, 1 if state.table.rules.auction == "none" else facts.get("bid"))
    state = replace(state, table=with_handicap(state.table, landlord, facts["handicap"]))
    seat, holding = replay.seats[landlord], state.holdings[landlord]
    known = seat.dealt if seat.dealt and seat.dealt.size == holding.count else holding.known
    # What was only worked out has no suits, so the logged cards are kept as far as they go.
    known += (seat.held or NO_CARDS).bare() - known.bare()
    holdings = state.holdings.forgetting(holding.known).placing(known)
    holding = replace(holding, known=known, unseen=max(holding.count - known.size, 0))
    return replace(state, holdings=holdings.with_seat(landlord, holding))


def _gandengyan(hand: Hand, replay: HandReplay, rules: gandengyan.Rules) -> HandState:
    table, dealer = gandengyan.table_for(rules, len(replay.seats)), replay.facts["dealer"] or 0
    sizes, listed = hand_sizes(table.seats, dealer), hand.talon.cards if hand.talon else ()
    size = len(listed) if hand.position else table.pack.size - sum(sizes)
    talon: Sequence[Cards | None] = [*listed, *[None] * size][:size]
    holdings = _holdings(hand, replay, table, sizes).placing(total(listed))
    return gandengyan.GandengyanState(table, holdings, _first_lead(hand, table, dealer), talon=tuple(talon))


def _first_lead(hand: Hand, table: Table, due: int) -> Trick:
    """The seat that leads in the log does so here. If none does, the seat that is `due` leads."""
    actors = (action.seat for action in hand.actions if action.type in TRICK_MOVES and not action.refused)
    return table.seating.lead(
        hand.position.turn if hand.position else next(actors, due), seats_out(hand, table)
    )


def _holdings(hand: Hand, replay: HandReplay, table: Table, sizes: Sequence[int]) -> Holdings:
    logged = hand.deal or [None] * table.seats
    hands = [
        shown if seat.dealt is None else seat.dealt for seat, shown in zip(replay.seats, logged, strict=True)
    ]
    if hand.position:
        sizes = [_guessed_count(hand, replay, table, seat) for seat in range(table.seats)]
    counts = [size if cards is None else cards.size for cards, size in zip(hands, sizes, strict=True)]
    return Holdings.dealt(hands, counts, table.pack_as_counted)


def _guessed_count(hand: Hand, replay: HandReplay, table: Table, seat: int) -> int:
    """An unseen hand in a position is given what it plays, and a card more unless it goes out."""
    left = hand.result.left[seat] if hand.result and hand.result.left else None
    steps = [step for step in replay.steps if step.trick or step.action.type not in TRICK_MOVES]
    changes = [change_in_count(step, seat) for step in steps]
    if left is not None:
        return max(left.size - sum(changes), 0)
    stays_in = seat not in seats_out(hand, table) and replay.seats[seat].place is None
    return stays_in - sum(change for change in changes if change < 0)
