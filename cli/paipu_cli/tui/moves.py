"""The move list. A move's place in it is its frame's index."""

from rich.cells import cell_len
from rich.text import Text
from textual.widgets import OptionList

from paipu.show.view import Frame
from paipu.show.view.transcript import GRADE_SIGNS
from paipu.words import say
from paipu_cli.tui import cards, palette
from paipu_cli.tui.cursor import Cursor, leads_of
from paipu_cli.tui.lines import fitted, name_within


class MoveList(OptionList, can_focus=False):
    _cursor: Cursor | None = None
    _listed: object = None
    """What the rows were made from. Most keys change none of it, and then only the highlight moves."""

    def show(self, cursor: Cursor | None) -> None:
        self._cursor = cursor
        if cursor is None:
            self._listed = None
            self.clear_options()
            return
        frames = cursor.hand.frames if cursor.match.seat is None else cursor.so_far
        if (listed := (cursor.match.id, frames, self.size.width)) != self._listed:
            self._listed = listed
            self.set_options(_rows(cursor, frames, self.size.width))
        self.highlighted = cursor.index
        self.call_after_refresh(self._centre)

    def on_resize(self) -> None:
        self.show(self._cursor)

    def _centre(self) -> None:
        self.scroll_to(y=(self.highlighted or 0) - self.size.height // 2, animate=False, immediate=True)


def _rows(cursor: Cursor, frames: list[Frame], width: int) -> list[Text]:
    leads, players = leads_of(frames), cursor.match.players
    names = min(max(map(cell_len, players)), (width + 1) // 3)
    return [
        Text.assemble(
            (f"{frame.step or '':>3}", palette.QUIET),
            ("┌" if index in leads else "│" if frame.trick else " ", palette.QUIET),
            fitted(_mark(frame), 2),
            ""
            if frame.seat is None
            else fitted(name_within(cursor.match, frame.seat, names), names).append(" "),
            _move(frame, width - names - 8),
        )
        for index, frame in enumerate(frames)
    ]


def _mark(frame: Frame) -> Text:
    """There is room for one mark, and a grade or a fault matters most."""
    sign = frame.expectation and GRADE_SIGNS.get(frame.expectation.grade)
    if sign:
        return Text(
            sign, palette.BADGES["mistake"] if "mistake" in frame.marks else palette.REMARKS["mistake"]
        )
    mark = max(frame.marks, key=lambda mark: mark in ("violation", "hindsight"), default=None)
    return Text(say(f"tui.mark.{mark}"), palette.BADGES[mark]) if mark else Text()


def _move(frame: Frame, width: int) -> Text:
    """Ranks alone, as players write a play down. Of the ways to put it, the first that fits is taken."""
    faces = cards.faces(frame.cards, (), frame.stands_for)
    each = [(face.stands_for or face.rank) + cards.WILD * face.wild for face in faces]
    # With no spaces between them, three tens would read 101010.
    ranks = [" ".join(each), "".join(rank.replace("10", "T") for rank in each)]
    if frame.type == "play" and frame.trick and each:
        ways, style = ranks, "bold"
    elif frame.to is not None and each and frame.stood:
        ways, style = [f"{ranks[0]} {frame.label}", say(f"tui.gift.{frame.type}", card=ranks[0])], ""
    elif frame.label:
        ways, style = (
            [*(f"{frame.label} {spelling}".strip() for spelling in ranks), frame.label],
            palette.QUIET,
        )
    else:
        ways, style = [ranks[0] or cards.with_pips(frame.text)], palette.QUIET
    return Text(next((way for way in ways if cell_len(way) <= width), ways[-1]), style)
