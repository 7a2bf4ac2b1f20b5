"""Keeps what was worked out for a part of a store, so that it is not read again until it changes."""

import hashlib
from collections.abc import Callable
from typing import TypeAlias

import msgspec
import numpy as np
import polars as pl

from paipu.stats.shelf import Portion, Shelf
from paipu.store.cache import version_of

Frames: TypeAlias = dict[str, list[pl.DataFrame]]
#: The packages whose code has a say in a sum.
_CODE = ("rules", "log", "store", "coach", "stats")


def recalled(
    shelf: Shelf, portion: Portion, what: object, given: object, work: Callable[[], Frames]
) -> Frames:
    """The result of `work` on a portion. `what` tells that work from others, and `given` is all else it uses.

    Both must have a `repr` that shows them whole.
    """
    if shelf.sums is None:
        return work()
    checksums = [shelf.checksums[batch.name] for batch in portion.batches]
    # Polars promises the same hash of a row only within one of its versions.
    facts = (version_of(*_CODE), pl.__version__, np.__version__, checksums, portion[1:], given)
    place = portion.batches[0].name.partition("-")[0], portion.matches is None, _digest(what)
    if content := shelf.sums.get(key := (*place, _digest(facts))):
        packed = msgspec.msgpack.decode(content, type=dict[str, list[bytes]])
        return {name: list(map(pl.read_ipc_stream, frames)) for name, frames in packed.items()}
    result = work()
    packed = {name: [frame.write_ipc_stream(None).getvalue() for frame in result[name]] for name in result}
    shelf.sums.put(key, msgspec.msgpack.encode(packed))
    return result


def _digest(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode(errors="backslashreplace")).hexdigest()
