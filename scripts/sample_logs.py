"""Writes the sample logs: simulated matches, and a few more with one fault planted in each.

Usage: python scripts/sample_logs.py FOLDER
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from paipu.engine import simulate
from paipu.log import Action, Hand, Match
from paipu.log.codec import match_as_json
from paipu.log.formats.typed.writing import as_typed
from paipu.rules.cards import Cards, read_cards
from paipu.rules.options import Override
from paipu.words import use_language

#: Spoils a legal hand, and returns the step at fault if there is one.
Plant = Callable[[Hand], int | None]


def lower_tribute(hand: Hand) -> int:
    tribute = hand.actions[0]
    assert tribute.type == "tribute" and hand.deal
    tribute.cards = Cards.named(list(hand.deal[tribute.seat] or ())[:1])
    return 1


def drop_a_pass(hand: Hand) -> int:
    at = next(
        n
        for n, action in enumerate(hand.actions)
        if (action.type, hand.actions[n + 1].type) == ("pass", "pass")
    )
    del hand.actions[at]
    return at + 1


def pass_on_lead(hand: Hand) -> int:
    at = next(n for n, action in enumerate(hand.actions) if action.type == "play")
    hand.actions.insert(at, Action(hand.actions[at].seat, "pass", refused=True))
    return at + 1


def mistype_a_card(hand: Hand) -> int:
    assert hand.deal
    at, play = next(
        (n, action)
        for n, action in enumerate(hand.actions)
        if action.type == "play" and len(action.cards or ()) == 1
    )
    assert play.cards
    suits = [Cards.named([suit + str(play.cards)[1]]) for suit in "SCDH"]
    play.cards = next(card for card in suits if not (hand.deal[play.seat] or card).holds(card))
    return at + 1


def overstate_the_level(hand: Hand) -> None:
    hand.level = "A"


def overbid(hand: Hand) -> int:
    hand.actions.insert(0, Action(hand.actions[0].seat, "bid", value=4, refused=True))
    return 1


def double_the_scores(hand: Hand) -> None:
    assert hand.result and hand.result.scores
    hand.result.scores = tuple(2 * points for points in hand.result.scores)


def draw_twice(hand: Hand) -> int:
    at = next(n for n, action in enumerate(hand.actions) if action.type == "draw")
    hand.actions.insert(at, hand.actions[at])
    return at + 2


FAULTS: dict[str, dict[str, Plant]] = {
    "guandan": {
        "tribute_wrong_card": lower_tribute,
        "card_not_held": mistype_a_card,
        "pass_on_lead": pass_on_lead,
        "wrong_level": overstate_the_level,
    },
    "doudizhu": {"bad_bid": overbid, "wrong_result": double_the_scores},
    "gandengyan": {"bad_draw": draw_twice, "out_of_turn": drop_a_pass},
}


def planted(game: str) -> Iterator[Match]:
    """Each match has its fault in the second of three hands, and names it in the tag `planted`."""
    matches = simulate(game, len(FAULTS[game]), seed=2, override=Override(), hands=3)
    for match, (code, plant) in zip(matches, FAULTS[game].items(), strict=True):
        step = plant(match.hands[1])
        match.tags["planted"] = f"{code}@2.{step}" if step else f"{code}@2"
        yield match


def samples() -> dict[str, Iterable[Match]]:
    return {
        "guandan.jsonl": simulate("guandan", 16, seed=1, override=Override()),
        "doudizhu.jsonl": simulate("doudizhu", 16, seed=1, override=Override(), hands=9),
        "gandengyan.jsonl": simulate("gandengyan", 14, seed=1, override=Override()),
        **{f"{game}-planted-faults.jsonl": planted(game) for game in FAULTS},
    }


def typed_hand() -> str:
    """A hand as the player in seat 0 might remember it: her own cards, and no suit but the wild's."""
    (match,) = simulate("guandan", 1, seed=3, override=Override(), hands=1)
    (hand,), wild = match.hands, read_cards("H2")

    def remembered(cards: Cards) -> Cards:
        return cards.without(wild).bare() + wild * cards.count(wild)

    assert hand.deal and hand.deal[0]
    actions = [replace(action, cards=action.cards and remembered(action.cards)) for action in hand.actions]
    hand = Hand(level="2", deal=(remembered(hand.deal[0]), None, None, None), actions=actions)
    use_language("zh")
    typed = Match(
        game="guandan", id="simulated-typed-hand", players=("我", "下家", "对家", "上家"), hands=[hand]
    )
    return "# 这是程序模拟的一局，不是真人对局。This hand is simulated.\n" + as_typed(
        typed, 4, with_passes=False
    )


if __name__ == "__main__":
    Path(sys.argv[1], "typed-hand.txt").write_bytes(typed_hand().encode())
    for name, matches in samples().items():
        Path(sys.argv[1], name).write_bytes(b"".join(match_as_json(match) + b"\n" for match in matches))
