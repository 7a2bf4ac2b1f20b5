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
        str | None, typer.Option("--match", metavar="ID", help="Draw only this match's levels, hand by hand.")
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

    from paipu.charts import charts_of, render
    from paipu.stats.topics import read_topics, statistics

    topics = read_topics(topic or ())
    given = read()
    tell_problems(given.gathered.ingested)
    charts: list[Chart] = []
    if match is None:
        charts += charts_of(statistics(given.tables, topics, include_invalid=include_invalid).tables).values()
    if match is not None or "levels" in topics:
        charts += _match_charts(given.tables, match)
    if not charts:
        exit_if_unreadable(given.gathered.ingested)
        raise PaipuError("nothing_to_draw")
    undrawable: set[str] = set()
    for it in charts:
        picture = render(it, format_.value)
        undrawable.update(picture.undrawable)
        given.guard(path := output / f"{it.name}.{format_}")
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


def _match_charts(tables: "Tables", match: str | None) -> list["Chart"]:
    from paipu.charts.levels import match_charts
    from paipu.stats.levels import climbing_matches

    if match is not None:
        known = tables.matches.select("match").collect()["match"]
        if match not in known:
            raise unknown_name("match", match, known)
        tables = tables.only([match])
    matches = climbing_matches(tables, shortest=2 if match is None else 1)
    if matches.height > _MOST_MATCHES:
        warn(say("command.more_matches", shown=_MOST_MATCHES, all=matches.height))
    return list(match_charts(tables, matches.tail(_MOST_MATCHES)))
