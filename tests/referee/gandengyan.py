"""The scores are checked, as under `scoring=cards`."""

from collections import Counter
from collections.abc import Iterator

from tests.referee.readings import JOKERS, Play, Readings, gandengyan_beats, gandengyan_readings, rank_of
from tests.referee.table import Json, Table, require


def check(match: Json) -> Iterator[None]:
    """Yields after each sound hand."""
    winner = None
    for hand in match["hands"]:
        require(winner in (None, hand["dealer"]), "bad_deal")
        winner = _Hand(match, hand).check()
        yield


class _Hand(Table):
    def __init__(self, match: Json, hand: Json) -> None:
        super().__init__(match, hand, [5 + (seat == hand["dealer"]) for seat in range(len(match["players"]))])
        self.leaders = [hand["dealer"]]
        stacked = list(map(rank_of, hand.get("talon", "").split()))
        require(Counter(stacked) <= self.pool, "bad_deal")
        self.pool -= Counter(stacked)
        self.talon: list[str | None] = [*stacked, *[None] * (self.pool.total() - sum(self.unseen))]
        self.drawn = 0
        """For how many tricks a card has been drawn."""

    def readings(self, seat: int, cards: tuple[str, ...]) -> Readings:
        if cards[0] in JOKERS and self.count(seat) == 1 and not self.talon and not self.waiting:
            return {("single", cards[0])}
        return gandengyan_readings(cards)

    def beats(self, play: Play, other: Play) -> bool:
        return gandengyan_beats(play, other)

    def check(self) -> int | None:
        """Returns the winner."""
        draws_recorded = any(action["type"] == "draw" for action in self.hand["actions"])
        for step, action in enumerate(self.hand["actions"], start=1):
            require(not self.out, "after_end", step)
            self.infer_passes(action)
            due = self.talon and not self.waiting and self.drawn < len(self.tricks)
            if action["type"] == "draw":
                require(due and action["seat"] in self.leaders, "bad_draw", step)
                self._draw(step, action.get("cards"))
                continue
            if due:
                require(not draws_recorded, "bad_draw", step)
                self._draw(step, None)
            self.act(step, action)
        if self.out:
            require(
                (self.result["winner"], self.result["scores"]) == (self.out[0], self._scores()),
                "wrong_result",
            )
            self.check_cards_left()
        winner: int | None = self.result.get("winner")
        return winner

    def _draw(self, step: int, logged: str | None) -> None:
        top = self.talon.pop(0)
        require(top is None or logged is None or rank_of(logged) == top, "bad_draw", step)
        self.drawn += 1
        if top:
            self.held[self.leaders[0]][top] += 1
        else:
            self.unseen[self.leaders[0]] += 1

    def _scores(self) -> list[int]:
        played = {seat for seat, _ in self.plays}
        owed = [self.count(seat) * 2 ** (self.bombs() + (seat not in played)) for seat in self.seats]
        return [sum(owed) if seat in self.out else -owed[seat] for seat in self.seats]
