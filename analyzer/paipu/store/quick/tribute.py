"""Has the referee audit the tributes and returns of Guandan hands.

In nearly every hand each tribute can be its payer's highest card, and each return is low enough for anyone.
Then only the seats, the big jokers and the order of the tributes matter. The referee is asked once about a
stand-in for all the hands that agree in those.
"""

from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np

from paipu.audit.deal import Deal
from paipu.audit.guandan.exchange import LastHands, audit_exchange, gifts_in
from paipu.engine.kernel.compiling import Array, Record, record_type
from paipu.log import Action, Hand
from paipu.rules.cards import BIG_JOKER, SMALL_JOKER, Cards, card, read_cards, total
from paipu.rules.guandan import PACK, SEATS, Rules, tribute
from paipu.rules.guandan.level import LEVELS, Level
from paipu.rules.guandan.seating import Finish
from paipu.store.quick.hands import Hands
from paipu.store.quick.piles import CARDS

#: The kind of tribute and the finish that set it, each if it is known.
Account: TypeAlias = tuple[str | None, Finish | None]

_MOST_GIFTS = SEATS
#: The cards that stand-ins give: one for each place in the order of a level, from the highest.
_LEVEL = LEVELS[0]
_HIGH_TO_LOW = [card(rank, "S" * (rank < SMALL_JOKER)) for rank in _LEVEL.high_to_low]
#: In place of such a place: for a return or a wild, and for a gift that is not made.
_RETURN = _NEVER_PAID = len(_HIGH_TO_LOW)
_NO_GIFT = -1
_PLACES = np.array(
    [
        [
            _NEVER_PAID if (due := tribute.tribute_due(one, level)) is None else level.high_to_low.index(due)
            for one in CARDS
        ]
        for level in LEVELS
    ],
    np.int8,
)
_STAND_IN = record_type(
    gifts=(np.int8, (_MOST_GIFTS, 3)),  # The giver, the receiver, and the card's place.
    jokers=(np.int8, SEATS),
    is_whole=(np.bool_, SEATS),
    leader=np.int8,
)


class Exchanges:
    def __init__(self, hands: Hands, levels: Array, rules: Rules) -> None:
        self._hands, self._levels, self._rules = hands, levels, rules
        rows, seats, piles = hands.rows, hands.seats, hands.piles
        self._gifts = np.where(rows["is_sure"], rows["opening"] - rows["start"], 0)
        """For each hand, how many there are."""
        hand, turn = np.nonzero(np.arange(_MOST_GIFTS) < self._gifts[:, None])
        gifts = hands.actions.rows[rows["start"][hand] + turn]
        said, given = hands.wordings[gifts["wording"]], piles.content[piles.starts[gifts["pile"]]]
        is_paid = np.array([action.type == "tribute" for action in hands.actions.wordings])[gifts["wording"]]
        place = np.where(is_paid, _PLACES[levels[hand], given], _RETURN)
        is_fit = _always_returnable(rules)[levels[hand], given]
        is_fit[is_paid] = self._may_be_highest(hand[is_paid], said["seat"][is_paid], place[is_paid])
        is_usual = self._gifts <= _MOST_GIFTS
        is_usual[hand[~is_fit]] = False
        self._is_usual: list[bool] = is_usual.tolist()

        stand_ins = np.zeros(len(rows), _STAND_IN)
        stand_ins["gifts"] = _NO_GIFT
        stand_ins["gifts"][hand, turn] = np.stack([said["seat"], said["to"], place], axis=1)
        stand_ins["jokers"] = seats["began"][..., CARDS.index(card(BIG_JOKER))]
        stand_ins["is_whole"], stand_ins["leader"] = seats["unseen"] == 0, rows["leader"]
        self._stand_ins: list[bytes] = stand_ins.view(f"V{_STAND_IN.itemsize}").tolist()

    def account(self, hand: int, last_hands: LastHands) -> Account | None:
        """None unless the hand's exchange and its lead are right after one of those finishes."""
        if self._is_usual[hand]:
            return _of_stand_in(self._stand_ins[hand], last_hands, self._rules)
        seats = self._hands.seats[hand]
        at_least = [
            total(one * count for one, count in zip(CARDS, own, strict=True) if count)
            for own in seats["began"].tolist()
        ]
        gifts = [
            Action(gift.seat, gift.type, gift.to, read_cards(gift.cards or ""))
            for gift in self._hands.first_actions(hand, self._gifts[hand])
        ]
        deal, level = _deal(at_least, (seats["unseen"] == 0).tolist()), LEVELS[self._levels[hand]]
        return _audited(gifts, self._hands.leaders[hand], last_hands, deal, level, self._rules)

    def _may_be_highest(self, hand: Array, seat: Array, place: Array) -> Array:
        """For each tribute, whether no higher card is known to be held, or has to be among the unseen."""
        hands, is_higher = self._hands, _PLACES[self._levels[hand]] < place[:, None]
        holds_higher = (hands.seats["began"][hand, seat] * is_higher).any(axis=1)
        unplaced = hands.setting.numbers["pack"] - hands.rows["placed"][hand]
        low, unseen = (unplaced * ~is_higher).sum(axis=1), hands.seats["unseen"][hand, seat]
        # Two payers draw on the same low cards, and the one who pays more has more to choose from.
        most_low = np.zeros(len(hands.rows), int)
        np.maximum.at(most_low, hand, low)
        are_enough = (low >= unseen) & (most_low[hand] >= np.bincount(hand, unseen)[hand])
        return (place != _NEVER_PAID) & ~holds_higher & are_enough


@cache
def _always_returnable(rules: Rules) -> Array:
    """For each level, whether each card may be returned to any seat, whatever else is held."""
    allowed = (tribute.returnable(PACK, level, rules, to_partner=True) for level in LEVELS)
    return np.array([[one.rank in ranks for one in CARDS] for ranks in allowed])


@lru_cache(maxsize=1 << 15)
def _of_stand_in(stand_in: bytes, last_hands: LastHands, rules: Rules) -> Account | None:
    told: Record = np.frombuffer(stand_in, _STAND_IN)[0]
    gifts, lowest = [], _HIGH_TO_LOW[-1]
    held = [card(BIG_JOKER) * count + lowest for count in told["jokers"].tolist()]
    for seat, to, place in told["gifts"].tolist():
        if place == _RETURN:
            gifts.append(Action(seat, "return", to, lowest))
        elif place != _NO_GIFT:
            gifts.append(Action(seat, "tribute", to, _HIGH_TO_LOW[place]))
            held[seat] += _HIGH_TO_LOW[place] - held[seat]
    deal = _deal(held, told["is_whole"].tolist())
    return _audited(gifts, int(told["leader"]), last_hands, deal, _LEVEL, rules)


def _deal(at_least: list[Cards], is_whole: list[bool]) -> Deal:
    return Deal(at_least, [cards if whole else None for cards, whole in zip(at_least, is_whole, strict=True)])


def _audited(
    gifts: list[Action], leader: int, last_hands: LastHands, deal: Deal, level: Level, rules: Rules
) -> Account | None:
    opening = Hand(actions=[*gifts, Action(leader, "play")])
    exchange = audit_exchange(opening, gifts_in(opening), last_hands, deal, level, rules)
    is_sound = leader in exchange.leaders and not (exchange.findings or exchange.notes)
    return (exchange.kind, exchange.last_hand) if is_sound else None
