"""A hint, as text and as data."""

from collections.abc import Iterator, Sequence
from typing import Any

from paipu.coach.grading.hint import Hint
from paipu.coach.grading.telling import doubts_in_words, move_in_words
from paipu.rules.move import Move
from paipu.show.review.data import move_data, option_data
from paipu.show.review.grades import unit_of
from paipu.show.view.prose import as_cards, written
from paipu.words import say

HINT_COLUMNS = ("seat", "exact", "type", "cards", "kind", "rank", "to", "bid", "value")


def hint_text(hint: Hint, players: Sequence[str]) -> Iterator[str]:
    found, view = hint.assessment, hint.question.view
    if hint.supposed:
        yield supposition(hint, players)
    yield say("view.holds", who=players[view.turn], cards=_spell(view.own))
    if top := view.to_beat:
        yield say("view.to_beat", text=say("view.did.play", who=players[top.seat], cards=_spell(top.cards)))
    elif view.phase == "play":
        yield say("view.on_lead")
    if found.is_exact:
        yield say("coach.hint.wins" if found.best.value > 0 else "coach.hint.loses", who=players[view.turn])
        yield say(f"coach.hint.exact.{view.table.game}")
    else:
        yield from [say("coach.hint.unsolved")] * bool(hint.question.puzzle)
        yield say("coach.hint.expected", who=players[view.turn], unit=unit_of(view))
    for move, value in found.options:
        yield f"{value:>+z8.{0 if found.is_exact else 2}f}  {move_in_words(move, view, _spell)}"
    yield from doubts_in_words(found)
    if hint.replies:
        yield from ("", say("coach.hint.replies", move=move_in_words(found.best.move, view, _spell)))
    for line in hint.replies:
        told = (
            say("coach.hint.move", who=players[move.seat], move=move_in_words(move, view, _spell))
            for move in line
            if move
        )
        yield "  " + say("review.then").join(told)


def supposition(hint: Hint, players: Sequence[str]) -> str:
    return say("coach.hint.supposed", others=[players[seat] for seat in hint.supposed])


def _spell(cards: object) -> str:
    return written(as_cards(cards))


def hint_data(hint: Hint) -> dict[str, Any]:
    found, view = hint.assessment, hint.question.view

    def with_seat(move: Move | None) -> dict[str, Any] | None:
        return {"seat": move.seat} | move_data(move, view) if move else None

    return {
        "seat": view.turn,
        "supposed_passes": list(hint.supposed),
        "exact": found.is_exact,
        "options": [option_data(option, view) for option in found.options],
        "replies": [
            {"reply": with_seat(reply), "answer": with_seat(answer)} for reply, answer in hint.replies
        ],
    }


def hint_rows(hint: Hint) -> Iterator[list[Any]]:
    data = hint_data(hint)
    for option in data["options"]:
        row = data | option["move"] | {"bid": option["move"].get("value"), "value": option["value"]}
        yield [row.get(column) for column in HINT_COLUMNS]
