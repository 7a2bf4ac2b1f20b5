"""Gan Deng Yan in bulk: the draws, what each seat can hold between them, and the score."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from paipu.audit.gandengyan import highest_total
from paipu.audit.outcome import HandReplay, MatchReplay, SeatReplay
from paipu.audit.race import Plays
from paipu.log import Result
from paipu.rules.gandengyan import Rules, table_for
from paipu.rules.gandengyan.state import hand_sizes, score
from paipu.rules.table import Table
from paipu.store.bulk.hands import Hands, Played
from paipu.store.bulk.piles import CARDS, Array, Piles, counts_in
from paipu.store.bulk.plain import PlainMatch
from paipu.store.bulk.plays import Meanings
from paipu.store.bulk.turns import Turns

#: The options that this check follows. Add a new one only once it does.
UNDERSTOOD = {"follow", "long_pair_runs", "long_bombs", "scoring"}

_NO_RESULT = Result()


def check(matches: Sequence[PlainMatch], rules: Rules, seats: int) -> tuple[Hands, list[MatchReplay | None]]:
    table, (turns, meanings) = table_for(rules, seats), _tables(rules, seats)
    hands = Hands(matches, seats, ["draw"])
    sizes = np.array([hand_sizes(seats, dealer) for dealer in range(seats)])[hands.leaders].ravel()
    hands.doubt_rows(hands.is_shown & (hands.deals.sizes != sizes))
    hands.doubt_repeated_cards(table.pack + table.pack.bare())
    talon_size = table.pack.size - sum(hand_sizes(seats, 0))
    played = hands.play_out(turns, sizes, _cards_left(hands, sizes, table, talon_size))
    is_due = hands.ends_a_trick & (hands.so_far(hands.ends_a_trick) <= talon_size)
    hands.doubt(hands.hand[(hands.is_draw != np.roll(is_due, 1)) | (is_due & ~np.roll(hands.is_draw, -1))])
    _doubt_what_may_be_a_bomb(hands, meanings)
    plays = hands.plays_by_hand(meanings)
    return hands, [_replay(match, plays, rules) if match else None for match in hands.by_match(played)]


@lru_cache(maxsize=16)
def _tables(rules: Rules, seats: int) -> tuple[Turns, Meanings]:
    table = table_for(rules, seats)
    return Turns(table.seating), Meanings([table.ranking])


def _cards_left(hands: Hands, sizes: Array, table: Table, talon_size: int) -> Array:
    """The table of the ranks that each seat is known to have left. None may be played before it is held."""
    draws = np.flatnonzero(hands.is_draw & (hands.actions.values("size") == 1))
    is_blind = hands.is_draw & (hands.actions.values("size") == 0)
    hands.doubt(hands.hand[is_blind & hands.is_shown[hands.row]])
    moves = np.union1d(hands.plays, draws)
    cards = hands.actions.cards(moves).bare()
    action, dealt = np.repeat(moves, cards.sizes), hands.deals.bare().table()
    cell, change = hands.row[action] * len(CARDS) + cards.card, np.where(hands.is_draw[action], 1, -1)
    is_revealed = _is_new_low(cell, change, dealt.take(cell))
    unseen = (sizes * ~hands.is_shown).take(hands.row)
    unseen += hands.so_far_by_seat(is_blind - np.bincount(action[is_revealed], minlength=len(is_blind)))
    hands.doubt(hands.hand[unseen < 0])

    def counted(cells: Array) -> Array:
        return np.bincount(cells, minlength=dealt.size).reshape(dealt.shape)

    drawn, revealed = counted(cell[change > 0]), counted(cell[is_revealed])
    talons = _talons(hands, draws, is_blind, talon_size)
    placed = hands.summed(dealt + revealed) + np.maximum(talons, hands.summed(drawn))
    hands.doubt(np.nonzero(placed > counts_in(table.pack.bare()))[0])
    return np.asarray(dealt + revealed + drawn - counted(cell[change < 0]))


def _is_new_low(group: Array, change: Array, start: Array) -> Array:
    """For each change of 1 or -1, whether it takes its group's total below 0 and below all it has been."""
    order = np.argsort(group, kind="stable")
    is_first = np.diff(group[order], prepend=-1) != 0
    totals, number = np.cumsum(change[order]), np.cumsum(is_first) - 1
    totals += start[order] - (totals - change[order])[is_first][number]
    # Each group lies far below the one before, so that one running minimum serves them all.
    floor = -number * (len(group) + 1)
    lowest = np.minimum.accumulate(totals.clip(max=0) + floor) - floor
    is_new = np.zeros(len(group), bool)
    is_new[order] = lowest < np.where(is_first, 0, np.roll(lowest, 1))
    return is_new


def _talons(hands: Hands, draws: Array, is_blind: Array, size: int) -> Array:
    """A row of ranks for each hand's talon. One that is shown must be whole, and be drawn from the top."""
    talons, misspelt = Piles.read([hand.talon for hand in hands.logs], as_listed=True)
    talons, is_shown = talons.bare(), talons.sizes > 0
    hands.doubt(misspelt | (is_shown & (talons.sizes != size)))
    hands.doubt(hands.hand[is_blind & is_shown[hands.hand]])
    draws = draws[is_shown[hands.hand[draws]]]
    places = (np.cumsum(talons.sizes) - talons.sizes)[hands.hand[draws]] + hands.so_far(hands.is_draw)[draws]
    tops = talons.card.take(places - 1, mode="clip")
    hands.doubt(hands.hand[draws[tops != hands.actions.cards(draws).bare().card]])
    return talons.table()


def _doubt_what_may_be_a_bomb(hands: Hands, meanings: Meanings) -> None:
    """Where jokers could make a play a bomb or not, the referee must see whether the score depends on it."""
    plays, meant = hands.meanings_alone(meanings)
    is_open = np.array([len({reading.tier for reading in readings}) > 1 for readings in meanings.readings])
    hands.doubt(hands.hand[plays[is_open[meant]]])


def _replay(hands: list[Played], plays: Sequence[Plays], rules: Rules) -> MatchReplay | None:
    replays, last_winner = [], hands[0].leader
    for hand in hands:
        log, dealer, (winner,) = hand.log, hand.leader, hand.out
        result, due = log.result or _NO_RESULT, tuple(score(hand.counts, plays[hand.number]))
        points = result.scores if result.scores and rules.scoring == "unchecked" else due
        if not (
            {last_winner, log.dealer} <= {None, dealer}
            and result.winner in (None, winner)
            and result.scores in (None, points)
            and len(points) == len(due)
            and {log.landlord, log.kitty, log.previous_order, result.order, result.left} == {None}
        ):
            return None
        seats = [
            SeatReplay(n, dealt, left, None, False, points[n], "other", None, count)
            for n, (dealt, left, count) in enumerate(zip(hand.dealt, hand.left, hand.counts, strict=True))
        ]
        seats[dealer].role, seats[winner].place, seats[winner].won = "dealer", 1, True
        replays.append(HandReplay("played", seats, facts={"winner": winner, "dealer": dealer}))
        last_winner = winner
    return MatchReplay(replays, [], {"winner": highest_total(replays)})
