"""What a coach would say against a move. Each reason is a fact that the seat could check at the table.

A fact is given only if it counts against the move made and not against the better one. None of them proves
that move better. The playouts do that.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from paipu.coach.decisions.shapes import CONTROL_CARDS, NEARLY_OUT, least_bomb, naturals
from paipu.coach.reason import Reason
from paipu.engine.planner import plan
from paipu.rules.cards import NATURAL_RANKS, NO_CARDS, RANK_NAMES, RANKS, Cards, total
from paipu.rules.combination import Combination, Reading
from paipu.rules.move import Move
from paipu.rules.state import HandState

_MOST = 2
_RUNS = ("straight", "tube", "plate", "pair_run", "airplane")
_SMALL_SETS = {2: "pair", 3: "triple"}


@dataclass
class _Choice:
    """A move, and the hand that it leaves."""

    view: HandState
    move: Move

    @property
    def cards(self) -> Cards:
        return self.move.cards or NO_CARDS

    @property
    def reading(self) -> Reading | None:
        return self.move.reading

    @property
    def is_bomb(self) -> bool:
        return bool(self.reading and self.reading.tier)

    @property
    def goes_out(self) -> bool:
        return self.rest.size <= self.view.table.spared[self.view.turn]

    @cached_property
    def rest(self) -> Cards:
        return self.view.holdings.take(self.view.turn, self.cards)[0][self.view.turn].known

    @cached_property
    def plan(self) -> list[Combination]:
        return plan(self.rest, self.view.table)

    @cached_property
    def bombs(self) -> list[Reading]:
        return [reading for _, reading in self.view.table.ranking.plays(self.rest) if reading.tier]

    @property
    def wilds(self) -> int:
        return self.cards.size - naturals(self.cards, self.view.table).size

    def count(self, rank: int) -> int:
        return naturals(self.rest, self.view.table).by_rank()[rank]

    @cached_property
    def can_be_topped(self) -> bool:
        """Whether the cards that this seat cannot see make a higher play, bombs aside."""
        table, holdings = self.view.table, self.view.holdings
        others = (holding.known for seat, holding in enumerate(holdings.seats) if seat != self.view.turn)
        unseen = holdings.pool + total(others)
        plain = naturals(unseen, table)
        ranks = plain.bare() - holdings.claimed
        answers = table.ranking.plays(ranks + (unseen - plain), [self.reading] if self.reading else [])
        return any(not reading.tier for _, reading in answers)


def reasons_for(view: HandState, made: Move, better: Move) -> list[Reason]:
    ours, best, nothing = (_Choice(view, move) for move in (made, better, Move(view.turn, "pass")))
    if view.phase in ("bid", "double"):
        return list(_strength(nothing))
    if view.phase != "play":
        return list(islice(_of_the_hand(ours, best, nothing), _MOST))
    if best.goes_out and not ours.goes_out:
        return [Reason("goes_out", {"cards": str(best.cards)})]
    facts = chain(
        _of_the_table(view, ours, best), _of_the_hand(ours, best, nothing), _of_control(view, ours, best)
    )
    return list(islice(facts, _MOST))


def _strength(hand: _Choice) -> Iterator[Reason]:
    counts, least = hand.rest.by_rank(), least_bomb(hand.view.table.game)
    yield Reason(
        "strength", {"controls": sum(counts[RANKS[name]] for name in CONTROL_CARDS), "plays": len(hand.plan)}
    )
    if ranks := [RANK_NAMES[rank] for rank in NATURAL_RANKS if counts[rank] >= least]:
        yield Reason("holds_bombs", {"ranks": ranks})


def _of_the_table(view: HandState, ours: _Choice, best: _Choice) -> Iterator[Reason]:
    """Who holds the trick, and who is nearly out."""
    trick, partners = view.trick, view.partners_of(view.turn)
    to_go = [count - spared for count, spared in zip(view.holdings.counts, view.table.spared, strict=False)]
    has_a_count = max(view.table.spared) == 0
    if view.top and trick.owner in partners and ours.cards and not best.cards:
        yield Reason("partners_trick" if to_go[trick.owner] else "partners_last_play", {})
    if view.top and trick.owner not in partners and not ours.cards:
        if has_a_count and 0 < to_go[trick.owner] <= NEARLY_OUT[view.table.game]:
            yield Reason("owner_nearly_out", {"left": to_go[trick.owner]})
        elif trick.last_to_speak == view.turn:
            yield Reason("gives_up_the_lead", {})
    if not (ours.reading and has_a_count) or ours.goes_out:
        return
    next_seat, size = trick.played.turn, ours.cards.size
    is_safer = best.reading and (best.cards.size != size or best.reading.height > ours.reading.height)
    if next_seat not in partners and to_go[next_seat] == size <= 2 and is_safer and ours.can_be_topped:
        yield Reason("next_seat_nearly_out", {"left": size, "kind": ours.reading.kind})
    fits_partner = any(to_go[partner] == best.cards.size <= 2 for partner in partners)
    if not view.top and best.reading and fits_partner and size != best.cards.size and best.can_be_topped:
        yield Reason("partner_nearly_out", {"left": best.cards.size, "kind": best.reading.kind})


def _of_the_hand(ours: _Choice, best: _Choice, nothing: _Choice) -> Iterator[Reason]:
    """What the move does to the cards that are left."""
    if ours.is_bomb and not best.is_bomb and best.bombs and not ours.bombs:
        yield Reason("last_bomb", {})
    if not ours.is_bomb:
        yield from islice(_broken(ours, best, nothing), 1)
    if ours.reading and not ours.is_bomb and ours.wilds > best.wilds:
        yield Reason("spends_a_wild", {})
    fewer, more = len(best.plan), len(ours.plan)
    if best.cards and fewer < more:
        yield Reason("fewer_plays", {"cards": str(best.cards), "fewer": fewer, "more": more})
    elif ours.cards and not best.cards and more >= fewer:
        yield Reason("no_nearer" if more == fewer else "further", {"before": fewer, "after": more})


def _broken(ours: _Choice, best: _Choice, nothing: _Choice) -> Iterator[Reason]:
    """The groups that the move breaks up and the better one does not, the most precious first."""
    table, least = ours.view.table, least_bomb(ours.view.table.game)
    ranks = naturals(ours.cards, table).ranks()
    for rank in ranks:
        if rank in NATURAL_RANKS and 0 < ours.count(rank) < least <= best.count(rank):
            yield Reason("breaks_bomb", {"rank": RANK_NAMES[rank]})
    lost = {bomb.kind for bomb in best.bombs} - {bomb.kind for bomb in ours.bombs}
    yield from (
        Reason(f"breaks_{kind}", {}) for kind in ("rocket", "joker_bomb", "straight_flush") if kind in lost
    )
    if len(ours.plan) < len(nothing.plan):  # It is a play of some shortest plan, and so breaks nothing.
        return
    for cards, reading in nothing.plan:
        run = cards.bare()
        is_kept = [naturals(choice.rest, table).bare().holds(run) for choice in (ours, best)]
        if (
            reading.kind in _RUNS
            and is_kept == [False, True]
            and not (ours.reading and ours.reading.kind == reading.kind)
        ):
            yield Reason("breaks", {"play": reading.as_fact()})
    for rank in ranks:
        held = nothing.count(rank)
        if held in _SMALL_SETS and 0 < ours.count(rank) < held and best.count(rank) in (0, held):
            yield Reason(
                "breaks", {"play": {"kind": _SMALL_SETS[held], "rank": RANK_NAMES[rank], "size": held}}
            )


def _of_control(view: HandState, ours: _Choice, best: _Choice) -> Iterator[Reason]:
    """Which of the two plays holds the trick, and at what price."""
    if not best.reading:
        return
    facts = {"cards": str(best.cards)}
    if not (best.is_bomb or ours.is_bomb or best.can_be_topped) and (not ours.cards or ours.can_be_topped):
        yield Reason("only_a_bomb_beats", facts)
    if view.top and ours.is_bomb and not best.is_bomb:
        yield Reason("no_bomb_needed", facts)
    elif view.top and ours.reading and ours.reading.outranks(best.reading):
        yield Reason("lower_is_enough", facts)
