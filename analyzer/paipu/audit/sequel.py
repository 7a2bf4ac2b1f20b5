"""Checks the actions that follow a gap in the log.

Any seat may have gone out in the gap, so neither the turns nor the end can be checked. A play must still be
a combination, of cards that its seat may hold, and must beat an opponent's play just before it.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from paipu.audit.guandan.suits import other_suits
from paipu.audit.outcome import ActionReplay, HandReplay
from paipu.log import Action, Hand
from paipu.rules.cards import Cards
from paipu.rules.combination import Reading, strongest_first
from paipu.rules.findings import Finding, finding
from paipu.rules.guandan import GuandanState
from paipu.rules.holdings import Holdings
from paipu.rules.move import TRICK_MOVES, Move
from paipu.rules.state import HandState


def sequel_of(hand: Hand, replay: HandReplay) -> tuple[list[ActionReplay], list[Finding]]:
    """`replay` is of the hand up to its first gap."""
    first, steps, faults = min(hand.gaps), [], []
    state, owner = replay.state and _loosened(replay.state), None
    trick = replay.state.trick_number if replay.state else 0
    with_a_gift = set(range(state.table.seats)) if state and _may_hide_gifts(hand, state) else set()
    for number, action in enumerate(hand.actions[first:], start=first + 1):
        if state and number - 1 in hand.gaps:
            state, owner, trick = replace(state, top=()), None, trick + 1
        if state is None or action.refused or action.type not in TRICK_MOVES:
            steps.append(ActionReplay(number, action))
        elif not action.cards:
            steps.append(ActionReplay(number, action, trick, over=state.top))
        else:
            if owner is not None and action.seat in (owner, state.table.seating.partners[owner]):
                state, trick = replace(state, top=()), trick + 1
            readings, fault = _read(state, action, action.cards)
            holdings, lacking = state.holdings.take(action.seat, action.cards)
            if lacking and lacking.size == 1 and action.seat in with_a_gift:
                with_a_gift.remove(action.seat)
            elif lacking:
                fault = finding("card_not_held.unseen", cards=str(action.cards), lacking=str(lacking))
            faults += [replace(fault, step=number, seat=action.seat)] if fault else []
            alternatives = readings if action.cards.forgotten and len(readings) > 1 else ()
            steps.append(
                ActionReplay(number, action, trick, None, next(iter(readings), None), state.top, alternatives)
            )
            history = (Move(action.seat, "play", action.cards),)
            state = replace(state, holdings=holdings, top=() if fault else readings, history=history)
            owner = action.seat
    if state and _is_ranking_a_guess(hand, state):
        faults = [fault for fault in faults if (fault.code, fault.why) == ("card_not_held", "unseen")]
    return steps, faults


def _may_hide_gifts(hand: Hand, state: HandState) -> bool:
    """An exchange that the log leaves out was only fitted to the play before the gap."""
    is_logged = {"tribute", "return"} <= {action.type for action in hand.actions}
    return isinstance(state, GuandanState) and state.table.rules.tribute and not is_logged


def _is_ranking_a_guess(hand: Hand, state: HandState) -> bool:
    """A level or a wild rank that the log leaves out was only fitted to the play before the gap."""
    if isinstance(state, GuandanState):
        return not hand.level
    return state.table.game == "doudizhu" and state.table.rules.wild == "drawn" and not hand.wild


def _loosened(state: HandState) -> HandState:
    """Cards may have changed hands in the gap, if it holds draws or may hold the tribute or the kitty."""
    table = state.table
    if state.last_play and table.game != "gandengyan":
        return state
    unseen = Holdings.dealt([None] * table.seats, [table.pack.size] * table.seats, table.pack_as_counted)
    return replace(state, holdings=unseen)


def _read(state: HandState, action: Action, written: Cards) -> tuple[Sequence[Reading], Finding | None]:
    """The readings by which it may be played under any suits, with those as written first."""
    others = other_suits(written, state.level, may_be_wild=True) if isinstance(state, GuandanState) else ()
    each = [state.read(action.seat, cards, action.kind, action.rank) for cards in (written, *others)]
    legal = [reading for readings, fault in each if not fault for reading in strongest_first(readings)]
    return (tuple(dict.fromkeys(legal)), None) if legal else each[0]
