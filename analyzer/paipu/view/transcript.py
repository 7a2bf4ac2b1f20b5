"""A replay as plain text, and one position as text or as data."""

from collections.abc import Iterator
from typing import Any

import msgspec

from paipu.cards import RANK_NAMES
from paipu.log.codec import encode
from paipu.view.legal import legal_at
from paipu.view.model import Frame, HandView, MatchView
from paipu.view.seat import unseen_from
from paipu.words import printable, say

SIGNS = {"violation": "!", "note": "-", "comment": "#", "mistake": "?"}
_MARGIN = 6
_MOST_PLAYS = 40


def transcript(match: MatchView) -> Iterator[str]:
    """One line an action, with its step. What the log does not list has none."""
    yield match_heading(match)
    if not match.hands:
        yield say("tui.no_hands")
    for hand in match.hands:
        yield ""
        yield hand_heading(hand)
        yield from _holdings(match, hand.frames[0])
        for frame in hand.frames:
            if frame.type != "deal":
                yield f"{frame.step or '':>{_MARGIN - 2}}  {frame.text}"
            yield from _remarks(frame)
        yield hand.outcome


def position_text(match: MatchView, hand: HandView, index: int) -> Iterator[str]:
    """The table as it stood when the action of this frame was chosen, and then that action."""
    frame, before = hand.frames[index], hand.frames[max(index - 1, 0)]
    yield match_heading(match)
    yield hand_heading(hand)
    yield from _holdings(match, before)
    if match.seat is not None:
        unseen = unseen_from(hand, max(index - 1, 0), match.seat)
        yield say("view.counter_line", ranks=[f"{rank}×{count}" for rank, count in unseen.items() if count])
    if frame.type in ("play", "pass"):
        top = _to_beat(hand, index)
        yield say("view.to_beat", text=top.text) if top else say("view.on_lead")
    if index:
        yield say("view.next", step=frame.step, text=frame.text)
    yield from _remarks(frame)
    if (plays := legal_at(frame, before, hand.ranking)) is not None:
        yield say("view.legal_or_pass" if _to_beat(hand, index) else "view.legal_count", count=len(plays))
        for cards, reading in plays[:_MOST_PLAYS]:
            yield " " * _MARGIN + say("view.one_play", cards=cards, play=reading.as_fact())
        if len(plays) > _MOST_PLAYS:
            yield say("view.more_plays", more=len(plays) - _MOST_PLAYS)


def position_data(match: MatchView, hand: HandView, index: int) -> dict[str, Any]:
    """The same position, for a program. Cards that are unseen, or hidden from the viewing seat, are null."""
    frame, before = hand.frames[index], hand.frames[max(index - 1, 0)]
    plays, top = legal_at(frame, before, hand.ranking), _to_beat(hand, index)
    over = [{"kind": it.kind, "rank": RANK_NAMES[it.rank]} for it in frame.over]
    return {
        "match": match.id,
        "game": match.game,
        "rules": match.rules,
        "hand": hand.number,
        "step": frame.step or 0,
        "level": hand.level,
        "seat": frame.seat,
        "held": [
            " ".join(it) if len(it) == n else None for it, n in zip(before.held, before.counts, strict=True)
        ],
        "counts": before.counts,
        "over": top and {"seat": top.seat, "cards": " ".join(top.cards), "readings": over},
        "action": frame.action
        and msgspec.json.decode(encode(msgspec.structs.replace(frame.action, unknown=None))),
        "may_pass": top is not None,
        "legal_plays": plays
        and [{"cards": str(cards), "kind": it.kind, "rank": RANK_NAMES[it.rank]} for cards, it in plays],
    }


def _to_beat(hand: HandView, index: int) -> Frame | None:
    frame, top = hand.frames[index], hand.frames[max(index - 1, 0)].top
    follows = top is not None and (bool(frame.over) or frame.trick == hand.frames[top].trick)
    return hand.frames[top] if top is not None and follows else None


def match_heading(match: MatchView) -> str:
    return say("view.match", match=printable(match.id), game=match.game, rules=match.rules)


def hand_heading(hand: HandView) -> str:
    return say("view.and").join(filter(None, [say("view.hand", hand=hand.number), hand.title]))


def _holdings(match: MatchView, frame: Frame) -> Iterator[str]:
    for who, known, count in zip(match.players, frame.held, frame.counts, strict=True):
        parts = [" ".join(known), say("view.unseen", count=count - len(known)) if count > len(known) else ""]
        cards = say("phrase.comma").join(filter(None, parts)) or say("view.no_cards")
        yield " " * _MARGIN + say("view.holds", who=who, cards=cards)


def _remarks(frame: Frame) -> Iterator[str]:
    return (f"{' ' * _MARGIN}{SIGNS[remark.kind]} {remark.text}" for remark in frame.remarks)
