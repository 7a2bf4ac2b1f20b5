"""What each seat and team is called, and which seat a user means."""

from collections.abc import Sequence

from paipu.log import Record
from paipu.log.model import one_spelling
from paipu.words import printable, say
from paipu.words.errors import PaipuError, unknown_name

Names = Sequence[str | None]


def labels_of(names: Names) -> list[str]:
    """A name that sits in two seats, as a bot's often does, comes with its seat."""
    labels = [printable(name) if name else say("view.seat", seat=seat) for seat, name in enumerate(names)]
    return [
        say("phrase.player", name=label, seat=seat) if names[seat] and labels.count(label) > 1 else label
        for seat, label in enumerate(labels)
    ]


def team_labels_of(record: Record) -> list[str]:
    """Guandan's two teams go by their names, or else by their numbers."""
    names = record.match.team_names or record.origin.teams
    return [printable(name) if name else say("phrase.team", team=team) for team, name in enumerate(names)]


def namesake_at(names: Names, seat: int) -> str | None:
    """The player's name, if another seat has it too. A viewer may shorten it, but must keep the seat."""
    name = names[seat]
    return printable(name) if name and names.count(name) > 1 else None


def seat_of(names: Names, wanted: int | str) -> int:
    """`wanted` is a seat's number, or else a player's name."""
    seat, *others = seats_of(names, wanted)
    if others:
        raise PaipuError("name_in_two_seats", name=one_spelling(str(wanted)), seats=[seat, *others])
    return seat


def seats_of(names: Names, wanted: int | str) -> list[int]:
    """The same, where a name may sit in several seats."""
    text = one_spelling(str(wanted))
    if text in map(str, range(len(names))):
        return [int(text)]
    if seats := [seat for seat, name in enumerate(names) if name == text]:
        return seats
    if text.lstrip("-").isdecimal() or not any(names):
        raise PaipuError("no_such_seat_to_view", number=text, last=len(names) - 1)
    raise unknown_name("player", text, dict.fromkeys(filter(None, names)))
