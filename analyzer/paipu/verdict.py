"""The audit in words: each finding with its place and its sentence, and how much was checked."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from paipu.findings import Finding
from paipu.log import Problem
from paipu.words import paragraph, printable, say

#: A finding as users get it, with the keys `FIELDS`.
Told: TypeAlias = dict[str, Any]
FIELDS = ("source", "line", "match", "hand", "step", "seat", "code", "severity", "message", "field")


@dataclass(frozen=True)
class Totals:
    matches: int
    hands: int
    actions: int
    result_only: int
    """How many of the hands have no actions, as the lines of a score sheet do."""
    in_full: int
    """In how many of the others every card is known."""
    violations: int
    errors: int

    def verdict(self) -> str:
        facts = {"violations": self.violations, "hands": self.hands, "matches": self.matches}
        sentences = [say("audit.faulty" if self.violations else "audit.clean", **facts)]
        if not self.matches:
            sentences = [say("audit.nothing")]
        if self.errors:
            sentences.append(say("audit.errors", errors=self.errors))
        return paragraph(sentences)

    def extent(self) -> str:
        """How much the logs let us check."""
        in_part = self.hands - self.in_full - self.result_only
        parts = {"in_full": self.in_full, "in_part": in_part, "result_only": self.result_only}
        return paragraph(
            [*(say(f"audit.{it}", hands=n) for it, n in parts.items() if n), say("audit.legality_only")]
        )


def told(
    found: Finding, source: str, line: int | None, match: str | None, players: Sequence[str | None] | None
) -> Told:
    place = source, line, match, found.hand, found.step, found.seat
    words = (
        found.code,
        found.severity,
        found.sentence(players, open_hands=True),
        found.facts.get("field") or None,
    )
    return dict(zip(FIELDS, place + words, strict=True))


def problems_told(problems: Iterable[Problem]) -> Iterator[Told]:
    return (told(it.finding, it.source, it.line, it.match, None) for it in problems)


def finding_line(row: Told) -> str:
    return say("audit.line", place=place_of(row), **row)


def place_of(row: Told) -> str:
    """Where a finding is, as `file:line: match, hand, step`."""
    file = row["source"] if row["line"] is None else f"{row['source']}:{row['line']}"
    return printable(f"{file}: {within}" if (within := place_in_match(row)) else file)


def place_in_match(row: Told) -> str:
    """As much of `match, hand, step` as the row has."""
    keys = [key for key in ("match", "hand", "step") if row[key] is not None]
    return say("audit.comma").join(say(f"audit.{key}", value=row[key]) for key in keys)
