"""Has bots play whole matches, and logs them."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, cast

from msgspec.structs import replace

from paipu.engine.bots import Assisted, Bot
from paipu.log import Hand, Match, Position, Result
from paipu.log.model import GameName
from paipu.log.recording import logged_hand, logged_levels
from paipu.rules import doudizhu, gandengyan, guandan
from paipu.rules.cards import NATURAL_RANKS
from paipu.rules.doudizhu.state import first_dealer
from paipu.rules.games import GAMES
from paipu.rules.guandan.ladder import Standing, advance, ahead, gain
from paipu.rules.guandan.seating import Finish, finishes
from paipu.rules.move import Move
from paipu.rules.state import HandState
from paipu.words.errors import PaipuError

#: How many hands a match has where nothing else ends it.
_USUAL_HANDS = 8


class BotError(PaipuError):
    """A bot failed to move. `position` is the hand up to that turn, as a log."""

    def __init__(self, cause: PaipuError, position: Match) -> None:
        super().__init__(cause.key.removeprefix("error."), **cause.facts)
        self.position = position


def play_match(game: str, rules: Any, bots: Sequence[Bot], rng: random.Random, hands: int | None) -> Match:
    """A match of at most so many hands. `rng` shuffles, and the cards do not depend on the bots."""
    host = Host(game, rules, bots)
    _MATCHES[game](host, rules, rng, hands)
    return host.match


def as_simulated(match: Match, mark: str, names: Sequence[str] | None) -> Match:
    """The match with its players' names, and with an id and a tag that say that it is simulated."""
    # A bot's name may be a path, and an id should do as the name of a file.
    id_ = re.sub(r"[/\\:]", "_", "-".join([f"simulated-{match.game}-{mark}", *(names or ())]))
    return replace(
        match, id=id_, players=tuple(names) if names else match.players, tags={"simulated": "true"}
    )


class Host:
    """Asks each bot for its moves, and keeps the log of one match."""

    def __init__(self, game: str, rules: Any, bots: Sequence[Bot]) -> None:
        players = tuple(f"bot-{seat}" for seat in range(len(bots)))
        logged = GAMES[game].rules.as_logged(rules)
        self.match = Match(game=cast(GameName, game), players=players, rules=logged, hands=[])
        self.bots = bots

    def play_alone(self, dealt: HandState) -> tuple[HandState, Hand]:
        """As `play`, for a hand that is a whole match."""
        ended, hand = self.play(dealt)
        _say_how_it_began(hand, dealt)
        if isinstance(ended, guandan.GuandanState):
            _stop_after(self.match, ended)
        return ended, hand

    def play(self, dealt: HandState) -> tuple[HandState, Hand]:
        """Plays a hand out, and adds it to the match."""
        state = dealt
        while state.phase != "over":
            state = state.after(self._move(dealt, state))
        self.match.hands.append(self._logged(dealt, state))
        return state, self.match.hands[-1]

    def _logged(self, dealt: HandState, state: HandState) -> Hand:
        hand = logged_hand(dealt, state)
        for action in hand.actions:
            bot = self.bots[action.seat]
            action.auto = isinstance(bot, Assisted) and action.type in bot.by_fast
        return hand

    def _move(self, dealt: HandState, state: HandState) -> Move:
        if state.phase == "draw":  # It leaves no choice.
            return Move(state.turn, "draw")
        try:
            return self.bots[state.turn](state.seen_by(state.turn))
        except PaipuError as error:
            hand = self._logged(dealt, state)
            _say_how_it_began(hand, dealt)
            raise BotError(error, replace(self.match, hands=[hand])) from error


def _say_how_it_began(hand: Hand, dealt: HandState) -> None:
    """A hand of Guandan that stands alone needs the finish that set its tribute, or else its leader."""
    if not isinstance(dealt, guandan.GuandanState):
        return
    if dealt.last_hand:
        hand.previous_order = dealt.last_hand.order
    elif not hand.actions:
        hand.position = Position(dealt.turn)


def _stop_after(match: Match, ended: guandan.GuandanState) -> None:
    """Left open, a match of one hand would have a result only where a team got past A."""
    match.stopped = True
    if ended.levels and (result := match.hands[-1].result):
        (finish,) = finishes(ended.trick.out)
        before = Standing(ended.levels, ended.last_hand.team if ended.last_hand else finish.team)
        standing = _climb(before, finish, ended.table.rules, result)
        match.winner = cast(Literal[0, 1] | None, standing.winner_if(stopped=True))


def _climb(before: Standing, finish: Finish, rules: guandan.Rules, result: Result) -> Standing:
    """The standing after a hand, whose levels go into its `result`."""
    after = advance(before, finish.team, finish.partner_place, rules)[0]
    result.levels = logged_levels(after.levels)
    return after


def _guandan(host: Host, rules: guandan.Rules, rng: random.Random, hands: int | None) -> None:
    match, climbing = host.match, rules.levels == "climb"
    hands = hands or (None if climbing else _USUAL_HANDS)
    standing, points = Standing(), [0, 0]
    finish: Finish | None = None
    while standing.winner is None and len(match.hands) != hands:
        level = standing.level if climbing else rng.choice(NATURAL_RANKS)
        dealt = guandan.deal(rules, rng, level, finish if rules.tribute else None)
        ended, hand = host.play(replace(dealt, levels=standing.levels) if climbing else dealt)
        (finish,) = finishes(ended.trick.out)
        points[finish.team] += gain(finish.partner_place, rules)
        if climbing and hand.result:
            standing = _climb(standing, finish, rules, hand.result)
    match.stopped = standing.winner is None
    winner = standing.winner_if(stopped=True) if climbing else ahead((points[0], points[1]))
    match.winner = cast(Literal[0, 1] | None, winner)


def _doudizhu(host: Host, rules: doudizhu.Rules, rng: random.Random, hands: int | None) -> None:
    dealer = first_dealer(rules, rng)
    for _ in range(hands or 1):
        host.play(doudizhu.deal(rules, rng, dealer))
        dealer = dealer if rules.opener == "seat_0" else (dealer + 1) % rules.layout.seats


def _gandengyan(host: Host, rules: gandengyan.Rules, rng: random.Random, hands: int | None) -> None:
    seats = len(host.bots)
    dealer = rng.randrange(seats)
    for _ in range(hands or _USUAL_HANDS):
        ended, _ = host.play(gandengyan.deal(rules, rng, seats, dealer))
        (dealer,) = ended.trick.out


_MATCHES: Mapping[str, Callable[[Host, Any, random.Random, int | None], None]] = {
    "guandan": _guandan,
    "doudizhu": _doudizhu,
    "gandengyan": _gandengyan,
}
