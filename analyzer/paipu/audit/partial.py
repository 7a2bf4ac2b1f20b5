"""Audits hands that are only partly known: with cards forgotten, without suits, or with play missing."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from paipu.audit.deal import cards_in
from paipu.audit.outcome import ActionReplay, HandReplay, MatchReplay, in_order, numbered
from paipu.audit.sequel import sequel_of
from paipu.log import Action, Hand, Match
from paipu.rules.cards import any_lack_suits
from paipu.rules.findings import Finding, finding


def with_parts_unknown(match: Match, replay: Callable[[Match], MatchReplay]) -> MatchReplay:
    """The referee is given each hand up to its first gap, and what it finds is put in the log's own cards."""
    notes = [list(_notes(match.game, hand)) for hand in match.hands]
    if not any(notes):
        return replay(match)
    replayed = replay(replace(match, hands=[_for_the_referee(hand) for hand in match.hands]))
    of_the_match = [
        found for found in replayed.findings if not any(found in hand.findings for hand in replayed.hands)
    ]
    for hand, result, its_notes in zip(match.hands, replayed.hands, notes, strict=True):
        if its_notes:
            _complete(result, hand, its_notes)
    replayed.findings = numbered(replayed.hands) + of_the_match
    return replayed


def _notes(game: str, hand: Hand) -> Iterator[Finding]:
    groups = cards_in(hand)
    if game == "guandan" and any_lack_suits(groups):
        yield finding("assumed.no_suits")
    if forgotten := sum([cards.forgotten for cards in groups]):
        yield finding("assumed.forgotten", count=forgotten)
    for step in hand.gaps:
        yield finding("assumed.gap", step + 1 if step < len(hand.actions) else None)


def _for_the_referee(hand: Hand) -> Hand:
    """A forgotten gift or draw is one whose card the log does not give."""
    actions = hand.actions[: min(hand.gaps, default=None)]
    return replace(
        hand, actions=[replace(action, cards=None) if _is_blank(action) else action for action in actions]
    )


def _is_blank(action: Action) -> bool:
    return action.type != "play" and action.cards is not None and not action.cards.known


def _complete(replay: HandReplay, hand: Hand, notes: Sequence[Finding]) -> None:
    faults: Sequence[Finding] = ()
    if hand.gaps:
        steps, faults = sequel_of(hand, replay)
        replay.steps, replay.status = [*replay.steps, *steps], "position" if hand.position else "unfinished"
        replay.findings = [found for found in replay.findings if found.code != "unfinished"]
        for seat in replay.seats:
            seat.left = seat.cards_left = None
    replay.steps = [_as_logged(step, hand) for step in replay.steps]
    replay.findings = in_order([*replay.findings, *faults, *notes])
    for seat in replay.seats:
        seat.dealt = None if seat.dealt and seat.dealt.forgotten else seat.dealt


def _as_logged(step: ActionReplay, hand: Hand) -> ActionReplay:
    """A play with a forgotten card is not said to be any one of the things that it may have been."""
    action = hand.actions[step.number - 1] if step.number else step.action
    is_open = action.cards and action.cards.forgotten and step.alternatives
    return replace(step, action=action, reading=None if is_open else step.reading)
