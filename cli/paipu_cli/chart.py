"""`paipu chart`"""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paipu.errors import PaipuError, unknown_name
from paipu.words import say
from paipu_cli.options import IncludeInvalid, Topics
from paipu_cli.output import new_file, show, warn
from paipu_cli.reading import Input, exit_if_unreadable, reads_input, tell_problems

if TYPE_CHECKING:
    from paipu.charts import Chart
    from paipu.stats.topics import Statistics
    from paipu.tables import Tables

_MOST_MATCHES = 50


class PictureFormat(StrEnum):
    PNG = "png"
    SVG = "svg"
    PDF = "pdf"


@reads_input
def chart(
    read: Callable[[], Input],
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="DIR", help="The folder for the pictures.")
    ],
    topic: Topics = None,
    match: Annotated[
        str | None,
        typer.Option("--match", metavar="ID", help="Draw only this match's levels or points, hand by hand."),
    ] = None,
    include_invalid: IncludeInvalid = False,
    format_: Annotated[
        PictureFormat, typer.Option("--format", case_sensitive=False, help="The kind of picture.")
    ] = PictureFormat.PNG,
) -> None:
    """Draw the statistics as pictures, one file a chart.

    Example: paipu chart logs/ --topic levels -o charts/
    """
    import matplotlib

    from paipu.charts import render
    from paipu.stats.topics import check_topics, statistics

    check_topics(topics := topic or [])
    given = read()
    tell_problems(given.gathered.ingested)
    if match is not None:
        charts = _chart_of_match(given.tables, match)
    else:
        charts = _all_charts(statistics(given.tables, topics, include_invalid=include_invalid))
    if not charts:
        exit_if_unreadable(given.gathered.ingested)
        raise PaipuError("nothing_to_draw")
    undrawable: set[str] = set()
    for name, it in charts.items():
        picture = render(it, format_.value)
        undrawable.update(picture.undrawable)
        given.guard(path := output / f"{name}.{format_}")
        with new_file(path) as file:
            file.write(picture.content)
    if undrawable:
        warn(
            say(
                "command.no_font",
                characters="".join(sorted(undrawable))[:20],
                cache=matplotlib.get_cachedir(),
            )
        )
    show(say("command.wrote_charts", n=len(charts), path=output))
    exit_if_unreadable(given.gathered.ingested)


def _all_charts(statistics: "Statistics") -> dict[str, "Chart"]:
    from paipu.charts import charts_of
    from paipu.charts.matches import match_charts, topic_of_match_charts

    charts: dict[str, Chart] = {}
    for game in statistics.games:
        sample, drawn = game.sample, list(charts_of(game.tables).values())
        if topic_of_match_charts(sample.game) in game.topics:
            matches = match_charts(sample.tables, sample.game, _MOST_MATCHES)
            drawn += matches.charts
            if matches.possible > _MOST_MATCHES:
                warn(say("command.more_matches", game=sample.game, shown=_MOST_MATCHES, all=matches.possible))
        charts |= {f"{sample.game}.{chart.name}": chart for chart in drawn}
    return charts


def _chart_of_match(tables: "Tables", match: str) -> dict[str, "Chart"]:
    from paipu.charts.matches import match_charts

    games = dict(tables.matches.select("match", "game").collect().iter_rows())
    if match not in games:
        raise unknown_name("match", match, games)
    charts = match_charts(tables.only([match]), games[match], most=1, shortest=1).charts
    return {f"{games[match]}.{chart.name}": chart for chart in charts}
