"""Checks many matches at once, as columns, for when there are too many to replay one by one.

It can only vouch for a match: every pass written down, played to the end, and nothing to report. Whatever is
in the least doubt is left to `paipu.audit`, which alone makes findings. The rules are asked of
`paipu.rules`, once for each different question. An option that a game's check does not list as
understood must be at its standard value, so that a new house rule is never passed over.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from threading import Lock
from typing import Any, Protocol

import polars as pl

from paipu.audit.outcome import MatchReplay
from paipu.log import Match
from paipu.rules.games import GAMES
from paipu.rules.options import STANDARD, differences
from paipu.store.bulk import doudizhu, gandengyan, guandan
from paipu.store.bulk.hands import Hands
from paipu.store.bulk.plain import PlainMatch


class _Checker(Protocol):
    """A module that checks one game."""

    UNDERSTOOD: set[str]

    def check(
        self, matches: Sequence[PlainMatch], rules: Any, seats: int
    ) -> tuple[Hands, list[MatchReplay | None]]:
        """The matches' hands as columns, and each match's replay unless it is in doubt."""


_CHECKERS: dict[str, _Checker] = {"guandan": guandan, "doudizhu": doudizhu, "gandengyan": gandengyan}

#: The tables grow as they are used, and a cluster's worker may have several threads.
_ONE_AT_A_TIME = Lock()


class Bulk:
    def __init__(self, matches: Mapping[int, tuple[PlainMatch, Any, int]]) -> None:
        """Checks some numbered matches, each with its rules and its number of seats."""
        self.vouched: dict[int, tuple[Match, Any, MatchReplay]] = {}
        """Those that are certainly clean, with their rules and their replays. These hold no steps."""
        self._checked: list[tuple[list[int], Hands]] = []
        groups: dict[tuple[str, Any, int], list[int]] = defaultdict(list)
        for number, (match, rules, seats) in matches.items():
            groups[match.game, rules, seats].append(number)
        for (game, rules, seats), numbers in groups.items():
            checker, standard = _CHECKERS[game], GAMES[game].rules.sets[STANDARD]
            if not checker.UNDERSTOOD.issuperset(differences(rules, standard)):
                continue
            with _ONE_AT_A_TIME:
                hands, replays = checker.check([matches[number][0] for number in numbers], rules, seats)
            for place, (number, replay, is_sure) in enumerate(
                zip(numbers, replays, hands.sure(), strict=True)
            ):
                if replay and is_sure:
                    self.vouched[number] = hands.whole_match(place), rules, replay
            self._checked.append((numbers, hands))

    def steps(self, order: Sequence[int]) -> list[pl.DataFrame]:
        """The steps of the matches vouched for, as `steps_frame` would give them for those in `order`."""
        records = {number: record for record, number in enumerate(order) if number in self.vouched}
        return [hands.steps([records.get(number) for number in numbers]) for numbers, hands in self._checked]
