"""Pipes and pasted commands, as Windows has them."""

import errno
import json
import os
import subprocess
import sys

import pytest

from paipu_cli.output import until_pipe_closes
from paipu_cli.shell import shell_safe

QUOTED = {
    r"C:\logs\牌谱.jsonl": r"C:\logs\牌谱.jsonl",
    "ace_tries=4": "ace_tries=4",
    "": '""',
    "a&b|c>d^e": '"a&b|c>d^e"',
    "A,B;C": '"A,B;C"',
    "my logs\\": '"my logs\\\\"',
    'say "a&b"': '"say ""a&b"""',
    'a\\"b': '"a\\\\""b"',
    "%PATH%": '""%"PATH"%""',
    "it's $HOME": '"it\'s "$"HOME"',
}


@pytest.fixture(autouse=True)
def _on_windows(monkeypatch):
    monkeypatch.setattr("paipu_cli.output.ON_WINDOWS", True)


@pytest.mark.parametrize(("word", "quoted"), QUOTED.items())
def test_a_word_is_quoted_for_the_command_prompt(word, quoted):
    assert shell_safe(word) == quoted


@pytest.mark.skipif(sys.platform != "win32", reason="needs the Command Prompt")
def test_the_command_prompt_passes_each_word_on_as_it_was(save):
    echo = save("import json, sys; print(json.dumps(sys.argv[1:]))", "echo.py")
    command = " ".join(map(shell_safe, [sys.executable, str(echo), *QUOTED]))
    assert json.loads(subprocess.check_output(command, shell=True)) == list(QUOTED)


def test_an_invalid_argument_on_a_pipe_means_that_its_reader_has_gone(monkeypatch):
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb") as source, os.fdopen(writer, "w", encoding="utf-8") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        with until_pipe_closes():
            raise OSError(errno.EINVAL, "Invalid argument")
        print("more", flush=True)
        assert source.read() == b""


def test_an_invalid_argument_on_a_file_is_a_failure(monkeypatch, tmp_path):
    with (tmp_path / "out").open("w", encoding="utf-8") as file:
        monkeypatch.setattr(sys, "stdout", file)
        with pytest.raises(OSError, match="Invalid argument"), until_pipe_closes():
            raise OSError(errno.EINVAL, "Invalid argument")
