"""What the commands that write to a store share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from paipu.words import say
from paipu_cli.output import warn

if TYPE_CHECKING:
    from paipu.store.gather import Gathered
    from paipu.store.ingest.outcome import Merged


def tell_waiting() -> None:
    warn(say("command.waiting"))


def add_to(store: Path, gathered: "Gathered", only: Sequence[str] | None = None) -> "Merged":
    """Adds the matches that a command has read, or `only` some of them. The store is made if it is new."""
    from paipu.store.folder import Store
    from paipu.store.ingest import copy_into

    return copy_into(Store.create(store), gathered.store, gathered.settings, tell_waiting, only)


def counts_of(merged: "Merged", refused: int) -> dict[str, int]:
    """The facts of the sentence `command.ingested`, which are also the JSON of `paipu ingest`."""
    return {
        "added": merged.added,
        "added_hands": merged.added_hands,
        "updated": merged.updated,
        "already_there": merged.already_there,
        "refused": refused,
    }
