"""Findings, doubts and comments as remarks, each marked with who may read it in seat view."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from paipu.audit import ActionReplay
from paipu.audit.effects import OF_THE_CARDS
from paipu.log import Action
from paipu.log.codec import encode
from paipu.rules.combination import Ranking, Reading, as_declared, following
from paipu.rules.findings import Finding
from paipu.show.view.disclosure import readers_of
from paipu.show.view.model import Frame, Remark, public_note
from paipu.show.view.players import Names
from paipu.show.view.prose import as_cards
from paipu.words import printable, say

_CARD_FACTS = ("cards", "lacking", "top", "tributes")
_MOST_LEGAL_PLAYS = 8


def sentence_of(found: Finding, names: Names) -> str:
    """With its cards marked, and its seats named."""
    facts = {key: _shown(key, fact) for key, fact in found.facts.items()}
    return replace(found, facts=facts).sentence([name and printable(name) for name in names])


def remark_on(found: Finding, actions: Sequence[Action], names: Names) -> Remark:
    sentence = sentence_of(found, names)
    if found.severity != "violation":
        public = say("finding.ruling.plain") if found.code == "ruling" else sentence
        return Remark("note", sentence, public=public)
    readers = readers_of(found, actions)
    if readers == "all":
        # The hint of other rules that would allow it can reveal where the big jokers lie.
        public = sentence_of(replace(found, facts=found.facts | {"allowed_by": None, "caveats": {}}), names)
        return Remark("violation", sentence, public=public)
    offence = say(f"view.offence.{found.code}")
    return Remark("violation", sentence, readers, say("view.violation", offence=offence))


def _shown(key: str, fact: Any) -> Any:
    if isinstance(fact, list):
        return [_shown(key, part) for part in fact]
    return as_cards(fact) if key in _CARD_FACTS else printable(fact) if isinstance(fact, str) else fact


def legal_remark(code: str, frame: Frame) -> Remark | None:
    """What would have been legal in place of a faulty play: one example of each reading."""
    plays = frame.legal_plays() if code in (*OF_THE_CARDS, "pass_on_lead") else None
    if plays is None:
        return None
    examples: dict[Reading, str] = {}
    for cards, reading in plays:
        examples.setdefault(reading, as_cards(cards))
    choices = [say("view.a_pass")] if frame.over else []
    choices += dict.fromkeys(examples.values())
    shown = choices[:_MOST_LEGAL_PLAYS]
    key = "view.legal" if len(shown) == len(choices) else "view.legal_and_more"
    return Remark("legal", say(key, plays=shown, more=len(choices) - len(shown)), frame.seat)


def other_readings(step: ActionReplay, ranking: Ranking) -> Iterator[Remark]:
    """A note on what else a play could have meant, where the log does not declare it."""
    action = step.action
    if step.reading and action.cards and not (action.cards.forgotten or (action.kind and action.rank)):
        possible = as_declared(ranking.readings(action.cards), action.kind, action.rank)
        legal = following(ranking, possible, step.over)
        if others := [other.as_fact() for other in legal if other != step.reading]:
            yield public_note(say("view.other_readings", play=step.reading.as_fact(), others=others))


def comments_on(action: Action) -> Iterator[Remark]:
    texts = [action.comment] if action.comment else []
    if isinstance(action.tags, dict):
        for key, value in action.tags.items():
            texts.append(f"{key}: {value if isinstance(value, str) else encode(value).decode()}")
    elif action.tags:
        texts.append(say("phrase.comma").join(action.tags))
    return (Remark("comment", printable(text), action.seat) for text in texts)
