import re
import shlex
from collections import Counter

import pytest
import typer

from paipu_cli import chinese
from paipu_cli.main import app

PROGRAM = typer.main.get_command(app)
COMMANDS = PROGRAM.commands


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_ends_with_an_example_that_the_command_would_accept(cli, name, language):
    printed = cli(name, "--lang", language, "--help").out
    _, label, example = re.split("(Example: |例：)", " ".join(printed.split()))
    program, command, *arguments = shlex.split(example)
    assert (label == "例：") == (language == "zh") and "╯" not in example
    assert (program, command) == ("paipu", name)
    COMMANDS[name].make_context(name, arguments)


@pytest.mark.parametrize(
    ("language", "first", "referee"), [("en", "Start here", "Referee"), ("zh", "从这里开始", "裁判")]
)
def test_the_commands_are_grouped_by_job(cli, language, first, referee):
    _options, *panels = re.findall(r"╭─ (.*?) ─(.*?)╰", cli("--lang", language, "--help").out, re.DOTALL)
    listed = {title: re.findall(r"^│ (\w+)", rows, re.MULTILINE) for title, rows in panels}
    assert next(iter(listed.items())) == (first, ["demo", "serve"])
    assert listed[referee] == ["audit", "check", "rules"]
    assert sorted(name for names in listed.values() for name in names) == sorted(COMMANDS)
    assert {title.isascii() for title in listed} == {language == "en"}


def test_no_chinese_summary_is_cut_off_in_the_list_of_commands(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    wanted = "".join(chinese.texts()[name]["help"].splitlines()[0] for name in COMMANDS)
    assert not Counter(re.findall("[一-鿿]", wanted)) - Counter(cli("--lang", "zh", "--help").out)


def test_every_option_is_explained_in_chinese_and_no_other():
    texts, used = chinese.texts(), {"--help"}
    for name, command in {"paipu": PROGRAM, **COMMANDS}.items():
        flags = {chinese.flag_of(option) for option in command.params}
        assert set(texts[name]) - flags == {"help"}, name
        used |= flags - set(texts[name])
    assert used == set(texts["shared"])


@pytest.mark.parametrize("name", COMMANDS)
def test_chinese_help_is_not_cut_off_in_a_narrow_terminal(cli, monkeypatch, name):
    monkeypatch.setenv("COLUMNS", "80")
    run = cli(name, "--lang", "zh", "--help")
    own = chinese.texts()["shared"] | chinese.texts()[name]
    wanted = "".join(own[chinese.flag_of(option)] for option in COMMANDS[name].params)
    assert not Counter(re.findall("[一-鿿]", wanted)) - Counter(run.out)
    assert "<bool>" not in run.out


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("stats --lang zh", "缺少 SOURCE"),
        ("--lang zh stat", "没有 stat 这个命令"),
        ("stats x --lang=zh --nothing", "没有 --nothing 这个选项"),
        ("stats x --lang zh --jobs many", "--jobs 的值不对"),
        ("stats x --nothing --lang ZH", "没有 --nothing 这个选项"),
        ("schema --tables --sheet --lang zh", "--tables 和 --sheet"),
    ],
)
def test_usage_errors_are_in_chinese(cli, arguments, told):
    run = cli(*arguments.split())
    assert run.status == 2 and told in run.err


@pytest.mark.parametrize("arguments", ["audit -- --lang zh", "audit x --lang", "audit x --lang fr"])
def test_only_a_whole_lang_option_changes_the_language(cli, arguments):
    run = cli(*arguments.split())
    assert run.status == 2 and "--lang" in run.out + run.err
    assert not re.search("[一-鿿]", run.out + run.err)


def test_the_shell_can_complete_commands(cli, monkeypatch):
    for name, value in {
        "_PAIPU_COMPLETE": "complete_bash",
        "COMP_WORDS": "paipu re",
        "COMP_CWORD": "1",
    }.items():
        monkeypatch.setenv(name, value)
    assert sorted(cli().out.split()) == ["remove", "replay", "report", "review"]


def test_a_second_player_is_refused_and_not_silently_kept(cli):
    run = cli("stats", "x", "--player", "a", "--player", "b")
    assert run.status == 2 and "takes one name" in run.err
