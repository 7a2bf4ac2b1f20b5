"""Small changes to a legal match. Most make it illegal or unreadable, and some leave it legal."""

import copy
import json
import re
from collections import Counter
from typing import get_args

from paipu.log.model import Kind
from paipu.rules.cards import RANK_NAMES, pack
from paipu.rules.games import GAMES
from paipu.rules.move import MoveType

CARDS = list(pack())
LEVELS = RANK_NAMES[:13]


def shuffled(match, chance):
    """With every list of cards in another order."""

    def mixed(cards):
        return " ".join(chance.sample(cards.split(), len(cards.split())))

    for hand in match["hands"]:
        hand["deal"] = [mixed(cards) for cards in hand["deal"]]
        for action in hand["actions"]:
            action |= {"cards": mixed(action["cards"])} if "cards" in action else {}
    return match


def unseen(match, chance):
    """With some or all of the deal left out, and perhaps the kitty, the talon and the cards drawn."""
    match = copy.deepcopy(match)
    for hand in match["hands"]:
        seen = chance.sample(range(len(hand["deal"])), chance.choice([0, 0, 1, 1, 2]))
        hand["deal"] = [cards if seat in seen else None for seat, cards in enumerate(hand["deal"])]
        for name in ("kitty", "talon", *["deal"] * (not seen)):
            if chance.random() < 0.6:
                hand.pop(name, None)
        is_blind = "talon" not in hand and chance.random() < 0.5
        for action in hand["actions"]:
            if is_blind and action["type"] == "draw" and action["seat"] not in seen:
                del action["cards"]
    return match


def with_cards_left(match, chance):
    """With a result that shows what some seats had left. The deal must be whole."""
    for hand in match["hands"]:
        held = [Counter(cards.split()) for cards in hand["deal"]]
        leader = next((action["seat"] for action in hand["actions"] if action["type"] == "play"), 0)
        held[leader].update(hand.get("kitty", "").split())
        for action in hand["actions"]:
            cards = action.get("cards", "").split()
            (held[action["seat"]].update if action["type"] == "draw" else held[action["seat"]].subtract)(
                cards
            )
            held[action.get("to", 0)].update(cards if "to" in action else [])
        hand.setdefault("result", {})["left"] = [
            " ".join(cards.elements()) if chance.random() < 0.7 else None for cards in held
        ]
    return match


def garbled(match, chance):
    """As a line of JSON, with a few bytes of its actions changed. It is often still valid JSON."""
    line = json.dumps(match, separators=chance.choice([(",", ":"), (", ", ": ")]))
    places = [found.end() for found in re.finditer(r'[{,:\[]|"(?=\w)', line[line.index('"actions"') :])]
    at = line.index('"actions"') + chance.choice(places)
    return line[:at] + chance.choice(_SCRAPS) + line[at:]


_SCRAPS = [
    *(" ", "\t", "1", "-", "S2 ", "}", "d", "\\u0000", '\\"', "{},", "[],", "null,", '"",'),
    *('"cards":"S2",', '"cards":"",', '"cards":null,', '"cards" :"S2",', '"cards":["S2"],'),
    *('"seconds":2,', '"seconds":2.5e0,', '"seconds":1e999,', '"seconds":null,', '"seconds":-0,'),
    *('"comment":"\\"cards\\":\\"S2\\"",', '"comment":"seconds\\":1",', '"tags":{"cards":"S2"},'),
    *('"x\\"cards":"S2",', '{"seat":0,"type":"pass"},', '[{"seat":0,"type":"pass"}],'),
]


def relabelled(hand, one, other):
    """Two cards change names throughout, so that every card is still held but little else need be right."""
    names = {one: other, other: one}
    return json.loads(re.sub(rf"\b({one}|{other})\b", lambda found: names[found[0]], json.dumps(hand)))


def slipped(match, slip, chance):
    match = copy.deepcopy(match)
    hand = chance.choice([match["hands"][-1], *match["hands"]])
    hand.setdefault("result", {})
    actions = hand["actions"]
    # Tributes and bids are few, and the last actions decide most.
    at = chance.choice(
        [chance.randrange(len(actions)), chance.randrange(min(3, len(actions))), len(actions) - 1]
    )
    slip(match, hand, at, chance)
    return match


def _setting(part, name, values):
    def slip(match, hand, at, chance):
        parts = {"match": match, "hand": hand, "result": hand["result"], "action": hand["actions"][at]}
        parts[part][name] = chance.choice(values)

    return slip


def _leaving_out(part, name):
    def slip(match, hand, at, chance):
        {"hand": hand, "result": hand["result"], "action": hand["actions"][at]}[part].pop(name, None)

    return slip


def _with_cards(hand, at):
    actions = hand["actions"]
    return next((action for action in actions[at:] + actions if "cards" in action), {"cards": "S2"})


def _mistyped(match, hand, at, chance):
    action = _with_cards(hand, at)
    action["cards"] = " ".join([chance.choice(CARDS), *action["cards"].split()[1:]])


def _misspelt(match, hand, at, chance):
    action = _with_cards(hand, at)
    cards = action["cards"]
    spellings = [
        cards.lower(),
        cards.split(),
        f" {cards}",
        f"{cards} ",
        f"X{cards}",
        cards[1:],
        "",
        "S1",
        "♠2",
    ]
    action["cards"] = chance.choice(
        [*spellings, cards.replace(" ", ""), f"{cards}\n", " ".join([cards] * 130)]
    )


def _plays_exchanged(match, hand, at, chance):
    """The seat still plays all its cards, in other plays."""
    action = _with_cards(hand, at)
    other = chance.choice(
        [other for other in hand["actions"] if "cards" in other and other["seat"] == action.get("seat")]
        or [action]
    )
    ours, theirs = action["cards"].split(), other["cards"].split()
    n = chance.choice([1, max(len(ours), len(theirs))])
    action["cards"], other["cards"] = " ".join(theirs[:n] + ours[n:]), " ".join(ours[:n] + theirs[n:])


def _cards_relabelled(match, hand, at, chance):
    hand |= relabelled(hand, _with_cards(hand, at)["cards"].split()[0], chance.choice(CARDS))


def _deal_changed(match, hand, at, chance):
    if None in (hand.get("deal") or [None]):
        return
    ours, theirs, *rest = hand["deal"]
    deals = [
        [theirs[:2] + ours[2:], ours[:2] + theirs[2:], *rest],
        [chance.choice(CARDS) + ours[2:], theirs, *rest],
        [ours[3:], f"{theirs} {ours[:2]}", *rest],
        [ours.lower(), theirs, *rest],
        [None, theirs, *rest],
        [ours, theirs],
    ]
    hand["deal"] = chance.choice(deals)


def _left_changed(match, hand, at, chance):
    left = hand["result"].get("left") or [None]
    seat = chance.randrange(len(left))
    cards = (left[seat] or "").split()
    left[seat] = " ".join(chance.choice([cards[1:], [chance.choice(CARDS), *cards[1:]], [*cards, "S2"]]))


def _dropped(match, hand, at, chance):
    del hand["actions"][at]


def _doubled(match, hand, at, chance):
    hand["actions"].insert(at, hand["actions"][at])


def _moved(match, hand, at, chance):
    hand["actions"].insert(at + chance.choice([1, 2, 3]), hand["actions"].pop(at))


def _hands_changed(match, hand, at, chance):
    match["hands"] = chance.choice([match["hands"] * 2, match["hands"][::-1], match["hands"][1:]])


def _other_rules(match, hand, at, chance):
    book = GAMES[match["game"]].rules
    option = chance.choice([name for name in book.option_names if book.values(name)])
    match["rules"] = chance.choice(
        [{option: chance.choice(book.values(option))}, chance.choice(list(book.sets))]
    )


_SEATS = [0, 1, 2, 3, 4, None]
_ORDERS = [[0], [1, 3], [2, 0], [0, 1, 2, 3], [3, 2, 1], [None, 1], [1, 1], [7], [], [0, 2, 1, 3, None]]
_PAIRS = [["2", "2"], ["3", "2"], ["2", "4"], ["5", "2"], ["A", "A"]]
SLIPS = [
    *(_mistyped, _misspelt, _misspelt, _deal_changed, _dropped, _doubled, _moved, _hands_changed),
    *(_plays_exchanged, _cards_relabelled, _left_changed, _other_rules) * 3,
    *(_setting("action", name, _SEATS) for name in ("seat", "to", "value")),
    _setting("action", "type", get_args(MoveType)),
    _setting("action", "cards", CARDS),
    _setting("action", "kind", get_args(Kind)[:5] * 3 + get_args(Kind)),
    _setting("action", "rank", RANK_NAMES),
    _setting("action", "seconds", [0, 15, 15.5, 25, 26, -1]),
    _setting("action", "refused", [True]),
    _setting("action", "comment", ["}", '},{"seat":0,"type":"pass"', "{"]),
    _setting("action", "tags", [{"a": {}}, []]),
    _setting("action", "secnds", [3]),
    _setting("hand", "actions", [[], [[]], {}, None, "x", [{}], [{"seat": 0, "type": "pass"}]]),
    _setting("hand", "level", [*LEVELS[:4], None]),
    _setting("hand", "levels", _PAIRS),
    _setting("hand", "previous_order", _ORDERS),
    _setting("hand", "kitty", ["S2", "S2 S3 S4", "x", ""]),
    _setting("hand", "talon", ["S2", "S2 S3 S4", "x", "", None]),
    _setting("hand", "deal", [[], None]),
    _setting("hand", "ruling", [{}]),
    *(_setting("hand", name, _SEATS) for name in ("dealer", "landlord")),
    _setting("result", "order", _ORDERS),
    _setting("result", "levels", _PAIRS),
    _setting("result", "winner", _SEATS),
    _setting("result", "scores", [[2, -1, -1], [-4, 2, 2], [3, -1, -1, -1], [1], []]),
    _setting("result", "left", [[""] * 4, [None] * 4, ["", "S2", ""], ["", "S2", "", "?"], []]),
    _setting("match", "winner", [0, 1, None]),
    _setting("match", "stopped", [True, False]),
    _setting("match", "final_levels", _PAIRS),
    _setting("match", "passes_recorded", [False]),
    _setting("match", "players", [["North"], None]),
    _setting("match", "played_at", ["2026-03-14", "soon"]),
    *(_leaving_out("hand", name) for name in ("level", "result", "kitty", "dealer")),
    *(_leaving_out("action", name) for name in ("cards", "to", "value")),
]
