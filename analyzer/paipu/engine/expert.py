"""The bot `expert`, which makes the move that its network values most."""

from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np
from msgspec.structs import replace

from paipu.engine.kernel.bridge import game_of, move_of
from paipu.engine.kernel.compiling import Record, blank
from paipu.engine.kernel.game import AUCTION
from paipu.engine.kernel.network import shipped
from paipu.engine.kernel.tables import tabulated
from paipu.engine.kernel.weighing import MIND, appraise, choose
from paipu.rules.doudizhu import DoudizhuState
from paipu.rules.doudizhu.auction import PASS, Auction, handicap_at
from paipu.rules.doudizhu.doubling import DECLINE
from paipu.rules.move import Move
from paipu.rules.state import HandState

#: What each step of a double must be expected to gain, in stakes. The margin allows for others' doubles.
_WORTH_DOUBLING = 0.1


class Expert:
    def __init__(self, network_for: Callable[[str], Record] = shipped) -> None:
        """`network_for` gives the network of a game."""
        self.network_for, self.mind = network_for, blank(MIND)

    def __call__(self, view: HandState) -> Move:
        if view.phase != "play":
            moves = view.legal()
            return moves[int(np.argmax(self.values_before_play(view, moves)))]
        table, network = tabulated(view.table).numbers, self.network_for(view.table.game)
        return move_of(self.mind["moves"]["listed"][choose(table, network, game_of(view), self.mind)], view)

    def values_before_play(self, view: HandState, moves: Sequence[Move]) -> list[float]:
        """Of bids, doubles, tributes or returned cards. Only values of the same turn can be compared."""
        if not isinstance(view, DoudizhuState):
            return [self.appraise(view.made(move), move.seat) for move in moves]
        if view.auction:
            return self._values_of_bids(view, [view.auction.after(move.value or PASS) for move in moves])
        value, factors = self.appraise(view, view.turn), [move.value or DECLINE for move in moves]
        return [factor * (value - _WORTH_DOUBLING * (factor - DECLINE)) for factor in factors]

    def _values_of_bids(self, view: DoudizhuState, auctions: Sequence[Auction]) -> list[float]:
        """Each bid is valued as if it were the last. If nobody has bid, the next seat is expected to."""
        seat, seats, values = view.turn, view.table.seats, []
        in_role = cache(partial(self.appraise_role, view, seat))
        for auction in auctions:
            landlord = (seat + 1) % seats if auction.landlord is None else auction.landlord
            stake, shares = auction.stake or 1, seats - 1 if landlord == seat else 1
            values.append(
                stake * shares * in_role(landlord, stake if handicap_at(stake, auction.rules) else 1)
            )
        return values

    def appraise(self, view: HandState, seat: int) -> float:
        """The seat's expected result before the first lead. In Dou Dizhu it is in stakes of one peasant."""
        return self._appraise(view, game_of(view), seat)

    def appraise_role(self, view: DoudizhuState, seat: int, landlord: int, stake: int) -> float:
        """The same during the auction, if it were to end with that landlord."""
        ended = replace(view, kitty=None, wild=None).with_landlord(landlord, stake)
        game = game_of(ended)
        game["phase"] = AUCTION
        return self._appraise(ended, game, seat)

    def _appraise(self, view: HandState, game: Record, seat: int) -> float:
        network = self.network_for(view.table.game)
        return appraise(tabulated(view.table).numbers, network, game, seat, self.mind)
