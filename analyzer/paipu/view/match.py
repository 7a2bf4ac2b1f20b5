"""Builds the view of a whole match."""

from collections.abc import Container, Sequence
from itertools import accumulate

from paipu.cards import NATURAL_RANKS, RANK_NAMES, RANKS, Cards, total
from paipu.log import Hand, Record
from paipu.log.names import names_at
from paipu.log.shape import rules_for, seats_at
from paipu.replay import HandReplay, MatchReplay, replay_match
from paipu.rules.games import GAMES
from paipu.rules.guandan.seating import TEAMS
from paipu.view.frames import frames_of, highest_first
from paipu.view.model import HandView, MatchView, Series
from paipu.view.setting import setting_of
from paipu.words import printable, say, term


def view_of(
    match_id: str, record: Record, only: Container[int] | None = None, replay: MatchReplay | None = None
) -> MatchView:
    """`only` are the numbers of the hands wanted; the default is all. `replay` saves making it again."""
    match, rules = record.match, rules_for(record)
    replay = replay or replay_match(match, rules)
    seats = seats_at(match, rules)
    names = names_at(match, seats) or [None] * seats
    players = [printable(name) if name else say("view.seat", seat=seat) for seat, name in enumerate(names)]
    hands = []
    for number, (hand, replayed) in enumerate(zip(match.hands, replay.hands, strict=True), start=1):
        if only is not None and number not in only:
            continue
        setting = setting_of(match.game, hand, replayed, rules)
        frames, counts = frames_of(hand, replayed, setting, players), _in_play(hand, setting.pack).by_rank()
        high_to_low = sorted(setting.pack.ranks(), key=setting.ranking.order, reverse=True)
        view = HandView(
            number=number,
            title=setting.title,
            level=replayed.facts.get("level"),
            outcome=_outcome(replayed, players),
            roles=setting.roles,
            roles_from=next((index for index, frame in enumerate(frames) if frame.type == "kitty"), 0),
            wilds=setting.wilds,
            kitty=highest_first(setting.kitty, setting),
            kitty_size=setting.kitty_size,
            pack={RANK_NAMES[rank]: counts[rank] for rank in high_to_low},
            frames=frames,
            ranking=setting.ranking,
        )
        hands.append(view)
    climbing = any(hand.facts.get(f"level_{team}") for hand in replay.hands for team in TEAMS)
    return MatchView(
        id=match_id,
        game=match.game,
        rules=GAMES[match.game].rules.name_of(rules),
        players=players,
        hands=hands,
        series=_levels(replay.hands) if climbing else _totals(replay.hands, players),
        ticks=[term("rank", RANK_NAMES[rank]) for rank in NATURAL_RANKS] if climbing else [],
    )


def _in_play(hand: Hand, pack: Cards) -> Cards:
    """In a position that shows every hand, all other cards have been played."""
    if hand.position and hand.deal and None not in hand.deal:
        return total(filter(None, [*hand.deal, *(hand.talon.cards if hand.talon else ())]))
    return pack


def _outcome(hand: HandReplay, players: Sequence[str]) -> str:
    winners = [name for name, seat in zip(players, hand.seats, strict=True) if seat.won]
    if not winners:
        return say("view.thrown_in" if hand.status == "thrown_in" else "view.no_result")
    if hand.facts.get("wins_match"):
        return say("view.won_match", winners=winners)
    if hand.facts.get("gain"):
        return say("view.won_levels", winners=winners, gain=hand.facts["gain"])
    points = [f"{seat.points:+g}" for seat in hand.seats if seat.points is not None]
    text = say("view.won_points" if points else "view.won", winners=winners, points=points)
    return say("view.spring", text=text) if hand.facts.get("spring") else text


def _levels(hands: Sequence[HandReplay]) -> list[Series]:
    def levels(team: int) -> list[float | None]:
        names = [
            *(hand.facts.get(f"level_{team}") for hand in hands),
            hands[-1].facts.get(f"level_{team}_after"),
        ]
        return [RANKS[name] if name else None for name in names]

    return [Series(say("phrase.team", team=team), levels(team)) for team in TEAMS]


def _totals(hands: Sequence[HandReplay], players: Sequence[str]) -> list[Series]:
    def add(so_far: float | None, points: float | None) -> float | None:
        return None if so_far is None or points is None else so_far + points

    zero: list[float | None] = [0]
    return [
        Series(name, list(accumulate(zero + [hand.seats[seat].points for hand in hands], add)))
        for seat, name in enumerate(players)
    ]
