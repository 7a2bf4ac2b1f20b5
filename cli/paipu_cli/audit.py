"""`paipu audit`"""

from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from paipu_cli.options import Format, OutputFormat
from paipu_cli.output import VIOLATION_FOUND, print_csv, print_json, show, until_pipe_closes
from paipu_cli.reading import Input, exit_if_unreadable, reads_input

if TYPE_CHECKING:
    from paipu.stats.audit import Audit


@reads_input
def audit(read: Callable[[], Input], format_: OutputFormat = Format.TEXT) -> None:
    """List every violation of the rules.

    Exits with 1 if there is one, and with 2 if some input could not be read.

    Example: paipu audit logs/ --rules tournament
    """
    from paipu.stats.audit import audit as audit_of

    given = read()
    result = audit_of(given.tables, given.gathered.ingested.problems)
    with until_pipe_closes():
        _print(result, format_)
    exit_if_unreadable(given.gathered.ingested)
    if result.count("violation"):
        raise typer.Exit(VIOLATION_FOUND)


def _print(result: "Audit", format_: Format) -> None:
    from paipu.stats.audit import finding_line

    findings = result.findings
    if format_ is Format.JSON:
        counts = {"matches": result.matches, "hands": result.hands, "actions": result.actions}
        rows = [{key: it for key, it in row.items() if key != "field" or it} for row in findings.to_dicts()]
        print_json({**counts, "findings": rows})
    elif format_ is Format.CSV:
        print_csv(findings.columns, findings.iter_rows())
    else:
        for row in findings.iter_rows(named=True):
            show(finding_line(row))
        if findings.height:
            show("")
        show(result.verdict())
        if result.matches:
            show(result.extent())
