"""The reviews that a store keeps."""

from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from paipu.store.cache import Cache
from paipu.store.folder import Store


class Key(NamedTuple):
    match: str
    hand: int
    part: str
    digest: str


class Kept(Cache):
    def __init__(self, store: Path) -> None:
        super().__init__(store, "reviews")
        self._unsaved: dict[Sequence[Any], bytes] = {}
        """What a store that we may only read could not take."""

    def get(self, key: Sequence[Any]) -> bytes | None:
        return super().get(key) or self._unsaved.get(key)

    def put(self, key: Sequence[Any], content: bytes) -> bool:
        if not super().put(key, content):
            self._unsaved[key] = content
        return True

    def hands(self) -> dict[str, set[int]]:
        """The hands of each match of which anything is kept."""
        hands: dict[str, set[int]] = {}
        for match, hand, *_ in [*self._rows("select distinct id, hand from reviews", ()), *self._unsaved]:
            hands.setdefault(match, set()).add(hand)
        return hands

    def copy_from(self, other: "Kept", matches: Container[str]) -> None:
        """Takes the other's reviews of these matches, except in a place where it has one of its own."""
        rows = [row for row in other._rows("select * from reviews", ()) if row[0] in matches]
        self._run("insert or ignore into reviews values (?, ?, ?, ?, ?)", rows)

    def forget(self, matches: Iterable[str]) -> None:
        if self._path.exists():
            self._run("delete from reviews where id = ?", [(match,) for match in matches])


def carry_reviews(old: Store, new: Store) -> None:
    """Copies the reviews of the matches that both stores hold under the same id."""
    theirs = Kept(old.path)
    if reviewed := theirs.hands().keys():
        shared = _openings(old, reviewed) & _openings(new, reviewed)
        Kept(new.path).copy_from(theirs, {match for match, _ in shared})


def _openings(store: Store, matches: Iterable[str]) -> set[tuple[str, object]]:
    """Two stores may give one id to different matches, which their openings tell apart."""
    from paipu.store.batch import scan_batches  # The coach's workers do without Polars.

    snapshot = store.snapshot()
    rows = scan_batches(snapshot.batches).only(list(matches)).matches.select("match", "opening")
    return set(rows.collect().iter_rows())
