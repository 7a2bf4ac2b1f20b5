"""Legal matches, and the ways in which a log of one may record less."""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from paipu.audit import replay_plainly
from paipu.engine.bots import fast
from paipu.engine.matches import play_match
from paipu.log import Record
from paipu.log.codec import decode_match, match_as_json
from paipu.log.shape import rules_for
from paipu.rules.cards import Cards
from paipu.rules.findings import Finding, violations
from paipu.rules.games import GAMES
from paipu.rules.move import Move
from paipu.rules.state import HandState
from tests.referee import Json
from tests.referee.readings import rank_of

Loss = Callable[[Json], None]
#: Listing every play of 27 cards would take most of a trial's time.
_CARDS_LOOKED_AT = 16


def random_move(rng: random.Random, view: HandState) -> Move:
    """Makes any legal move, and so reaches corners that a sensible bot never does."""
    if view.phase != "play":
        return rng.choice([view.legal()[0], *view.legal()])
    if view.top and rng.random() < 0.35:
        return view.move(None)
    if view.table.game == "guandan":
        some = Cards.named(rng.sample(list(view.own), min(view.own.size, _CARDS_LOOKED_AT)))
        plays = list(view.table.ranking.plays(some, view.top))
    else:
        plays = view.plays()
    kind = rng.choice(sorted({reading.kind for _, reading in plays})) if plays else None
    return view.move(rng.choice([play for play in plays if play[1].kind == kind]) if plays else None)


def random_options(game: str, rng: random.Random) -> dict[str, Any]:
    book, usual = GAMES[game].rules, {"forbidden": ["none", "none", "triple_pair,four_singles", "straight"]}
    return {name: rng.choice(book.values(name) or usual.get(name, [0, 1, 2])) for name in book.option_names}


def played(game: str, rules: str | Json, rng: random.Random, hands: int, *, at_random: bool) -> Json:
    """A match of at most so many hands, between random bots or the simulator's own."""
    options, bot = GAMES[game].rules.resolve(rules), partial(random_move, rng) if at_random else fast
    seats = rng.choice(GAMES[game].seats(options))
    match = play_match(game, options, [bot] * seats, rng, hands)
    match.rules = rules
    log: Json = json.loads(match_as_json(match))
    return log


def copy_of(match: Json) -> Json:
    copy: Json = json.loads(json.dumps(match))
    return copy


def findings_in(log: Json) -> list[Finding]:
    match = decode_match(json.dumps(log))
    return replay_plainly(match, rules_for(Record(match, "", 0))).findings


def violations_in(log: Json) -> list[Finding]:
    return violations(findings_in(log))


def _actions(match: Json) -> Iterator[Json]:
    return (action for hand in match["hands"] for action in hand.get("actions", ()))


def _drop_fields(match: Json, *names: str) -> None:
    for hand in match["hands"]:
        for name in names:
            hand.pop(name, None)


def _drop_actions(match: Json, type_: str) -> None:
    for hand in match["hands"]:
        hand["actions"] = [action for action in hand.get("actions", ()) if action["type"] != type_]


def hands_unseen(match: Json) -> None:
    """What a spectator sees."""
    _drop_fields(match, "deal", "talon")
    for action in _actions(match):
        if action["type"] == "draw":
            action.pop("cards", None)
    for hand in match["hands"]:
        hand.get("result", {}).pop("left", None)


def one_hand_seen(match: Json) -> None:
    for hand in match["hands"]:
        if "deal" in hand:
            hand["deal"][1:] = [None] * (len(hand["deal"]) - 1)
    for action in _actions(match):
        if action["type"] == "draw" and action["seat"]:
            action.pop("cards", None)


def passes_left_out(match: Json) -> None:
    match["passes_recorded"] = False
    _drop_actions(match, "pass")


def without_declarations(match: Json) -> None:
    for action in _actions(match):
        action.pop("kind", None)
        action.pop("rank", None)


