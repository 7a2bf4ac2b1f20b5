"""The arguments and options that commands share."""

import inspect
from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from paipu.errors import PaipuError

T = TypeVar("T")


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


def _filter(flag: str, metavar: str, text: str, **more: Any) -> Any:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel="Filters", **more)


Sources = Annotated[
    list[str],
    typer.Argument(metavar="SOURCE", help="Log files, folders of them, a store, or - for standard input."),
]
RuleSet = Annotated[
    str | None, typer.Option("--rules", metavar="NAME", help="A rule set to use in place of the logs' own.")
]
RuleOptions = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help="Change one rule option. Repeatable."),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", min=1, metavar="N", help="Worker processes. Default: one a core, for large input."
    ),
]
OutputFormat = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the result.")
]
Topics = Annotated[
    list[str] | None,
    typer.Option("--topic", metavar="TOPIC", help="summary, bidding, bombs, tribute or levels. Repeatable."),
]
IncludeInvalid = Annotated[
    bool, typer.Option("--include-invalid", help="Also count finished hands with violations.")
]
StorePath = Annotated[
    Path | None, typer.Option("--store", metavar="DIR", help="Also add the matches to this store.")
]

Game = Annotated[str | None, _filter("--game", "GAME", "Only matches of this game.")]
Player = Annotated[str | None, _filter("--player", "NAME", "Only matches with this player.")]
Since = Annotated[str | None, _filter("--since", "DATE", "Only matches from this date on.")]
Until = Annotated[str | None, _filter("--until", "DATE", "Only matches up to and including this date.")]
Tags = Annotated[list[str] | None, _filter("--tag", "KEY=VALUE", "Only matches with this tag. Repeatable.")]
Last = Annotated[int | None, _filter("--last", "N", "Only the last N matches: by date, else as read.", min=1)]


def pairs(texts: list[str] | None) -> dict[str, str]:
    """Reads repeated `NAME=VALUE` options."""
    read = {}
    for text in texts or ():
        name, sign, value = text.partition("=")
        if not (name.strip() and sign):
            raise PaipuError("key_value", text=text)
        read[name.strip()] = value.strip()
    return read


def with_options_of(shared: Callable[..., T]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command the parameters of `shared`, and passes it their result as its first argument."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        theirs = inspect.signature(shared).parameters
        own = list(inspect.signature(command).parameters.values())[1:]

        @wraps(command)
        def run(**arguments: Any) -> None:
            command(shared(**{name: arguments.pop(name) for name in theirs}), **arguments)

        parameters = [it.replace(kind=it.KEYWORD_ONLY) for it in (*own, *theirs.values())]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {it.name: it.annotation for it in parameters}
        return run

    return decorate
