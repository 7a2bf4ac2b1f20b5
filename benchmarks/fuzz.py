"""Damages a small file of each format at random, and fails unless each ends in a result or a clear error.

Each file is read, replayed, worded in both languages and written again. Every hundred then go through
a whole ingest. A file that fails, or takes over five CPU-seconds, is saved in the folder named by --keep.
"""

import argparse
import gzip
import io
import re
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import xlsxwriter

import paipu
from paipu.audit import replay_match
from paipu.log import Record
from paipu.log.codec import match_as_json
from paipu.log.formats import read_logs
from paipu.log.formats.unreadable import unreadable
from paipu.log.shape import rules_for
from paipu.rules.findings import Finding
from paipu.words import use_language
from paipu.words.errors import FieldError

_ROOT = Path(__file__).parents[1]
_FOLDERS = "tests/log/formats/samples", "tests/cases/typed"
_PATHS = [path for folder in _FOLDERS for path in sorted((_ROOT / folder).iterdir()) if path.suffix != ".md"]
SAMPLES = {path.name: path.read_bytes() for path in [*_PATHS, _ROOT / "sample_logs/typed-hand.txt"]}
WORKBOOK = "score-sheet.xlsx"
NAMES = [*SAMPLES, WORKBOOK]

_TOKEN = re.compile(rb'"[^"\n]*"|[^\s,;:"<>=\[\]{}]+')
_ODD_TOKENS = [
    *rb"""
        null true [] {} [[]] [null] {"0":{}} 0 -1 4 99 1.5 1e999 NaN 99999999999999999999 "" "\ud800" "\u0000"
        "$unknown" A+ draw "0001-01-01T00:00+23:00" 0001-01-01 9999-12-31T23:59-23:00 "XFD9" "A0" {0} =1+1
    """.split(),
    *(text.encode() for text in ("", "²", "١", "\u3000", "\x85", "x" * 300)),
]
_ODD_BYTES = [
    b"\n",
    b"\r",
    b"\0",
    b'"',
    b"'",
    b",",
    b";",
    b"\\",
    b"{",
    b"}",
    b"[",
    b"]",
    b"\xff",
    b"\xef\xbb\xbf",
]
_MOST_SECONDS = 5
_BATCH = 100


def damaged_file(name: str, chance: Random) -> bytes:
    if name == WORKBOOK:
        parts = _workbook_parts()
        part = chance.choice([*parts, *["xl/worksheets/sheet1.xml"] * len(parts)])
        content = _zipped(parts | {part: _damaged(parts[part], chance)})
    else:
        content = _damaged(SAMPLES[name], chance)
    if chance.random() < 0.2:
        content = chance.choice(_PACKINGS)(content)
        return _damaged(content, chance) if chance.random() < 0.7 else content
    return content


def outcomes(content: bytes) -> list[str]:
    """What came of each record: `match`, or the severity of the problem. Anything else raises."""
    told: list[str] = []
    for item in read_logs(io.BytesIO(content), "log", None):
        try:
            findings = _audited(item) if isinstance(item, Record) else [item.finding]
        except FieldError as error:
            item = unreadable(error, "log")
            findings = [item.finding]
        told.append("match" if isinstance(item, Record) else item.finding.severity)
        for language in ("zh", "en"):
            use_language(language)
            assert all(found.sentence().encode() for found in findings)
    assert told, "neither a result nor an error"
    return told


def _audited(record: Record) -> list[Finding]:
    findings = replay_match(record.match, rules_for(record)).findings
    (again,) = read_logs(io.BytesIO(match_as_json(record.match)), "export", None)
    assert isinstance(again, Record), again
    return [*record.notes, *findings]


def _damaged(content: bytes, chance: Random) -> bytes:
    for _ in range(chance.choice([1, 1, 2, 5])):
        tokens = list(_TOKEN.finditer(content))
        lines = content.splitlines(keepends=True)
        if not tokens:
            break
        start, end = chance.choice(tokens).span()
        at = chance.randrange(len(content))
        match chance.randrange(10):
            case 0 | 1 | 2:
                content = content[:start] + chance.choice(_ODD_TOKENS) + content[end:]
            case 3 | 4 | 5:
                content = content[:start] + chance.choice(tokens)[0] + content[end:]
            case 6:
                content = content[:at] + chance.choice([*_ODD_BYTES, chance.randbytes(1)]) + content[at + 1 :]
            case 7:
                content = content[:at] + content[at + chance.choice([1, 30, len(content)]) :]
            case 8:
                content = content[at:] if chance.random() < 0.3 else content[:at] + content[start:]
            case _:
                content = b"".join(chance.choices(lines, k=len(lines)))
    return content


def _zipped(parts: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return content.getvalue()


_PACKINGS: list[Callable[[bytes], bytes]] = [
    lambda content: gzip.compress(content, mtime=0),
    lambda content: _zipped({"a": content, "b/牌谱": content}),
    lambda content: content.decode(errors="replace").encode("utf-16"),
    lambda content: content.decode(errors="replace").encode("gbk", "replace"),
]


@cache
def _workbook_parts() -> dict[str, bytes]:
    with xlsxwriter.Workbook(content := io.BytesIO(), {"strings_to_numbers": True}) as book:
        sheet, as_date = book.add_worksheet(), book.add_format({"num_format": "yyyy-mm-dd"})
        for row, line in enumerate(SAMPLES["score-sheet.csv"].decode().splitlines()):
            sheet.write_row(row, 0, line.split(","))
        sheet.write_number(1, 0, 46095, as_date)
    archive = zipfile.ZipFile(content)
    return {name: archive.read(name) for name in archive.namelist() if not name.startswith("docProps")}


def _ingest(files: list[bytes]) -> None:
    with tempfile.TemporaryDirectory() as folder, suppress(paipu.PaipuError):
        for number, content in enumerate(files):
            Path(folder, str(number)).write_bytes(content)
        paipu.load(folder).findings.write_csv()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"))
    arguments = parser.parse_args()

    counts: dict[str, Counter[str]] = {name: Counter() for name in NAMES}
    batch: list[bytes] = []
    for number in range(arguments.files):
        name = NAMES[number % len(NAMES)]
        content = damaged_file(name, Random(f"{arguments.seed} {number}"))
        suspects, start = [content], time.process_time()
        try:
            counts[name].update(outcomes(content))
            assert time.process_time() - start < _MOST_SECONDS, "too slow"
            batch.append(content)
            if len(batch) == _BATCH:
                suspects, batch = batch, []
                _ingest(suspects)
        except Exception:
            counts[name]["failure"] += 1
            (folder := arguments.keep / str(number)).mkdir(parents=True, exist_ok=True)
            for index, suspect in enumerate(suspects):
                (folder / str(index)).write_bytes(suspect)
            print(f"{folder}: {traceback.format_exc(-2)}", file=sys.stderr)
    print(f"{'':26}{'matches':>9}{'errors':>9}{'failures':>9}")
    for name, count in counts.items():
        print(f"{name:26}{count['match']:9,}{count['error']:9,}{count['failure']:9,}")
    sys.exit(any(count["failure"] for count in counts.values()))


if __name__ == "__main__":
    main()
