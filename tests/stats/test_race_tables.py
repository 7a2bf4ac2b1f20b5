"""The tables of Dou Dizhu and Gan Deng Yan against a direct count over the JSON of the sample logs."""

from collections import Counter
from itertools import accumulate

import pytest

import paipu
from tests.logs import SAMPLES, actions, doudizhu, gandengyan, sample_matches

DOUDIZHU, GANDENGYAN = (
    [hand for match in sample_matches(game) for hand in match["hands"]] for game in ("doudizhu", "gandengyan")
)
FOUGHT = [hand for hand in DOUDIZHU if "landlord" in hand]
WON = [hand for hand in FOUGHT if hand["result"]["winner"] == hand["landlord"]]


@pytest.fixture(scope="module")
def data():
    return paipu.load(SAMPLES / "doudizhu.jsonl", SAMPLES / "gandengyan.jsonl")


@pytest.fixture(scope="module")
def table(data):
    tables = data.stats()
    return lambda game, name, key, value: (
        +Counter(dict(tables[name].filter(game=game).select(key, value).rows()))
    )


def ranks(cards):
    return [card if card in ("SB", "HR") else card[1] for card in cards.split()]


def plays(hand):
    return [action for action in hand["actions"] if action["type"] == "play"]


def bid(hand):
    return max(action.get("value", 0) for action in hand["actions"])


def controls(cards):
    return sum(rank in ("2", "SB", "HR") for rank in ranks(cards))


def bombs(cards):
    counts = Counter(ranks(cards))
    return sum(count == 4 for count in counts.values()) + (counts["SB"] and counts["HR"])


def test_games_are_never_pooled_and_only_topics_that_apply_are_given(data):
    tables = data.stats()
    assert tables["summary.games"].select("game", "hands").rows() == [
        ("doudizhu", len(DOUDIZHU)),
        ("gandengyan", len(GANDENGYAN)),
    ]
    assert {name.split(".")[0] for name in tables}.isdisjoint({"tribute", "levels", "habits", "pairs"})
    assert data.stats("tribute")["tribute.kinds"].is_empty()


def test_the_auction_and_the_landlords_wins(table):
    assert table("doudizhu", "bidding.bids", "bid", "hands") == Counter(map(bid, DOUDIZHU))
    assert table("doudizhu", "bidding.landlord", "hands", "won") == {len(FOUGHT): len(WON)}
    assert table("doudizhu", "bidding.by_bid", "bid", "won") == Counter(map(bid, WON))
    dealt = Counter(controls(hand["deal"][hand["landlord"]]) for hand in WON)
    assert table("doudizhu", "bidding.by_controls", "controls", "won") == dealt


def test_the_kittys_worth(table):
    def brought(hand):
        dealt, kitty = hand["deal"][hand["landlord"]], hand["kitty"]
        return (
            "bomb"
            if bombs(f"{dealt} {kitty}") > bombs(dealt)
            else "control"
            if controls(kitty)
            else "neither"
        )

    assert table("doudizhu", "bidding.kitty", "brought", "hands") == Counter(map(brought, FOUGHT))


