"""Tests whether the shuffle is fair, by setting what was dealt against the exact chances."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from math import erfc

import numpy as np
import polars as pl

from paipu.coach.decisions.shapes import least_bomb
from paipu.rules.cards import Cards
from paipu.rules.guandan.seating import TEAMS
from paipu.stats.deals import counts, odds
from paipu.stats.deals.decks import jokers_in, packs_in
from paipu.stats.estimates import means, rates
from paipu.stats.intervals import ALARM_RATE, Against, Floats, holm
from paipu.stats.part import Part
from paipu.stats.study import Study
from paipu.stats.tally import HAND, SEAT, Tally, combined, totals

#: Hands have the same chances if they agree in these. `pack` is the number of cards dealt from.
_LAYOUT = ("packs", "size", "pack")
_EVENTS = ("all_jokers", "big_jokers", "team_big_jokers", "straight_flush", "bomb", "bomb_or_rocket")
_GOOD_CARDS = ("bombs", "jokers", "wilds")
#: Past this variance a sum is as good as normal, far into its tails.
_NORMAL_VARIANCE = 2000
#: A log with no thrown-in deal may have left out up to this share of the deals, all of them weak.
_MOST_THROWN_IN = 0.2


def chances(part: Part) -> Tally:
    seats = _with_kitty(part) if part.game == "doudizhu" else part.holdings
    all_jokers = pl.col("jokers") == pl.col("all_jokers")
    events = {"all_jokers": all_jokers}
    if part.game == "guandan":
        team = pl.col("nth_hand") * len(TEAMS) + pl.col("team")
        is_whole_team = (pl.col("seat") == pl.col("team")) & (pl.len().over(team) == 2)
        events |= {
            "big_jokers": pl.col("big_jokers") == pl.col("packs"),
            "team_big_jokers": pl.when(is_whole_team).then(
                pl.col("big_jokers").sum().over(team) == pl.col("packs")
            ),
            "straight_flush": pl.col("flushes") > 0,
        }
    else:
        events |= {"bomb": pl.col("bombs") > 0, "bomb_or_rocket": (pl.col("bombs") > 0) | all_jokers}
    rows = _stacked(seats, events, "event")
    table = rates(
        rows, ["event", *_LAYOUT], pl.col("value"), total="hands", hits="count", against=Against.FIXED_VALUE
    )
    table = table.from_hands(seats).ordered("event", _EVENTS, *_LAYOUT)
    return table.then(partial(_with_exact, part.study, "event", "chance", _chance))


def bombs(part: Part) -> Tally:
    kinds = {"face": pl.col("bombs")} | ({"aside": pl.col("natural_bombs")} if part.game == "guandan" else {})
    rows = _stacked(part.holdings, kinds, "wilds").rename({"value": "bombs"})
    table = means(
        rows, ["wilds", *_LAYOUT], "bombs", total="hands", mean="per_hand", against=Against.FIXED_VALUE
    ).ordered("wilds", ["face", "aside"], *_LAYOUT)
    return table.then(partial(_with_exact, part.study, "wilds", "expected", _mean_bombs))


def fairness(part: Part) -> Tally:
    """A player in two seats of a hand is tested on the first, so that its hands are independent."""
    seats = part.holdings
    players = seats.filter("named", pl.struct("nth_hand", "player").is_first_distinct())
    kinds = [name for name in _GOOD_CARDS if name != "wilds" or part.game == "guandan"]
    columns = {name: pl.col(name).sum() for name in kinds}
    columns |= {f"{name}_known": pl.col(name).count() for name in kinds}
    of_seats, of_players = (
        totals(rows.with_columns(pl.col(kinds).cast(pl.Int64)), [holder, *_LAYOUT], **columns)
        for holder, rows in (("seat", seats), ("player", players))
    )
    sums = combined(partial(_by_holder, kinds), of_seats, of_players)
    auctions = totals(
        part.hands,
        ["landlord"],
        auctions=pl.col("bid").count(),
        played=(pl.col("status") == "played").sum(),
        thrown_in=(pl.col("status") == "thrown_in").sum(),
    )
    return combined(partial(_tested, part.study), sums, auctions).no_finer_than(HAND)


def _by_holder(kinds: Sequence[str], seats: pl.DataFrame, players: pl.DataFrame) -> pl.DataFrame:
    """A row for each seat or player, kind of good `cards` and layout."""
    seats = seats.with_columns(player=pl.format("seat {}", "seat"), named=False)
    holders = pl.concat([seats, players.with_columns(named=True)], how="diagonal")
    each = (
        holders.select("named", "player", *_LAYOUT, cards=pl.lit(name), hands=f"{name}_known", count=name)
        for name in kinds
    )
    return pl.concat(each).filter(pl.col("hands") > 0).sort("named", "player", "cards", *_LAYOUT)


def _tested(study: Study, sums: pl.DataFrame, auctions: pl.DataFrame) -> pl.DataFrame:
    @cache  # Among many players, many have the same count from as many hands.
    def test(cards: str, count: int, *layouts: tuple[int, int, int]) -> tuple[float, float]:
        terms = [
            (odds.hits(study.packs[pack], size, _groups(study.game, cards, study.packs[pack])), hands)
            for pack, size, hands in layouts
        ]
        expected = sum(odds.mean_of(chances) * times for chances, times in terms)
        return expected, _p_value(terms, count, expected)

    each = sums.group_by("named", "player", "cards", maintain_order=True)
    holders = each.agg(pl.col("count").sum(), "pack", "size", "hands")
    rows = [
        (holder, cards, sum(hands), count, *test(cards, count, *zip(packs, sizes, hands, strict=True)))
        for _, holder, cards, count, packs, sizes, hands in holders.iter_rows()
    ]
    schema = {"holder": pl.String, "cards": pl.String, "hands": pl.Int64, "count": pl.Int64}
    table = pl.DataFrame(rows, schema | {"expected": pl.Float64, "p": pl.Float64}, orient="row")
    table = table.with_columns(corrected_p=holm(pl.col("p")))
    verdict = (
        pl.when(pl.col("corrected_p") >= ALARM_RATE)
        .then(pl.lit("fair"))
        .when(_may_be_the_logs_doing(auctions))
        .then(pl.lit("unclear"))
        .otherwise(pl.lit("unlikely"))
    )
    return table.with_columns(verdict=verdict).sort("verdict", descending=True, maintain_order=True)


def _may_be_the_logs_doing(auctions: pl.DataFrame) -> pl.Expr:
    """Whether the way that a Dou Dizhu log was kept could explain a row's gap, even with a fair shuffle."""
    landlords = auctions.drop_nulls("landlord")
    if landlords["auctions"].sum() and not auctions["thrown_in"].sum():
        return pl.col("count").is_between(pl.col("expected"), pl.col("expected") / (1 - _MOST_THROWN_IN))
    # Programs that log the play alone put the landlord first, and good cards are what made it landlord.
    return pl.lit(landlords.height == 1 and landlords["played"].sum() > 0 and not landlords["auctions"].sum())


