"""`paipu audit`"""

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import typer

from paipu.words import say
from paipu.words.errors import PaipuError
from paipu_cli.options import Format, OnlyHand, OnlyMatch, OutputFormat
from paipu_cli.output import UNREADABLE, VIOLATION_FOUND, json_safe, print_csv, show, until_pipe_closes, warn
from paipu_cli.reading import Input, InputRequest, library_of, reads_input

if TYPE_CHECKING:
    from paipu.audit.verdict import Told, Totals


@reads_input
def audit(
    read: InputRequest,
    match: OnlyMatch = None,
    hand: OnlyHand = None,
    format_: OutputFormat = Format.TEXT,
) -> None:
    """List every violation of the rules.

    Exits with 1 if there is one, and with 2 if some input could not be read.

    Example: paipu audit logs/ --rules tournament
    """
    given = read()  # Its tables are deleted with it, so it is kept until the findings are printed.
    if match is not None or hand is not None:
        match = _match_meant(given, match, hand)
    totals, findings = _audit_of(given, match, hand)
    _warn_of_idle_rules(read, totals)
    with until_pipe_closes():
        if format_ is Format.TEXT:
            _print_text(totals, findings, match, hand)
        elif format_ is Format.JSON:
            _print_json(totals, findings)
        else:
            _print_csv(findings)
    if totals.errors or totals.violations:
        raise typer.Exit(UNREADABLE if totals.errors else VIOLATION_FOUND)


def _match_meant(given: Input, match: str | None, hand: int | None) -> str:
    """What could not be read goes to standard error here, as it is no finding of that match."""
    library = library_of(given, PaipuError("nothing_selected"))
    return next(iter(library.choose(match, None))) if hand is None else library.point_at(match, hand, None)[0]


def _audit_of(given: Input, match: str | None, hand: int | None) -> "tuple[Totals, Iterator[Told]]":
    from paipu.stats.audit import each_finding, only_hand, totals_of

    problems = given.gathered.ingested.problems
    tables = given.tables if match is None else only_hand(given.tables, match, hand)
    return totals_of(tables, problems), each_finding(tables, problems if match is None else ())


def _warn_of_idle_rules(read: InputRequest, totals: "Totals") -> None:
    from paipu.rules.games import idle_flags

    games = sorted({game for game, _ in totals.rules})
    if games and (flags := idle_flags(read.settings().override, games)):
        warn(say("audit.idle_rules", flags=flags, games=games))


def _print_text(totals: "Totals", findings: Iterable["Told"], match: str | None, hand: int | None) -> None:
    from paipu.audit.verdict import finding_line

    row = None
    for row in findings:
        show(finding_line(row))
    if row:
        show("")
    show(totals.verdict(match, hand))
    if totals.matches:
        show(totals.rules_applied())
        show(totals.extent())
    if hint := totals.hint():
        show(hint)


def _print_json(totals: "Totals", findings: Iterable["Told"]) -> None:
    """A finding at a time, as there may be millions."""
    counts = json.dumps({"matches": totals.matches, "hands": totals.hands, "actions": totals.actions})
    print(counts.removesuffix("}"), end=', "findings": [')
    for number, row in enumerate(findings):
        row = {key: value for key, value in row.items() if key != "field" or value}
        print(", " if number else "", json_safe(json.dumps(row, ensure_ascii=False)), sep="", end="")
    print("]}")


def _print_csv(findings: Iterable["Told"]) -> None:
    from paipu.audit.verdict import FIELDS

    print_csv(FIELDS, (row.values() for row in findings))
