"""Commands that we print for the user to run."""

import os
import shlex
import subprocess
from collections.abc import Iterable


def command_line(arguments: Iterable[str]) -> str:
    """`paipu` with these arguments, quoted for this system's shell."""
    words = ["paipu", *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
