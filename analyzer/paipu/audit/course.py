"""The states that a logged hand went through, in the log's own order and with its own cards.

In a hand without a fault, each follows from the one before by the rules alone. After a fault, the state is
made to follow the audit's account of whose turn it was and how many cards were left.
"""

from collections.abc import Container, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from paipu.audit import replay_match
from paipu.audit.dealt import as_dealt, as_play_begins, is_counted
from paipu.audit.effects import Effect, Effects
from paipu.audit.outcome import ActionReplay, HandReplay
from paipu.log import Action, Hand, Record
from paipu.log.shape import rules_for
from paipu.rules.cards import NO_CARDS, Cards
from paipu.rules.doudizhu import DoudizhuState
from paipu.rules.findings import Finding
from paipu.rules.gandengyan import GandengyanState
from paipu.rules.move import TRICK_MOVES, Move
from paipu.rules.state import HandState
from paipu.rules.trick import NOBODY
from paipu.words.errors import PaipuError


class Moment(Struct):
    """One action, logged or inferred, between two states."""

    step: ActionReplay
    fault: Finding | None
    stood: bool
    """Whether it took effect. A refused action does not, and nor does one that the audit sets aside."""
    trick: int | None
    before: HandState
    """The hand as the acting seat faced it."""
    after: HandState
    has_choice: bool
    """Whether the seat was to play or pass, and the level, its count and the play to beat are all known."""
    count_as_logged: int | None = None
    """What the logged cards would leave the seat with, where the audit gives it another count."""

    @property
    def action(self) -> Action:
        return self.step.action


class Course:
    def __init__(self, game: str, hand: Hand, replay: HandReplay, rules: Any) -> None:
        self.hand, self.replay = hand, replay
        self.dealt = self.last = as_dealt(game, hand, replay, rules)
        self.table = self.dealt.table
        """As it is in the tricks."""
        is_level_known = self.table.level is None or bool(replay.facts.get("level"))
        self.is_ranking_known = is_level_known and not replay.facts.get("wild_assumed")
        self.uncounted = [seat for seat in range(self.table.seats) if not is_counted(hand, seat)]
        """The seats whose counts are guesses, as the log does not settle how many cards they hold."""
        self.moments: list[Moment] = []
        self.opens_at = _before_play(replay.steps, has_auction=isinstance(self.dealt, DoudizhuState))
        """How many moments come before play."""
        self.opened: HandState | None = None
        """The state just after them, if cards then changed hands without an action."""
        self._on_table: Effect | None = None
        self._trick: int | None = None
        self._walk(Effects(hand, replay))
        self.table = self.last.table

    def state_after(self, step: int | None) -> HandState:
        """The hand after that step of the log. 0 is the deal, and None is where the log ends."""
        numbers = [0, *(moment.step.number for moment in self.moments)]
        if step is not None and step not in numbers:
            raise PaipuError("state.no_such_step", step=step, steps=len(self.hand.actions))
        done = len(self.moments) if step is None else numbers.index(step)
        if self.hand.gaps and (step is None or step > min(self.hand.gaps)):
            raise PaipuError("state.after_gap", step=min(self.hand.gaps))
        if self.opened and done == self.opens_at:
            return self.opened
        return self.moments[done - 1].after if done else self.dealt

    def is_past_a_gap(self, step: ActionReplay) -> bool:
        """From there on, no seat's cards or count are sure."""
        return bool(self.hand.gaps) and (step.number or 0) > min(self.hand.gaps)

    def known_cards(self, state: HandState) -> list[Cards | None]:
        """Each seat's cards in a state of this hand, or None where they are not all known."""
        holdings = enumerate(state.holdings.seats)
        return [None if seat in self.uncounted else holding.cards for seat, holding in holdings]

    def _walk(self, effects: Effects) -> None:
        steps = self.replay.steps
        for index in range(len(steps) + 1):
            if index == self.opens_at:
                self.opened = as_play_begins(self.last, self.replay)
                self.last = self.opened or self.last
            if index < len(steps):
                count = self.last.holdings[steps[index].action.seat].count
                self.moments.append(self._moment(effects.at(index, count, self._trick)))
                self.last = self.moments[-1].after

    def _moment(self, effect: Effect) -> Moment:
        step, fault, stood, trick = effect[:4]
        action, before = step.action, self.last
        if action.type not in TRICK_MOVES:
            if action.type == "draw" and stood and not fault:
                self._on_table = self._trick = None
            return Moment(
                step, fault, stood, None, before, _after_other(before, step) if stood else before, False
            )
        if trick not in (None, self._trick):
            self._on_table, self._trick = None, trick
        before = _facing(before, effect)
        moment = Moment(step, fault, stood, trick, before, self.last, self._has_choice(effect))
        if stood:
            count = max(before.holdings[action.seat].count - len(action.cards or ()), 0)
            moment.after = _after_trick_move(before, step, count if effect.left is None else effect.left)
            moment.count_as_logged = None if effect.left in (None, count) else count
            self._on_table = effect if action.type == "play" else self._on_table
        return moment

    def _has_choice(self, effect: Effect) -> bool:
        """After a faulty play the audit lets more follow than the rules would, so nothing is said then."""
        is_in_turn = not (effect.fault and effect.fault.code in ("out_of_turn", "after_end"))
        if not (is_in_turn and self.is_ranking_known) or effect.step.action.seat in self.uncounted:
            return False
        if self.is_past_a_gap(effect.step):
            return False
        if self._on_table is None:
            return not effect.over
        leads = not effect.stood and not effect.over
        return not self._on_table.is_unsound_play and (leads or self._on_table.step.reading in effect.over)


