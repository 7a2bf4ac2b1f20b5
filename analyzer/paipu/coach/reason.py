"""Why one move is better than another."""

from typing import Any, NamedTuple


class Reason(NamedTuple):
    """A fact in favour of the better move, as the key and the facts of its sentence."""

    key: str
    facts: dict[str, Any]
