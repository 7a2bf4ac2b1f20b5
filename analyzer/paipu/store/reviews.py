"""The reviews that a store keeps."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from paipu.store.cache import Cache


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

    def forget(self, matches: Iterable[str]) -> None:
        if self._path.exists():
            self._run("delete from reviews where id = ?", [(match,) for match in matches])
