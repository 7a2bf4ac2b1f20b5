"""The commands and code that the docs show are run, and their reference tables are complete."""

import os
import re
import shlex
import shutil

import pytest

from paipu.coach.decisions.habits import HABITS, TIPS
from paipu.rules.findings import ERRORS, NOTES, VIOLATIONS
from paipu.stats.export.decisions import SCHEMA
from paipu.stats.topics import TOPICS
from scripts.reference import DOCS, TABLES, fresh_page
from tests.logs import ROOT, SAMPLES

#: Each page's text, by its path from docs/.
PAGES = {path.name: path.read_text("utf-8") for path in DOCS.glob("*.md")} | {
    f"../{path.name}": path.read_text("utf-8") for path in ROOT.glob("README*.md")
}
EXAMPLE = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", sorted(name for name, text in PAGES.items() if EXAMPLE.search(text)))
def test_examples_run_and_print_what_is_shown(page, cli, tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "sample_logs")
    for name, text in re.findall(
        r"(?:as|存为) `(\w+\.(?:json|txt|csv))`[:：]\n\n```\w+\n(.*?)```", PAGES[page], re.DOTALL
    ):
        (tmp_path / name).write_text(text, "utf-8")
    for language, code in EXAMPLE.findall(PAGES[page]):
        if named := re.match(r"# (\w+\.py)\n", code):
            (tmp_path / named[1]).write_text(code, "utf-8")
        if language == "python":
            exec(code, {})
            continue
        for command, *shown in (part.splitlines() for part in code.split("$ paipu ")[1:]):
            run = cli(*shlex.split(command))
            assert run.status < 2, run.err
            assert all(line in run.out.replace(os.sep, "/") for line in shown), run.out


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        for target in re.findall(r"\]\((?!https:)([^)#]+)", text):
            assert ((DOCS / name).parent / target).exists(), (name, target)


def anchors_of(path):
    """The anchors that GitHub gives to a page's headings."""
    prose = re.sub(r"^```.*?^```", "", path.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_anchors_lead_to_a_heading():
    broken = [
        f"{path.name}: {target}#{anchor}"
        for path in [*ROOT.glob("README*.md"), ROOT / "CHANGELOG.md", *DOCS.glob("*.md")]
        for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)\)", path.read_text("utf-8"))
        if anchor not in anchors_of(path.parent / target if target else path)
    ]
    assert broken == []


@pytest.mark.parametrize("chinese", sorted(path.name for path in DOCS.glob("*.zh.md")))
def test_twin_pages_link_to_each_other(chinese):
    english = chinese.replace(".zh.md", ".md")
    assert f"]({chinese})" in PAGES[english]
    assert f"]({english})" in PAGES[chinese]


@pytest.mark.parametrize("page", ["findings.md", "findings.zh.md"])
def test_every_code_is_documented(page):
    assert [code for code in (*VIOLATIONS, *NOTES, *ERRORS) if f"| `{code}` |" not in PAGES[page]] == []


def test_every_table_habit_and_column_is_documented():
    tables = [f"{topic}.{table.__name__}" for topic in TOPICS for table in TOPICS[topic]]
    assert [name for name in tables if f"`{name}`" not in "".join(PAGES.values())] == []
    assert [name for name in (*HABITS, *TIPS) if f"`{name}`" not in PAGES["study.md"]] == []
    assert [name for name in SCHEMA if f"`{name}`" not in PAGES["export.md"]] == []


@pytest.mark.parametrize("page", TABLES)
def test_generated_tables_are_fresh(page):
    assert PAGES[page] == fresh_page(page), "run: make generated"
