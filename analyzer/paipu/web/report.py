"""The report: headline facts and the audit's verdict, then the charts and tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from paipu.charts import Chart, charts_of, render
from paipu.charts.levels import match_charts
from paipu.charts.look import WIDTH
from paipu.stats.audit import Audit, place_of
from paipu.stats.levels import climbing_matches
from paipu.stats.presentation import Presentation, cell, present
from paipu.stats.topics import Statistics
from paipu.words import printable, say

_MOST_FINDINGS, _MOST_ROWS, _MOST_MATCHES = 200, 200, 12


class Headline(NamedTuple):
    figure: str
    label: str
    detail: str


@dataclass(frozen=True)
class Panel:
    """A chart with its table folded away beneath it, or some tables that have no chart."""

    svg: Markup | None
    tables: Sequence[Presentation] = ()
    wide: bool = False


def report_page(sources: Sequence[str], audit: Audit, statistics: Statistics) -> str:
    pages = Environment(
        loader=PackageLoader("paipu.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals |= {"say": say, "place_of": place_of}
    pages.filters["printable"] = printable
    sample = statistics.sample
    matches = climbing_matches(sample.tables)
    shown = matches.tail(_MOST_MATCHES)
    faults = audit.findings.filter(pl.col("severity") != "note")
    return pages.get_template("report.html").render(
        sources=sources,
        rules=sample.tables.matches.select(pl.col("rules").unique().sort()).collect()["rules"].to_list(),
        headlines=list(_headlines(statistics)),
        audit=audit,
        faults=faults,
        notes=audit.findings.filter(severity="note"),
        most_findings=_MOST_FINDINGS,
        counted=say("table.counted", hands=sample.counted, excluded=sample.excluded),
        topics={topic: panels for topic in statistics.topics if (panels := _panels(statistics, topic))},
        matches=[Panel(_inline(chart)) for chart in match_charts(sample.tables, shown)],
        all_matches=matches.height,
    )


def _headlines(statistics: Statistics) -> Iterator[Headline]:
    tables = statistics.tables
    for row in tables["summary.games"].iter_rows(named=True):
        yield Headline(cell("hands", row), say("report.hands", **row), say("report.plays", **row))
    figures = [
        ("team_won", tables["summary.teams"].filter(team=0), "rate", "low"),
        ("bombs", tables["bombs.overall"], "per_hand", "mean_low"),
        ("double_wins", tables["levels.gains"].filter(pl.col("gain") > 2).head(1), "share", "low"),
        ("anti", tables["tribute.kinds"].filter(kind="anti"), "share", "low"),
        ("first_try", tables["levels.tries"].filter(pl.col("try") == 1), "rate", "low"),
    ]
    for key, table, column, interval in figures:
        for row in table.iter_rows(named=True):
            detail = "" if row[interval] is None else say("report.interval", interval=cell(interval, row))
            yield Headline(cell(column, row), say(f"report.{key}", **row), detail)


def _panels(statistics: Statistics, topic: str) -> list[Panel]:
    tables = {name: table for name, table in statistics.of_topic(topic).items() if table.height}
    shown = {name: present(name, table, _MOST_ROWS) for name, table in tables.items()}
    panels = [
        Panel(_inline(chart), [shown.pop(name)], wide=chart.size[0] > WIDTH)
        for name, chart in charts_of(tables).items()
    ]
    return [Panel(None, list(shown.values())), *panels] if shown else panels


def _inline(chart: Chart) -> Markup:
    """matplotlib has escaped the text within."""
    svg = render(chart, "svg").content.decode()
    label = Markup('<svg role="img" aria-label="{}"').format(chart.title)
    return label + Markup(svg.partition("<svg")[2])
