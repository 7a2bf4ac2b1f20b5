import re
from pathlib import Path

import pytest

from paipu.show.charts import _PLOTS, charts_of, look
from paipu.show.charts.matches import match_charts
from paipu.stats.shelf import Shelf
from paipu.stats.study import Terms
from paipu.stats.topics import USUAL_TOPICS, statistics
from paipu.store.gather import Gathered
from paipu.store.ingest import Settings
from tests.logs import SAMPLES, guandan, sample_matches, scored, simulated


def test_every_chart_has_a_title_labelled_axes_and_its_sample_size(save):
    again = sample_matches()[0] | {"id": "again"}
    again["hands"][0]["actions"][0]["seconds"] = 3
    gathered = Gathered([str(SAMPLES), str(save(again))], Settings())
    games = statistics(
        Shelf(gathered, gathered.tables), [*USUAL_TOPICS, "habits"], Terms(habit_hands=20)
    ).games
    charts = [chart for game in games for chart in charts_of(game.tables).values()]
    assert {chart.name for chart in charts} == set(_PLOTS)
    for chart in charts + [
        match_charts(game.study.tables, game.study.game, most=1).charts[0] for game in games
    ]:
        figure = look.drawn(chart)
        assert [text.get_text() for text in figure.texts] == [chart.title, chart.sample]
        assert any(char.isdigit() for char in chart.sample.replace("95%", ""))
        plotted = [axes for axes in figure.axes if axes.axison and axes.get_label() != "<colorbar>"]
        assert all(axes.get_xlabel() and axes.get_ylabel() for axes in plotted)


@pytest.mark.parametrize(("format_", "magic"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_each_format_is_what_its_name_says(cli, save, format_, magic):
    cli("chart", save(guandan(scored("0213"))), "--topic", "levels", "--format", format_, "-o", "out")
    assert Path(f"out/guandan.levels.gains.{format_}").read_bytes().startswith(magic)


def test_a_matchs_chart_marks_its_tries_its_fall_and_its_win(cli, save):
    hands = [
        scored("0132", level="A", levels=["A", "A"], previous_order=[0, 1, 2, 3]),
        scored("1302", level="2"),
    ]
    cli(
        "chart",
        save(guandan(*hands, scored("1302"), id="../x")),
        "--match",
        "../x",
        "--format",
        "svg",
        "-o",
        "out",
    )
    (picture,) = Path("out").iterdir()
    assert all(
        f">{label}<" in picture.read_text("utf-8") for label in ("Try at A", "Fall to 2", "Winning try")
    )


def test_characters_that_no_font_has_are_never_drawn_silently(cli, save, monkeypatch):
    monkeypatch.setattr(look, "_fonts", lambda: ["DejaVu Sans"])
    path = save(simulated()[0] | {"id": "m", "players": ["北", "$a_{$", "c", "d"]})
    assert "“北”" in cli("chart", path, "--match", "m", "-o", "out").err
    assert cli("chart", path, "--match", "m", "-o", "out", "--format", "svg").err == ""
    assert "北" in Path("out/guandan.levels.match.m.svg").read_text("utf-8")


def test_logs_that_inform_no_chart_draw_none(cli, save):
    run = cli("chart", save(guandan(scored("0213"))), "--topic", "bombs", "-o", "out")
    assert (run.status, Path("out").exists()) == (2, False)
    assert "nothing to draw" in run.err


def test_a_split_table_has_a_chart_a_group(cli, save):
    logs = [guandan(scored("0213"), tags={"bot": bot}) for bot in ("v1", "../V1")]
    cli("chart", save(logs), "--topic", "levels", "--by", "bot", "--format", "svg", "-o", "out")
    assert sorted(path.name for path in Path("out").iterdir()) == [
        f"guandan.levels.gains.{bot}.svg" for bot in ("_v1", "v1")
    ]
    assert ">bot: v1<" in Path("out/guandan.levels.gains.v1.svg").read_text("utf-8")


@pytest.mark.parametrize("split", [[], ["--by", "player"]])
def test_standings_are_drawn_as_whole_league_tables_and_the_files_are_named(cli, save, split):
    rows = "".join(f"a{n},b{n},c{n},d{n},9,5\n" for n in range(10))
    path = save(f"a1,a2,b1,b2,level_a,level_b\n{rows}", "scores.csv")
    run = cli("chart", path, "--topic", "standings", "--format", "svg", "-o", "out", *split)
    assert "guandan.standings.players.svg" in run.out.split()
    texts = re.findall(r">([^<]+)</text>", Path("out/guandan.standings.players.svg").read_text("utf-8"))
    assert texts[8:16] == ["1", "a0", "1", "1", "0", "0", "2", "+4"]
    assert texts[8 * 40 : 8 * 41] == ["21", "d9", "1", "0", "0", "1", "0", "-4"]
    assert split or "c9 &amp; d9" in Path("out/guandan.standings.teams.svg").read_text("utf-8")


def test_the_legend_of_a_match_has_the_names_of_its_teams(cli, save):
    log = guandan(scored("0213", level="2"), scored("1302"), id="m", team_names=["Owls", "Foxes"])
    cli("chart", save(log), "--match", "m", "--format", "svg", "-o", "out")
    (chart,) = (path.read_text("utf-8") for path in Path("out").iterdir())
    assert ">Owls<" in chart and ">Foxes<" in chart and "Team 0" not in chart
