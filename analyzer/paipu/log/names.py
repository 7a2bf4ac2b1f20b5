"""Names given to seats that a log leaves nameless.

They are kept as tags. A log's own `players` tell one match from another, and naming its seats must not.
"""

from collections.abc import Sequence

from paipu.log.model import Match, one_spelling


def as_tags(names: Sequence[str | None]) -> dict[str, str]:
    """The tags that name the seats, from 0 on."""
    return {
        _tag(seat): one_spelling(name.strip()) for seat, name in enumerate(names) if name and name.strip()
    }


def own_names(match: Match) -> tuple[str | None, ...] | None:
    """One name a seat. Where a log names only the teams, a team's name stands for both of its players."""
    return match.players or (match.team_names and match.team_names * 2)


def names_at(match: Match, seats: int) -> tuple[str | None, ...] | None:
    """One name a seat: the log's own, or else the one given. None if there are neither."""
    given = [name if isinstance(name := match.tags.get(_tag(seat)), str) else None for seat in range(seats)]
    if not any(given):
        return own_names(match)
    own = own_names(match) or [None] * seats
    return tuple(one_spelling(logged or name or "") or None for logged, name in zip(own, given, strict=True))


def team_names_in(names: Sequence[str | None]) -> tuple[str, str] | None:
    """The two teams' names, where each stands for both of its players, as `own_names` has them."""
    match names:
        case [str(ours), str(theirs), *partners] if partners == [ours, theirs] and ours != theirs:
            return ours, theirs
    return None


def _tag(seat: int) -> str:
    return f"player{seat}"
