"""What a replay needs to settle a dispute: the audit's word on a hand, and where its log came from."""

from pathlib import PureWindowsPath

from paipu.audit import HandReplay
from paipu.log import Hand, Record
from paipu.rules.findings import is_partly_known, violations
from paipu.show.view.model import Verdict
from paipu.store.ingest.sources import STANDARD_INPUT
from paipu.words import printable, say


def verdict_on(hand: Hand, replay: HandReplay) -> Verdict:
    count = len(violations(replay.findings))
    in_full = (
        all(seat.is_known for seat in replay.seats) and not is_partly_known(replay.findings) and not hand.gaps
    )
    extent = "result_only" if not (hand.actions or hand.position) else "in_full" if in_full else "in_part"
    return Verdict(
        count, say("view.faulty" if count else "view.clean", n=count), say(f"view.checked.{extent}")
    )


def source_of(record: Record, rules: str) -> str:
    """Names the file without its folder, because a page gets passed on to other people."""
    name = PureWindowsPath(record.source).name  # It takes either kind of slash.
    name = say("view.standard_input") if name == STANDARD_INPUT else name
    played_at = record.match.played_at
    date = say("view.played_at", date=played_at) if played_at else say("view.undated")
    return printable(say("view.source", file=name, line=record.line, date=date, rules=rules))
