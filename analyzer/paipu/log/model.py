"""The Paipu log format. The JSON Schema is generated from these structs."""

from functools import lru_cache
from typing import Annotated, Any, Literal, TypeAlias
from unicodedata import normalize

from msgspec import UNSET, Meta, Struct, UnsetType, field

from paipu.rules.cards import Cards, Talon
from paipu.rules.cards.ranks import NaturalName, RankName
from paipu.rules.move import MoveType

FORMAT_VERSION = 1
#: The key under which a struct keeps the fields that the format does not define.
UNKNOWN = "$unknown"
MOST_SECONDS = 1e12

GameName: TypeAlias = Literal["guandan", "doudizhu", "gandengyan"]
_Seat: TypeAlias = Annotated[int, Meta(ge=0)]
_Team: TypeAlias = Literal[0, 1]
Levels: TypeAlias = tuple[NaturalName, NaturalName]
_Name: TypeAlias = Annotated[str, Meta(pattern=r"^\S(?:[\s\S]*\S)?$")]
_Seconds: TypeAlias = Annotated[float, Meta(ge=0, le=MOST_SECONDS)]
Score: TypeAlias = Annotated[int, Meta(gt=-(2**62), lt=2**62)] | Annotated[float, Meta(ge=-1e18, le=1e18)]
Kind: TypeAlias = Literal[
    "single",
    "pair",
    "triple",
    "straight",
    "bomb",
    "straight_flush",
    "full_house",
    "tube",
    "plate",
    "joker_bomb",
    "triple_single",
    "triple_pair",
    "pair_run",
    "four_singles",
    "four_pairs",
    "rocket",
    "airplane",
    "airplane_singles",
    "airplane_pairs",
    "shuttle",
    "shuttle_singles",
    "shuttle_pairs",
]
NotPlayed: TypeAlias = Literal["bye", "double_forfeit"]


def one_spelling(name: str) -> str:
    """macOS writes an accent as a character of its own, and web pages have spaces that do not break."""
    return normalize("NFC", name).replace("\xa0", " ")


@lru_cache(maxsize=256)  # A match is made anew each time that a field of it is replaced.
def _each_in_one_spelling(*names: str | None) -> tuple[str | None, ...]:
    return tuple(name and one_spelling(name) for name in names)


class Claims(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A reader that meets an unknown field moves it to `unknown`, so that nothing is lost."""

    unknown: dict[str, Any] | None = field(default=None, name=UNKNOWN)


class Action(Claims):
    """One thing that a seat did."""

    seat: _Seat
    type: MoveType
    to: _Seat | None = None
    cards: Cards | None = None
    kind: Kind | None = None
    rank: RankName | None = None
    value: Annotated[int, Meta(ge=-(2**31), lt=2**31)] | None = None
    seconds: _Seconds | None = None
    auto: bool = False
    refused: bool = False
    raw: str | None = None
    comment: str | None = None
    tags: dict[str, Any] | list[str] | None = None


class Position(Claims):
    """Marks a puzzle or fragment that starts at a lead in mid-hand."""

    turn: _Seat
    out: tuple[_Seat, ...] = ()


class Result(Claims):
    """What the log says came of a hand."""

    order: tuple[_Seat | None, ...] | None = None
    levels: Levels | None = None
    winner: _Seat | None = None
    scores: tuple[Score, ...] | None = None
    left: tuple[Cards | None, ...] | None = None
    won_by: _Team | None = None
    levels_gained: Annotated[int, Meta(ge=1, le=12)] | None = None


class Ruling(Claims):
    """A referee or platform ended or adjusted the hand."""

    reason: str | None = None
    no_tribute: bool = False


class Hand(Claims):
    """One deal and its play. With only a result, it is a line of a score sheet."""

    level: NaturalName | UnsetType | None = UNSET
    levels: Levels | None = None
    previous_order: tuple[_Seat | None, ...] | None = None
    dealer: _Seat | None = None
    landlord: _Seat | None = None
    deal: tuple[Cards | None, ...] | None = None
    kitty: Cards | None = None
    wild: NaturalName | None = None
    talon: Talon | None = None
    position: Position | None = None
    actions: list[Action] = []
    gaps: tuple[Annotated[int, Meta(ge=0)], ...] = ()
    result: Result | None = None
    ruling: Ruling | None = None
    comment: str | None = None


class Match(Claims, kw_only=True):
    """One match: a run of hands at one table."""

    paipu: Literal[1] | None = None
    game: GameName
    id: _Name | None = None
    played_at: _Name | None = None
    players: tuple[_Name | None, ...] | None = None
    team_names: tuple[_Name | None, _Name | None] | None = None
    rules: str | dict[str, Any] | None = None
    tags: dict[str, Any] = {}
    passes_recorded: bool = True
    winner: _Team | None = None
    stopped: bool = False
    end_inferred: bool = False
    not_played: NotPlayed | None = None
    final_levels: Levels | None = None
    hands: list[Hand]

    def __post_init__(self) -> None:
        if self.players:
            self.players = _each_in_one_spelling(*self.players)
        if self.team_names:
            ours, theirs = _each_in_one_spelling(*self.team_names)
            self.team_names = ours, theirs