def test_the_spread_of_stakes(table):
    stakes = Counter(abs(hand["result"]["scores"][hand["landlord"]]) // 2 for hand in FOUGHT)
    assert table("doudizhu", "bidding.stakes", "stake", "hands") == stakes


def test_springs(save):
    scripts = [
        "0 333444555666777888, 0 SB HR",
        "0 3, 1 9999, 1 TTTJJJQQQKKK, 1 3",
        "0 3, 1 4, 0 5, 0 666777888999TTTJJJ",
    ]
    logs = [doudizhu({"actions": actions(script)}, passes_recorded=False) for script in scripts]
    springs = paipu.load(save(logs)).stats("bidding")["bidding.springs"]
    assert springs.select("spring", "hands").rows() == [("landlord", 1), ("peasants", 1), ("none", 1)]


def test_dou_dizhu_bombs(table):
    played = [
        (hand, play)
        for hand in FOUGHT
        for play in plays(hand)
        if len(ranks(play["cards"])) <= 4 and bombs(play["cards"])
    ]
    kinds = Counter("rocket" if play["cards"] == "SB HR" else "bomb" for _, play in played)
    assert table("doudizhu", "bombs.kinds", "kind", "count") == kinds
    held = [
        hand["deal"][seat] + f" {hand['kitty']}" * (seat == hand["landlord"])
        for hand in FOUGHT
        for seat in range(3)
    ]
    fates = table("doudizhu", "bombs.dealt", "fate", "count")
    assert (fates["whole"], fates.total()) == (
        kinds["bomb"],
        sum(list(Counter(ranks(cards)).values()).count(4) for cards in held),
    )


def test_a_peasants_partner_is_the_other_peasant(save):
    script = "1 3, 2 4, 0 5555, 1 SB HR, 1 666777888999TTT, 1 JJ"
    log = doudizhu({"actions": actions(script)}, passes_recorded=False)
    targets = paipu.load(save(log)).stats("bombs")["bombs.targets"]
    assert targets.select("on", "count").rows() == [("opponent", 1), ("partner", 1)]


def test_gan_deng_yan(table):
    dealer_won = sum(hand["dealer"] == hand["result"]["winner"] for hand in GANDENGYAN)
    assert table("gandengyan", "summary.dealer", "hands", "won") == {len(GANDENGYAN): dealer_won}
    shut_out = sum(len({play["seat"] for play in plays(hand)}) < 4 for hand in GANDENGYAN)
    assert table("gandengyan", "summary.never_played", "seats", "count") == {4: shut_out}
    left = Counter()
    for hand in GANDENGYAN:
        counts = [len(cards.split()) for cards in hand["deal"]]
        for action in (action for action in hand["actions"] if "cards" in action):
            counts[action["seat"]] += 1 if action["type"] == "draw" else -len(action["cards"].split())
        left.update(filter(None, counts))
    assert table("gandengyan", "summary.cards_left", "cards_left", "losers") == left
    played = Counter(rank for hand in GANDENGYAN for play in plays(hand) for rank in ranks(play["cards"]))
    assert table("gandengyan", "summary.twos", "use", "count").total() == played["2"]
    assert table("gandengyan", "bombs.jokers", "use", "count").total() == played["SB"] + played["HR"]


def test_points_and_running_totals(data):
    points = data.stats("players")["players.points"].filter(game="gandengyan")
    assert points["points"].to_list() == [
        sum(hand["result"]["scores"][seat] for hand in GANDENGYAN) for seat in range(4)
    ]
    match = sample_matches("gandengyan")[1]
    totals = data.seats.filter(match=match["id"], seat=2)["total"].to_list()
    assert totals == list(accumulate(hand["result"]["scores"][2] for hand in match["hands"]))


def test_hands_known_only_by_going_out_do_not_make_landlords_look_unbeatable(save):
    unseen = [
        match | {"hands": [hand | {"deal": None} for hand in match["hands"]]}
        for match in sample_matches("doudizhu")
    ]
    tables = paipu.load(save(unseen)).stats()
    assert tables["bidding.by_controls"].is_empty() and tables["bombs.dealt"].is_empty()
    assert tables["bidding.landlord"]["won"].item() == len(WON)


def test_a_joker_does_not_make_a_shortened_bomb_whole(save):
    script = "0 S9 H9 SB, 1 pass, 0 draws D4, 0 D9, 1 pass, 0 draws C6, 0 S4 D4, 1 pass, "
    script += "0 draws H7, 0 S5 C6 H7"
    hand = {"dealer": 0, "deal": ["S9 H9 D9 SB S4 S5", "S3 H5 D8 CJ CK"], "actions": actions(script)}
    fates = paipu.load(save(gandengyan(hand))).stats("bombs")["bombs.dealt"]
    assert fates.select("fate", "count").rows() == [("shortened", 1)]
