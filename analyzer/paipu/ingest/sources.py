"""Finds the files that the user's SOURCE arguments stand for."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from paipu.errors import PaipuError
from paipu.formats.unreadable import unreadable
from paipu.log import Problem
from paipu.store import Store, is_store

STANDARD_INPUT = "-"
#: Files of these kinds can quote a log without being one.
_PROSE_AND_CODE = {".md", ".rst", ".html", ".htm", ".svg", ".py", ".ipynb", ".js", ".ts", ".java", ".cpp"}


@dataclass(frozen=True)
class Source:
    path: Path
    name: str
    size: int
    kind: Literal["named", "found", "batch"]
    """A file that the user named, one found in a folder, or a batch of a store."""


@dataclass
class Found:
    sources: list[Source] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def find_sources(arguments: Sequence[str], scratch: Path) -> Found:
    """Each file once, in the order named. Pipes are copied to `scratch`, as readers need to seek."""
    found = Found()
    seen: set[Path] = set()
    for number, argument in enumerate(dict.fromkeys(arguments)):
        try:
            for source in _sources_in(argument, scratch / f"piped-{number}", found):
                if (real := source.path.resolve()) not in seen:
                    seen.add(real)
                    found.sources.append(source)
        except OSError as error:
            found.problems.append(cannot_read(error, _name(argument)))
    return found


def cannot_read(error: OSError, name: str) -> Problem:
    if isinstance(error, FileNotFoundError):
        return unreadable(PaipuError("no_such_file"), name)
    return unreadable(PaipuError("cannot_read", reason=error.strerror or str(error)), name)


def _sources_in(argument: str, copy: Path, found: Found) -> Iterator[Source]:
    path = Path(argument)
    if argument == STANDARD_INPUT or not (path.is_dir() or path.is_file()):
        with (
            copy.open("wb") as target,
            nullcontext(sys.stdin.buffer) if argument == STANDARD_INPUT else path.open("rb") as pipe,
        ):
            shutil.copyfileobj(pipe, target)
        yield Source(copy, _name(argument), copy.stat().st_size, "named")
    elif is_store(path):
        for batch in Store(path).batches():
            yield Source(batch, _name(batch), sum(it.stat().st_size for it in batch.iterdir()), "batch")
    elif path.is_dir():
        yield from _walk(path, found, {path.resolve()})
    else:
        yield Source(path, _name(argument), path.stat().st_size, "named")


def _walk(folder: Path, found: Found, visited: set[Path]) -> Iterator[Source]:
    for path in sorted(folder.iterdir(), key=_natural_order):
        try:
            if path.name.startswith("."):
                continue
            if path.is_dir() and not is_store(path):
                if path.resolve() not in visited:
                    visited.add(path.resolve())
                    yield from _walk(path, found, visited)
            elif path.is_file() and path.suffix.lower() not in _PROSE_AND_CODE:
                yield Source(path, _name(path), path.stat().st_size, "found")
            else:
                found.skipped.append(_name(path))
        except OSError as error:
            found.problems.append(cannot_read(error, _name(path)))


def _natural_order(path: Path) -> list[str]:
    """So that game2 comes before game10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.name)]


def _name(path: str | Path) -> str:
    """A path as text, even if its bytes are not."""
    return os.fsencode(path).decode(errors="replace")
