"""`paipu report`"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from paipu.words import paragraph, say
from paipu_cli.options import StorePath
from paipu_cli.output import new_file, show
from paipu_cli.reading import Input, exit_if_unreadable, reads_input, tell_problems, warn_of
from paipu_cli.reviewing import Effort, EffortOption, coach_of
from paipu_cli.storing import add_to, counts_of
from paipu_cli.studying import IncludeInvalid, Planner, SampleSize, shelf_of


@reads_input
def report(
    read: Callable[[], Input],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="The page to write.")] = Path(
        "report.html"
    ),
    title: Annotated[
        str | None, typer.Option("--title", metavar="TEXT", help="The heading of the page.")
    ] = None,
    store: StorePath = None,
    include_invalid: IncludeInvalid = False,
    sample: SampleSize = None,
    planner: Planner = False,
    graded: Annotated[
        int,
        typer.Option(
            "--graded",
            min=0,
            metavar="N",
            help="With --player: how many of its latest hands of a game to grade.",
        ),
    ] = 20,
    effort: EffortOption = Effort.QUICK,
) -> None:
    """Write the audit, the statistics and the charts as one offline page.

    With --player it opens with what that player's habits cost, and where they differ from its opponents'.

    Example: paipu report logs/ -o report.html --store store
    """
    from paipu.show.view import Library
    from paipu.show.web.report import report_page
    from paipu.stats.audit import audit
    from paipu.stats.losses import losses_of
    from paipu.stats.study import Terms
    from paipu.stats.topics import USUAL_TOPICS, statistics

    given = read()
    given.guard(output)
    ingested = given.gathered.ingested
    tell_problems(ingested)
    audited = audit(given.tables, ingested.problems)
    if not audited.matches:
        exit_if_unreadable(ingested)
    if store:
        merged = add_to(store, given.gathered)
        warn_of([*merged.doubled, *merged.remarks])
        ingested = replace(ingested, problems=[*ingested.problems, *merged.doubled])
    library = Library(given.gathered.batches, given.tables)
    player = given.selection.player
    topics = () if player is None else (*USUAL_TOPICS, "habits")
    counted = statistics(shelf_of(given), topics, Terms(include_invalid, sample, planner, rules_apart=True))
    losses = None if player is None else losses_of(player, shelf_of(given), coach_of(given, effort), graded)
    page = report_page(given.sources, audited, counted, library, player, title, losses)
    with new_file(output) as file:
        file.write(page.encode(errors="replace"))
    if store:
        added = say("command.ingested", store=store, **counts_of(merged, ingested.refused))
        show(paragraph([*(correction.sentence() for correction in merged.corrections), added]))
    show(audited.verdict())
    show(say("command.wrote_file", path=output.absolute()))
    exit_if_unreadable(ingested)
