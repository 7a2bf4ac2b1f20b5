"""The entry point. Commands import the library only when they run, so that `--help` is quick."""

import io
import sys
from typing import Annotated

import typer

from paipu.errors import PaipuError
from paipu.words import say, use_language
from paipu_cli import (
    audit,
    chart,
    export,
    find,
    ingest,
    replay,
    report,
    review,
    rules,
    schema,
    simulate,
    sql,
    stats,
)
from paipu_cli.options import Lang, with_options_of
from paipu_cli.output import UNREADABLE, until_pipe_closes, warn


def _speak(lang: Lang = None) -> None:
    use_language(lang and lang.value)


app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for _command in (
    report.report,
    ingest.ingest,
    audit.audit,
    replay.replay,
    review.review,
    stats.stats,
    chart.chart,
    find.find,
    sql.sql,
    export.export,
    simulate.simulate,
    rules.rules,
    schema.schema,
):
    app.command()(with_options_of(_speak)(until_pipe_closes()(_command)))


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"paipu {version('paipu')}")
        raise typer.Exit


@app.callback()
def _paipu(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Audit and study hand histories of Guandan, Dou Dizhu and Gan Deng Yan.

    Start with: paipu report LOGS -o report.html
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8 on every system. A terminal gets what it can show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        app(prog_name="paipu")
    except OSError as error:
        _fail(
            PaipuError(
                "cannot_write",
                path=error.filename or say("command.the_output"),
                reason=error.strerror or str(error),
            )
        )
    except PaipuError as error:
        _fail(error)


def _fail(error: PaipuError) -> None:
    warn(say("command.error", message=str(error)))
    sys.exit(UNREADABLE)
