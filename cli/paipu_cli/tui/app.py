"""Puts the panels together, and turns keys into moves from place to place."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import on, work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import OptionList, Static

from paipu.coach.reviews import Coach
from paipu.show.view import Library, MatchView, as_seen_by
from paipu.show.view.model import Mark
from paipu.words import printable, say
from paipu.words.errors import PaipuError
from paipu_cli.tui.commentary import commentary
from paipu_cli.tui.counter import counter
from paipu_cli.tui.cursor import Cursor
from paipu_cli.tui.heading import hand_line, match_line
from paipu_cli.tui.help import Help
from paipu_cli.tui.keys import KeyHelp
from paipu_cli.tui.moves import MoveList
from paipu_cli.tui.outlook import outlook
from paipu_cli.tui.picker import Picker
from paipu_cli.tui.table import TablePanel

#: For each word of the help: its keys as they are printed, and the action that each key is bound to.
_KEYS = {
    "step": ("←→", {"left": "step(-1)", "right": "step(1)"}),
    "trick": ("↑↓", {"up": "trick(-1)", "down": "trick(1)"}),
    "hand": ("PgUp/Dn", {"pageup": "hand(-1)", "pagedown": "hand(1)"}),
    "ends": ("Home/End", {"home": "start", "end": "end"}),
    "bomb": ("b", {"b": "next('bomb')"}),
    "tribute": ("t", {"t": "next('tribute')"}),
    "violation": ("v", {"v": "next('violation')"}),
    "review": ("r", {"r": "review"}),
    "mistake": ("x", {"x": "next('mistake', 'hindsight')"}),
    "line": ("l", {"l": "line"}),
    "matches": ("m", {"m": "pick"}),
    "seat": ("s", {"s": "seat"}),
    "scroll": ("j/k", {"j": "scroll(1)", "k": "scroll(-1)"}),
    "help": ("?", {"question_mark": "help"}),
    "quit": ("q", {"q": "quit"}),
}
#: These keys can reveal hidden cards, so the help leaves them out when the seat is fixed.
_SEE_ALL = ("seat", "line")


class ReplayApp(App[None]):
    CSS_PATH = "replay.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(binding for _, actions in _KEYS.values() for binding in actions.items()),
        Binding("ctrl+c", "quit", priority=True),
    ]

    def __init__(
        self,
        library: Library,
        coach: Coach,
        match: str,
        hand: int = 1,
        index: int = 0,
        seat: int | str | None = None,
    ) -> None:
        """`hand` is a hand's number, and `index` a frame's. Given a `seat`, the app shows no other view."""
        super().__init__()
        self._library, self._fixed_seat, self._coach = library, seat, coach
        self._keys = {word: keys for word, (keys, _) in _KEYS.items() if seat is None or word not in _SEE_ALL}
        self._message = ""
        """What the app has to say of the last key, until the reader moves on."""
        self._open(library.view(match), hand, index, seat)

    def compose(self) -> ComposeResult:
        yield Static(id="match")
        yield Static(id="hand")
        with Horizontal(id="middle"):
            yield TablePanel()
            yield MoveList(id="moves")
        with VerticalScroll(id="remarks", can_focus=False):
            yield Static(id="commentary")
        yield Static(id="outlook")
        yield Static(id="counter")
        # Without Home and End, the help fits on two lines of 80 columns.
        yield KeyHelp({word: keys for word, keys in self._keys.items() if word != "ends"})

    def on_mount(self) -> None:
        self.title = say("view.page.title")
        self.query_one(MoveList).border_title = say("view.page.moves")
        self._draw()

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    def action_step(self, by: int) -> None:
        self._go(lambda cursor: cursor.at(cursor.index + by))

    def action_trick(self, by: int) -> None:
        self._go(lambda cursor: cursor.trick_on(by))

    def action_hand(self, by: int) -> None:
        self._go(lambda cursor: cursor.hand_on(by))

    def action_start(self) -> None:
        self._go(lambda cursor: cursor.at(0))

    def action_end(self) -> None:
        self._go(lambda cursor: cursor.at(cursor.last))

    def action_next(self, mark: Mark, *others: Mark) -> None:
        if self._cursor and (found := self._cursor.next_marked(mark, *others)):
            self._go(lambda _: found)
        elif mark == "mistake" and self._cursor and not self._cursor.hand.review:
            self._tell(say("tui.not_reviewed"))
        else:
            self._tell(say(f"tui.no_more.{mark}"))

    def action_line(self) -> None:
        if self._cursor and (found := self._cursor.other_line()):
            self._go(lambda _: found)
        else:
            self._tell(say("tui.no_line"))

    def action_review(self) -> None:
        if self._cursor and not any(worker.is_running for worker in self.workers):
            self._tell(say("tui.reviewing"))
            self._review(self._whole.id, self._hand_number)

    @work(thread=True)
    def _review(self, match: str, hand: int) -> None:
        from paipu.show.review import reviews, subjects_of
        from paipu.show.review.marks import marked

        ((_, record),) = self._library.records([match])
        for review in reviews(subjects_of(match, record, [hand], self._fixed_seat), 1, self._coach):
            self._library.show_instead(match, marked(review))
            self.call_from_thread(self._reviewed, match)

    def _reviewed(self, match: str) -> None:
        if self._cursor and match == self._whole.id:
            self._reopen(self._library.view(match), self._seen.seat)
        self._tell(say("tui.reviewed"))

    def action_scroll(self, by: int) -> None:
        for panel in self.query(VerticalScroll):
            panel.scroll_relative(y=by, animate=False)

    def action_seat(self) -> None:
        if self._fixed_seat is not None:
            return
        views = [None, *range(len(self._whole.players))]
        seat = views[(views.index(self._seen.seat) + 1) % len(views)]
        self._reopen(self._whole, seat)
        self._draw()

    def action_help(self) -> None:
        self.push_screen(Help(self._keys))

    def action_pick(self) -> None:
        self.push_screen(Picker(self._library.matches, self._whole.id, self._hand_number), self._picked)

    @on(OptionList.OptionSelected, "#moves")
    def _click(self, event: OptionList.OptionSelected) -> None:
        self._go(lambda cursor: cursor.at(event.option_index))

    @property
    def _hand_number(self) -> int:
        return self._cursor.hand.number if self._cursor else 1

    def _picked(self, choice: tuple[str, int] | None) -> None:
        if choice is None:
            return
        try:
            match, seat = self._library.view(choice[0]), self._seen.seat
            kept = seat if seat in range(len(match.players)) else None
            self._open(match, choice[1], 0, kept if self._fixed_seat is None else self._fixed_seat)
        except PaipuError as error:
            self._tell(printable(str(error)))
        self._draw()

    def _open(self, match: MatchView, hand: int, index: int, seat: int | str | None) -> None:
        seen, numbers = as_seen_by(match, seat), [view.number for view in match.hands]
        if numbers and hand not in numbers:
            raise PaipuError("no_such_hand", match=printable(match.id), hands=len(numbers), hand=hand)
        # The whole match is kept only to make another seat's view from. Nothing is drawn from it.
        self._whole, self._seen, self._message = match, seen, ""
        self._cursor = Cursor(seen, numbers.index(hand), 0).at(index) if numbers else None

    def _reopen(self, match: MatchView, seat: int | None) -> None:
        """Opens another view of the same match, at the same frame."""
        self._open(match, self._hand_number, self._cursor.as_played().index if self._cursor else 0, seat)

    def _go(self, move: Callable[[Cursor], Cursor]) -> None:
        if self._cursor:
            self._cursor, self._message = move(self._cursor), ""
            self._draw()

    def _draw(self) -> None:
        cursor, screen = self._cursor, self.screen_stack[0]
        texts = {
            "#match": match_line(self._seen, self.size.width - 2),
            "#hand": hand_line(cursor) if cursor else Text(say("view.no_hands")),
            "#commentary": commentary(cursor, self._message),
            "#outlook": outlook(cursor, self.size.width - 2) if cursor else Text(),
            "#counter": counter(cursor) if cursor else Text(),
        }
        for panel, text in texts.items():
            screen.query_one(panel, Static).update(text)
        screen.query_one("#outlook").display = bool(texts["#outlook"])
        screen.query_one("#remarks").scroll_home(animate=False)
        screen.query_one(TablePanel).show(cursor)
        screen.query_one(MoveList).show(cursor)
        screen.set_class(self.size.height >= 30, "roomy")

    def _tell(self, message: str) -> None:
        self._message = message
        self._draw()
