"""Ways in which the cards that a seat cannot see may lie, each as often as it fits what the seat has seen."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from paipu.engine.kernel.bridge import BITS, events_of, game_of, slot_in, suits_of
from paipu.engine.kernel.cards import WILD, slot_of
from paipu.engine.kernel.compiling import Array, blank
from paipu.engine.kernel.game import GAME
from paipu.engine.kernel.guessing import ASIDE, GUESS, MOST_CARDS, guess_deals
from paipu.engine.kernel.tables import tabulated
from paipu.engine.tells import odds_of_holding, ranks_ruled_out
from paipu.rules.cards import Cards, read_cards, total
from paipu.rules.doudizhu import DoudizhuState
from paipu.rules.gandengyan import GandengyanState
from paipu.rules.holdings import Holding
from paipu.rules.state import HandState

#: The odds of what cannot be. They are not 0, so that a deal which starts so is put right.
_NEVER = 1e-30
#: The first deals still resemble the plain shuffle that they start from.
_DISCARDED = 3


class Unseen:
    """An endless supply of deals. The same view and seed give the same ones."""

    def __init__(self, view: HandState, seed: int) -> None:
        self._view, self._rng, self._guess = view, np.random.default_rng(seed), blank(GUESS)
        self._names = self._unseen_cards()
        self._note_what_is_known()
        self._shuffle()
        self.deals(_DISCARDED)

    def deals(self, count: int) -> Array:
        """As `GAME`s."""
        return self._next(count)[0]

    def states(self, count: int) -> Iterator[HandState]:
        """As the view, with each seat's cards, the kitty and the talon filled in."""
        view, names = self._view, np.array(self._names)
        for places in self._next(count)[1][:, : len(names)]:
            holdings = view.holdings
            for seat, old in enumerate(holdings.seats):
                cards = Cards.named(names[places == seat].tolist())
                holdings = holdings.placing(cards).with_seat(
                    seat, Holding(old.known + cards, old.count, 0, old.shown)
                )
            aside = self._rng.permutation(names[places == ASIDE]).tolist()
            if isinstance(view, GandengyanState):
                talon = tuple(map(read_cards, aside[: len(view.talon)]))
                yield replace(view, holdings=holdings.placing(total(talon)), talon=talon)
            elif isinstance(view, DoudizhuState) and view.auction:
                kitty = Cards.named(aside[: view.table.rules.layout.kitty_size])
                yield replace(view, holdings=holdings.placing(kitty), kitty=kitty)
            else:
                yield replace(view, holdings=holdings)

    def _next(self, count: int) -> tuple[Array, Array]:
        deals, places = np.zeros(count, GAME), np.zeros((count, MOST_CARDS), np.int8)
        guess_deals(
            tabulated(self._view.table).numbers, self._guess, int(self._rng.integers(1 << 32)), deals, places
        )
        return deals, places

    def _unseen_cards(self) -> list[str]:
        """A card that was seen without its suit is given one by chance, and is a wild only if it must be."""
        pool, claimed = self._view.holdings.pool, self._view.holdings.claimed
        if not claimed:
            return list(pool)
        wilds = list(self._view.table.wilds)
        names = sorted(self._rng.permutation(list(pool)).tolist(), key=lambda name: name in wilds)
        taken = [
            [name for name in names if read_cards(name).rank == rank][:count]
            for rank, count in enumerate(claimed.by_rank())
        ]
        return list(pool - Cards.named(name for some in taken for name in some))

    def _note_what_is_known(self) -> None:
        view, guess, events = self._view, self._guess, events_of(self._view)
        guess["known"], guess["odds"] = game_of(view, events), 1
        guess["odds"][: view.table.seats] = odds_of_holding(view, events, guess["known"])
        for seat, holding in enumerate(view.holdings.seats):
            guess["odds"][seat, list(map(slot_of, ranks_ruled_out(view, seat)))] = _NEVER
            if view.table.suits_matter:  # With the unseen cards, any suit may come to matter.
                known = guess["known"]["seats"][seat]
                known["suits"], known["twins"] = suits_of(holding.known, view.table)

    def _shuffle(self) -> None:
        view, guess, count = self._view, self._guess, len(self._names)
        lacking = [max(holding.count - holding.known.size, 0) for holding in view.holdings.seats]
        places = np.repeat([*range(view.table.seats), ASIDE], [*lacking, count])[:count]
        guess["card_count"] = count
        for number, (name, place) in enumerate(zip(self._names, self._rng.permutation(places), strict=True)):
            slot = slot_in(read_cards(name), view.table)
            guess["cards"][number] = slot, 0 if slot == WILD else BITS.get(name, 0), place
            guess["held"][place, slot] += 1
