"""The statements of a file, sorted into matches and hands before any is understood."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from paipu.log.formats.typed.lines import split, statements_in
from paipu.log.formats.typed.seating import key_of
from paipu.log.formats.typed.statements import Statement, parsed
from paipu.log.formats.typed.vocabulary import GAMES, PUZZLE, SETTINGS
from paipu.words.errors import PaipuError

#: More would not fit into a match.
_MOST_STATEMENTS = 200_000
#: These fields are about the whole match, wherever they stand.
_OF_THE_MATCH = ("id", "played_at", "players", "rules", "forbidden", "passes")
_HEADING = re.compile(
    rf"{GAMES.pattern}(?:$|[\s:,#{{\d]|{SETTINGS.pattern}|{PUZZLE.pattern}|.人)", re.IGNORECASE
)


class Said(NamedTuple):
    line: int
    statement: Statement
    more: dict[str, Any]
    comments: list[str]


@dataclass
class Draft:
    """Of one hand, or of what a match says before and beside its hands."""

    said: list[Said] = field(default_factory=list)
    errors: list[tuple[int, PaipuError]] = field(default_factory=list)

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Notes an error, and goes on after the block."""
        try:
            yield
        except PaipuError as error:
            self.errors.append((line, error))


@dataclass
class MatchDraft(Draft):
    hands: list[Draft] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    """The names met so far."""
    size: int = 0
    is_a_heading: bool = False
    """Whether it begins with a line that names a game, but cannot be read."""

    @property
    def hand(self) -> Draft:
        """The one being read. A match's first hand needs no heading of its own."""
        self.hands = self.hands or [Draft()]
        return self.hands[-1]

    @property
    def statements(self) -> list[Statement]:
        """Those of all its hands."""
        return [said.statement for hand in self.hands for said in hand.said]

    def add(self, said: Said) -> None:
        kind, subject = said.statement[:2]
        self.size += 1
        if self.size == _MOST_STATEMENTS:
            self.errors.append((said.line, PaipuError("typed.long_match", most=_MOST_STATEMENTS)))
        if self.size >= _MOST_STATEMENTS:
            return
        if (kind, subject) == ("field", "players"):
            self.labels |= set(re.split(r"[\s,、]+", said.statement.text)) - {""}
        if kind == "hand":
            self.hands.append(Draft())
        if kind not in ("game", "hand", "field", "gap"):
            self.labels |= {subject} if key_of(subject).startswith(":") else set()
        (self if kind == "game" or (kind == "field" and subject in _OF_THE_MATCH) else self.hand).said.append(
            said
        )

    def spaced(self, text: str) -> str:
        """A name that was met before may run into what its player does, as in 张三对3."""
        known = (label for label in self.labels if text.startswith(label) and not label.isascii())
        name = "" if ":" in text else max(known, key=len, default="")
        return f"{name} {text.removeprefix(name)}".strip()


def drafts_in(lines: Iterable[str]) -> Iterator[MatchDraft]:
    """The first has no game if the file does not begin with one."""
    match, last = MatchDraft(), None
    for number, text in enumerate(lines, start=1):
        try:
            line = split(text)
            statements = [parsed(match.spaced(statement)) for statement in line.statements]
        except PaipuError as error:
            if names_a_game(text):
                yield match
                match = MatchDraft(is_a_heading=True)
            (match.hand if match.said else match).errors.append((number, error))
            continue
        for place, statement in enumerate(statements, start=1):
            if statement.kind == "game":
                yield match
                match = MatchDraft()
            match.add(last := Said(number, statement, line.more if place == len(statements) else {}, []))
        if line.comment and last:
            last.comments.append(line.comment)
    yield match


def names_a_game(line: str) -> bool:
    return any(_HEADING.match(statement) for statement in statements_in(line[:200])[:1])
