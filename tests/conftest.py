import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from paipu.words import use_language
from paipu_cli.main import main
from tests.logs import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    yield
    use_language("en")


@pytest.fixture(scope="session")
def corpus():
    """Logs from other referees. Most state no licence, so they are read where they lie."""
    folder = ROOT.parent / "shared" / "corpus"
    if not folder.is_dir():
        pytest.skip("the corpus of other referees' logs is not at ../shared/corpus")
    return folder


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs `paipu ARGUMENTS` in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PAIPU_STORE", raising=False)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["paipu", *map(str, arguments)])
        status = 0
        try:
            main()
        except SystemExit as exit_:
            status = exit_.code or 0
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def save(tmp_path):
    """Writes matches as JSON Lines, or text or bytes as they are."""

    def write(content, name="log.jsonl") -> Path:
        if isinstance(content, list | dict):
            matches = content if isinstance(content, list) else [content]
            content = "".join(json.dumps(match, ensure_ascii=False) + "\n" for match in matches)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
