"""Commands that we print for the user to run."""

import re
import shlex
from collections.abc import Iterable

from paipu_cli import output


def command_line(arguments: Iterable[str]) -> str:
    """`paipu` with these arguments, quoted for this system's shell."""
    return " ".join(map(shell_safe, ["paipu", *arguments]))


def shell_safe(word: str) -> str:
    """For a POSIX shell, or for the Command Prompt, where `subprocess.list2cmdline` would leave `&` bare."""
    if not output.ON_WINDOWS:
        return shlex.quote(word)
    if re.fullmatch(r"[\w./\\:=+-]+", word):
        return word
    # Within quotes the Command Prompt would still expand `%NAME%`, and PowerShell `$name`.
    parts = re.split(r"([%$]+)", word)
    parts[::2] = ['"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", it).replace('"', '""') + '"' for it in parts[::2]]
    return "".join(parts)
