"""Rewrites the table of commands in docs/commands.md from the command line's own help."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import typer

from paipu_cli.main import app

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
#: The page that explains each command.
_EXPLAINED_IN = {
    "demo": "#the-demo",
    "serve": "board.md",
    "review": "review.md",
    "hint": "review.md",
    "replay": "replay.md",
    "audit": "findings.md",
    "check": "disputes.md",
    "rules": "#finding-a-tables-rules",
    "report": "#reports-tables-and-charts",
    "stats": "statistics.md",
    "chart": "#reports-tables-and-charts",
    "find": "study.md",
    "sql": "export.md",
    "simulate": "#simulated-matches",
    "duel": "bots.md",
    "ingest": "store.md",
    "remove": "store.md",
    "export": "export.md",
    "schema": "#schemas-and-blank-sheets",
}


def rows() -> Iterator[str]:
    yield "| Job | Command | What it does | Example |\n|---|---|---|---|"
    program: Any = typer.main.get_command(app)
    for job, commands in groupby(program.commands.values(), lambda command: command.rich_help_panel):
        for place, command in enumerate(commands):
            summary, *_, example = (" ".join(paragraph.split()) for paragraph in command.help.split("\n\n"))
            link = f"[`{command.name}`]({_EXPLAINED_IN[command.name]})"
            yield f"| {'' if place else job} | {link} | {summary} | `{example.removeprefix('Example: ')}` |"


def fresh_page() -> str:
    text = PAGE.read_text("utf-8")
    table = re.search(r"^\| Job \|.*(\n\|.*)*", text, re.MULTILINE)
    assert table, f"{PAGE.name} has no table headed Job"
    return text.replace(table[0], "\n".join(rows()))


if __name__ == "__main__":
    PAGE.write_text(fresh_page(), "utf-8", newline="\n")
