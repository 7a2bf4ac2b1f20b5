"""Every sentence that a user reads comes from a catalogue in this folder.

Code passes a key and plain facts. A template asks for a fact in words with a format
spec: `{seat:who}`, `{play:play}`, `{level:rank}`. A language is one more catalogue.
"""

import locale
import os
import re
import string
import sys
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any
from unicodedata import east_asian_width

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
#: macOS leaves `.DS_Store` and `._terms.toml` among them.
_CATALOGUE_FILE = re.compile(r"[\w-]+\.toml")

_language = ContextVar("language", default="en")


def use_language(language: str | None) -> None:
    """Sets the language of all that is said from now on in this thread or task. None is the locale's."""
    _language.set(language or ("zh" if _locale().lower().startswith(("zh", "chinese")) else "en"))


def _locale() -> str:
    """Such as `zh_CN.UTF-8`; on Windows `Chinese (Simplified)_China.936`, and on macOS `zh-Hans-US`."""
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return value
    if sys.platform == "darwin":  # Its terminal sets no LANG if the language is not the region's.
        import plistlib

        with suppress(OSError, ValueError, LookupError, RuntimeError):
            settings = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return str(plistlib.loads(settings)["AppleLanguages"][0])
    return locale.setlocale(locale.LC_CTYPE)  # This only asks. `getlocale` raises on names that it lacks.


def language() -> str:
    return _language.get()


def catalogue() -> dict[str, str]:
    """All templates of the language in use, by dotted key."""
    return catalogue_of(_language.get())


@cache
def catalogue_of(language: str) -> dict[str, str]:
    folder = files(__name__).joinpath(language)
    texts = (path.read_text("utf-8") for path in folder.iterdir() if _CATALOGUE_FILE.fullmatch(path.name))
    return {key: value for text in texts for key, value in _flatten(tomllib.loads(text))}


def say(key: str, /, **facts: Any) -> str:
    """The sentence for `key`. The fact `players`, if given, names the seats, and `team_words` the teams."""
    return _Phrasing(facts.get("players"), facts.get("team_words")).vformat(catalogue()[key], (), facts)


def phrase(key: str, /, **facts: Any) -> dict[str, Any]:
    """A sentence or a part of one, as a fact for a template's `say` spec. It is put into words on output."""
    return {"key": key, "facts": facts}


def term(group: str, word: object) -> str:
    """The name that users know a word of ours by, or the word itself if it needs none."""
    return catalogue().get(f"{group}.{word}", str(word))


def paragraph(sentences: Iterable[str]) -> str:
    return say("phrase.between_sentences").join(sentences)


def printable(text: str) -> str:
    """Users' text with its control characters spelt out, so that they do nothing."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


class _Phrasing(string.Formatter):
    def __init__(
        self, players: Sequence[str | None] | None, teams: Sequence[Mapping[str, Any]] | None
    ) -> None:
        self._players, self._teams = players, teams

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec.split("|"):
            case ["who"]:
                name = self._players[value] if self._players else None
                return say("phrase.player" if name else "phrase.seat", name=name, seat=value)
            case ["Who"]:
                who = self.format_field(value, "who")
                return who if self._players and self._players[value] else who.capitalize()
            case ["team"]:
                teams = self._teams
                return self.format_field(teams[value], "say") if teams else say("team.numbered", team=value)
            case ["rank" | "one" | "ranks" | "number" | "kind" | "game" | "severity" | "measure" as group]:
                return term(group, value)
            case ["play"]:
                return say(f"play.{value['kind']}", **value)
            case ["say"]:
                return say(value["key"], **{"team_words": self._teams} | value["facts"])
            case ["count", noun]:
                return say(f"count.{noun}.{'one' if value == 1 else 'many'}", n=value)
            case ["and" | "or" | "spaced_and" | "spaced_or" | "comma" as joint, spec]:
                return self._listed([self.format_field(item, spec) for item in value], joint)
            case ["partners" | "clauses" as joint, spec]:
                return say(f"phrase.{joint}").join(self.format_field(item, spec) for item in value)
        return format(value, format_spec)

    @staticmethod
    def _listed(items: list[str], joint: str) -> str:
        if len(items) < 2:
            return "".join(items)
        return say("phrase.comma").join(items[:-1]) + say(f"phrase.{joint}") + items[-1]


def width_of(text: str) -> int:
    """A wide character counts as two letters, which is the room that it takes."""
    return sum(2 if east_asian_width(character) in ("W", "F") else 1 for character in text)