def courses_of(record: Record, only: Container[int] | None = None) -> dict[int, Course]:
    """Audits a match, and gives its hands by number. `only` are those wanted; the default is all."""
    match, rules = record.match, rules_for(record)
    hands = enumerate(zip(match.hands, replay_match(match, rules).hands, strict=True), start=1)
    return {
        number: Course(match.game, *hand, rules) for number, hand in hands if only is None or number in only
    }


def _before_play(steps: Sequence[ActionReplay], *, has_auction: bool) -> int:
    """A play that is refused ends no auction."""
    in_tricks = [
        step.action.type in TRICK_MOVES and not (has_auction and step.action.refused) for step in steps
    ]
    first = in_tricks.index(True) if True in in_tricks else len(steps)
    if not has_auction:
        return first
    return max((index + 1 for index in range(first) if steps[index].action.type == "bid"), default=0)


def _facing(state: HandState, effect: Effect) -> HandState:
    """The state with the turn, and the play to beat, that the audit gives an action."""
    seat, trick = effect.step.action.seat, state.trick
    is_same_trick = effect.trick in (None, state.trick_number)
    if state.phase == "play" and seat == trick.turn and is_same_trick and tuple(effect.over) == state.top:
        return state
    if is_same_trick and trick.turn != NOBODY and seat not in trick.out and (effect.over or effect.stood):
        trick = trick.with_turn(seat)
    else:
        out = tuple(other for other in trick.out if other != seat)
        trick = state.table.seating.lead(seat, () if state.table.seating.is_over(out) else out)
    return replace(
        state.in_play(), trick=trick, top=tuple(effect.over), trick_number=effect.trick or state.trick_number
    )


def _after_trick_move(state: HandState, step: ActionReplay, left: int) -> HandState:
    action, holding = step.action, state.holdings[step.action.seat]
    if holding.count != (count := left + len(action.cards or ())):
        state = replace(state, holdings=state.holdings.with_seat(action.seat, replace(holding, count=count)))
    if action.type == "pass":
        return state.passed()
    move = Move(action.seat, "play", action.cards or NO_CARDS, None if step.alternatives else step.reading)
    return state.played(move, tuple(step.alternatives or filter(None, [step.reading])))[0]


def _after_other(state: HandState, step: ActionReplay) -> HandState:
    action = step.action
    move = Move(action.seat, action.type, action.cards, None, action.to, action.value)
    if isinstance(state, DoudizhuState) and action.type == "bid":
        return state.after_bid(move)
    if isinstance(state, GandengyanState) and (not state.talon or (step.number and action.cards)):
        # The card that the log has the seat draw is shown, even if it is not the talon's.
        holdings = state.holdings.forgetting(next(iter(state.talon), None) or NO_CARDS)
        state = replace(state, holdings=holdings, talon=(None, *state.talon[1:]))
    return state.made(move)
