"""What is said of the current frame: its text, the outcome at the end, and its remarks."""

from rich.text import Text

from paipu.view import Remark
from paipu.view.transcript import SIGNS
from paipu.words import say
from paipu_cli.tui import palette
from paipu_cli.tui.cards import with_pips
from paipu_cli.tui.lines import stacked
from paipu_cli.tui.place import Place


def commentary(place: Place) -> Text:
    frame = place.frame
    step = say("tui.step", step=frame.step) + "  " if frame.step else ""
    told = Text.assemble((step, palette.QUIET), (with_pips(frame, place.match.players), "bold"))
    outcome = [Text(place.hand.outcome, palette.OUTCOME)] if place.index == place.last else []
    remarks = sorted(frame.remarks, key=lambda it: it.kind != "violation")
    return stacked([told, *outcome, *map(_remark, remarks)])


def _remark(remark: Remark) -> Text:
    kind = say(f"tui.remark.{remark.kind}")
    badge = palette.BADGES.get(remark.kind)
    tag = (f" {SIGNS[remark.kind]} {kind} ", badge) if badge else (kind, palette.QUIET)
    return Text.assemble(tag, " ", (remark.text, palette.REMARKS[remark.kind]))
