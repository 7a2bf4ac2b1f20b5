"""`paipu audit`"""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

import typer

from paipu_cli.options import Format, OutputFormat
from paipu_cli.output import UNREADABLE, VIOLATION_FOUND, json_safe, print_csv, show, until_pipe_closes
from paipu_cli.reading import Request, reads_input

if TYPE_CHECKING:
    from paipu.verdict import Told, Totals


@reads_input
def audit(read: Request, format_: OutputFormat = Format.TEXT) -> None:
    """List every violation of the rules.

    Exits with 1 if there is one, and with 2 if some input could not be read.

    Example: paipu audit logs/ --rules tournament
    """
    if glance := read.glance():
        totals, findings = glance
    else:
        from paipu.stats.audit import each_finding, totals_of

        given = read()
        problems = given.gathered.ingested.problems
        totals, findings = totals_of(given.tables, problems), each_finding(given.tables, problems)
    with until_pipe_closes():
        {Format.TEXT: _print_text, Format.JSON: _print_json, Format.CSV: _print_csv}[format_](
            totals, findings
        )
    if totals.errors or totals.violations:
        raise typer.Exit(UNREADABLE if totals.errors else VIOLATION_FOUND)


def _print_text(totals: "Totals", findings: Iterable["Told"]) -> None:
    from paipu.verdict import finding_line

    row = None
    for row in findings:
        show(finding_line(row))
    if row:
        show("")
    show(totals.verdict())
    if totals.matches:
        show(totals.extent())


def _print_json(totals: "Totals", findings: Iterable["Told"]) -> None:
    """A finding at a time, as there may be millions."""
    counts = json.dumps({"matches": totals.matches, "hands": totals.hands, "actions": totals.actions})
    print(counts.removesuffix("}"), end=', "findings": [')
    for number, row in enumerate(findings):
        row = {key: it for key, it in row.items() if key != "field" or it}
        print(", " if number else "", json_safe(json.dumps(row, ensure_ascii=False)), sep="", end="")
    print("]}")


def _print_csv(_: "Totals", findings: Iterable["Told"]) -> None:
    from paipu.verdict import FIELDS

    print_csv(FIELDS, (row.values() for row in findings))
