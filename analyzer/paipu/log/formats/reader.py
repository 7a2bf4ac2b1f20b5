"""What a module of this package must have to be a log format."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from paipu.log import Problem, Record
from paipu.rules.options import Override

#: Given a file's lines from anywhere on, it counts those before one at which reading could start afresh.
StartFinder: TypeAlias = Callable[[Iterator[str]], int | None]


class Reader(NamedTuple):
    """A module's `READER`. Nothing else lists the formats."""

    name: str
    """The catalogues give its name in words, under `format.NAME`."""
    recognises: Callable[[str], bool]
    """Tells from the start of a file whether it is in this format."""
    read: Callable[[Iterator[str], str], Iterator[Record | Problem]]
    """Gives the matches of a file, from its text in blocks of whole lines, and its name."""
    precedence: int = 0
    """Where several readers recognise a file, the one with the lowest number reads it."""
    words: str = ""
    """The keys and words of a platform's JSON as it spells them. They are then read in any letter case."""
    read_under: Callable[[Iterator[str], str, Override | None], Iterator[Record | Problem]] | None = None
    """Takes the place of `read` where the user's rules say where each match ends."""
    near_miss: Callable[[str, str, bool], Problem | None] | None = None
    """Says what a file lacks to be in this format, from its start, its name and whether it was named."""
    has_dated_lines: bool = False
    """Whether its own lines may begin with dates, which must then not be taken for a logger's prefixes."""
    is_whole: Callable[[str], bool] | None = None
    """Tells whether a line is a whole record, which needs no line before it. A large file is cut at those."""
    first_start: StartFinder | None = None
    """Takes the place of `is_whole` where a record has many lines."""
