"""Compiles a function when it is first used, and keeps the result in the user's cache folder."""

import hashlib
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from platformdirs import user_cache_path

import paipu.rules
from paipu.words import say

#: A NumPy record or array. The module that declares its type says what it holds.
Record: TypeAlias = Any
Array: TypeAlias = Any

_CACHE_LINE = 64
_Function = TypeVar("_Function", bound=Callable[..., Any])


def _digest(package: Path) -> str:
    """Numba notices a change only to a function's own file, so each version of the source has a folder."""
    folders = dict.fromkeys([package, Path(__file__).parent, Path(paipu.rules.__file__).parent])
    sources = (path.read_bytes() for folder in folders for path in sorted(folder.rglob("*.py")))
    return hashlib.sha256(b"".join(sources)).hexdigest()[:16]


@cache
def _cache(package: Path) -> Path | None:
    """None if it cannot be written. Numba would then choose a folder that all versions share."""
    folder = user_cache_path("paipu", appauthor=False) / _digest(package)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def _cache_of(function: Callable[..., Any]) -> Path | None:
    return _cache(Path(function.__code__.co_filename).parent)


def compiled(function: _Function, **more: bool) -> _Function:
    """The function may not make arrays. That spares it the counting of references, which is slow."""
    folder = _cache_of(function)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        options = {"fastmath": {"contract"}, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
        dispatcher = numba.njit(cache=folder is not None, nogil=True, **options, **more)(function)
    finally:
        numba.config.CACHE_DIR = usual
    # Numba would compile the function anew for each constant, and each width of integer, that it is given.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda kinds, named: template(tuple(map(_widened, kinds)), named)
    return cast(_Function, dispatcher)


def inlined(function: _Function) -> _Function:
    """For one that is called very often with several arrays, each of which is passed as seven numbers."""
    return compiled(function, forceinline=True)


def _widened(kind: Any) -> Any:
    return numba.int64 if isinstance(kind, numba.types.Integer) else numba.types.unliteral(kind)


def record_type(**fields: Any) -> np.dtype[np.void]:
    """Each field is a type, or a type with the shape of an array."""
    return np.dtype(list(fields.items()), align=True)


def blank(kind: np.dtype[np.void]) -> Record:
    """A record of zeros. It starts on a cache line, where the processor reads vectors fastest."""
    room = np.zeros(kind.itemsize + _CACHE_LINE, np.uint8)
    start = -room.ctypes.data % _CACHE_LINE
    return room[start : start + kind.itemsize].view(kind)[0]


class _Notice(event.Listener):  # type: ignore[misc]
    """Explains the wait for the engine, once."""

    said = False
    depth = 0
    """How many functions are being compiled, each for the one before. Other packages use some of ours."""

    def on_start(self, started: Any) -> None:
        function = started.data["dispatcher"].py_func
        self.depth += 1
        if not self.said and self.depth == 1 and function.__module__.startswith(__package__):
            self.said = True
            key = "bot.compiling" if _cache_of(function) else "bot.compiling_again"
            print(say(key, folder=user_cache_path()), file=sys.stderr)

    def on_end(self, ended: Any) -> None:
        self.depth -= 1


event.register("numba:compile", _Notice())
