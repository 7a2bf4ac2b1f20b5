"""Bots that plan their hand, and make the play that leaves them the lightest one.

Like the fast bots, they see only their own cards and the table.
"""

from collections.abc import Iterable, Sequence

from paipu.cards import Cards, Rank, total
from paipu.rules.combination import Ranking, following, weakest_first
from paipu.rules.guandan.seating import SEATS, team_of
from paipu.rules.guandan.table import GuandanTable
from paipu.rules.trick import NOBODY, Trick
from paipu.strategy.planner import Play, Prices, planner_for
from paipu.strategy.race_bot import SensibleRaceBot

#: A play's burden. A low one is hard to get rid of, the highest cost nothing, and a bomb wins a turn back.
_BURDEN = Prices(plain=17, bomb=-10, height=1)
#: A play that is no heavier than this usually takes its trick.
_WINNER = 5
#: What a play must shed to be made over a partner's, and what it may cost to stop an opponent going out.
_WORTH_OVERTAKING, _WORTH_STOPPING = 6, -20
_NEARLY_OUT = 6
_TEAMS = [team_of(seat) for seat in range(SEATS)]


class StrongGuandanBot:
    def give(self, hand: Cards, ranks: Sequence[Rank], table: GuandanTable) -> Cards:
        cards = (Cards.named([name]) for rank in ranks for name in hand.of_rank(rank))
        return max(cards, key=_Outlook(hand, table.ranking).relief)

    def move(self, hand: Cards, counts: Sequence[int], trick: Trick, table: GuandanTable) -> Play | None:
        return _Outlook(hand, table.ranking).move(table.ranking.plays(hand, trick.top), trick, counts, _TEAMS)


class StrongRaceBot(SensibleRaceBot):
    """It bids as the fast bot does. A `wary` one does not lead as many cards as an opponent holds."""

    def __init__(self, ranking: Ranking, wary: bool) -> None:
        self._ranking, self._wary = ranking, wary

    def choose(
        self, hand: Cards, plays: Sequence[Play], trick: Trick, counts: Sequence[int], sides: Sequence[int]
    ) -> Play | None:
        return _Outlook(hand, self._ranking).move(plays, trick, counts, sides, self._wary) if plays else None


class _Outlook:
    """A hand with its lightest grouping."""

    def __init__(self, hand: Cards, ranking: Ranking) -> None:
        self._hand, self._ranking = hand, ranking
        self._planner = planner_for(hand, ranking, _BURDEN)
        self._plan = weakest_first(self._planner.plan(hand))
        self._bombs = [play for play in self._plan if play[1].tier]
        self._losers = [play for play in self._plan if _BURDEN.of(play[1]) > _WINNER]

    def relief(self, cards: Cards) -> int:
        """How much lighter the hand is without these cards."""
        return _burden(self._plan) - _burden(self._planner.plan(self._hand - cards))

    def move(
        self,
        plays: Iterable[Play],
        trick: Trick,
        counts: Sequence[int],
        sides: Sequence[int],
        wary: bool = True,
    ) -> Play | None:
        if last := following(self._ranking, self._ranking.readings(self._hand), trick.top):
            return self._hand, last[0]
        own = sides[trick.turn]
        if trick.owner == NOBODY:
            others = [(count, sides[seat]) for seat, count in enumerate(counts) if seat != trick.turn]
            partners = {count for count, side in others if side == own}
            return self._lead(partners, {count for count, side in others if side != own and wary})
        nearly_out = 0 < counts[trick.owner] <= _NEARLY_OUT
        if sides[trick.owner] != own:
            return self._follow(plays, trick, nearly_out)
        relief, play = self._lightest([] if nearly_out else plays)
        return play if relief >= _WORTH_OVERTAKING else None

    def _lead(self, partners_hold: set[int], opponents_hold: set[int]) -> Play:
        plain = [play for play in self._plan if not play[1].tier] or self._plan
        if len(self._losers) == 1 < len(plain) <= 3:  # The winners keep the lead, and the loser goes out.
            return min((play for play in plain if play not in self._losers), key=_height)
        needed = (partners_hold - opponents_hold) & {1, 2}
        if len(self._plan) > 2 and (feed := [play for play in self._losers if play[0].size in needed]):
            return min(feed, key=_height)
        safe = [play for play in plain if play[0].size not in opponents_hold]
        return min(safe, key=lambda play: _height(play) - play[0].size) if safe else max(plain, key=_height)

    def _follow(self, plays: Iterable[Play], trick: Trick, urgent: bool) -> Play | None:
        relief, play = self._lightest(plays)
        if play and relief >= 0:
            return play
        bomb = next((it for it in self._bombs if following(self._ranking, [it[1]], trick.top)), None)
        if bomb and len(self._losers) <= len(self._bombs) + 1:
            return bomb
        if not urgent:
            return None
        return play if play and relief >= _WORTH_STOPPING else bomb

    def _lightest(self, plays: Iterable[Play]) -> tuple[int, Play | None]:
        """The plain play that brings the most relief. Of its suits, those that no bomb needs are tried."""
        kept = total(cards for cards, _ in self._bombs)
        by_ranks: dict[Play, Play] = {}
        for cards, reading in sorted(plays, key=lambda play: (play[0] & kept).size):
            if not reading.tier:
                by_ranks.setdefault((cards.bare(), reading), (cards, reading))
        weighed = ((self.relief(play[0]), play) for play in by_ranks.values())
        return max(weighed, key=lambda it: it[0], default=(0, None))


def _burden(plays: Iterable[Play]) -> int:
    return sum(_BURDEN.of(reading) for _, reading in plays)


def _height(play: Play) -> int:
    return play[1].height
