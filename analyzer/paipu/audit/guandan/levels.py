"""Follows the teams' levels through a match, and checks what the log says of them.

A log may leave the standing open: it starts in mid-match, or a hand has no result. So we
keep every standing that is still possible, fault a claim only if it fits none, and report
a level only where all agree.
"""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from itertools import product
from typing import Any, Self

from msgspec import UNSET

from paipu.audit.guandan.hand import Ending, sole
from paipu.log import Hand, Match
from paipu.log.model import Levels
from paipu.rules.cards import ACE, NATURAL_RANKS, RANK_NAMES, RANKS, Rank
from paipu.rules.cards.ranks import TWO
from paipu.rules.findings import Finding, finding
from paipu.rules.guandan import Rules
from paipu.rules.guandan.ladder import Standing, advance, gain
from paipu.rules.guandan.seating import TEAMS, finishes

#: Where the rules allow more tries at A than this, an unknown count is not narrowed down.
_MOST_TRIES_FOLLOWED = 10


def starts_fresh(match: Match) -> bool:
    """Whether the log begins at the match's first hand."""
    return bool(match.hands) and could_be_first(match.hands[0])


def could_be_first(hand: Hand) -> bool:
    """Whether all that the log says of how the hand began fits the start of a match."""
    return hand.level in (UNSET, "2") and hand.levels in (None, ("2", "2")) and hand.previous_order is None


class ClimbingLevels:
    """Call `start_over_if_won`, `begin` and `end` for each hand in turn, and then `close`."""

    def __init__(self, match: Match, rules: Rules) -> None:
        self._rules = rules
        self._fresh = starts_fresh(match)
        self._layers: list[dict[Standing, set[Standing]]] = [
            {standing: set() for standing in _first_standings(match, rules)}
        ]
        """Each layer has the standings possible at one moment, and those before that lead to them."""
        self._hands: list[tuple[int, int]] = []
        """For each hand, its layers before and after."""
        self._after_ruling = False

    @classmethod
    def at(cls, standing: Standing, rules: Rules) -> Self:
        """Takes up a match that has been followed from its start to this standing."""
        track = cls(Match(game="guandan", hands=[Hand()]), rules)
        track._layers = [{standing: set()}]
        return track

    @property
    def standings(self) -> Collection[Standing]:
        """Those that are possible now."""
        return self._layers[-1].keys()

    def start_over_if_won(self) -> int | None:
        """If the match is certainly won, the winner. What the log tells next is taken as it comes."""
        if self._keep(lambda standing: standing.winner is None):
            return None
        winner = next(iter(self._layers[-1])).winner
        self._fresh = False
        self._layers.append(
            {standing: set(self._layers[-1]) for standing in _any_standing(self._rules.ace_tries)}
        )
        return winner

    def begin(self, hand: Hand) -> Finding | None:
        """Checks the levels that the log gives before a hand."""
        fault = self._check_levels(hand.levels, "wrong_level.teams")
        if hand.level and not self._keep(lambda standing: RANK_NAMES[standing.level] == hand.level):
            due = [RANK_NAMES[level] for level in self.possible_levels()]
            fault = fault or finding("wrong_level.hand", said=hand.level, due=due, because=self._because())
            self._let_stand(lambda standing: _played_at(standing, RANKS[str(hand.level)]))
        # A puzzle sets its own level, whatever came before it.
        return None if self._after_ruling or (hand.position and self._hands) else fault

    def possible_levels(self) -> list[Rank]:
        return sorted({standing.level for standing in self._layers[-1]})

    def end(self, hand: Hand, ending: Ending) -> Finding | None:
        """Moves the levels on, and checks those that the log gives after the hand."""
        self._keep(lambda standing: standing.level in ending.levels)
        before = len(self._layers) - 1
        wins = {(finish.team, finish.partner_place) for finish in ending.finishes}
        fault, may_be_void = None, ending.may_be_void
        if may_be_void and not hand.actions and (result := hand.result):
            fitting = {
                (team, place)
                for team, place in wins
                if result.won_by in (None, team) and result.levels_gained in (None, gain(place, self._rules))
            }
            if not fitting and not hand.ruling:
                fault = finding("wrong_result.gain", said=result.levels_gained)
            if fitting and fitting != wins:
                wins, may_be_void = fitting, False

        def after(standing: Standing) -> list[Standing]:
            outcomes = [
                after for team, place in wins for after in advance(standing, team, place, self._rules)
            ]
            return [*outcomes, standing] if may_be_void else outcomes

        self._move(after)
        levels = hand.result.levels if hand.result else None
        self._after_ruling = hand.ruling is not None and levels is None
        if not ending.trusts_result:
            fault = self._check_levels(levels, "wrong_result.levels") or fault
        elif levels and not self._keep(lambda standing: _names(standing) == levels):
            self._move(lambda standing: [Standing((RANKS[levels[0]], RANKS[levels[1]]), standing.on_level)])
        self._hands.append((before, len(self._layers) - 1))
        return fault

    def close(self, match: Match) -> Finding | None:
        """Checks what the log says of the whole match."""
        fault = self._check_levels(match.final_levels, "wrong_result.final_levels")
        if match.winner is None or self._keep(lambda standing: _winner(standing, match) == match.winner):
            return None if self._after_ruling else fault
        if match.hands and match.hands[-1].ruling:
            self._move(lambda standing: [standing._replace(winner=match.winner)])
            return None
        winner = sole({_winner(standing, match) for standing in self._layers[-1]})
        why = "other_winner" if winner is not None else "drawn" if match.stopped else "not_won"
        return fault or finding(f"wrong_result.{why}", said=match.winner, winner=winner)

    def hand_facts(self) -> list[dict[str, Any]]:
        """What is certain about each hand, now that all the later claims are in."""
        possible = [set(self._layers[-1])]
        for layer in reversed(self._layers[1:]):
            possible.append({before for standing in possible[-1] for before in layer[standing]})
        possible.reverse()
        return [_facts_between(possible[before], possible[after]) for before, after in self._hands]

    def match_facts(self, match: Match) -> dict[str, Any]:
        last = self._layers[-1]
        winner = sole({_winner(standing, match) for standing in last})
        won = all(standing.winner is not None for standing in last)
        return {
            "winner": winner,
            "ending": "won" if won else "stopped" if match.stopped else "open",
            "from_start": self._fresh,
            **{f"final_level_{team}": sole({_names(standing)[team] for standing in last}) for team in TEAMS},
        }

    def _check_levels(self, levels: Levels | None, fault: str) -> Finding | None:
        if levels is None or self._keep(lambda standing: _names(standing) == levels):
            return None
        found = finding(f"{fault.partition('.')[0]}.both_levels", said=list(levels))
        for team in reversed(TEAMS):
            due = [
                RANK_NAMES[level]
                for level in sorted({standing.levels[team] for standing in self._layers[-1]})
            ]
            if levels[team] not in due:
                found = finding(fault, team=team, said=levels[team], due=due, because=self._because(team))
        # The log may have lost a hand, so who won the last one, and the count of tries, are open again.
        logged = [standing for standing in _any_standing(self._rules.ace_tries) if _names(standing) == levels]
        self._let_stand(lambda _: logged)
        return found

    def _because(self, team: int | None = None) -> dict[str, Any]:
        """The reason for a level that surprises people: a fall from A."""
        standing, befores = next(iter(self._layers[-1].items()))
        team = (standing.on_level or 0) if team is None else team
        fell = standing.levels[team] == TWO and any(before.levels[team] == ACE for before in befores)
        return {"key": "because.fell" if fell else "because.nothing", "facts": {"team": team}}

    def _keep(self, fits: Callable[[Standing], bool]) -> bool:
        """Narrows the standings to those that fit. If none does, changes nothing and returns False."""
        fitting = {standing: befores for standing, befores in self._layers[-1].items() if fits(standing)}
        if fitting:
            self._layers[-1] = fitting
        return bool(fitting)

    def _let_stand(self, as_logged: Callable[[Standing], Iterable[Standing]]) -> None:
        """The log's levels stand. But they may only be mistyped, so the true ones stay possible too."""
        self._move(lambda standing: [standing, *as_logged(standing)])

    def _move(self, after: Callable[[Standing], Iterable[Standing]]) -> None:
        layer: dict[Standing, set[Standing]] = {}
        for before in self._layers[-1]:
            for standing in after(before):
                layer.setdefault(standing, set()).add(before)
        self._layers.append(layer)


