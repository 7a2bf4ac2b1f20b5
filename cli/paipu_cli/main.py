"""The commands. They import the library only when they run, so that `--help` is quick."""

import io
import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Annotated

import typer

from paipu.words import language, say, use_language
from paipu.words.errors import PaipuError
from paipu.words.version import package_version
from paipu_cli import (
    audit,
    chart,
    check,
    chinese,
    demo,
    duel,
    export,
    find,
    hint,
    ingest,
    remove,
    replay,
    report,
    review,
    rules,
    schema,
    serve,
    simulate,
    sql,
    stats,
)
from paipu_cli.options import Lang, Language, with_options_of
from paipu_cli.output import UNREADABLE, until_pipe_closes, warn
from paipu_cli.parser import Command, Program


def _accept_lang(lang: Lang = None) -> None:
    """Gives every command `--lang`. `main` has read it already."""


def _language_asked(arguments: list[str]) -> str | None:
    """Typer cannot be asked, as it prints `--help` and usage errors before it hands over any option."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?", type=str.lower)
    asked = parser.parse_known_args(arguments)[0].lang
    return asked if asked in list(Language) else None


#: The commands by job, in the order that `--help` and the manual list them.
_JOBS: dict[str, tuple[Callable[..., None], ...]] = {
    "Start here": (demo.demo, serve.serve),
    "Learn from a hand": (review.review, hint.hint, replay.replay),
    "Referee": (audit.audit, check.check, rules.rules),
    "Report and study": (report.report, stats.stats, chart.chart, find.find, sql.sql),
    "Test a bot": (simulate.simulate, duel.duel),
    "Keep and convert records": (ingest.ingest, remove.remove, export.export, schema.schema),
}

app = typer.Typer(cls=Program, no_args_is_help=True, pretty_exceptions_enable=False)
_with_lang = with_options_of(_accept_lang)
for _job, _commands in _JOBS.items():
    for _command in _commands:
        app.command(cls=Command, rich_help_panel=_job)(_with_lang(until_pipe_closes()(_command)))


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"paipu {package_version()}")
        raise typer.Exit


@app.callback()
def _paipu(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
    lang: Lang = None,
) -> None:
    """A coach, a referee and an analysis board for Guandan, Dou Dizhu and Gan Deng Yan.

    Try it with no files: paipu demo

    Each command has its own --help, which ends with an example.

    Example: paipu review my-hand.txt
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8 and LF on every system. A terminal gets what it can show.
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8", newline="\n")
            stream.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:]
    if sys.platform == "win32":  # Left to Typer, `*`, `[1]` and `$name` would be expanded in every option.
        arguments = list(map(_with_home_expanded, arguments))
    use_language(_language_asked(arguments))
    program = typer.main.get_command(app)
    if language() == "zh":
        chinese.translate(program)
    try:
        program(arguments, prog_name="paipu")
    except OSError as error:
        path = error.filename or say("command.the_output")
        _fail(PaipuError("cannot_write", path=path, reason=error.strerror or str(error)))
    except PaipuError as error:
        _fail(error)


def _with_home_expanded(argument: str) -> str:
    return os.path.expanduser(argument) if argument[:2] in ("~/", "~\\") else argument  # noqa: PTH111


def _fail(error: PaipuError) -> None:
    warn(say("command.error", message=str(error)))
    sys.exit(UNREADABLE)
