"""Does this beat that? Judges some plays on their cards alone, with the audit's reasons."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from paipu.audit.guandan.suits import other_suits
from paipu.rules.cards import Cards, Rank, read_level
from paipu.rules.cards.ranks import TWO
from paipu.rules.cards.record import setting_of
from paipu.rules.cards.spelling import in_one_suit, read_play
from paipu.rules.combination import Ranking, Reading, following
from paipu.rules.games import game_named, ranking_of
from paipu.rules.guandan.level import LEVELS
from paipu.rules.reasons import no_combination, not_beating
from paipu.words import paragraph, say
from paipu.words.errors import PaipuError


class Answer(NamedTuple):
    lines: list[str]
    is_legal: bool


def check_plays(
    plays: Sequence[str], game: str, level: str | None, wild: str | None, rules: Mapping[str, Any]
) -> list[Answer]:
    """As in a hand, a play that follows keeps only the readings by which it does."""
    options, rank = game_named(game).rules.resolve(rules), _level_of(game, level)
    ranking = ranking_of(
        game, options, TWO if rank is None else rank, None if wild is None else read_level(wild)
    )
    answers: list[Answer] = []
    top: Sequence[Reading] = ()
    setting = setting_of(game, level or wild, rules)
    for cards in (read_play(text, setting) for text in plays):
        if not cards:
            raise PaipuError("check.no_cards")
        others = [in_one_suit(cards)] if rank is None else other_suits(cards, LEVELS[rank], may_be_wild=True)
        answer, top = _with_any_suits([cards, *others], ranking, top)
        answers.append(answer)
    return answers


def _level_of(game: str, level: str | None) -> Rank | None:
    if (level is None) == (game == "guandan"):
        raise PaipuError("check.needs_level" if level is None else "check.has_no_level", game=game)
    return None if level is None else read_level(level)


def _with_any_suits(
    ways: Sequence[Cards], ranking: Ranking, top: Sequence[Reading]
) -> tuple[Answer, Sequence[Reading]]:
    """The answer for the cards as written, and what other suits would change. Also gives the new top."""
    written, *others = ways
    answer, readings = _answer(written, ranking, top), ranking.readings(written)
    further = {
        reading: cards
        for cards in reversed(others)
        for reading in ranking.readings(cards)
        if reading not in readings
    }
    legal = following(ranking, list(further)[::-1], top)
    if not legal:
        return answer, following(ranking, readings, top) or readings
    key = "check.with_suits" if answer.is_legal else "check.only_with_suits"
    line = say(key, cards=str(further[legal[0]]), play=legal[0].as_fact())
    return Answer([*answer.lines, line], True), following(ranking, readings, top) or legal


def _answer(cards: Cards, ranking: Ranking, top: Sequence[Reading]) -> Answer:
    readings = ranking.readings(cards)
    if not readings:
        return Answer(
            [say("check.nothing", cards=str(cards), reason=no_combination(ranking, cards).reason())], False
        )
    named = say("check.readings", cards=str(cards), readings=[reading.as_fact() for reading in readings])
    legal = following(ranking, readings, top)
    if not legal:
        fault = not_beating(ranking, cards, readings, top)
        return Answer([named, say("check.no", reason=fault.reason(), **fault.facts)], False)
    return Answer([named, _yes(ranking, legal, top)] if top else [named], True)


def _yes(ranking: Ranking, legal: Sequence[Reading], top: Sequence[Reading]) -> str:
    beaten = next(beaten_reading for beaten_reading in top if ranking.beats(legal[0], beaten_reading))
    sentences = [say("check.yes", play=legal[0].as_fact(), other=beaten.as_fact())]
    if unbeaten := [
        beaten_reading.as_fact() for beaten_reading in top if not following(ranking, legal, [beaten_reading])
    ]:
        sentences.append(say("check.unless_declared", others=unbeaten))
    return paragraph(sentences)
