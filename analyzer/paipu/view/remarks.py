"""Findings and comments as remarks, each marked with who may read it in seat view."""

from collections.abc import Iterator, Sequence

from paipu.findings import Finding
from paipu.log import Action
from paipu.log.codec import encode
from paipu.view.model import Frame, Remark
from paipu.words import printable, say

#: Violations whose sentences name only the action itself and what lay on the table.
_ABOUT_THE_TABLE = {
    *("out_of_turn", "pass_on_lead", "after_end", "bad_bid"),
    *("not_a_combination", "wrong_declaration", "does_not_beat"),
}
#: Those that also draw on the seat's own cards. Any other may tell of another hand, or of the talon.
_ABOUT_OWN_CARDS = {"tribute_wrong_card", "return_wrong_card", "card_not_held"}


def remark_on(found: Finding, frame: Frame, players: Sequence[str | None]) -> Remark:
    sentence = printable(found.sentence(players))
    if found.severity != "violation":
        return Remark(
            "note", sentence, public=say("finding.ruling.plain") if found.code == "ruling" else sentence
        )
    about_the_table = found.code in _ABOUT_THE_TABLE
    own = about_the_table or (found.code in _ABOUT_OWN_CARDS and found.why != "unseen")
    in_the_open = about_the_table and frame.public_text is None
    public = sentence if in_the_open else say("view.violation", code=found.code)
    return Remark("violation", sentence, found.seat if own else None, public)


def comments_on(action: Action) -> Iterator[Remark]:
    texts = [action.comment] if action.comment else []
    if isinstance(action.tags, dict):
        texts += [
            f"{key}: {it if isinstance(it, str) else encode(it).decode()}" for key, it in action.tags.items()
        ]
    elif action.tags:
        texts.append(say("phrase.comma").join(action.tags))
    return (Remark("comment", printable(text), action.seat) for text in texts)
