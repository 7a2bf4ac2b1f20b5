"""All that the page can ask for. Each method is one request, and its parameters are the request's JSON."""

from itertools import islice
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from paipu.log.codec import match_as_json
from paipu.show.board import entering, playing
from paipu.show.board.analysis import Grades, best_moves, likely_cards
from paipu.show.board.entering import Tap
from paipu.show.board.listing import Filters, Listing, OwnStore
from paipu.show.board.payload import study_data, title_of
from paipu.show.board.quiz import Quiz
from paipu.show.board.reading import LONGEST_TEXT, faults_in, opened, text_of
from paipu.show.board.studies import StaleError, Studies, Study
from paipu.show.review import Reviewed
from paipu.show.review.marks import marked
from paipu.show.web.viewer import page_of
from paipu.words import say
from paipu.words.errors import PaipuError

Answer = dict[str, Any]
_MOST_LISTED = 30
_SUFFIXES = {"text": "txt", "log": "jsonl", "page": "html"}


class Desk:
    def __init__(self, folder: Path, sources: Listing | None) -> None:
        self._studies, self._store = Studies(folder / "hands"), OwnStore(folder / "store")
        self._sources, self._grades = sources, Grades()

    def home(self) -> Answer:
        own = islice((study for study in self._studies.latest() if not study.parent), _MOST_LISTED)
        rows = [(study.id, title_of(study), study.changed) for study in own]
        return {"studies": rows, "hasSources": self._sources is not None}

    def browse(self, filters: Filters) -> Answer:
        return self._listing(filters.source).page(filters)

    def open(self, source: Literal["sources", "store"], match: str, hand: int) -> Answer:
        return self._opened(self._listing(source).study(match, hand))

    def new(
        self, kind: Literal["hand", "game", "puzzle"], game: str, level: str, seats: int | None = None
    ) -> Answer:
        match = entering.new_puzzle() if kind == "puzzle" else entering.new_match(game, level, seats)
        return self._opened(playing.new_game(match) if kind == "game" else Study(text=text_of(match)))

    def paste(self, text: str) -> Answer:
        """A typed hand stays as it was typed."""
        if len(text) <= LONGEST_TEXT and not faults_in(text):
            return self._opened(Study(text=text))
        return self.take("pasted.txt", text.encode(errors="replace"))

    def take(self, name: str, content: bytes) -> Answer:
        """A file of one match is opened. The others can be found in the board's store."""
        listing, problems = self._store.take(name, content)
        hands = listing.hands
        if hands["match"].n_unique() == 1 and not problems:
            return self._opened(listing.study(hands["match"][0], 1))
        return {"problems": problems, "taken": say("board.taken", n=hands.height) if hands.height else ""}

    def study(self, id: str) -> Answer:
        return self._data(self._studies[id])

    def write(self, id: str, version: int, text: str) -> Answer:
        """If another tab has changed the hand meanwhile, this text goes into a copy. Both are kept."""
        if len(text) > LONGEST_TEXT:
            raise PaipuError("board.too_large", megabytes=LONGEST_TEXT // 10**6)
        study = self._entered(id)
        if text == study.text:
            return self._data(study)
        try:
            return self._data(self._studies.change(id, version, lambda old: entering.with_text(old, text)))
        except StaleError:
            copy = replace(entering.with_text(study, text), id="", variations=[])
            return self._data(self._studies.add(copy)) | {"message": say("board.copied")}

    def tap(self, id: str, version: int, tap: Tap) -> Answer:
        enter = entering.tapped if self._studies[id].kind == "hand" else playing.played
        return self._data(self._studies.change(id, version, lambda study: enter(study, tap)))

    def undo(self, id: str, version: int) -> Answer:
        return self._data(self._studies.change(id, version, entering.undone))

    def turn_to(self, id: str, hand: int) -> Answer:
        self._entered(id)
        return self._data(self._studies.change(id, None, lambda study: replace(study, hand=max(hand, 1))))

    def vary(self, id: str, frame: int, tap: Tap | None = None) -> Answer:
        """A variation from that frame. It begins with the move `tap`, if one is given."""
        line = playing.variation(self._analysed(id), frame)
        line = self._studies.add(playing.played(line, tap) if tap else line)
        self._studies.change(id, None, lambda study: replace(study, variations=[*study.variations, line.id]))
        return self._data(line)

    def grade(self, id: str) -> Answer:
        self._grades.work_on(opened(self._analysed(id)))
        return self.study(id)

    def advise(self, id: str, frame: int) -> Answer:
        hand, answer = opened(self._analysed(id)), Answer()
        try:
            answer["likely"] = likely_cards(hand, frame)
            answer["best"] = best_moves(hand, frame, self._grades)
        except PaipuError as error:
            answer["why"] = str(error)
        return answer

    def quiz(self, id: str, seat: int, number: int, tap: Tap | None = None) -> Answer:
        quiz = Quiz(opened(self._analysed(id)), seat, self._grades)
        return quiz.answer(number, tap) if tap else quiz.question(number)

    def export(self, id: str, form: Literal["text", "log", "page"]) -> Answer:
        study = self._studies[id]
        hand = opened(study)
        if form == "page":
            view = marked(Reviewed(hand.subject, self._grades.so_far(hand)[0], None))
            content = page_of(replace(hand.subject.match, hands=[view], standings=None))
        else:
            content = study.text if form == "text" else match_as_json(hand.record.match).decode() + "\n"
        return {"name": f"paipu-{id[:6]}.{_SUFFIXES[form]}", "content": content}

    def save(self, id: str) -> Answer:
        """Under an id of its own, in place of what was last saved of this hand."""
        match = opened(self._studies[id]).record.match
        problems = self._store.keep(replace(match, id=f"{match.id or 'board'}-{id[:8]}"))
        return {"message": " ".join(problems) or say("board.saved", path=self._store.path)}

    def remove(self, id: str) -> Answer:
        self._studies.remove(id)
        return self.home()

    def _listing(self, source: str) -> Listing:
        return self._sources if self._sources and source == "sources" else self._store.listing

    def _opened(self, study: Study) -> Answer:
        """One that was opened before comes back as the user left it."""
        if study.id not in self._studies:
            study = self._studies.add(study)
        return {"id": study.id}

    def _entered(self, id_: str) -> Study:
        if (study := self._studies[id_]).kind != "hand":
            raise PaipuError("board.in_play")
        return study

    def _analysed(self, id_: str) -> Study:
        if (study := self._studies[id_]).kind == "game":
            raise PaipuError("board.in_play")
        return study

    def _data(self, study: Study) -> Answer:
        return study_data(study, self._studies, self._grades)