def cut_off(match: Json) -> None:
    last = match["hands"][-1]
    last.pop("result", None)
    del last["actions"][len(last["actions"]) // 2 :]
    match.pop("winner", None)


def from_mid_match(match: Json) -> None:
    """A log that starts at level 2 would be taken for a fresh match, unless it names the hand before."""
    hands = match["hands"]
    start = next((n for n in range(len(hands) * 2 // 3, len(hands)) if hands[n].get("level") != "2"), 0)
    del hands[:start]
    match.pop("winner", None)


def without_levels_and_results(match: Json) -> None:
    _drop_fields(match, "level", "levels", "result")
    match["hands"][0]["level"] = None


def without_levels(match: Json) -> None:
    _drop_fields(match, "level", "levels", "previous_order")


def without_results(match: Json) -> None:
    _drop_fields(match, "result")


def without_scores(match: Json) -> None:
    for hand in match["hands"]:
        hand.get("result", {}).pop("scores", None)


def passes_left_out_unannounced(match: Json) -> None:
    """A single skipped turn is a fault, so a hand too short to have many is left as it is."""
    types = "".join("-" if action["type"] == "pass" else "x" for action in _actions(match))
    if types.count("-x") > 4:
        _drop_actions(match, "pass")


def without_suits(match: Json) -> None:
    def ranks(text: str | None) -> str | None:
        return text and " ".join(map(rank_of, text.split()))

    for hand in match["hands"]:
        for part, name in (
            (hand, "kitty"),
            (hand, "talon"),
            *((action, "cards") for action in hand["actions"]),
        ):
            if name in part:
                part[name] = ranks(part[name])
        if "deal" in hand:
            hand["deal"] = list(map(ranks, hand["deal"]))


def cards_forgotten(match: Json) -> None:
    rng = random.Random(str(match))
    for hand in match["hands"]:
        deal = hand.get("deal", [])
        places = [(hand, "kitty"), *((action, "cards") for action in hand["actions"])]
        for part, name in [
            *(place for place in places if place[1] in place[0]),
            *((deal, n) for n in range(len(deal))),
        ]:
            part[name] = part[name] and " ".join(
                "?" if rng.random() < 0.05 else card for card in part[name].split()
            )


def play_missing(match: Json) -> None:
    rng = random.Random(str(match))
    for hand in match["hands"]:
        start, end = sorted(rng.randint(0, len(hand["actions"])) for _ in range(2))
        if rng.random() < 0.3:
            hand["actions"][start:end], hand["gaps"] = [], [start]


def _drop_gifts(match: Json, *types: str) -> None:
    """A lone gap is a fault, unless the log shows neither the deal nor any gift."""
    hands = [{action["type"] for action in hand["actions"]} for hand in match["hands"][1:]]
    is_unseen = all(None in hand.get("deal", [None]) for hand in match["hands"])
    if sum({"tribute", "play"} <= logged for logged in hands) > 1 or (is_unseen and len(types) > 1):
        for type_ in types:
            _drop_actions(match, type_)


def without_tribute(match: Json) -> None:
    _drop_gifts(match, "tribute", "return")


def without_returns(match: Json) -> None:
    _drop_gifts(match, "return")


def only_returns(match: Json) -> None:
    _drop_gifts(match, "tribute")


def without_auction_passes(match: Json) -> None:
    for hand in match["hands"]:
        hand["actions"] = [action for action in hand["actions"] if action.get("value") != 0]


def only_the_winning_bid(match: Json) -> None:
    for hand in match["hands"]:
        bids = [action for action in hand["actions"] if action["type"] == "bid" and action["value"]]
        hand["actions"] = bids[-1:] + [action for action in hand["actions"] if action["type"] != "bid"]


def without_auction(match: Json) -> None:
    _drop_actions(match, "bid")


def only_own_draws(match: Json) -> None:
    for hand in match["hands"]:
        hand["actions"] = [
            action for action in hand["actions"] if action["type"] != "draw" or action["seat"] == 0
        ]


def without_players(match: Json) -> None:
    match.pop("players", None)


def without_draws(match: Json) -> None:
    _drop_actions(match, "draw")


def without_kitty_or_talon(match: Json) -> None:
    _drop_fields(match, "kitty", "talon")


def without_dealer_or_landlord(match: Json) -> None:
    _drop_fields(match, "dealer", "landlord")


_ANY_GAME: list[Loss] = [
    cut_off,
    from_mid_match,
    hands_unseen,
    one_hand_seen,
    passes_left_out,
    passes_left_out_unannounced,
    without_declarations,
    without_results,
    without_players,
]
_RACE: list[Loss] = [
    *_ANY_GAME,
    without_kitty_or_talon,
    without_dealer_or_landlord,
    without_scores,
    without_suits,
]
_OF_MEMORY: list[Loss] = [cards_forgotten, play_missing]
#: They can be combined, in this order.
LOSSES: dict[str, list[Loss]] = {
    "guandan": [
        *_ANY_GAME,
        without_levels,
        without_levels_and_results,
        without_tribute,
        without_returns,
        only_returns,
        without_suits,
        *_OF_MEMORY,
    ],
    "doudizhu": [*_RACE, without_auction_passes, only_the_winning_bid, without_auction, *_OF_MEMORY],
    "gandengyan": [*_RACE, only_own_draws, without_draws, *_OF_MEMORY],
}
#: How much of a match the published figures let its log record.
VIEWS: dict[str, list[Loss]] = {
    "in full": [],
    "hands unseen": [hands_unseen],
    "passes left out": [passes_left_out],
    "both": [hands_unseen, passes_left_out],
}


def recording_less(match: Json, losses: Sequence[Loss]) -> Json:
    log = copy_of(match)
    for loss in losses:
        loss(log)
    return log


def lesser_logs(match: Json, rng: random.Random) -> Iterator[tuple[str, Json]]:
    """The match in each view, and then with a random choice of all the losses."""
    for name, view in VIEWS.items():
        yield name, recording_less(match, view)
    yield (
        "random losses",
        recording_less(match, [loss for loss in LOSSES[match["game"]] if rng.random() < 0.4]),
    )
