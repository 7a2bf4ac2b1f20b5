"""Seat view: only what one seat knew at each moment."""

from collections import Counter

from msgspec.structs import replace

from paipu.cards import RANK_NAMES, read_cards
from paipu.errors import PaipuError
from paipu.log import Action
from paipu.view.model import Frame, HandView, MatchView, Remark


def as_seen_by(match: MatchView, seat: int | None) -> MatchView:
    """The match with every card taken out that `seat` could not see, and all text that could tell of one."""
    if seat is None:
        return match
    if not 0 <= seat < len(match.players):
        raise PaipuError("no_such_seat_to_view", number=seat, last=len(match.players) - 1)
    hands = [
        replace(hand, kitty=[], lines={}, frames=[_seen(frame, seat) for frame in hand.frames])
        for hand in match.hands
    ]
    return replace(match, hands=hands, seat=seat)


def unseen_from(hand: HandView, index: int, seat: int | None) -> dict[str, int]:
    """The card counter: how many of each rank are neither played by this frame nor in the seat's hand."""
    played = [name for frame in hand.frames[: index + 1] if frame.trick for name in frame.cards]
    own = hand.frames[index].held[seat] if seat is not None else ()
    seen: Counter[str] = Counter(RANK_NAMES[read_cards(name).rank] for name in (*played, *own))
    return {rank: max(count - seen[rank], 0) for rank, count in hand.pack.items()}


def _seen(frame: Frame, seat: int) -> Frame:
    remarks = [
        remark if remark.seat == seat else Remark(remark.kind, remark.public or "", public=remark.public)
        for remark in frame.remarks
        if remark.seat == seat or remark.public
    ]
    held = [cards if other == seat else [] for other, cards in enumerate(frame.held)]
    marks = [mark for mark in frame.marks if mark != "mistake"]  # It was judged with all cards seen.
    frame = replace(frame, held=held, remarks=remarks, marks=marks)
    if frame.action is None or frame.seat == seat:
        return frame
    if frame.public_text is not None:
        bare = Action(frame.action.seat, frame.action.type, refused=frame.action.refused)
        return replace(frame, text=frame.public_text, cards=(), stands_for=(), action=bare)
    return replace(frame, action=replace(frame.action, comment=None, tags=None, unknown=None))
