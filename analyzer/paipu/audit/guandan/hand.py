"""Replays one Guandan hand, and checks the result that the log gives it."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TypeVar

from paipu.audit.cardplay import CardPlay
from paipu.audit.deal import cards_in
from paipu.audit.guandan.exchange import LastHands
from paipu.audit.guandan.start import Opening, open_hand
from paipu.audit.guandan.suits import SuitSearch
from paipu.audit.notes import notes_on
from paipu.audit.outcome import HandReplay, SeatReplay, in_order, status_of
from paipu.audit.position import guess_notes, guessed_out
from paipu.audit.recovery import best_story
from paipu.audit.result import left_fault, score_line_fault
from paipu.audit.telling import Outset
from paipu.log import Hand
from paipu.rules.cards import RANK_NAMES, RANKS, Rank, any_lack_suits
from paipu.rules.findings import Finding, finding
from paipu.rules.guandan import HAND_SIZE, PACK, SEATS, Rules, table_for, tribute
from paipu.rules.guandan.ladder import gain
from paipu.rules.guandan.level import LEVELS
from paipu.rules.guandan.seating import Finish, finishes, partner_of, team_of

_T = TypeVar("_T")


@dataclass(slots=True)
class Ending:
    """What a hand hands on to the match."""

    levels: Sequence[Rank]
    """The levels that its plays fit."""
    finishes: frozenset[Finish]
    may_be_void: bool
    """The hand broke off with no result, so it may have been dealt again."""
    trusts_result: bool
    """A ruling, or play that breaks off, leaves the logged result unchecked."""


def sole(values: Collection[_T]) -> _T | None:
    """The one value, if there is just one."""
    return next(iter(values)) if len(values) == 1 else None


def replay_hand(
    hand: Hand,
    levels: Sequence[Rank],
    last_hands: LastHands,
    rules: Rules,
    passes_recorded: bool,
    recover: bool,
    unlogged: frozenset[str] = frozenset(),
) -> tuple[HandReplay, Ending]:
    """`levels` are those that it may have been played at. `unlogged` are the gifts that its log omits."""

    def outsets(told: Hand, level: Rank) -> list[Outset[Opening]]:
        return open_hand(told, hand, last_hands, LEVELS[level], rules, passes_recorded, unlogged)

    def first_fault(told: Hand, level: Rank) -> Finding | None:
        each = (next(iter(outset.start.play(told.actions).faults), None) for outset in outsets(told, level))
        return max(each, key=lambda fault: fault.step or 0 if fault else math.inf)

    @cache
    def with_suits(level: Rank) -> Hand:
        if not any_lack_suits(cards_in(hand)):
            return hand
        ranking = table_for(rules, level).ranking
        return SuitSearch(hand, LEVELS[level], ranking, partial(first_fault, level=level)).best()

    fitting = (
        _levels_that_fit(with_suits, levels, outsets) if len(levels) > 1 and hand.actions else list(levels)
    )
    claimed = RANKS[hand.level] if hand.level else None
    level = claimed if claimed in fitting else sole(fitting)
    read_at = fitting[0] if level is None else level
    story = best_story(
        with_suits(read_at),
        lambda told: outsets(told, read_at),
        lambda play: _result_fault(hand, play),
        recover,
    )
    play, opening = story.play, story.opening
    status = status_of(hand, played_out=play.is_over)
    if opening.exchange.assumed:
        _name_anti_tribute(story.findings, hand)
    guessed = guessed_out(hand, play)
    notes = [*guess_notes(guessed, story.steps), *opening.exchange.notes]
    findings = in_order([*story.findings, *notes, *notes_on(hand, status, rules.clock)])
    if claimed is None and len(levels) > 1 and hand.actions:
        findings.insert(0, finding("level_unknown.fits", levels=[RANK_NAMES[rank] for rank in fitting]))
    logged_order = hand.result.order if hand.result else None
    trusted = logged_order is not None and (hand.ruling is not None or not play.is_over)
    seen_out = tuple(None if seat in guessed else seat for seat in play.state.trick.out)
    order = logged_order if trusted and logged_order else seen_out
    known = finishes(order)
    replay = HandReplay(
        status, _seats(hand, opening, play, order, rules), story.steps, findings, state=play.state
    )
    replay.last_hand, replay.at_first_lead = opening.exchange.last_hand, opening.at_first_lead
    replay.facts = _facts(level, opening, known, rules)
    replay.facts["level_assumed"] = RANK_NAMES[fitting[0]]  # What the plays were read at, if unknown.
    if not hand.actions:
        replay.facts["tribute"] = None  # A deal shows what was due, and only actions what was done.
    if story.result_fault:
        findings.append(story.result_fault)
        known |= finishes(logged_order or order)
    if status == "result_only" and not story.findings:
        outs = [_seats_out(finish) for finish in known] if logged_order else []
        findings += filter(
            None, [score_line_fault(hand, PACK, [HAND_SIZE] * SEATS, outs, int(rules.tribute))]
        )
    may_be_void = not play.is_over and not logged_order
    return replay, Ending(fitting, known, may_be_void, hand.ruling is not None or status == "unfinished")


def _levels_that_fit(
    hand_at: Callable[[Rank], Hand],
    levels: Sequence[Rank],
    outsets: Callable[[Hand, Rank], list[Outset[Opening]]],
) -> list[Rank]:
    """Those under which the hand has the fewest faults."""
    counts = {
        level: min(
            len(outset.findings) + len(outset.start.play(hand_at(level).actions).faults)
            for outset in outsets(hand_at(level), level)
        )
        for level in levels
    }
    return [level for level, count in counts.items() if count == min(counts.values())]


def _name_anti_tribute(faults: Sequence[Finding], hand: Hand) -> None:
    """For a hand without tribute in a log that records it, where it is unseen who held the big jokers."""
    first = next((n for n, action in enumerate(hand.actions, start=1) if not action.refused), 0)
    for fault in faults:
        if (fault.code, fault.why) == ("out_of_turn", "lead") and (fault.step or 0) <= max(first, 1):
            fault.qualify("anti_tribute")


def _result_fault(hand: Hand, play: CardPlay) -> Finding | None:
    result, out = hand.result, play.state.trick.out
    if result is None or hand.ruling:
        return None
    # Referees list the two losers of a double win in either order, so only the seats out are compared.
    for place, said in enumerate(result.order or ()):
        if said is not None and (said != out[place] if place < len(out) else said in out):
            return finding(
                "wrong_result.order",
                said=[seat for seat in result.order or () if seat is not None],
                order=out,
            )
    return left_fault(hand, play)


def _seats_out(finish: Finish) -> set[int]:
    """The seats that had gone out when a hand ended so."""
    return (
        {finish.first, partner_of(finish.first)} if finish.last is None else set(range(SEATS)) - {finish.last}
    )


def _seats(
    hand: Hand, opening: Opening, play: CardPlay, order: tuple[int | None, ...], rules: Rules
) -> list[SeatReplay]:
    known = finishes(order)
    team = sole({finish.team for finish in known})
    points = sole({gain(finish.partner_place, rules) for finish in known})
    places, guessed = _places(order, sole(known)), guessed_out(hand, play)
    seats = []
    for seat in range(SEATS):
        won = None if team is None else team_of(seat) == team
        left = play.state.holdings[seat].cards if hand.actions and seat not in guessed else None
        seats.append(SeatReplay(team_of(seat), opening.dealt[seat], left, places.get(seat), won))
        if points is not None and won is not None:
            seats[seat].points = points if won else -points
    if last_hand := opening.exchange.last_hand:
        for role, holders in (
            ("payer", tribute.payers(last_hand)),
            ("receiver", tribute.receivers(last_hand)),
        ):
            for seat in holders:
                seats[seat].role = role
    return seats


def _places(order: tuple[int | None, ...], finish: Finish | None) -> dict[int, int]:
    if finish and finish.last is None:
        order = (finish.first, partner_of(finish.first))
    elif len(unplaced := set(range(SEATS)).difference(order)) == 1:
        last = unplaced.pop()
        order = tuple(last if seat is None else seat for seat in (*order, None)[:SEATS])
    return {seat: place for place, seat in enumerate(order, start=1) if seat is not None}


def _facts(level: Rank | None, opening: Opening, known: frozenset[Finish], rules: Rules) -> dict[str, object]:
    exchange = opening.exchange
    last_hand = exchange.last_hand
    return {
        "level": None if level is None else RANK_NAMES[level],
        "winner": sole({finish.team for finish in known}),
        "gain": sole({gain(finish.partner_place, rules) for finish in known}),
        "tribute": exchange.kind,
        "anti_tribute_chance": tribute.anti_tribute_chance(last_hand, rules) if last_hand else None,
    }
