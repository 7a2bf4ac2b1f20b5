"""Rewrites the docs' reference tables, in both languages, from the rules and the catalogue."""

import re
from collections.abc import Callable, Iterator
from contextvars import copy_context
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from paipu.log.formats.sheets.columns import HEADINGS
from paipu.rules.explain import explained_options, explained_sets
from paipu.rules.findings import VIOLATIONS
from paipu.rules.games import GAMES
from paipu.rules.options import spelt
from paipu.words import say, use_language

DOCS = Path(__file__).parents[1] / "docs"

Row = tuple[str, ...]


def option_rows(game: str) -> Iterator[Row]:
    yield say("rules.option_heading"), say("rules.value_heading"), say("rules.meaning_heading")
    for option, values in groupby(explained_options(game), itemgetter("option")):
        for row in values:
            value = f"`{spelt(row['value'])}`"
            if row["standard"]:
                yield f"`{option}`", say("rules.standard_value", value=value), row["meaning"]
            else:
                yield "", value, row["meaning"]


def set_rows(game: str) -> Iterator[Row]:
    yield say("rules.set_heading"), say("rules.for_heading"), say("rules.changes_heading")
    for row in explained_sets(game):
        changes = " ".join(f"`{option}={spelt(value)}`" for option, value in row["changes"].items())
        yield f"`{row['rules']}`", row["meaning"], changes


def violation_rows() -> Iterator[Row]:
    yield say("severity.violation"), say("rules.meaning_heading")
    for code in VIOLATIONS:
        yield f"`{code}`", say(f"view.offence.{code}")


def heading_rows() -> Iterator[Row]:
    """The headings that a score sheet's columns may have, for the Chinese page."""
    yield "表头", "也可以写成"
    for column, headings in HEADINGS.items():
        usual, *others = headings.split()
        yield usual, "、".join([*(other for other in others if not other.isascii()), f"`{column}`"])


#: Each page's generated tables. A table is found in its page by the first cell of its header.
TABLES: dict[str, list[Callable[[], Iterator[Row]]]] = {
    "findings.zh.md": [violation_rows],
    "score-sheets.zh.md": [heading_rows],
    **{
        f"{game}{suffix}": [partial(option_rows, game), partial(set_rows, game)]
        for game in GAMES
        for suffix in (".md", ".zh.md")
    },
}


def fresh_page(name: str) -> str:
    """The page with its tables made afresh. The caller's language stays as it is."""
    return copy_context().run(_with_fresh_tables, name)


def _with_fresh_tables(name: str) -> str:
    use_language("zh" if name.endswith(".zh.md") else "en")
    text = (DOCS / name).read_text("utf-8")
    for table in TABLES[name]:
        header, *rows = table()
        old = re.search(rf"^\| {header[0]} \|.*(\n\|.*)*", text, re.MULTILINE)
        assert old, f"{name} has no table headed {header[0]}"
        lines = [_line(header), "|---" * len(header) + "|", *map(_line, rows)]
        text = text.replace(old[0], "\n".join(lines))
    return text


def _line(row: Row) -> str:
    return f"| {' | '.join(row)} |"


if __name__ == "__main__":
    for page in TABLES:
        (DOCS / page).write_text(fresh_page(page), "utf-8", newline="\n")
