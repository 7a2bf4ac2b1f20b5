"""Installs Paipu as users do, each way into a clean environment, and runs it far from the checkout.

python scripts/try_install.py wheel sdist git
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "PAIPU_STORE")
}

#: Runs `paipu` as if on a terminal, and prints the app's screen after a key has been pressed.
_IN_THE_APP = """
import functools, sys
from textual.app import App
from paipu_cli.main import main

async def look(pilot):
    await pilot.press("right")
    print(pilot.app.export_screenshot(), file=sys.__stdout__)
    pilot.app.exit()

App.run = functools.partialmethod(App.run, headless=True, size=(120, 40), auto_pilot=look)
sys.stdout.reconfigure(encoding="utf-8")
sys.stdin.isatty = sys.stdout.isatty = lambda: True
main()
"""
#: Starts the board, and prints its page and its answer to one request.
_ON_THE_BOARD = """
import subprocess, sys, urllib.request
command = [sys.argv[1], "serve", "logs/typed-hand.txt", "--port", "0", "--no-browser", "--folder", "board"]
sys.stdout.reconfigure(encoding="utf-8")
with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as board:
    try:
        address = board.stdout.readline().strip()
        fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        for path, body in (("", None), ("api/browse", b'{"filters": {}}')):
            print(fetch(address + path, body).read().decode())
    finally:
        board.terminate()
"""
_IN_PANDAS = "import paipu; print(type(paipu.load('logs').hands.to_pandas()))"


def try_out(requirement: str, folder: Path) -> None:
    venv.create(folder / "env", with_pip=True, symlinks=sys.platform != "win32")
    programs = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    python, paipu = programs / "python", programs / "paipu"
    shutil.copytree(ROOT / "sample_logs", folder / "logs")

    def run(*command: str | Path) -> str:
        return _output_of(command, folder)

    def page(name: str, *arguments: str) -> str:
        run(paipu, *arguments, name)
        return (folder / name).read_text("utf-8")

    run(python, "-m", "pip", "install", requirement)
    _expect("the version", "paipu ", run(paipu, "--version"))
    _expect("the demo", "cost most", run(paipu, "demo"))
    _expect("the report", "<svg", page("report.html", "report", "logs", "--store", "store", "-o"))
    _expect("the viewer", "<script", page("replay.html", "replay", "store", "--html"))
    _expect("Chinese", "掼蛋", run(paipu, "rules", "--lang", "zh"))
    _expect("the terminal app", "♠", run(python, "-c", _IN_THE_APP, "replay", "logs/guandan.jsonl"))
    duel = "duel expert fast --game gandengyan --hands 4 --jobs 1"
    _expect("the networks", "expert won", run(paipu, *duel.split()))
    _expect("a review", "cost most", run(paipu, "review", "logs/typed-hand.txt", "--effort", "quick"))
    _expect("the board", "simulated-typed-hand", run(python, "-c", _ON_THE_BOARD, paipu))
    _expect("pandas", "pandas", run(python, "-c", _IN_PANDAS))


def _output_of(command: tuple[str | Path, ...], folder: Path) -> str:
    done = subprocess.run(
        command, cwd=folder, env=_ENVIRONMENT, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def _expect(what: str, wanted: str, text: str) -> None:
    if wanted not in text:
        sys.exit(f"Trying {what} gave no {wanted!r}, but:\n{text[:2000]}")
    print(f"  {what}: ok", flush=True)


def _built() -> dict[str, str]:
    """The wheel is built from the sdist, so it shows what either of them lacks."""
    dist = ROOT / "dist"
    for earlier in dist.glob("paipu-*"):
        earlier.unlink()
    _output_of((sys.executable, "-m", "build", "--outdir", dist), ROOT)
    return {"wheel": str(next(dist.glob("paipu-*.whl"))), "sdist": str(next(dist.glob("paipu-*.tar.gz")))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="+", choices=["wheel", "sdist", "git"], help="git is the last commit")
    ways = parser.parse_args().ways
    requirements = _built() | {"git": f"git+{ROOT.as_uri()}"}
    for way in ways:
        print(requirements[way], flush=True)
        with tempfile.TemporaryDirectory(prefix="paipu 牌谱 ") as folder:
            try_out(requirements[way], Path(folder))


if __name__ == "__main__":
    main()
