"""Draws cards: as faces two lines high where there is room, and on one line where there is not."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from rich.cells import cell_len
from rich.text import Text

from paipu.rules.cards import FORGOTTEN, RANK_NAMES, read_cards
from paipu.show.view.prose import drawn
from paipu.words import term
from paipu_cli.tui import palette
from paipu_cli.tui.lines import fitted, flowed

WILD = "*"
BACK = "▒"
_SUITS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
_JOKERS = {"SB": "☆", "HR": "★"}


@dataclass(frozen=True)
class Face:
    rank: str
    pip: str
    """Empty where the log gives no suit."""
    wild: bool
    stands_for: str

    def on(self, paper: str) -> str:
        ink = palette.RED_INK if self.pip in ("♥", "♦", "★") else palette.BLACK_INK
        return f"{ink} {palette.WILD_PAPER if self.wild else paper}"

    @property
    def corner(self) -> str:
        return self.pip + WILD * self.wild

    @property
    def use(self) -> str:
        return f"={self.stands_for}" if self.stands_for else ""

    def inline(self, *, repeats: bool) -> tuple[str, str]:
        """The card's text and style on one line. A rank that `repeats` is left out before a pip."""
        rank = "" if repeats and self.pip else self.rank
        return rank + self.corner + self.use, self.on(palette.PAPERS[0])


def short_rank(rank: str) -> str:
    return term("tui.rank", rank)


def faces(names: Sequence[str], wilds: Sequence[str], stands_for: Sequence[str | None] = ()) -> list[Face]:
    return [_face(name, name in wilds, use) for name, use in zip_longest(names, stands_for)]


def tall(cards: Sequence[Face], width: int, *, spaced: bool) -> list[Text]:
    """Cards that touch are told apart by their shade."""
    tiles = [_tile(card, palette.PAPERS[0 if spaced else n % 2]) for n, card in enumerate(cards)]
    tops, bottoms = (flowed((tile[row] for tile in tiles), width, " " * spaced) for row in (0, 1))
    return [line for pair in zip(tops, bottoms, strict=True) for line in pair]


def flat(cards: Sequence[Face]) -> list[Text]:
    """A piece for each run of one rank, which is written once: K♠♥♥."""
    runs = (run for _, run in groupby(cards, key=lambda card: (card.rank, card.wild, card.stands_for)))
    return [Text.assemble(*(card.inline(repeats=n > 0) for n, card in enumerate(run))) for run in runs]


def backs(count: int | None, width: int, *, tall: bool) -> list[Text]:
    """As many backs as fit, and their number. None is a number that is not known."""
    number = Text(f" ×{'?' if count is None else count}", palette.QUIET)
    count = 1 if count is None else count
    room = width - number.cell_len
    back, gap = (BACK * 2, " ") if tall and count * 3 <= room else (BACK, " " * (count * 2 <= room))
    row = Text(gap).join([Text(back, palette.BACK)] * min(count, room))
    if count <= 0:
        return []
    return [row, row + number] if tall else [row + number]


def with_pips(text: str) -> str:
    """A frame's or a remark's text, with its cards as the table shows them."""
    return drawn(text, lambda name: "".join(face.rank + face.pip for face in faces([name], ())))


def _face(name: str, wild: bool, stands_for: str | None) -> Face:
    if name == FORGOTTEN:
        return Face(name, "", False, "")
    rank = RANK_NAMES[read_cards(name).rank]
    pip = _JOKERS.get(rank) or _SUITS.get(name.removesuffix(rank), "")
    return Face(short_rank(rank), pip, wild or stands_for is not None, short_rank(stands_for or ""))


def _tile(card: Face, paper: str) -> tuple[Text, Text]:
    top = card.rank + card.use
    width = max(cell_len(top), 2)
    upper, lower = (Text(fitted(line, width).plain, card.on(paper)) for line in (top, card.corner))
    return upper, lower
