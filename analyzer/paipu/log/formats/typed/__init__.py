"""Reads hands as people type them, in Chinese or in English."""

import re
from collections.abc import Iterator
from itertools import islice

from paipu.log import Problem, Record
from paipu.log.formats import sheets
from paipu.log.formats.reader import Reader
from paipu.log.formats.text import lines_in
from paipu.log.formats.typed.draft import drafts_in, names_a_game
from paipu.log.formats.typed.lines import statements_in
from paipu.log.formats.typed.matches import read_match
from paipu.log.formats.typed.statements import HAND
from paipu.log.formats.typed.vocabulary import FIELDS, ROLES, VERBS

_LINES_TRIED, _LONGEST_TRIED = 12, 200
#: A seat and what it does, with no more cells beside them as a sheet's row would have.
_BY_A_ROLE = re.compile(rf"{ROLES.pattern}(?:[^,\t]{{0,12}}:|\s|[\d对不过]|{VERBS.pattern})", re.IGNORECASE)
_ANY_STATEMENT = re.compile(
    rf"{HAND}|{FIELDS.pattern}\s*:|[^\s:,]{{1,20}}[^:,]{{0,12}}:|\S{{1,12}} [\d对两不过TJQKA]", re.IGNORECASE
)


def recognises(head: str) -> bool:
    """By a line that names the game with statements after it, or by several that begin with 我."""
    texts = (
        line
        for line in head[:20_000].split("\n")
        if line.strip() and not line.lstrip().startswith(("#", "//"))
    )
    lines = [line[:_LONGEST_TRIED].partition("{")[0] for line in islice(texts, _LINES_TRIED)]
    statements = [statement for line in lines for statement in statements_in(line)]
    by_roles = sum(bool(_BY_A_ROLE.match(statement)) for statement in statements)
    if any(map(names_a_game, lines[:4])):
        is_followed = len(lines) == 1 or by_roles or any(map(_ANY_STATEMENT.match, statements[1:]))
        return bool(is_followed) and not sheets.recognises(head)
    return by_roles >= 2 and 2 * by_roles >= len(statements)


def read(blocks: Iterator[str], source: str) -> Iterator[Record | Problem]:
    for draft in drafts_in(lines_in(blocks)):
        yield from read_match(draft, source)


#: Its JSON may look like a log's, and its lists like a sheet's rows.
READER = Reader("typed", recognises, read, precedence=-1)
