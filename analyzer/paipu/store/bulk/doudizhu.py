"""Dou Dizhu in bulk: the auction, the kitty and the score."""

from collections.abc import Sequence
from functools import cache, lru_cache

from paipu.audit.doudizhu.bidding import Bidding, audit_bidding
from paipu.audit.doudizhu.hand import replay_hand
from paipu.audit.outcome import HandReplay, MatchReplay, SeatReplay
from paipu.audit.race import Plays
from paipu.log import Action, Hand, Result
from paipu.rules.cards import Cards
from paipu.rules.doudizhu import Rules, table_for
from paipu.rules.doudizhu.doubling import Doubling
from paipu.rules.doudizhu.score import score
from paipu.store.bulk.hands import Hands, Played
from paipu.store.bulk.piles import Piles
from paipu.store.bulk.plain import PlainMatch
from paipu.store.bulk.plays import Meanings
from paipu.store.bulk.turns import Turns

#: The options that this check follows. It ignores suits, and so leaves `straight_flush` to the replay.
UNDERSTOOD = {
    *("deal", "auction", "opener", "all_pass", "spring", "scoring", "base_score"),
    *("four_with_two", "shuttles"),
    *("kickers_repeat", "kickers_both_jokers", "kickers_quad", "kickers_body_rank", "kickers_next_triple"),
}


def check(matches: Sequence[PlainMatch], rules: Rules, seats: int) -> tuple[Hands, list[MatchReplay | None]]:
    layout, pack, (turns, meanings) = rules.layout, table_for(rules).pack, _tables(rules)
    hands = Hands(matches, layout.seats, ["bid"])
    hands.doubt_rows(hands.is_shown & (hands.deals.sizes != layout.hand_size))
    kitties, misspelt = Piles.read([None if hand.kitty is None else str(hand.kitty) for hand in hands.logs])
    hands.doubt(misspelt | ((kitties.sizes != layout.kitty_size) & (kitties.sizes > 0)))
    known, is_landlord, gone = hands.deals.bare().table(), hands.is_leader(), hands.played(suitless=True)
    known[is_landlord] += kitties.bare().table()
    sizes = layout.hand_size + layout.kitty_size * is_landlord
    held, is_whole = hands.worked_out(known, gone, sizes, pack.bare())
    hands.doubt_repeated_cards(pack + pack.bare())
    played = hands.play_out(turns, sizes, held - gone)
    plays, holdings = hands.plays_by_hand(meanings), hands.by_hand(held, is_whole)

    def replay_match(match: list[Played]) -> MatchReplay | None:
        replays = [_replay_hand(hand, holdings[hand.number], plays[hand.number], rules) for hand in match]
        return MatchReplay(list(filter(None, replays)), [], {}) if all(replays) else None

    return hands, [replay_match(match) if match else None for match in hands.by_match(played)]


@lru_cache(maxsize=16)
def _tables(rules: Rules) -> tuple[Turns, Meanings]:
    return Turns(table_for(rules).seating), Meanings([table_for(rules).ranking])


def _replay_hand(hand: Played, held: list[Cards | None], plays: Plays, rules: Rules) -> HandReplay | None:
    log, landlord, (winner,) = hand.log, hand.leader, hand.out
    bids = tuple([(action.seat, action.value) for action in hand.before_play])
    bidding = _bidding(log.dealer, bids, rules)
    claimed = {bidding.landlord, log.landlord}
    if not (plays and bidding.stake and not bidding.findings and claimed <= {None, landlord}):
        return None
    scored, result = score(bidding.stake, Doubling(rules, landlord), plays), log.result or Result()
    points = result.scores if result.scores and rules.scoring == "unchecked" else tuple(scored.points)
    if not (
        result.winner in (None, winner)
        and result.scores in (None, points)
        and len(points) == len(held) > (log.dealer or 0)
        and {log.previous_order, result.order, result.left} == {None}
    ):
        return None
    sides, dealt = _sides(landlord, winner, rules), list(hand.dealt)
    for n, cards in enumerate(held):
        if dealt[n] is None:
            dealt[n] = cards and log.kitty and cards - log.kitty.bare() if n == landlord else cards
    seats = [
        SeatReplay(seat.side, dealt[n], hand.left[n], seat.place, seat.won, points[n], seat.role, held[n])
        for n, seat in enumerate(sides.seats)
    ]
    facts = {
        "bid": bidding.stake if bids else None,
        "stake": scored.stake,
        "spring": scored.spring,
        "kitty": str(log.kitty) if log.kitty else None,
    }
    return HandReplay("played", seats, facts=sides.facts | facts)


@lru_cache(maxsize=1 << 12)
def _bidding(dealer: int | None, bids: tuple[tuple[int, int | None], ...], rules: Rules) -> Bidding:
    actions = [Action(seat, "bid", value=value) for seat, value in bids]
    return audit_bidding(Hand(dealer=dealer, actions=actions), rules, passes_recorded=True)


@cache
def _sides(landlord: int, winner: int, rules: Rules) -> HandReplay:
    """What the referee makes of such a win on a score sheet: sides, roles and places."""
    line = Hand(landlord=landlord, result=Result(winner=winner))
    return replay_hand(line, rules, passes_recorded=True, auction_passes_recorded=True, recover=False)
