"""What is said beneath the table: a message from the app, the frame's text and remarks, and the hand's."""

from collections.abc import Iterator

from rich.text import Text

from paipu.show.view import Remark
from paipu.show.view.transcript import SIGNS
from paipu.words import paragraph, say
from paipu_cli.tui import palette
from paipu_cli.tui.cards import with_pips
from paipu_cli.tui.cursor import Cursor
from paipu_cli.tui.lines import stacked


def commentary(cursor: Cursor | None, message: str) -> Text:
    told = (line for line in (_told(cursor) if cursor else ()) if line.plain != message)
    return stacked([Text(message, palette.ACCENT), *told] if message else told)


def _told(cursor: Cursor) -> Iterator[Text]:
    frame, hand, at_the_end = cursor.frame, cursor.hand, cursor.index == cursor.last
    step = say("tui.step", step=frame.step) + "  " if frame.step else ""
    yield Text.assemble((step, palette.QUIET), (with_pips(frame.text), "bold"))
    yield from map(_remark, sorted(frame.remarks, key=lambda remark: remark.kind != "violation"))
    yield from map(_remark, frame.doubts)
    if hand.previous_order and frame.type in ("deal", "tribute", "return", "exchange"):
        yield Text(hand.previous_order, palette.QUIET)
    if at_the_end:
        yield Text(hand.outcome, palette.OUTCOME)
    if at_the_end and cursor.branch is None:
        yield Text(paragraph([hand.verdict.text, hand.verdict.extent]), palette.QUIET)
    if cursor.branch is None and (at_the_end or not cursor.index):
        yield from (Text(remark.text, palette.REMARKS[remark.kind]) for remark in hand.review)


def _remark(remark: Remark) -> Text:
    kind = "note" if remark.kind == "legal" else remark.kind
    name, badge = say(f"tui.remark.{kind}"), palette.BADGES.get(kind)
    tag = (f" {SIGNS[kind]} {name} ", badge) if badge else (name, palette.QUIET)
    return Text.assemble(tag, " ", (with_pips(remark.text), palette.REMARKS[kind]))
