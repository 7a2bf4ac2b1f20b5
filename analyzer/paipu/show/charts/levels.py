"""The charts of levels that are more than bars: a match's climb, and the chance to win from each standing."""

from functools import partial
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from paipu.log.names import team_names_in
from paipu.rules.cards import ACE, NATURAL_RANKS, RANK_NAMES, RANKS
from paipu.rules.cards.ranks import TWO
from paipu.rules.guandan.seating import TEAMS
from paipu.show.charts.look import BLUE, FAINT, INK, MUTED, ORANGE, Chart
from paipu.show.charts.plots import shortened
from paipu.words import printable, say, term

_LEVEL_LABELS = [term("rank", RANK_NAMES[rank]) for rank in NATURAL_RANKS]
_TEAM_STYLES = ((BLUE, "-"), (ORANGE, (0, (4, 1.5))))
_MARKS: dict[str, dict[str, Any]] = {
    "try": {"marker": "o", "ms": 8, "mfc": "white", "mew": 1.8},
    "win": {"marker": "*", "ms": 16},
    "fall": {"marker": "v", "ms": 10},
}
#: The teams' lines are set a little apart, so that equal levels do not hide one another.
_APART = 0.08
#: A cell of the observed map is drawn at full size from this many hands on.
_ENOUGH_HANDS = 30


def climb_chart(hands: pl.DataFrame, players: list[str | None] | None, name: str, shown_as: str) -> Chart:
    """`hands` are one match's, as `progress` gives them."""
    sample = say("chart.match.sample", n=hands.height)
    return Chart(name, say("chart.match.title", match=shown_as), sample, partial(_draw_match, hands, players))


def _draw_match(hands: pl.DataFrame, players: list[str | None] | None, figure: Figure) -> None:
    axes = figure.subplots()
    edges = np.append(hands["hand"].to_numpy() - 0.5, [hands.height + 0.5, hands.height + 1.2])
    marked: dict[str, int] = {}
    for team, (colour, dashes) in zip(TEAMS, _TEAM_STYLES, strict=True):
        before, after = hands[f"level_{team}"], hands[f"level_{team}_after"]
        shift = _APART * (1 - 2 * team)
        levels = np.array([*before, after[-1], after[-1]], dtype=float) + shift
        axes.step(edges, levels, where="post", color=colour, ls=dashes, lw=2, label=_team(team, players))
        tried, won = (before == ACE) & (hands["on_level"] == team), hands["wins_match"].fill_null(False)
        marks = {
            "try": (hands["hand"].filter(tried & ~won), ACE),
            "win": (hands["hand"].filter(tried & won), ACE),
            "fall": (hands["hand"].filter((before == ACE) & (after == TWO)) + 0.5, TWO),
        }
        for mark, (places, level) in marks.items():
            axes.plot(places, [level + shift] * len(places), ls="", color=colour, zorder=3, **_MARKS[mark])
            marked[mark] = marked.get(mark, 0) + len(places)
    for mark in filter(marked.get, _MARKS):
        axes.plot([], [], ls="", color=MUTED, label=say(f"chart.match.{mark}"), **_MARKS[mark])
    for index, hand in enumerate(hands.filter(~pl.col("valid"))["hand"]):
        label = None if index else say("chart.match.violation")
        axes.axvspan(hand - 0.5, hand + 0.5, facecolor=FAINT, zorder=0, label=label)
    axes.set_yticks(NATURAL_RANKS, _LEVEL_LABELS)
    ticks = MaxNLocator(16, integer=True).tick_values(1, hands.height)
    axes.set_xticks([tick for tick in ticks if 1 <= tick <= hands.height])
    axes.set(ylim=(TWO - 0.6, ACE + 0.7), xlim=(0.5, edges[-1]))
    axes.set(xlabel=say("chart.match.category"), ylabel=say("chart.match.value"))
    axes.grid(axis="y")
    figure.legend(loc="outside lower center", ncols=3, columnspacing=1.2, fontsize=8.5)


def _team(team: int, players: list[str | None] | None) -> str:
    if teams := team_names_in(players or ()):
        return shortened(printable(teams[team]), 24)
    names = [shortened(printable(name), 9) for name in (players or [])[team :: len(TEAMS)] if name]
    return say("phrase.team_of" if names else "phrase.team", team=team, names=names)


def chances(name: str, table: pl.DataFrame) -> Chart:
    sample = say(f"chart.{name}.sample", n=table["hands"].sum(), enough=_ENOUGH_HANDS)
    return Chart(name, say(f"table.{name}.title"), sample, partial(_draw_chances, name, table), (11.5, 6.1))


def _draw_chances(name: str, table: pl.DataFrame, figure: Figure) -> None:
    shade = ScalarMappable(
        Normalize(0, 1), LinearSegmentedColormap.from_list("chance", [ORANGE, "#f7f7f7", BLUE])
    )
    panels = figure.subplots(1, 2)
    for axes, column in zip(panels, ("rate", "predicted"), strict=True):
        for row in table.drop_nulls(column).iter_rows(named=True):
            weight = min(row["hands"] / _ENOUGH_HANDS, 1) if column == "rate" else 1
            _square(axes, RANKS[row["other_level"]], RANKS[row["level"]], row[column], weight, shade)
        axes.set_xticks(NATURAL_RANKS, _LEVEL_LABELS)
        axes.set_yticks(NATURAL_RANKS, _LEVEL_LABELS)
        axes.set(xlim=(TWO - 0.5, ACE + 0.5), ylim=(TWO - 0.5, ACE + 0.5))
        axes.set(xlabel=say(f"chart.{name}.category"), ylabel=say(f"chart.{name}.other"))
        axes.set_title(say(f"chart.{name}.{column}"), size=10, color=MUTED)
    figure.colorbar(
        shade, ax=panels, format=PercentFormatter(1), label=say(f"chart.{name}.value"), shrink=0.8
    )


def _square(axes: Axes, x: int, y: int, chance: float, weight: float, shade: ScalarMappable) -> None:
    side = 0.96 * weight**0.5
    colour = shade.get_cmap()(float(chance))
    axes.add_artist(
        Rectangle((x - side / 2, y - side / 2), side, side, facecolor=colour, edgecolor=MUTED, lw=0.3)
    )
    if weight > 0.5:
        ink = INK if chance < 0.85 else "white"
        axes.text(x, y, f"{100 * chance:.0f}", ha="center", va="center", size=7.5, color=ink, in_layout=False)
