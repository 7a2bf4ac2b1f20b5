"""Why some cards may not be played, whoever holds them."""

from collections.abc import Sequence

from paipu.rules.cards import Cards
from paipu.rules.combination import Ranking, Reading
from paipu.rules.findings import Finding, finding


def no_combination(ranking: Ranking, cards: Cards) -> Finding:
    return finding(f"not_a_combination.{ranking.why_no_reading(cards)}", cards=str(cards))


def wrongly_declared(
    cards: Cards, kind: str | None, rank: str | None, possible: Sequence[Reading]
) -> Finding:
    why = "both" if kind and rank else "kind" if kind else "rank"
    readings = [reading.as_fact() for reading in possible]
    return finding(f"wrong_declaration.{why}", cards=str(cards), kind=kind, rank=rank, readings=readings)


def not_beating(
    ranking: Ranking, cards: Cards, readings: Sequence[Reading], top: Sequence[Reading]
) -> Finding:
    """If the two plays can be read as the same kind, the reason compares those readings."""
    pairs = [(play, other) for play in readings for other in top]
    play, other = next((pair for pair in reversed(pairs) if pair[0].kind == pair[1].kind), pairs[0])
    why = ranking.why_not_higher(play, other) or _why_not_higher(play, other)
    return finding(f"does_not_beat.{why}", cards=str(cards), play=play.as_fact(), other=other.as_fact())


def _why_not_higher(play: Reading, other: Reading) -> str:
    if play.tier != other.tier:
        return "weaker_bomb" if play.tier else "no_bomb"
    if play.kind != other.kind or play.size != other.size:
        return "other_length" if play.kind == other.kind else "other_kind"
    return "equal" if play.height == other.height else "lower"
