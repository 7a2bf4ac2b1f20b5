"""Sorts matches by their game and rules, and has each kind checked."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from threading import Lock
from typing import Any, NamedTuple, Protocol

from paipu.audit.outcome import MatchReplay
from paipu.log import Match
from paipu.rules.games import GAMES
from paipu.rules.options import STANDARD, differences
from paipu.store.quick import doudizhu, gandengyan, guandan
from paipu.store.quick.hands import Hands, Verdict
from paipu.store.quick.plain import PlainMatch
from paipu.store.quick.rows import rows_of
from paipu.store.tables.hands import Rows


class _Checker(Protocol):
    """A module that checks one game."""

    UNDERSTOOD: set[str]
    """Any other option must be at its standard value, so that a new house rule is never passed over."""

    def check(
        self, matches: Sequence[PlainMatch], rules: Any, seats: int
    ) -> tuple[Hands, list[Verdict | None]]:
        """The matches' hands, and a verdict on each match that is not in doubt."""


_CHECKERS: dict[str, _Checker] = {"guandan": guandan, "doudizhu": doudizhu, "gandengyan": gandengyan}

#: The tables of readings grow as they are used, and a cluster's worker may have several threads.
_ONE_AT_A_TIME = Lock()


class Clean(NamedTuple):
    match: Match
    """Only its first few actions are read."""
    rules: Any
    seats: int
    replay: MatchReplay
    """It has the match's facts, and no hands."""


class Vouched:
    def __init__(self, matches: Mapping[int, tuple[PlainMatch, Any, int]]) -> None:
        """Checks some numbered matches, each with its rules and its number of seats."""
        self.clean: dict[int, Clean] = {}
        self._checked: list[tuple[list[int], Hands, list[Verdict | None]]] = []
        groups: dict[tuple[str, Any, int], list[int]] = defaultdict(list)
        for number, (match, rules, seats) in matches.items():
            groups[match.game, rules, seats].append(number)
        for (game, rules, seats), numbers in groups.items():
            checker, standard = _CHECKERS[game], GAMES[game].rules.sets[STANDARD]
            if not checker.UNDERSTOOD.issuperset(differences(rules, standard)):
                continue
            with _ONE_AT_A_TIME:
                hands, verdicts = checker.check([matches[number][0] for number in numbers], rules, seats)
            for place, (number, verdict) in enumerate(zip(numbers, verdicts, strict=True)):
                if verdict:
                    replay = MatchReplay([], [], verdict.facts)
                    self.clean[number] = Clean(hands.with_opening(place), rules, seats, replay)
            if any(verdicts):
                self._checked.append((numbers, hands, verdicts))

    def rows(self, order: Sequence[int]) -> list[Rows]:
        """Those of the clean matches. `order` has the number of each match in the table `matches`."""
        records = {number: record for record, number in enumerate(order)}
        return [
            rows_of(hands, verdicts, list(map(records.get, numbers)))
            for numbers, hands, verdicts in self._checked
        ]
