"""The audit as users get it: every finding with its place and its sentence, and how much was checked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from paipu.findings import Finding
from paipu.log import Problem
from paipu.stats.sample import in_order
from paipu.tables import Tables
from paipu.tables.restore import restore_finding
from paipu.words import paragraph, printable, say

FINDING_SCHEMA = pl.Schema(
    {
        "source": pl.String(),
        "line": pl.Int64(),
        "match": pl.String(),
        "hand": pl.Int32(),
        "step": pl.Int32(),
        "seat": pl.Int8(),
        **dict.fromkeys(["code", "severity", "message", "field"], pl.String()),
    }
)


@dataclass(frozen=True)
class Audit:
    matches: int
    hands: int
    actions: int
    findings: pl.DataFrame
    coverage: pl.DataFrame

    def count(self, severity: str) -> int:
        return self.findings.filter(severity=severity).height

    def verdict(self) -> str:
        facts = {"violations": self.count("violation"), "hands": self.hands, "matches": self.matches}
        sentences = [say("audit.faulty" if facts["violations"] else "audit.clean", **facts)]
        if not self.matches:
            sentences = [say("audit.nothing")]
        if errors := self.count("error"):
            sentences.append(say("audit.errors", errors=errors))
        return paragraph(sentences)

    def extent(self) -> str:
        """How much the logs let us check."""
        with_actions = self.coverage.filter(pl.col("status") != "result_only")
        in_full = int(with_actions["all_cards_known"].sum())
        in_part = int(with_actions["hands"].sum()) - in_full
        parts = {"in_full": in_full, "in_part": in_part, "result_only": self.hands - in_full - in_part}
        return paragraph(
            [*(say(f"audit.{it}", hands=n) for it, n in parts.items() if n), say("audit.legality_only")]
        )


def audit(tables: Tables, problems: Sequence[Problem]) -> Audit:
    hands, actions = tables.hands.select(pl.len(), pl.col("actions").cast(pl.Int64).sum()).collect().row(0)
    matches = tables.matches.select(pl.len()).collect().item()
    return Audit(matches, hands, actions, findings_told(tables, problems), coverage_of(tables))


def coverage_of(tables: Tables) -> pl.DataFrame:
    """Every hand, counted or not, by how much of it the log records."""
    table = (
        tables.hands.group_by("game", "status")
        .agg(
            hands=pl.len(),
            all_cards_known=(pl.col("seats_known") == pl.col("seats")).sum(),
            with_violation=(~pl.col("valid")).sum(),
        )
        .collect()
    )
    return in_order(
        table, "status", ["played", "thrown_in", "result_only", "unfinished", "ruled", "position"], "game"
    )


def findings_told(tables: Tables, problems: Sequence[Problem]) -> pl.DataFrame:
    """What could not be read comes first, and then each match's findings in order."""
    rows = [_row(it.finding, it.source, it.line, it.match, None) for it in problems]
    return pl.DataFrame([*rows, *_rows_of_matches(tables)], FINDING_SCHEMA, orient="row")


def finding_line(row: dict[str, Any]) -> str:
    return say("audit.line", place=place_of(row), **row)


def place_of(row: dict[str, Any]) -> str:
    """Where a finding is, as `file:line: match, hand, step`."""
    file = row["source"] if row["line"] is None else f"{row['source']}:{row['line']}"
    within = [
        say(f"audit.{key}", value=row[key]) for key in ("match", "hand", "step") if row[key] is not None
    ]
    return printable(": ".join([file, say("audit.comma").join(within)]) if within else file)


def _rows_of_matches(tables: Tables) -> Iterator[tuple[Any, ...]]:
    matches = tables.matches.select("match", "source", "line", "players")
    for row in (
        tables.findings.join(matches, on="match", maintain_order="left").collect().iter_rows(named=True)
    ):
        yield _row(restore_finding(row), row["source"], row["line"], row["match"], row["players"])


def _row(
    found: Finding, source: str, line: int | None, match: str | None, players: Sequence[str | None] | None
) -> tuple[Any, ...]:
    told = (found.code, found.severity, found.sentence(players), found.facts.get("field") or None)
    return source, line, match, found.hand, found.step, found.seat, *told
