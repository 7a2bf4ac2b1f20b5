import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import paipu
from tests.logs import actions, guandan, scored, simulated
from tests.stats.fields import bots

HOSTILE = '<img src=x onerror="document.title=1"></svg>'


def test_the_report_in_a_browser(cli, save, page):
    first, second = (match | {"players": [HOSTILE, "西", "c", "d"]} for match in simulated(2))
    first["id"] = HOSTILE
    first["hands"][2]["actions"] += actions("0 pass")
    run = cli("report", save([first, second]), "-o", "out/page.html", "--store", "store")
    path = Path("out/page.html").absolute()
    assert (run.status, run.out.splitlines()[-1]) == (0, f"Wrote {path}")
    assert paipu.load("store").hands.height == 6

    page.goto(path.as_uri())
    assert page.locator(".headlines strong").first.inner_text() == "5"
    assert "1 violation in 6 hands of 2 matches" in page.locator("#audit h2").inner_text()
    assert f"{HOSTILE} (seat 0) acted after the hand had ended." in page.locator("#audit").inner_text()
    assert (page.title(), page.locator("img").count()) == ("Paipu report", 0)
    for section in ("summary", "bombs", "tribute", "levels", "matches"):
        assert page.locator(f"#guandan-{section} svg").count() > 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    page.locator("#audit a.open").click()
    opening = f"{len(first['hands'][2]['actions'])}. {HOSTILE} passes"
    expect(page.locator(".v-text")).to_have_text(re.compile(f"^{re.escape(opening)}"))
    assert "acted after the hand had ended" in page.locator(".v-remark.violation").inner_text()
    page.keyboard.press("Escape")
    page.locator(".notable a.open").first.click()
    expect(page.locator(".v-moves .current .v-mark.bomb")).to_have_count(1)


def test_a_link_that_is_followed_just_as_the_replay_closes_opens_its_hand(cli, save, page):
    cli("report", save(simulated(2)))
    page.goto(Path("report.html").absolute().as_uri())
    link, dialog = page.locator(".notable a.open").first, page.locator("dialog")
    link.click()
    expect(dialog).to_be_visible()
    link.evaluate("""link => new Promise(done => {
      document.querySelector("dialog").addEventListener("close", done);
      document.querySelector("[data-do=close]").click();
      link.click();
    })""")
    expect(dialog).to_be_visible()
    assert page.evaluate("location.hash") == link.get_attribute("href")
    page.keyboard.press("Escape")
    assert page.evaluate("location.hash") == "#closed"


def test_a_report_on_logs_with_nothing_to_count_says_so(cli, save):
    assert cli("report", save(guandan({"actions": actions("0 S3")}))).status == 0
    page = Path("report.html").read_text("utf-8")
    assert "0 hands counted; 1 left out" in page
    assert 'role="img"' not in page


def test_the_report_never_overwrites_a_log(cli, save):
    path = save(simulated())
    before = path.read_bytes()
    assert (cli("report", ".", "-o", os.path.relpath(path)).status, path.read_bytes()) == (2, before)


def test_a_mixed_folder_gives_one_section_a_game(cli, save):
    for game in ("doudizhu", "gandengyan"):
        save(simulated(2, game=game), f"logs/{game}.jsonl")
    cli("report", "logs")
    sections = re.findall(r'<section id="([a-z-]+)"', Path("report.html").read_text("utf-8"))
    shared = ["bombs", "players", "deals", "matches"]
    assert sections == [
        *("audit", "doudizhu", *(f"doudizhu-{topic}" for topic in ["summary", "bidding", *shared])),
        *("gandengyan", *(f"gandengyan-{topic}" for topic in ["summary", *shared])),
    ]


def test_a_players_report_opens_with_five_habits_and_three_hands_of_each(cli, save, page):
    logs = [log | {"players": [HOSTILE, "fast", "fast"]} for log in bots("doudizhu", 120, "random fast fast")]
    assert cli("report", save(logs), "--player", HOSTILE).status == 0
    page.goto(Path("report.html").absolute().as_uri())
    habits = page.locator("main > :first-child li")
    assert HOSTILE in page.locator(".traits h2").inner_text() and page.locator("img").count() == 0
    assert [habit.locator("a.open").count() for habit in habits.all()] == [3] * 5
    habits.filter(has_text="passes when it could beat").locator("a.open").first.click()
    expect(page.locator(".v-text")).to_contain_text(f"{HOSTILE} passes")


def test_a_habit_that_no_opponent_can_have_is_judged_by_the_folk_wisdom(cli, save):
    logs = bots("doudizhu", 90, "fast random random")
    peasants = [log for log in logs if log["hands"][0].get("landlord") == 0]
    cli("report", save(peasants), "--player", "random")
    page = Path("report.html").read_text("utf-8")
    assert "<h4>More often beats its partner" in page
    assert f"of {2 * len(peasants)}, counting each of its seats" in page


def league(save):
    rows = (f"张建国{n},李秀英{n},欧阳志明{n},刘芳{n},9,5\n" for n in range(10))
    return save("a1,a2,b1,b2,level_a,level_b\n" + "".join(rows), "scores.csv")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_sheets_report_opens_with_its_whole_standings(cli, save, page, language):
    assert cli("report", league(save), "--title", HOSTILE, "--lang", language).status == 0
    page.goto(Path("report.html").absolute().as_uri())
    assert (page.title(), page.locator("h1").inner_text(), page.locator("img").count()) == (
        HOSTILE,
        HOSTILE,
        0,
    )
    assert page.locator(".headlines strong").all_inner_texts() == ["10", "40"]
    assert page.locator("main section").first.get_attribute("id") == "guandan-standings"
    assert not re.search("passes|Team 0|cheat|过牌|0队|作弊|[^0-9]0局", page.locator("main").inner_text())
    tables = page.locator(".league .scroll").all()[:2]
    assert [table.locator("tbody tr").count() for table in tables] == [40, 20]
    hidden = "box => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]"
    assert [table.evaluate(hidden) for table in tables] == [[0, 0], [0, 0]]
    # One line of text is under 32 pixels high.
    lines = [*tables[0].locator("tbody tr").all(), *page.locator("nav a").all()]
    assert max(line.bounding_box()["height"] for line in lines) < 32


def test_a_players_headlines_are_about_that_player(cli, save):
    logs = [guandan(scored("13"), scored("13"), scored("02"), players=list("abcd"), stopped=True)]
    cli("report", save(logs), "--player", "b")
    page = Path("report.html").read_text("utf-8")
    assert "<strong>1–0–0</strong>" in page and "<strong>66.7%</strong> of hands won by b (2 of 3)" in page
    assert "team 0" not in page
