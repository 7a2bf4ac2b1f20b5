"""A second referee, which shares no code with Paipu and stops at a log's first fault.

It knows each game's `standard` rules, and matches from their first hand, written as the simulator writes
them. Deals and passes may be left out.
"""

from tests.referee import doudizhu, gandengyan, guandan
from tests.referee.table import Fault, Json

__all__ = ["Fault", "Json", "first_fault"]

_GAMES = {"guandan": guandan.check, "doudizhu": doudizhu.check, "gandengyan": gandengyan.check}


def first_fault(match: Json) -> Fault | None:
    """The first place at which the log is provably wrong. None for a legal log."""
    sound = 0
    try:
        for _ in _GAMES[match["game"]](match):
            sound += 1
    except Fault as fault:
        fault.hand = min(sound + 1, len(match["hands"]))
        return fault
    return None