def _p_value(terms: Sequence[tuple[Floats, int]], count: int, mean: float) -> float:
    """The chance of a sum so far out on either side. Each term is one hand's chances, and how many hands."""
    variance = sum(
        (np.arange(len(chances)) - odds.mean_of(chances)) ** 2 @ chances * hands for chances, hands in terms
    )
    if variance > _NORMAL_VARIANCE:
        return min(erfc((abs(count - mean) - 0.5) / (2 * variance) ** 0.5), 1)
    length = max(count, int(mean + 20 * variance**0.5)) + 50
    spectrum = np.prod([np.fft.rfft(chances, length) ** hands for chances, hands in terms], axis=0)
    chances = np.fft.irfft(spectrum, length)
    return float(np.clip(2 * min(chances[: count + 1].sum(), chances[count:].sum()), 0, 1).round(12))


def _groups(game: str, cards: str, pack: Cards) -> tuple[odds.Group, ...]:
    if cards == "bombs":
        return odds.bombs(pack, least_bomb(game))
    return odds.each_of(jokers_in(pack) if cards == "jokers" else packs_in(pack))


def _with_exact(
    study: Study, key: str, name: str, exact: Callable[[str, str, Cards, int], float], table: pl.DataFrame
) -> pl.DataFrame:
    """Adds the column `name`, with what a fair deal gives for each row's `key`, pack and size of hand."""
    rows = table.select(key, "pack", "size").iter_rows()
    values = [exact(study.game, what, study.packs[pack], size) for what, pack, size in rows]
    return table.with_columns(pl.Series(name, values, pl.Float64))


def _chance(game: str, event: str, pack: Cards, size: int) -> float:
    if event == "straight_flush":
        return odds.straight_flush(pack, size)
    jokers, bombs = odds.all_of(jokers_in(pack)), odds.bombs(pack, least_bomb(game))
    groups = {"all_jokers": jokers, "bomb": bombs, "bomb_or_rocket": bombs + jokers}
    big_jokers, cards = odds.all_of(packs_in(pack)), 2 * size if event == "team_big_jokers" else size
    return float(1 - odds.hits(pack, cards, groups.get(event, big_jokers))[0])


def _mean_bombs(game: str, wilds: str, pack: Cards, size: int) -> float:
    set_aside = packs_in(pack) if wilds == "aside" else 0
    return odds.mean_of(odds.hits(pack, size, odds.bombs(pack, least_bomb(game), set_aside)))


def _with_kitty(part: Part) -> pl.LazyFrame:
    """Each seat's cards both without and with the kitty, whoever took it, as its takers hold better cards."""
    taken = replace(part.dealt, cards=part.dealt.cards + counts.counts_of(part.dealt.seats["kitty"]))
    return pl.concat([part.holdings, part.first_time(taken.holdings).drop_nulls("kitty")])


def _stacked(seats: pl.LazyFrame, values: dict[str, pl.Expr], name: str) -> pl.LazyFrame:
    """A row for each seat and each of `values`, whose key goes in the column `name`."""
    return pl.concat(
        seats.select(*SEAT, *_LAYOUT, pl.lit(key, pl.Enum(list(values))).alias(name), value=value)
        for key, value in values.items()
    )


TABLES = (chances, bombs, fairness)
