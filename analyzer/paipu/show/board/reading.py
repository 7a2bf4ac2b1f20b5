"""From a study's text to its hand, and from a match back to text."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache

from paipu.audit.course import Course
from paipu.log import Hand, Match, Problem, Record
from paipu.log.formats import typed
from paipu.log.formats.typed.writing import as_typed
from paipu.log.shape import rules_for, seats_at
from paipu.show.board.studies import Study
from paipu.show.review import Subject, subjects_of
from paipu.words import language, say
from paipu.words.errors import PaipuError

LONGEST_TEXT = 1_000_000


@dataclass(frozen=True)
class Opened:
    record: Record
    subject: Subject

    @property
    def course(self) -> Course:
        return self.subject.course

    def to_edit(self) -> tuple[Match, Hand]:
        """A copy of the match, and the hand within it."""
        match = deepcopy(self.record.match)
        return match, match.hands[self.subject.view.number - 1]


def opened(study: Study) -> Opened:
    return opened_text(study.readable or study.text, study.hand)


def opened_text(text: str, hand: int) -> Opened:
    """Raises PaipuError at the first thing that cannot be read."""
    return _opened(text, hand, language())


def faults_in(text: str) -> Sequence[str]:
    """Why a text cannot stand on the board. Empty if it can."""
    items = _items(text)
    faults = [
        say("board.at_line", line=item.line, text=item.finding.sentence())
        for item in items
        if isinstance(item, Problem)
    ]
    if faults or len(items) != 1:
        return faults or [say("error.board.one_match" if items else "error.typed.no_game")]
    try:
        opened_text(text, 1)
    except PaipuError as error:
        return [str(error)]
    return []


def text_of(match: Match, *, with_passes: bool = False) -> str:
    return as_typed(match, seats_at(match, rules_for(Record(match, "", 1))), with_passes=with_passes)


@lru_cache(maxsize=16)
def _items(text: str) -> list[Record | Problem]:
    return list(typed.read(iter([text]), "board"))


@lru_cache(maxsize=16)
def _opened(text: str, hand: int, _language: str) -> Opened:
    record = next((item for item in _items(text) if isinstance(item, Record)), None)
    if record is None or not record.match.hands:
        raise PaipuError("board.no_hand")
    (subject,) = subjects_of(
        record.match.id or say("board.unnamed"), record, [min(hand, len(record.match.hands))]
    )
    return Opened(record, subject)
