"""The rules engine as bot authors use it: cards as text in, plays out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from paipu import log
from paipu.rules import cards as _cards
from paipu.rules.cards import RANK_NAMES, Cards, read_level
from paipu.rules.cards.jokers import spelt_together
from paipu.rules.cards.record import setting_of
from paipu.rules.cards.spelling import as_text, read_play
from paipu.rules.cards.spoken import Setting
from paipu.rules.combination import Combination, Ranking, Reading, weakest_first
from paipu.rules.games import game_named, ranking_of
from paipu.rules.move import Move
from paipu.words.errors import PaipuError

SomeCards: TypeAlias = str | Iterable[str]
RuleChoice: TypeAlias = str | Mapping[str, Any]


@dataclass(frozen=True)
class Play:
    """Some cards with one of their meanings. Get these from `readings` and `legal_plays`."""

    cards: tuple[str, ...]
    kind: str
    rank: str
    _reading: Reading = field(repr=False, compare=False)
    _ranking: Ranking = field(repr=False, compare=False)

    @property
    def _combination(self) -> Combination:
        return Cards.named(self.cards), self._reading

    @property
    def is_bomb(self) -> bool:
        """Whether it beats every ordinary play, as a straight flush or the rocket does too."""
        return self._reading.tier > 0

    def beats(self, other: "Play") -> bool:
        """Whether this may be played on `other`, at this play's level."""
        return self._ranking.beats(self._reading, _reread(other, self._ranking))


@dataclass(frozen=True)
class Action:
    """What a seat did. `kind` and `rank` are what the rules made of a play."""

    seat: int
    type: str
    cards: tuple[str, ...]
    kind: str | None
    rank: str | None
    to: int | None
    value: int | None
    refused: bool


def read_cards(cards: SomeCards) -> tuple[str, ...]:
    """Cards in any spelling that a log may use, as Paipu writes them and in face order."""
    return tuple(_cards.read_cards(cards))


def readings(
    cards: SomeCards,
    *,
    game: str = "guandan",
    level: str | int = "2",
    rules: RuleChoice = "standard",
    wild: str | int | None = None,
) -> list[Play]:
    """Every meaning of these cards, strongest first. Empty if they are no combination.

    A card without a suit is no wild, and makes no straight flush.
    """
    ranking, played = (
        _ranking(game, level, rules, wild),
        read_play(as_text(cards), _setting(game, level, rules, wild)),
    )
    return [play_of(played, reading, ranking) for reading in ranking.readings(played)]


def legal_plays(
    hand: SomeCards,
    over: Play | SomeCards | None = None,
    *,
    game: str = "guandan",
    level: str | int = "2",
    rules: RuleChoice = "standard",
    wild: str | int | None = None,
) -> list[Play]:
    """Every play from `hand` that beats `over`, or every lead. Passing is not listed.

    Bombs come last, short plays before long ones, and low before high.
    Where `over` is bare cards with several readings, a play is legal if it beats any of them.
    """
    ranking = _ranking(game, level, rules, wild)
    top: tuple[Reading, ...] = ()
    setting = _setting(game, level, rules, wild)
    if not isinstance(over, Play | None):
        hand, over = spelt_together([as_text(hand), as_text(over)])
    if isinstance(over, Play):
        top = (_reread(over, ranking),)
    elif over is not None and (on_table := read_play(as_text(over), setting)):
        top = ranking.readings(on_table)
        if not top:
            raise PaipuError("not_a_play", cards=str(on_table))
    if (held := _cards.read_cards(hand, setting)).forgotten:
        raise PaipuError("forgotten_here", cards=str(held))
    plays = weakest_first(ranking.plays(held, top))
    return [play_of(cards, reading, ranking) for cards, reading in plays]


def _ranking(game: str, level: str | int, rules: RuleChoice, wild: str | int | None) -> Ranking:
    options = game_named(game).rules.resolve(rules)
    return ranking_of(game, options, read_level(str(level)), None if wild is None else read_level(str(wild)))


def _setting(game: str, level: str | int, rules: RuleChoice, wild: str | int | None) -> Setting:
    return setting_of(game, level if game == "guandan" else wild, rules)


def play_of(cards: Cards, reading: Reading, ranking: Ranking) -> Play:
    return Play(tuple(cards), reading.kind, RANK_NAMES[reading.rank], reading, ranking)


def action_of(done: log.Action | Move, reading: Reading | None) -> Action:
    kind, rank = (reading.kind, RANK_NAMES[reading.rank]) if reading else (None, None)
    refused = isinstance(done, log.Action) and done.refused
    return Action(done.seat, done.type, tuple(done.cards or ()), kind, rank, done.to, done.value, refused)


def _reread(play: Play, ranking: Ranking) -> Reading:
    """A play made at another level has another strength, or no such reading at all."""
    for reading in ranking.readings(Cards.named(play.cards)):
        if (reading.kind, RANK_NAMES[reading.rank]) == (play.kind, play.rank):
            return reading
    raise PaipuError("other_level", cards=" ".join(play.cards))
