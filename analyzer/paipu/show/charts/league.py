"""A league table as a picture, to post where a club chats."""

from itertools import accumulate

import polars as pl
from matplotlib.figure import Figure

from paipu.show.charts.look import BLUE, FAINT, INK, MUTED, WIDTH, Chart
from paipu.show.charts.plots import shortened
from paipu.stats.presentation import cell, headings_of
from paipu.words import paragraph, say, width_of

_FIGURES = ("matches", "wins", "draws", "losses", "byes", "points", "level_difference")
#: A picture of more would be too tall for most programs to open.
_MOST_ROWS = 500
_LONGEST_NAME = 40
#: In inches.
_ROW, _LETTER, _GAP, _AROUND = 0.32, 0.092, 0.22, 1.15


def league_table(name: str, table: pl.DataFrame) -> Chart:
    who = "player" if "player" in table.columns else "players"
    columns = ("rank", who, *(figure for figure in _FIGURES if figure != "byes" or table["byes"].sum()))
    rows = [
        [_names(row[column]) if column == who else cell(column, row, name) for column in columns]
        for row in table.head(_MOST_ROWS).iter_rows(named=True)
    ]
    grid = [headings_of(name, table, columns), *rows]
    widths = [_LETTER * max(map(width_of, texts)) + _GAP for texts in zip(*grid, strict=True)]
    edges = [0.0, *accumulate(widths)]

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.set(xlim=(0, edges[-1]), ylim=(len(grid) + 0.6, -0.5))
        axes.set_axis_off()
        axes.axhline(0.5, color=INK, linewidth=1)
        for place, texts in enumerate(grid):
            if place and place % 2 == 0:
                axes.axhspan(place - 0.5, place + 0.5, color=FAINT, alpha=0.55, linewidth=0)
            for at, (column, text) in enumerate(zip(columns, texts, strict=True)):
                stands_out = place > 0 and column == "points"
                axes.text(
                    edges[at] + _GAP / 2 if column == who else edges[at + 1] - _GAP / 2,
                    place,
                    text,
                    ha="left" if column == who else "right",
                    va="center_baseline",
                    size=11,
                    color=BLUE if stands_out else INK if place else MUTED,
                    weight="bold" if stands_out else "normal",
                    in_layout=False,
                )
        axes.text(_GAP / 2, len(grid) + 0.3, say("chart.ranking"), size=9, color=MUTED, in_layout=False)

    size = (max(WIDTH, edges[-1] + _GAP), _AROUND + _ROW * len(grid))
    return Chart(name, say(f"table.{name}.title"), _sample(name, table), draw, size)


def _names(names: str | list[str]) -> str:
    each = [names] if isinstance(names, str) else names
    return say("phrase.partners").join(
        shortened(cell("player", {"player": name}), _LONGEST_NAME) for name in each
    )


def _sample(name: str, table: pl.DataFrame) -> str:
    sentences = [say(f"chart.{name}.sample", n=table.height)]
    if left_out := table["left_out"][0]:
        sentences.append(say("chart.left_out", matches=left_out))
    sample = paragraph(sentences)
    if table.height > _MOST_ROWS:
        sample = say("chart.first_rows", sample=sample, shown=_MOST_ROWS, rows=table.height)
    return say("chart.of_game", game=table["game"][0], sample=sample)
