"""Typer's command classes, with our own usage errors and our own layout of `--help`."""

from typing import Any

from typer.core import TyperCommand, TyperGroup

from paipu_cli.chinese import usage_errors_translated
from paipu_cli.repeated import refuse_two_values


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with usage_errors_translated(ctx):
            refuse_two_values(self, ctx, args)
            return super().parse_args(ctx, args)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _lay_out_help(self, ctx)
        super().format_help(ctx, formatter)


class Program(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        with usage_errors_translated(ctx, args[0]):
            return super().resolve_command(ctx, args)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _lay_out_help(self, ctx)
        super().format_help(ctx, formatter)


def _lay_out_help(command: Any, context: Any) -> None:
    """A help text's last paragraph is its example. That goes below the options, where it stays on screen."""
    if not command.epilog:
        command.help, _, command.epilog = command.help.rpartition("\n\n")
    for parameter in command.get_params(context):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""  # Typer would show `<bool>`, as if it took a value.
