"""The help in the footer. It wraps, where Textual's own footer would cut keys off at 80 columns."""

from collections.abc import Mapping

from rich.text import Text
from textual.widget import Widget

from paipu.words import say
from paipu_cli.tui import palette
from paipu_cli.tui.lines import flowed, stacked


class KeyHelp(Widget):
    def __init__(self, keys: Mapping[str, str]) -> None:
        """`keys` gives, for each word under `tui.key`, the keys as they are printed."""
        super().__init__()
        self._keys = keys

    def render(self) -> Text:
        hints = (
            Text.assemble((keys, palette.ACCENT), " ", say(f"tui.key.{word}"))
            for word, keys in self._keys.items()
        )
        return stacked(flowed(hints, self.screen.size.width - self.gutter.width, "  "))
