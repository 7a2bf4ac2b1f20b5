"""What each play is, and whether it beats the one before. The rules are asked once for each case."""

from collections.abc import Sequence

import numpy as np

from paipu.engine.kernel.compiling import Array, Record, compiled, record_type
from paipu.engine.kernel.tables import MOST_READINGS
from paipu.rules.cards import SUITS, Cards
from paipu.rules.combination import Reading, as_declared
from paipu.rules.table import Table
from paipu.store.quick.actions import PLAY, Actions
from paipu.store.quick.piles import CARDS, text_of
from paipu.store.quick.pool import NONE, Pool, keep, room

#: What sets a table of Guandan apart from those at other levels. Other games have -1 for both.
_LEVEL = record_type(rank=np.int64, wild=np.int64)
#: A case has no more readings than this, or it is left to the referee.
_MOST_OPEN = 8
_MOST_REMEMBERED = 1 << 17
_CASE_BYTES = 16
_RANK = np.array([card.rank for card in CARDS])
#: A bit for each card's suit, where having none counts as a fifth.
_SUIT = np.array([1 << (SUITS + str(card)[0]).index(str(card)[0]) for card in CARDS])
_NO_SUIT = 1 << len(SUITS)


class Readings:
    def __init__(self, tables: Sequence[Table]) -> None:
        """The `tables` differ only in their level."""
        self._tables = tables
        self._levels = np.array(
            [
                (-1, -1) if table.level is None else (table.level, CARDS.index(table.wilds))
                for table in tables
            ],
            _LEVEL,
        )
        self._numbers: dict[Reading | None, int] = {None: NONE}
        self._beats = np.zeros((MOST_READINGS, MOST_READINGS), np.bool_)
        self._tiers = np.zeros(MOST_READINGS, np.int64)
        self._of_case: dict[bytes, bytes] = {}

    @property
    def by_number(self) -> list[Reading | None]:
        return list(self._numbers)

    def read(self, hands: Array, tables: Array, actions: Actions, wordings: Array, piles: Pool) -> None:
        """Gives each play of the sure hands its reading. `tables` has the place of each hand's table."""
        most = len(actions.rows)
        cases, examples = Pool.for_up_to(most, most * _CASE_BYTES), np.empty((most + 1, 2), np.int64)
        _sort_into_cases(hands, tables, self._levels, actions.rows, wordings, piles, cases, examples)
        if len(self._of_case) > _MOST_REMEMBERED:
            self._of_case.clear()

        def ask(number: int, case: bytes) -> bytes:
            table, place = examples[number].tolist()
            wording, pile, *_ = actions.rows[place].item()
            said, cards = actions.wordings[wording], Cards.named(text_of(piles, pile).split())
            possible = self._tables[table].ranking.readings(cards)
            self._of_case[case] = self._as_row(as_declared(possible, said.kind, said.rank))
            return self._of_case[case]

        known = self._of_case.get
        rows = [known(case) or ask(number, case) for number, case in enumerate(cases.strings()[1:], 1)]
        of_case = np.frombuffer(b"".join([self._as_row([]), *rows]), np.int16).reshape(-1, _MOST_OPEN)
        _settle(hands, actions.rows, wordings, of_case, self._beats, self._tiers)

    def _as_row(self, readings: Sequence[Reading]) -> bytes:
        """Their numbers, strongest first, and then `NONE`."""
        numbers = list(map(self._number, readings)) if len(readings) <= _MOST_OPEN else []
        return np.array(numbers + [NONE] * (_MOST_OPEN - len(numbers)), np.int16).tobytes()

    def _number(self, reading: Reading) -> int:
        if reading not in self._numbers:
            number = self._numbers[reading] = len(self._numbers)
            beats, others = self._tables[0].ranking.beats, list(filter(None, self._numbers))
            self._beats[number, 1 : number + 1] = [beats(reading, other) for other in others]
            self._beats[1 : number + 1, number] = [beats(other, reading) for other in others]
            self._tiers[number] = reading.tier
        return self._numbers[reading]


@compiled
def _sort_into_cases(
    hands: Array,
    tables: Array,
    levels: Array,
    actions: Array,
    wordings: Array,
    piles: Pool,
    cases: Pool,
    examples: Array,
) -> None:
    """Plays mean the same if they agree in their ranks and wilds, in whether the others are of one suit, in
    how they are declared, and in the level if they have a card of its rank. Each case gets a table and a play
    as its example.
    """
    for number in range(len(hands)):
        hand, level = hands[number], levels[tables[number]]
        for place in range(hand.opening, hand.end if hand.is_sure else 0):
            action = actions[place]
            said = wordings[action.wording]
            if said.move != PLAY:
                continue
            ranks = wilds = suits = 0
            for at in range(piles.starts[action.pile], piles.ends[action.pile]):
                card = piles.content[at]
                ranks += 1 << 4 * _RANK[card]
                wilds += card == level.wild
                suits |= 0 if card == level.wild else _SUIT[card]
            is_suited = suits < _NO_SUIT and not suits & suits - 1
            own_level = level.rank + 1 if level.rank >= 0 and ranks >> 4 * level.rank & 15 else 0
            start = room(cases)
            cases.words[start // 8] = ranks
            cases.words[start // 8 + 1] = said.declared << 24 | own_level << 16 | wilds << 8 | is_suited
            action.case = keep(cases, start + _CASE_BYTES)
            examples[action.case, 0], examples[action.case, 1] = tables[number], place


@compiled
def _settle(
    hands: Array, actions: Array, wordings: Array, of_case: Array, beats: Array, tiers: Array
) -> None:
    for number in range(len(hands)):
        hand = hands[number]
        hand.is_sure = hand.is_sure and _narrow(hand, actions, wordings, of_case, beats, tiers)
        if hand.is_sure:
            _choose(hand, actions, wordings, of_case, beats)


@compiled
def _narrow(
    hand: Record, actions: Array, wordings: Array, of_case: Array, beats: Array, tiers: Array
) -> bool:
    """Leaves open those readings of each play that beat an open one of the last. False if none does."""
    top = actions[hand.opening]
    for place in range(hand.opening, hand.end):
        play = actions[place]
        if wordings[play.wording].move != PLAY:
            continue
        readings, others = of_case[play.case], of_case[top.case]
        over, play.open = top.open if place > hand.opening and top.trick == play.trick else 0, 0
        for n in range(_MOST_OPEN):
            if readings[n] == NONE:
                break
            hand.may_hide_a_bomb |= tiers[readings[n]] != tiers[readings[0]]
            is_open = over == 0
            for other in range(_MOST_OPEN):
                if not over >> other:
                    break
                is_open |= over >> other & 1 and beats[readings[n], others[other]]
            play.open |= is_open << n
        if not play.open:
            return False
        top = play
    return True


@compiled
def _choose(hand: Record, actions: Array, wordings: Array, of_case: Array, beats: Array) -> None:
    """Each play is read as the strongest of its open readings that the next play beats."""
    later, trick = NONE, 0
    for place in range(hand.end - 1, hand.opening - 1, -1):
        play = actions[place]
        if wordings[play.wording].move == PLAY:
            readings, n = of_case[play.case], 0
            while not (play.open >> n & 1 and (play.trick != trick or beats[later, readings[n]])):
                n += 1
            play.reading = later = readings[n]
            trick = play.trick
