"""The report: headline facts and the audit's verdict, then the charts and tables."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl
from markupsafe import Markup

from paipu.audit.verdict import place_of
from paipu.coach.grading.questions import paper_of
from paipu.coach.reviews import Request, recall
from paipu.show.charts import Chart, charts_by, render
from paipu.show.charts.look import WIDTH
from paipu.show.charts.matches import match_charts
from paipu.show.review import Reviewed, subjects_of
from paipu.show.review.marks import marked
from paipu.show.view import Library
from paipu.show.web.headlines import Headline, game_headlines, is_about, league_headlines, own_headlines
from paipu.show.web.pages import render_page
from paipu.show.web.prices import Prices, prices_of
from paipu.show.web.viewer import Packed
from paipu.stats.audit import Audit
from paipu.stats.digest import LEAGUE_TABLES, Digest, League
from paipu.stats.losses import Losses
from paipu.stats.portrait import Trait, traits_of
from paipu.stats.presentation import Presentation, cell
from paipu.stats.topics import GameStatistics, Statistics
from paipu.store.reviews import Kept
from paipu.words import say

_MOST_FINDINGS, _MOST_ROWS, _MOST_MATCHES = 200, 200, 12

#: With more rule sets than this, a table is clearer than a chart for each.
_MOST_RULE_SETS = 3

_NARROW_COLUMNS, _FEW_ROWS, _MOST_MEETINGS = 6, 6, 40
#: The page shows what is in these tables in another place.
_ELSEWHERE = ("summary.notable", "players.bombs")
#: These tables are clearer than their charts.
_READ_AS_TABLES = ("players.versus", *LEAGUE_TABLES)


@dataclass(frozen=True)
class Panel:
    """A chart with its table folded away beneath it, or some tables that have no chart."""

    svg: Markup | None
    tables: Sequence[Presentation] = ()
    wide: bool = False
    is_league_table: bool = False
    """It is shown whole, where another table would scroll."""


@dataclass(frozen=True)
class Section:
    """All about one game."""

    game: str
    rules: list[str]
    headlines: list[Headline]
    topics: dict[str, list[Panel]]
    matches: list[Panel]
    all_matches: int
    notable: list[dict[str, Any]]
    traits: list[Trait]
    """The habits of the player that the report is about."""
    prices: Prices | None
    league: League | None
    left_out: list[str]


def report_page(
    sources: Sequence[str],
    audit: Audit,
    statistics: Statistics,
    library: Library,
    player: str | None = None,
    title: str | None = None,
    losses: Losses | None = None,
) -> str:
    sections = [_section(game, player, losses) for game in statistics.games if game.study.rule_sets]
    faults = audit.findings.filter(pl.col("severity") != "note")
    notes = audit.findings.filter(severity="note")
    listed = pl.concat([faults.head(_MOST_FINDINGS), notes.head(_MOST_FINDINGS)]).filter(
        pl.col("severity") != "error"
    )
    examples = [example for section in sections for trait in section.traits for example in trait.examples]
    prices = [price for section in sections if section.prices for price in section.prices.dearest]
    examples += [example for price in prices for example in price.examples]
    examples += [example for section in sections for example in section.notable]
    places = [(example["match"], example["hand"]) for example in examples]
    places += listed.select("match", "hand").drop_nulls().rows()
    wanted: dict[str, set[int]] = defaultdict(set)
    for match, hand in places:
        wanted[match].add(hand)
    if losses:
        _show_grades(library, wanted, statistics.games[0].study.shelf.kept)
    packed = Packed(library.parts(wanted))
    return render_page(
        "report.html",
        title=title or say("report.title"),
        verdict=audit.verdict(),
        only_results=bool(sections) and all(section.league for section in sections),
        sources=sources,
        audit=audit,
        faults=faults,
        notes=notes,
        is_doubtful=bool(audit.findings.filter(pl.col("code") != "ruling").height),
        most_findings=_MOST_FINDINGS,
        counted=statistics.extent(),
        sections=sections,
        packed=packed,
        all_packed=packed.hands >= set(places),
        player=player,
        place_of=place_of,
        cell=cell,
        start="",
        left_out="",
    )


def _show_grades(library: Library, hands: Mapping[str, set[int]], kept: Kept) -> None:
    for match, record in library.records(list(hands)):
        for hand in subjects_of(match, record, hands[match], graded=False):
            # The player need not be the one whose cards the log gives.
            subject = replace(hand, paper=paper_of(hand.course))
            if graded := recall(kept, Request(match, subject.view.number, subject.paper)):
                library.show_instead(match, marked(Reviewed(subject, graded, None)))


def _section(game: GameStatistics, player: str | None, losses: Losses | None) -> Section:
    study, tables, digest = game.study, game.tables, Digest(game)
    topics = {
        topic: panels for topic, named in digest.topics.items() if (panels := _panels(digest, named, player))
    }
    if player is not None:
        headlines = own_headlines(digest.tables, player, study.counted)
    else:
        headlines = league_headlines(digest.league) if digest.league else game_headlines(tables)
    matches = match_charts(study.tables, study.game, _MOST_MATCHES)
    return Section(
        study.game,
        study.rule_sets,
        list(headlines),
        topics,
        [Panel(_inline(chart)) for chart in matches.charts],
        matches.possible,
        tables["summary.notable"].to_dicts(),
        [] if player is None else list(traits_of(player, study, tables["habits.rates"])),
        prices_of(player, study.game, losses) if player is not None and losses else None,
        digest.league,
        digest.left_out,
    )


def _panels(digest: Digest, topic: Mapping[str, pl.DataFrame], player: str | None) -> list[Panel]:
    """Small tables without a chart go together in the first panel. The rest keep their order."""
    tables = {
        name: _first(player, table)
        for name, table in topic.items()
        if digest.informs(name) and name not in _ELSEWHERE
    }
    small, panels = [], []
    for name, table in tables.items():
        shown = digest.present(name, table, _MOST_ROWS)
        wide = len(shown.headings) > _NARROW_COLUMNS
        charts, groups = (
            ([], 0) if name in _READ_AS_TABLES else charts_by({name: table}, "rules", _MOST_RULE_SETS)
        )
        if charts and groups <= _MOST_RULE_SETS:
            panels += [Panel(_inline(chart), [shown], wide=chart.size[0] > WIDTH) for chart in charts]
        elif name in LEAGUE_TABLES:
            panels.append(Panel(None, [shown], is_league_table=True))
        elif name == "standings.head_to_head":
            panels.append(Panel(None, [shown], wide, is_league_table=table.height <= _MOST_MEETINGS))
        elif wide or table.height > _FEW_ROWS:
            panels.append(Panel(None, [shown], wide))
        else:
            small.append(shown)
    return [Panel(None, small), *panels] if small else panels


def _first(player: str | None, table: pl.DataFrame) -> pl.DataFrame:
    """The rows of the player that the report is about come first, unless their order is a ranking."""
    if player is None or "player" not in table.columns or {"rating", "wins"}.intersection(table.columns):
        return table
    return table.sort(~is_about(player), maintain_order=True)


def _inline(chart: Chart) -> Markup:
    """The chart as an SVG element. It is safe as markup because matplotlib escapes the text within."""
    svg = render(chart, "svg").content.decode()
    label = Markup('<svg role="img" aria-label="{}"').format(chart.title)
    return label + Markup(svg.partition("<svg")[2])
