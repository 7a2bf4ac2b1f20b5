"""Reads files of any format. Each format is a module of this package that has a `READER`."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from io import SEEK_END
from itertools import chain
from pkgutil import iter_modules
from typing import Any, BinaryIO

from paipu.log import Problem, Record
from paipu.log.formats.archives import unpacked
from paipu.log.formats.lettercase import in_usual_case
from paipu.log.formats.prefixes import has_prefixes, without_prefixes
from paipu.log.formats.reader import Reader, StartFinder
from paipu.log.formats.text import text_blocks
from paipu.log.formats.unreadable import unreadable
from paipu.log.limits import MOST_ERRORS_IN_A_ROW
from paipu.rules.findings import finding
from paipu.rules.options import Override
from paipu.words import phrase
from paipu.words.errors import PaipuError

_ENOUGH_TO_TELL_CASE = 30_000


@cache
def readers() -> list[Reader]:
    """In the order in which they are asked whether a file is theirs."""
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    found = [module.READER for module in modules if hasattr(module, "READER")]
    return sorted(found, key=lambda reader: reader.precedence)


def read_logs(
    stream: BinaryIO, source: str, skip: Callable[[str], None] | None, override: Override | None = None
) -> Iterator[Record | Problem]:
    """Everything in a file, plain or compressed.

    What is no log at all is passed to `skip`. Without `skip` the user named the file, so it is an error.
    A score sheet needs the user's `override` already, as the rules say where each of its matches ends.
    """
    recognised = False
    strangers: list[str] = []
    near_misses: list[Problem] = []
    for name, content in unpacked(stream, source):
        failures: list[PaipuError] = []
        reader, blocks = _recognised(text_blocks(content, failures.append))
        items: Iterator[Record | Problem] = iter(())
        if reader:
            read = (
                reader.read_under(blocks, name, override) if reader.read_under else reader.read(blocks, name)
            )
            items = _until_hopeless(read)
        if first := next(items, None):
            yield from chain([first], items)
        elif not failures:
            strangers.append(name)
            if not reader and (miss := _near_miss(next(blocks), name, is_named=not skip)):
                near_misses.append(miss)
        recognised = recognised or bool(first or failures)
        yield from (unreadable(failure, name) for failure in failures)
    if skip:
        for name in strangers:
            skip(name)
        yield from near_misses
    elif not recognised:
        why = "unknown_format" if stream.seek(0, SEEK_END) else "empty"
        yield next(iter(near_misses), Problem(finding(f"unreadable.{why}", known=format_names()), source))


def start_finder_for(head: str) -> StartFinder | None:
    """For a text that begins so. None if it can only be read from its beginning."""
    if not (reader := _reader_of(head)):
        return None
    if (is_whole := reader.is_whole) and is_whole(head.partition("\n")[0]):
        return lambda lines: next((number for number, line in enumerate(lines) if is_whole(line)), None)
    return reader.first_start


def _recognised(blocks: Iterator[str]) -> tuple[Reader | None, Iterator[str]]:
    """The reader of a text, and the text as that reader expects it."""
    head = next(blocks, "")
    if has_prefixes(head) and not any(each.has_dated_lines and each.recognises(head) for each in readers()):
        head, blocks = without_prefixes(head), map(without_prefixes, blocks)
    reader = _reader_of(head)
    if reader is None or reader.words:
        respelt = partial(in_usual_case, words=" ".join(other.words for other in readers()))
        if respelt(start := head[:_ENOUGH_TO_TELL_CASE]) != start:
            head, blocks = respelt(head), map(respelt, blocks)
            reader = _reader_of(head)
    return reader, chain([head], blocks)


def _reader_of(head: str) -> Reader | None:
    return next((reader for reader in readers() if reader.recognises(head)), None)


def _near_miss(head: str, source: str, *, is_named: bool) -> Problem | None:
    misses = (reader.near_miss(head, source, is_named) for reader in readers() if reader.near_miss)
    return next(filter(None, misses), None)


def _until_hopeless(items: Iterator[Record | Problem]) -> Iterator[Record | Problem]:
    errors = 0
    for item in items:
        if isinstance(item, Record):
            errors = 0
        elif item.finding.severity == "error" and (errors := errors + 1) > MOST_ERRORS_IN_A_ROW:
            yield unreadable(PaipuError("limit.errors", most=MOST_ERRORS_IN_A_ROW), item.source, item.line)
            return
        yield item


def format_names() -> list[dict[str, Any]]:
    return [phrase(f"format.{reader.name}") for reader in readers()]
