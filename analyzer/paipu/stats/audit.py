"""What the audit found in the matches of some tables: its totals, and each finding in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from paipu.audit.verdict import FIELDS, Told, Totals, problems_told, told
from paipu.log import Problem
from paipu.stats.expressions import all_cards_known
from paipu.stats.misspelt import doubtful_names
from paipu.store.tables import Tables
from paipu.store.tables.restore import restore_finding

FINDING_SCHEMA = pl.Schema(
    dict.fromkeys(FIELDS, pl.String())
    | {"line": pl.Int64(), "hand": pl.Int32(), "step": pl.Int32(), "seat": pl.Int8()}
)
#: The notes which say that a result may count when it should not.
_IS_A_DOUBT = (pl.col("code") == "double_booked") | (pl.col("why") == "remark")


@dataclass(frozen=True)
class Audit(Totals):
    findings: pl.DataFrame


def audit(tables: Tables, problems: Sequence[Problem]) -> Audit:
    return Audit(**vars(totals_of(tables, problems)), findings=findings_told(tables, problems))


def totals_of(tables: Tables, problems: Sequence[Problem]) -> Totals:
    has_no_play = (pl.col("actions") == 0) & (pl.col("status") != "position")
    counts = [
        tables.matches.select(matches=pl.len()),
        tables.hands.select(
            hands=pl.len(),
            actions=pl.col("actions").cast(pl.Int64).sum(),
            result_only=has_no_play.sum(),
            in_full=(all_cards_known & ~has_no_play).sum(),
            scores_only=(has_no_play & (pl.col("game") != "guandan")).sum(),
            faulty_hands=(~pl.col("valid")).sum(),
        ),
        tables.findings.select(violations=(pl.col("severity") == "violation").sum()),
    ]
    totals = pl.concat([count.collect(engine="streaming") for count in counts], how="horizontal")
    causes = tables.findings.select(cause=pl.col("facts").str.json_path_match("$.cause")).drop_nulls()
    return Totals(
        **totals.row(0, named=True),
        errors=sum(problem.finding.severity == "error" for problem in problems),
        causes=dict(causes.group_by("cause").len().collect(engine="streaming").rows()),
        rules=tables.matches.select("game", "rules").unique().collect(engine="streaming").rows(),
    )


def only_hand(tables: Tables, match: str, hand: int | None) -> Tables:
    """The rows of one hand, with its match. With no `hand`, all those of the match."""
    matches, *others = tables.only([match])
    return Tables(matches, *(table if hand is None else table.filter(hand=hand) for table in others))


def findings_told(tables: Tables, problems: Sequence[Problem]) -> pl.DataFrame:
    rows = [tuple(finding.values()) for finding in each_finding(tables, problems)]
    return pl.DataFrame(rows, FINDING_SCHEMA, orient="row")


def each_finding(tables: Tables, problems: Sequence[Problem]) -> Iterator[Told]:
    """What could not be read comes first, and then each match's findings in order."""
    yield from problems_told([*problems, *doubtful_names(tables)])
    yield from _findings_kept(tables)


def doubts_about_results(tables: Tables) -> Iterator[Told]:
    """The notes that whoever reads the standings should know of."""
    yield from problems_told(doubtful_names(tables))
    yield from _findings_kept(tables._replace(findings=tables.findings.filter(_IS_A_DOUBT)))


def _findings_kept(tables: Tables) -> Iterator[Told]:
    faulted = tables.findings.select(pl.col("match").unique()).collect(engine="streaming").to_series()
    if faulted.is_empty():
        return
    matches = tables.only(faulted).matches.select("match", "source", "line", "players")
    findings = tables.findings.join(matches, on="match", maintain_order="left").collect(engine="streaming")
    for row in findings.iter_rows(named=True):
        yield told(restore_finding(row), row["source"], row["line"], row["match"], row["players"])
