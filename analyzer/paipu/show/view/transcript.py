"""A replay as plain text."""

from collections.abc import Iterator

from paipu.show.view.model import Frame, HandView, MatchView, Remark
from paipu.show.view.prose import as_cards, side_by_side, written
from paipu.words import paragraph, printable, say

SIGNS = {
    "violation": "!",
    "note": "-",
    "legal": "-",
    "comment": "#",
    "advice": "=",
    "mistake": "?",
    "hindsight": "*",
}
GRADE_SIGNS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
INDENT = " " * 6


def transcript(match: MatchView) -> Iterator[str]:
    """One line for each action. A line has a step number only if the log lists that action."""
    yield match_heading(match)
    if not match.hands:
        yield say("view.no_hands")
    for hand in match.hands:
        yield ""
        yield hand_heading(hand)
        yield from holdings(match, hand.frames[0])
        for frame in hand.frames:
            # A transcript draws no table during play, so only the doubts of the deal need telling.
            doubts = frame.doubts if frame.type == "deal" else ()
            if frame.type != "deal" or frame.remarks or doubts:
                yield f"{frame.step or '':>4}  {written(frame.text)}"
            yield from map(remark_line, [*frame.remarks, *doubts])
            if frame.type == "exchange":
                yield from holdings(match, frame)
        yield hand.outcome
        yield paragraph([hand.verdict.text, hand.verdict.extent])
        yield from (written(remark.text) for remark in hand.review)
    yield ""
    yield match.source
    yield say("audit.legality_only")


def match_heading(match: MatchView) -> str:
    return say("view.match", match=printable(match.id), game=match.game, rules=match.rules)


def hand_heading(hand: HandView) -> str:
    return side_by_side(say("view.hand", hand=hand.number), hand.title, hand.previous_order)


def holdings(match: MatchView, frame: Frame) -> Iterator[str]:
    for who, known, count in zip(match.players, frame.held, frame.known_counts(), strict=True):
        if count is None:
            unseen = say("view.uncounted")
        else:
            unseen = say("view.unseen", count=count - len(known)) if count > len(known) else ""
        parts = [written(as_cards(" ".join(known))), unseen]
        cards = say("phrase.comma").join(filter(None, parts)) or say("view.no_cards")
        yield INDENT + say("view.holds", who=who, cards=cards)


def remark_line(remark: Remark) -> str:
    return f"{INDENT}{SIGNS[remark.kind]} {written(remark.text)}"
