"""Commands that we print for the user to run."""

from collections.abc import Iterable

from paipu_cli.output import shell_safe


def command_line(arguments: Iterable[str]) -> str:
    """`paipu` with these arguments, quoted for this system's shell."""
    return " ".join(map(shell_safe, ["paipu", *arguments]))
