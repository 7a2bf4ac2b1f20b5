"""`--help` and usage errors in Chinese. The English help stands beside each command, where Typer reads it."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

import typer

from paipu.words import language
from paipu.words.errors import PaipuError

#: Typer does not export the class of usage errors, only its subclass `BadParameter`.
_UsageError: Any = typer.BadParameter.__base__


def texts() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("help.zh.toml").read_text("utf-8"))


def translate(program: Any) -> None:
    """An option is looked up under its command first, and then among the shared ones."""
    chinese = texts()
    for name, command in {"paipu": program, **program.commands}.items():
        own = chinese["shared"] | chinese.get(name, {})
        command.help = own.get("help", command.help)
        for option in command.get_params(typer.Context(command)):
            option.help = _breakable(own.get(flag_of(option), option.help))
            option.rich_help_panel = chinese["panels"][option.rich_help_panel or option.param_type_name]
    for command in program.commands.values():
        command.rich_help_panel = chinese["panels"][command.rich_help_panel]
        command.short_help = _breakable(command.help.partition("\n")[0])


def _breakable(text: str) -> str:
    """Typer breaks lines only at spaces, and cuts off what is then too long."""
    return re.sub("(?<=[，。；：、])(?=.)", " ", text)


def flag_of(option: Any) -> str:
    return str(option.opts[-1] if option.param_type_name == "option" else option.metavar.strip("[]"))


@contextmanager
def usage_errors_translated(context: Any, command: str | None = None) -> Iterator[None]:
    try:
        yield
    except _UsageError as error:
        if language() != "zh":
            raise
        option = getattr(error, "param", None)
        name = flag_of(option) if option else getattr(error, "option_name", command)
        wording = texts()["usage"].get("NoSuchCommand" if command else type(error).__name__)
        told = wording.format(name=name) if wording and name else f"{error.format_message()} "
        raise PaipuError("usage", problem=told, command=context.command_path) from None
