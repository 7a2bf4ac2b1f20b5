"""Referees matches of Dou Dizhu and Gan Deng Yan between bots, and logs them."""

import random
from collections.abc import Callable, Sequence

from paipu.cards import Cards, Talon, read_cards
from paipu.log import Action, Hand, Match, Result
from paipu.rules import doudizhu, gandengyan
from paipu.rules.combination import Reading
from paipu.rules.doudizhu.auction import Auction, openers
from paipu.rules.doudizhu.combinations import table_for
from paipu.rules.doudizhu.score import score as doudizhu_score
from paipu.rules.doudizhu.score import side_of
from paipu.rules.gandengyan.combinations import combinations_for, last_joker
from paipu.rules.gandengyan.table import HAND_SIZE, drawers
from paipu.rules.gandengyan.table import score as gandengyan_score
from paipu.rules.race import RaceTable
from paipu.rules.trick import NOBODY, Trick
from paipu.strategy.dealing import bot_names, deal, logged_play, seated, show
from paipu.strategy.race_bot import RaceBot, SensibleRaceBot

_GANDENGYAN_HANDS, _GANDENGYAN_SEATS = 8, 4


def play_doudizhu(
    rules: doudizhu.Rules,
    rng: random.Random,
    hands: int | None = None,
    bot: RaceBot | Sequence[RaceBot] | None = None,
) -> Match:
    seats = rules.layout.seats
    # The deal goes round, unless the rules have seat 0 open every auction.
    first = rng.randrange(seats)
    dealers = [seats - 1 if rules.opener == "seat_0" else (first + n) % seats for n in range(hands or 1)]
    bots = seated(bot or SensibleRaceBot(), seats)
    played = [_doudizhu_hand(rules, dealer, rng, bots) for dealer in dealers]
    return Match(game="doudizhu", players=bot_names(seats), hands=played)


def play_gandengyan(
    rules: gandengyan.Rules,
    rng: random.Random,
    hands: int | None = None,
    bot: RaceBot | Sequence[RaceBot] | None = None,
    seats: int = _GANDENGYAN_SEATS,
) -> Match:
    match = Match(game="gandengyan", players=bot_names(seats), hands=[])
    bots, dealer = seated(bot or SensibleRaceBot(), seats), rng.randrange(seats)
    for _ in range(hands or _GANDENGYAN_HANDS):
        hand, dealer = _gandengyan_hand(rules, seats, dealer, rng, bots)
        match.hands.append(hand)
    return match


def _doudizhu_hand(rules: doudizhu.Rules, dealer: int, rng: random.Random, bots: Sequence[RaceBot]) -> Hand:
    layout = rules.layout
    held, rest = deal(layout.packs, [layout.hand_size] * layout.seats, rng)
    hand = Hand(dealer=dealer, deal=tuple(held), kitty=Cards.named(rest))
    (opener,) = openers(dealer, rules)
    auction = Auction(rules, opener)
    while (seat := auction.turn) != NOBODY:
        value = bots[seat].bid(held[seat], auction.allowed())
        hand.actions.append(Action(seat, "bid", value=value))
        auction.bid(value)
    landlord, stake = (opener, 1) if rules.auction == "none" else (auction.landlord, auction.stake)
    if landlord is not None:
        hand.landlord = landlord
        held[landlord] += Cards.named(rest)
        sides = [side_of(seat, landlord) for seat in range(layout.seats)]
        plays = _play_out(table_for(rules), held, landlord, sides, bots, hand.actions)
        hand.result = Result(
            winner=plays[-1][0], scores=tuple(doudizhu_score(stake, landlord, plays, rules).points)
        )
    return hand


def _gandengyan_hand(
    rules: gandengyan.Rules, seats: int, dealer: int, rng: random.Random, bots: Sequence[RaceBot]
) -> tuple[Hand, int]:
    """The hand, and its winner."""
    # The dealer's extra card comes last, so that all else falls the same way whoever won the hand before.
    held, rest = deal(rules.packs, [HAND_SIZE] * seats, rng)
    talon = [read_cards(name) for name in rest]
    held[dealer] += talon.pop(0)
    hand = Hand(dealer=dealer, deal=tuple(held), talon=Talon(tuple(talon)))

    def draw(winner: int) -> None:
        for seat in drawers(winner, seats, len(talon), rules):
            hand.actions.append(Action(seat, "draw", cards=talon[0]))
            held[seat] += talon.pop(0)

    plays = _play_out(
        RaceTable(seats, combinations_for(rules)), held, dealer, range(seats), bots, hand.actions, draw
    )
    winner = plays[-1][0]
    hand.result = Result(winner=winner, scores=tuple(gandengyan_score([cards.size for cards in held], plays)))
    return hand, winner


def _play_out(
    table: RaceTable,
    held: list[Cards],
    leader: int,
    sides: Sequence[int],
    bots: Sequence[RaceBot],
    actions: list[Action],
    after_trick: Callable[[int], None] = lambda _: None,
) -> list[tuple[int, Reading]]:
    """Logs the play in `actions`, and returns each play's seat and reading."""
    trick, plays = Trick(table, leader), []
    show(actions, bots)
    while (seat := trick.turn) != NOBODY:
        legal = list(table.ranking.plays(held[seat], trick.top))
        if not legal and trick.owner == NOBODY:  # A leader has drawn if it could, so the talon is empty.
            legal = [
                (held[seat], it) for it in last_joker(held[seat], holds=held[seat].size, talon=0, leads=True)
            ]
        move = bots[seat].choose(held[seat], legal, trick, [cards.size for cards in held], sides)
        if move is None:
            actions.append(Action(seat, "pass"))
            trick.pass_()
            if trick.owner == NOBODY:
                after_trick(trick.leader)
            continue
        actions.append(logged_play(seat, *move, table.ranking))
        plays.append((seat, move[1]))
        held[seat] -= move[0]
        trick.play([move[1]], goes_out=not held[seat])
    return plays
