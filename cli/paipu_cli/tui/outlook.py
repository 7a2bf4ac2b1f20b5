"""The graph of a seat's expected result through the hand, as one line of bars."""

from rich.text import Text

from paipu.show.view import Frame
from paipu.words import say
from paipu_cli.tui import palette
from paipu_cli.tui.cursor import Cursor
from paipu_cli.tui.lines import name_within

_BARS = "▁▂▃▄▅▆▇█"
_NAME_WIDTH, _FIGURE_WIDTH = 12, 16


def outlook(cursor: Cursor, width: int) -> Text:
    """Of the seat that last had a choice, with a bar for each of its choices. Empty before a review."""
    played = cursor.as_played()
    choices = [(at, frame) for at, frame in enumerate(played.hand.frames) if frame.expectation]
    if not choices:
        return Text()
    latest = next((frame for at, frame in reversed(choices) if at <= played.index), choices[0][1])
    own = [frame for _, frame in choices if frame.seat == latest.seat]
    reach = max(1, *(abs(_value(frame)) for frame in own))
    line = Text(
        say("tui.outlook", who=name_within(cursor.match, latest.seat or 0, _NAME_WIDTH)) + " ", palette.QUIET
    )
    repeats = max(min((width - line.cell_len - _FIGURE_WIDTH) // len(own), 3), 1)
    for frame in own:
        bar = _BARS[round((_value(frame) / reach + 1) / 2 * (len(_BARS) - 1))]
        colour = palette.OUTCOME if _value(frame) > 0 else palette.LOSING
        colour = palette.REMARKS["mistake"] if "mistake" in frame.marks else colour
        line.append(bar * repeats, f"{colour} {palette.CURRENT}" if frame is latest else colour)
    return line.append(f" {_value(latest):+z.2f} {played.hand.unit}", palette.ACCENT)


def _value(frame: Frame) -> float:
    return frame.expectation.played if frame.expectation else 0