@cache
def _any_standing(ace_tries: int) -> frozenset[Standing]:
    """A team that is found at A may have failed any number of tries short of the last."""
    failures = range(ace_tries) if 0 < ace_tries <= _MOST_TRIES_FOLLOWED else [None]
    teams = [(level, failed) for level in NATURAL_RANKS for failed in (failures if level == ACE else [0])]
    return frozenset(
        Standing((ours[0], theirs[0]), on_level, (ours[1], theirs[1]))
        for ours, theirs, on_level in product(teams, teams, TEAMS)
    )


def _first_standings(match: Match, rules: Rules) -> Iterable[Standing]:
    if starts_fresh(match):
        return [Standing()]
    standings = _any_standing(rules.ace_tries)
    if not match.hands:
        return standings | {standing._replace(winner=standing.trying) for standing in standings}
    first = match.hands[0]
    if first.previous_order is not None:
        teams = {finish.team for finish in finishes(first.previous_order)}
        return [standing for standing in standings if standing.on_level in teams]
    return standings


def _played_at(standing: Standing, level: Rank) -> list[Standing]:
    """The standings in which the hand is played at `level`, whichever team's level that is."""
    other = 1 - (standing.on_level or 0)
    moved = standing.with_team(1 - other, level, 0)._replace(failed=(0, 0))
    return [moved, standing._replace(on_level=other)] if standing.levels[other] == level else [moved]


def _winner(standing: Standing, match: Match) -> int | None:
    # Final levels alone, with neither team at A, can only be those of a stopped match.
    stopped = match.stopped or (not match.hands and match.winner is not None and ACE not in standing.levels)
    return standing.winner_if(stopped=stopped)


def _names(standing: Standing) -> tuple[str, str]:
    return RANK_NAMES[standing.levels[0]], RANK_NAMES[standing.levels[1]]


def _facts_between(before: set[Standing], after: set[Standing]) -> dict[str, Any]:
    """A hand's columns on levels, from the standings possible before and after it."""
    tries = {None if standing.trying is None else standing.failed[standing.trying] for standing in before}
    failed = sole(tries)
    return {
        "level": sole({RANK_NAMES[standing.level] for standing in before}),
        "on_level": sole({standing.on_level for standing in before}),
        "ace_try": None if failed is None else failed + 1,
        "wins_match": sole({standing.winner is not None for standing in after}),
        **{f"level_{team}": sole({_names(standing)[team] for standing in before}) for team in TEAMS},
        **{f"level_{team}_after": sole({_names(standing)[team] for standing in after}) for team in TEAMS},
    }
