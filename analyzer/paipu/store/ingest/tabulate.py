"""Records to tables: by the quick check where that can vouch for them, and otherwise by a replay of each."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Raw
from msgspec.structs import replace

from paipu.audit import replay_match
from paipu.log import Match, Problem, Record
from paipu.log.codec import encode
from paipu.log.formats.unreadable import unreadable
from paipu.log.shape import seats_at
from paipu.store.ingest.read import read_line
from paipu.store.ingest.settings import Settings
from paipu.store.quick.plain import as_plain
from paipu.store.tables.build import Frames
from paipu.store.tables.rows import Replayed, frames_of
from paipu.words.errors import FieldError

if TYPE_CHECKING:
    from paipu.store.quick.vouching import Vouched

#: Below this weight, the replay is done before the quick check has loaded.
LEAST_FOR_QUICK = 3 << 20
#: This bounds a worker's memory.
MOST_AT_ONCE = 12 << 20
_HAND_BYTES, _ACTION_BYTES = 500, 35


def weight(item: Record | Problem) -> int:
    """About how many bytes it takes in a log."""
    hands = item.match.hands if isinstance(item, Record) else []
    each = 1 if _is_unread(item) else _ACTION_BYTES
    return _HAND_BYTES * max(len(hands), 1) + each * sum([len(hand.actions) for hand in hands])


class Checked(NamedTuple):
    """Each item has become a replayed match or a problem, under its number."""

    replayed: dict[int, Replayed]
    problems: dict[int, Problem]
    vouched: "Vouched | None"

    def frames(self) -> Frames:
        ready = self.vouched.rows(list(self.replayed)) if self.vouched else ()
        return frames_of(list(self.replayed.values()), ready)


def tabulate(
    items: Sequence[Record | Problem], settings: Settings, *, is_large: bool = False
) -> tuple[Frames, dict[int, Problem]]:
    """The tables of the records that make sense, and the problems by their place among `items`.

    `is_large` says that they are part of an input that is worth the quick check.
    """
    checked = check(items, settings, quickly=is_large or sum(map(weight, items)) >= LEAST_FOR_QUICK)
    return checked.frames(), checked.problems


def check(items: Sequence[Record | Problem], settings: Settings, *, quickly: bool) -> Checked:
    vouched = vouched_for(items, settings) if quickly else None
    replayed: dict[int, Replayed] = {}
    problems: dict[int, Problem] = {}
    for number, item in enumerate(items):
        if vouched and isinstance(item, Record) and (clean := vouched.clean.get(number)):
            record = settings.labelled(replace(item, match=clean.match))
            replayed[number] = Replayed(record, clean.rules, clean.seats, clean.replay)
        elif isinstance(outcome := _replayed(item, settings), Problem):
            problems[number] = outcome
        else:
            replayed[number] = outcome
    return Checked(replayed, problems, vouched)


def vouched_for(items: Sequence[Record | Problem], settings: Settings) -> "Vouched | None":
    """None if no match is plain enough, as in a score sheet. Nothing compiled is loaded then."""
    matches = {}
    for number, item in enumerate(items):
        if isinstance(item, Record) and (match := as_plain(item.match)):
            with suppress(FieldError):  # The quick check itself is stricter about hands.
                rules = settings.rules_for(replace(item, match=replace(match, hands=[])))
                matches[number] = match, rules, _seats(match, rules)
    if not matches:
        return None
    from paipu.store.quick.vouching import Vouched

    return Vouched(matches)


def _seats(match: Match, rules: Any) -> int:
    """Where the log lists nothing by seat, this is too few, and its actions leave the match in doubt."""
    return seats_at(replace(match, hands=[replace(hand, actions=[]) for hand in match.hands[:1]]), rules)


def _replayed(item: Record | Problem, settings: Settings) -> Replayed | Problem:
    if isinstance(item, Record) and _is_unread(item):
        item = read_line(encode(item.match).decode(), item.source, item.line)
    if isinstance(item, Problem):
        return item
    try:
        rules = settings.rules_for(item)
    except FieldError as error:
        return unreadable(error, item.source, item.line, item.match.id)
    return Replayed(
        settings.labelled(item), rules, seats_at(item.match, rules), replay_match(item.match, rules)
    )


def _is_unread(item: Record | Problem) -> bool:
    """Whether it holds a `PlainMatch`."""
    return isinstance(item, Record) and any(isinstance(hand.actions, Raw) for hand in item.match.hands[:1])
