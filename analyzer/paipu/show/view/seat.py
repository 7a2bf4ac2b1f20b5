"""Seat view: only what one seat knew at each moment."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from paipu.log import Action
from paipu.rules.cards import FORGOTTEN, RANK_NAMES, read_cards
from paipu.show.view.model import Frame, HandView, MatchView, Remark
from paipu.show.view.players import seat_of


def as_seen_by(match: MatchView, who: int | str | None) -> MatchView:
    """The match without the cards that a seat or player could not see, or any text that reveals one."""
    if who is None:
        return match
    seat = seat_of(match.names, who)
    hands = [
        replace(
            hand,
            kitty=[],
            review=_readable(hand.review, seat),
            lines={},
            frames=[_seen(frame, seat) for frame in hand.frames],
        )
        for hand in match.hands
    ]
    return replace(match, hands=hands, seat=seat)


def unseen_from(hand: HandView, index: int, seat: int | None) -> dict[str, int]:
    """The card counter: how many of each rank are neither played by this frame nor in the seat's hand."""
    frame = hand.frames[index]
    played = [
        name
        for move in frame.state.history
        if move.type == "play"
        for name in move.cards or ()
        if name != FORGOTTEN
    ]
    own = frame.held[seat] if seat is not None else ()
    seen: Counter[str] = Counter(RANK_NAMES[read_cards(name).rank] for name in (*played, *own))
    return {rank: max(count - seen[rank], 0) for rank, count in hand.pack.items()}


def _readable(remarks: Sequence[Remark], seat: int) -> list[Remark]:
    return [
        remark if remark.seat == seat else Remark(remark.kind, remark.public or "", public=remark.public)
        for remark in remarks
        if remark.seat == seat or remark.public
    ]


def _seen(frame: Frame, seat: int) -> Frame:
    remarks, doubts = _readable(frame.remarks, seat), _readable(frame.doubts, seat)
    held = [cards if other == seat else [] for other, cards in enumerate(frame.held)]
    hidden = ("hindsight",) if frame.seat == seat else ("hindsight", "mistake")
    marks = [mark for mark in frame.marks if mark not in hidden]
    state, faced = frame.state.seen_by(seat), frame.faced and frame.faced.seen_by(seat)
    frame = replace(frame, state=state, faced=faced, held=held, remarks=remarks, doubts=doubts, marks=marks)
    if frame.action is None or frame.seat == seat:
        return frame
    frame.expectation = None
    if frame.public_text is not None:
        bare = Action(frame.action.seat, frame.action.type, refused=frame.action.refused)
        return replace(frame, text=frame.public_text, cards=(), stands_for=(), action=bare)
    return replace(frame, action=replace(frame.action, comment=None, tags=None, unknown=None))
