"""Keeps what was worked out for parts of a store, so that they are not read again until they change."""

import hashlib
from collections.abc import Callable, Sequence
from typing import TypeAlias

import msgspec
import numpy as np
import polars as pl

from paipu.stats.shelf import Portion, Shelf
from paipu.store.cache import version_of

Frames: TypeAlias = dict[str, list[pl.DataFrame]]
#: The packages whose code has a say in a sum.
_CODE = ("rules", "log", "store", "coach", "stats")


class Memory:
    """What a store keeps of one study. The `repr` of `terms`, `what` and `given` must show them whole."""

    def __init__(self, shelf: Shelf, terms: object) -> None:
        self._sums, self._checksums, self._terms = shelf.sums, shelf.checksums, terms
        self.keeps = self._sums is not None
        """False too once the store has refused something, as one that we may only read does."""

    def recall(
        self, portions: Sequence[Portion], what: object, given: object, work: Callable[[], Frames]
    ) -> Frames:
        """The result of `work` on the portions. `what` names that work, and `given` is all else it uses."""
        batches, matches, *_ = portions[0]
        if self._sums is None or not batches:
            return work()
        rows = [([self._checksums[batch.name] for batch in own], rest) for own, *rest in portions]
        # Polars promises the same hash of a row only within one of its versions.
        question, code = (what, self._terms), (version_of(*_CODE), pl.__version__, np.__version__)
        digest = _digest((question, code, rows, given))
        key = batches[0].name.partition("-")[0], matches is None, _digest(question), digest
        if content := self._sums.get(key):
            return _unpacked(content)
        result = work()
        if not self._sums.put(key, _packed(result)):
            self.keeps = False
        return result


def _packed(frames: Frames) -> bytes:
    streams = {name: [frame.write_ipc_stream(None).getvalue() for frame in frames[name]] for name in frames}
    return msgspec.msgpack.encode(streams)


def _unpacked(content: bytes) -> Frames:
    streams = msgspec.msgpack.decode(content, type=dict[str, list[bytes]])
    return {name: list(map(pl.read_ipc_stream, streams[name])) for name in streams}


def _digest(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode(errors="backslashreplace")).hexdigest()
