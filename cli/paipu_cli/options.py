"""The arguments and options that commands share."""

import inspect
import re
from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from paipu.words.errors import PaipuError


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


class Language(StrEnum):
    EN = "en"
    ZH = "zh"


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
Names = Annotated[
    str | None,
    typer.Option("--names", metavar="A,B,…", help="Names for seats 0, 1, …, where the logs have none."),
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
Lang = Annotated[
    Language | None, typer.Option("--lang", case_sensitive=False, help="Default: from the locale.")
]
Topics = Annotated[
    list[str] | None,
    typer.Option(
        "--topic",
        metavar="TOPIC",
        help="summary, bidding, bombs, tribute, levels, players, deals, clock or standings; and, "
        "only on request, habits or pairs. Repeatable.",
    ),
]
TheGame = Annotated[str, typer.Option("--game", metavar="GAME", help="guandan, doudizhu or gandengyan.")]
OnlyMatch = Annotated[str | None, typer.Option("--match", metavar="ID", help="Only this match.")]
OnlyHand = Annotated[int | None, typer.Option("--hand", min=1, metavar="N", help="Only this hand, from 1.")]
TheMatch = Annotated[str | None, typer.Option("--match", metavar="ID", help="The match.")]
TheHand = Annotated[int | None, typer.Option("--hand", min=1, metavar="N", help="The hand, from 1.")]
StorePath = Annotated[
    Path | None, typer.Option("--store", metavar="DIR", help="Also add the matches to this store.")
]

Game = Annotated[str | None, _filter("--game", "GAME", "Only matches of this game.")]
Player = Annotated[list[str] | None, _filter("--player", "NAME", "Only matches with this player.")]
Since = Annotated[str | None, _filter("--since", "DATE", "Only matches from this date on.")]
Until = Annotated[str | None, _filter("--until", "DATE", "Only matches up to and including this date.")]
Tags = Annotated[
    list[str] | None,
    _filter("--tag", "KEY=VALUE", "Only matches with this tag. Repeat a key to take any of its values."),
]
Last = Annotated[int | None, _filter("--last", "N", "Only the last N matches: by date, else as read.", min=1)]


def one_player(names: list[str] | None) -> str | None:
    """Refuses two different names, of which Typer would silently keep the last."""
    if len(set(names or ())) > 1:
        raise PaipuError("one_player")
    return names[0] if names else None


def values_by_name(texts: list[str] | None) -> dict[str, list[str]]:
    """Reads repeated `NAME=VALUE` options, and keeps the different values that each name is given."""
    read: dict[str, list[str]] = {}
    for text in texts or ():
        name, sign, value = (part.strip() for part in text.partition("="))
        if not (name and sign):
            raise PaipuError("key_value", text=text)
        if value not in read.setdefault(name, []):
            read[name].append(value)
    return read


def pairs(texts: list[str] | None) -> dict[str, str]:
    """Reads repeated `NAME=VALUE` options, and refuses two values for one name."""
    read = values_by_name(texts)
    for name, values in read.items():
        if len(values) > 1:
            raise PaipuError("given_twice", option=name, values=values)
    return {name: values[0] for name, values in read.items()}


def comma_separated(text: str | None) -> list[str]:
    """A Chinese keyboard's comma counts too."""
    return [] if text is None else [word.strip() for word in re.split("[,，]", text)]


def with_options_of(shared: Callable[..., object]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command the parameters of `shared`, which is called first.

    If it returns anything, that is the command's first argument.
    """

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        signature = inspect.signature(shared)
        passes_result = signature.return_annotation is not None
        own = list(inspect.signature(command).parameters.values())

        @wraps(command)
        def run(**arguments: Any) -> None:
            result = shared(**{name: arguments.pop(name) for name in signature.parameters})
            command(*([result] if passes_result else []), **arguments)

        both = [*(own[1:] if passes_result else own), *signature.parameters.values()]
        parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in both]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate
