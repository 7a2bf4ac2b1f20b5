"""Simulated results whose truth is known by arithmetic. The hands have deals and results, and no play."""

import json
import random

import paipu
from paipu.log.codec import match_as_json
from paipu.rules.options import Override
from paipu.strategy import simulate

PACK = [suit + rank for suit in "SHCD" for rank in "23456789TJQKA"] + ["SB", "HR"]
A_AND_B = ["a", "b", "a", "b"]


def shuffled(rng, packs=2):
    cards = PACK * packs
    rng.shuffle(cards)
    return cards


def guandan_deal(rng):
    cards = shuffled(rng)
    return [cards[seat::4] for seat in range(4)]


def decided(deal, edge, rng):
    """Team 0 wins 1st and 2nd with chance 1/2 + edge + a fifth for each joker above two, or else loses so.

    The jokers average out, so it gains 3 * 2 * edge levels a hand.
    """
    jokers = sum(card in ("SB", "HR") for card in deal[0] + deal[2])
    won = rng.random() < 0.5 + edge + 0.2 * (jokers - 2)
    return {
        "level": "2",
        "deal": [" ".join(it) for it in deal],
        "result": {"order": [0, 2] if won else [1, 3]},
    }


def match(hands, players=A_AND_B, **tags):
    return {"game": "guandan", "rules": "duplicate", "players": players, "hands": hands, "tags": tags}


def trials(count, matches_of, seed=1):
    """The matches of many independent trials, each tagged with its number."""
    rng = random.Random(seed)
    return [it | {"tags": {"trial": str(trial)}} for trial in range(count) for it in matches_of(rng)]


def bots(game, matches, names, seed=1, hands=None, rules=None):
    played = simulate(game, matches, seed, Override(rules), hands, bots=names.split())
    return [json.loads(match_as_json(it)) for it in played]


def covered(table, truth):
    return ((table["mean_low"] <= truth) & (truth <= table["mean_high"])).mean()


def table(path, name, **options):
    return paipu.load(path).stats(name.partition(".")[0], **options)[name]
