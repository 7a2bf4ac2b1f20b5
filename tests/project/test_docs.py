"""The commands and code that the docs show are run, and their reference tables are complete."""

import os
import re
import shlex
import shutil

import pytest

from paipu.coach.decisions.habits import HABITS, TIPS
from paipu.rules.findings import ERRORS, NOTES, VIOLATIONS
from paipu.rules.games import GAMES
from paipu.stats.export.decisions import SCHEMA
from paipu.stats.topics import TOPICS
from scripts.reference import page_of
from tests.logs import ROOT, SAMPLES

PAGES = {path.name: path.read_text("utf-8") for path in [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]}
EXAMPLE = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", sorted(name for name, text in PAGES.items() if EXAMPLE.search(text)))
def test_examples_run_and_print_what_is_shown(page, cli, tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "sample_logs")
    for name, text in re.findall(
        r"(?:as|存为) `(\w+\.(?:json|txt))`[:：]\n\n```\w+\n(.*?)```", PAGES[page], re.DOTALL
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
            assert ((ROOT if name.startswith("README") else ROOT / "docs") / target).exists(), (name, target)


def test_every_code_and_table_is_documented():
    assert [
        code for code in (*VIOLATIONS, *NOTES, *ERRORS) if f"| `{code}` |" not in PAGES["findings.md"]
    ] == []
    tables = [f"{topic}.{table.__name__}" for topic in TOPICS for table in TOPICS[topic]]
    assert [name for name in tables if f"`{name}`" not in "".join(PAGES.values())] == []
    assert [name for name in (*HABITS, *TIPS) if f"`{name}`" not in PAGES["study.md"]] == []
    assert [name for name in SCHEMA if f"`{name}`" not in PAGES["export.md"]] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_tables_of_options_and_rule_sets_are_fresh(game):
    assert PAGES[f"{game}.md"] == page_of(game), "run: make generated"
