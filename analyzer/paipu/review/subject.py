"""A hand that is up for review, and whether it can be solved."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from paipu.cards import RANKS, Cards, any_lack_suits
from paipu.findings import violations
from paipu.log import Hand, Record
from paipu.log.shape import rules_for
from paipu.replay import HandReplay, replay_match
from paipu.review.model import Case, Skip
from paipu.view import Frame, HandView, MatchView
from paipu.view.match import view_of


@dataclass(frozen=True)
class Subject:
    """A `Case`, with what it takes to put its review into words."""

    match: MatchView
    view: HandView
    hand: Hand
    replay: HandReplay
    case: Case
    indices: Sequence[int]
    """Where each of the case's frames is in `view`."""

    def cards_before(self, frame: int) -> int:
        """How many cards were left at the table before a frame of the case."""
        return sum(self.case.frames[frame - 1].counts)


def subjects_of(match_id: str, record: Record, only: Container[int] | None = None) -> Iterator[Subject]:
    """`only` are the numbers of the hands wanted; the default is all."""
    rules = rules_for(record)
    replayed = replay_match(record.match, rules)
    match = view_of(match_id, record, only, replayed)
    for view in match.hands:
        hand, replay = record.match.hands[view.number - 1], replayed.hands[view.number - 1]
        moves = [index for index, frame in enumerate(view.frames) if frame.trick]
        indices = [min(moves, default=len(view.frames)) - 1, *moves]
        case = _case(match.game, rules, hand, replay, [view.frames[index] for index in indices])
        yield Subject(match, view, hand, replay, case, indices)


def _case(game: str, rules: Any, hand: Hand, replay: HandReplay, frames: list[Frame]) -> Case:
    skipped = _why_skipped(game, rules, hand, replay, frames)
    first = frames[1].seat if len(frames) > 1 else hand.position and hand.position.turn
    empty = (seat for seat, count in enumerate(frames[0].counts) if not count)
    return Case(
        game=game,
        rules=rules,
        frames=[] if skipped in ("violation", "level_unknown") else frames,
        level=RANKS[replay.facts.get("level") or "2"],
        landlord=replay.facts.get("landlord"),
        leader=first or 0,
        out=list(dict.fromkeys([*(hand.position.out if hand.position else ()), *empty])),
        skipped=skipped,
    )


def _why_skipped(game: str, rules: Any, hand: Hand, replay: HandReplay, frames: list[Frame]) -> Skip | None:
    if violations(replay.findings):
        return "violation"
    if game == "guandan" and not replay.facts.get("level"):
        return "level_unknown"
    if len(frames) == 1 and not hand.position:
        return "no_play"
    if game == "gandengyan":
        return "no_solver"
    held = frames[0].known_cards()
    if None in held:
        return "cards_unknown"
    if game == "guandan":
        return None
    played = [Cards.named(frame.cards) for frame in frames]
    if rules.straight_flush and any_lack_suits(filter(None, [*held, *played])):
        return "cards_unknown"
    return "landlord_unknown" if replay.facts.get("landlord") is None else None
