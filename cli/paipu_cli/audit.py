"""`paipu audit`"""

from collections.abc import Callable

import typer

from paipu_cli.options import Format, OutputFormat
from paipu_cli.output import VIOLATION_FOUND, print_csv, print_json, show
from paipu_cli.reading import Input, exit_if_unreadable, reads_input


@reads_input
def audit(read: Callable[[], Input], format_: OutputFormat = Format.TEXT) -> None:
    """List every violation of the rules.

    Exits with 1 if there is one, and with 2 if some input could not be read.

    Example: paipu audit logs/ --rules tournament
    """
    from paipu.stats import audit as auditing

    given = read()
    result = auditing.audit(given.tables, given.gathered.ingested.problems)
    findings = result.findings
    if format_ is Format.JSON:
        rows = [{key: it for key, it in row.items() if key != "field" or it} for row in findings.to_dicts()]
        print_json(
            {"matches": result.matches, "hands": result.hands, "actions": result.actions, "findings": rows}
        )
    elif format_ is Format.CSV:
        print_csv(findings.columns, findings.iter_rows())
    else:
        for row in findings.iter_rows(named=True):
            show(auditing.finding_line(row))
        if findings.height:
            show("")
        show(result.verdict())
        if result.matches:
            show(result.extent())
    exit_if_unreadable(given.gathered.ingested)
    if result.count("violation"):
        raise typer.Exit(VIOLATION_FOUND)
