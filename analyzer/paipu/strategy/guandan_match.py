"""Referees a Guandan match between bots, and logs it."""

import random
from collections.abc import Sequence
from typing import Literal, Protocol, cast

from paipu.cards import NATURAL_RANKS, RANK_NAMES, Cards, Rank
from paipu.cards.ranks import NaturalName
from paipu.log import Action, Hand, Match, Result
from paipu.log.model import Levels
from paipu.rules.combination import Reading
from paipu.rules.guandan import HAND_SIZE, SEATS, Rules, tribute
from paipu.rules.guandan.ladder import Standing, advance, ahead, gain
from paipu.rules.guandan.level import LEVELS, Level
from paipu.rules.guandan.seating import PACKS, Finish, finishes, partner_of
from paipu.rules.guandan.table import GuandanTable
from paipu.rules.trick import NOBODY, Trick
from paipu.strategy.dealing import bot_names, deal, logged_play, seated, show
from paipu.strategy.guandan_bot import SensibleBot

#: How many hands a match has where the levels do not climb, and so nothing else ends it.
_HANDS_FOR_POINTS = 8


class Bot(Protocol):
    def give(self, hand: Cards, ranks: Sequence[Rank], table: GuandanTable) -> Cards:
        """One card of any of `ranks`, as a tribute or a return."""

    def move(
        self, hand: Cards, counts: Sequence[int], trick: Trick, table: GuandanTable
    ) -> tuple[Cards, Reading] | None:
        """A play for the seat on turn, or None to pass."""


def play_match(
    rules: Rules, rng: random.Random, most_hands: int | None = None, bot: Bot | Sequence[Bot] | None = None
) -> Match:
    climbing = rules.levels == "climb"
    most_hands = most_hands or (None if climbing else _HANDS_FOR_POINTS)
    match = Match(game="guandan", players=bot_names(SEATS), hands=[])
    bots = seated(bot or SensibleBot(), SEATS)
    standing, points = Standing(), [0, 0]
    last_hand: Finish | None = None
    while standing.winner is None and len(match.hands) != most_hands:
        level = LEVELS[standing.level if climbing else rng.choice(NATURAL_RANKS)]
        hand, order = _play_hand(level, last_hand if rules.tribute else None, rules, rng, bots)
        (last_hand,) = finishes(order)
        hand.result = Result(order=order)
        points[last_hand.team] += gain(last_hand.partner_place, rules)
        if climbing:
            hand.levels = _levels(standing)
            standing = advance(standing, last_hand.team, last_hand.partner_place, rules)[0]
            hand.result.levels = _levels(standing)
        match.hands.append(hand)
    match.stopped = standing.winner is None
    winner = (
        ahead(standing.levels if climbing else (points[0], points[1])) if match.stopped else standing.winner
    )
    match.winner = cast(Literal[0, 1] | None, winner)
    return match


def _play_hand(
    level: Level, last_hand: Finish | None, rules: Rules, rng: random.Random, bots: Sequence[Bot]
) -> tuple[Hand, tuple[int, ...]]:
    held, _ = deal(PACKS, [HAND_SIZE] * SEATS, rng)
    hand = Hand(level=cast(NaturalName, level.name), deal=tuple(held))
    table = GuandanTable(level, rules)
    leader = (
        _exchange(held, last_hand, table, rules, bots, hand.actions) if last_hand else rng.randrange(SEATS)
    )
    trick = Trick(table, leader)
    show(hand.actions, bots)
    while (seat := trick.turn) != NOBODY:
        move = bots[seat].move(held[seat], [cards.size for cards in held], trick, table)
        if move is None:
            hand.actions.append(Action(seat, "pass"))
            trick.pass_()
            continue
        cards, reading = move
        hand.actions.append(logged_play(seat, cards, reading, table.ranking))
        held[seat] -= cards
        trick.play([reading], goes_out=not held[seat])
    return hand, (*trick.out, *(seat for seat in range(SEATS) if seat not in trick.out))


def _exchange(
    held: list[Cards],
    last_hand: Finish,
    table: GuandanTable,
    rules: Rules,
    bots: Sequence[Bot],
    actions: list[Action],
) -> int:
    """Pays and returns the tribute. Returns the seat that leads."""
    if tribute.is_cancelled(last_hand, held, rules):
        return tribute.leader_if_cancelled(last_hand)
    level = table.ranking.level

    def give(type_: Literal["tribute", "return"], seat: int, to: int, card: Cards) -> None:
        actions.append(Action(seat, type_, to, card))
        held[seat] -= card
        held[to] += card

    due = {seat: tribute.tribute_due(held[seat], level) for seat in tribute.payers(last_hand)}
    allowed = tribute.pairings(last_hand, due, level, rules)
    # Not by the generator that deals, as whether there is a choice depends on the bots.
    pairing = random.Random(str(held[0])).choice(
        [it for it in allowed if it.receiver_of.get(it.leader) == last_hand.first] or allowed
    )
    for payer, receiver in pairing.receiver_of.items():
        ranks = [rank for rank in [due[payer]] if rank is not None]
        give("tribute", payer, receiver, bots[payer].give(held[payer].without(level.wild), ranks, table))
    for payer, receiver in pairing.receiver_of.items():
        ranks = tribute.returnable(held[receiver], level, rules, to_partner=payer == partner_of(receiver))
        give("return", receiver, payer, bots[receiver].give(held[receiver], ranks, table))
    return pairing.leader


def _levels(standing: Standing) -> Levels:
    return cast(Levels, tuple(RANK_NAMES[level] for level in standing.levels))
