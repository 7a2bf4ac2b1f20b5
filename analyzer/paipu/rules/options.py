"""Rule sets are data: a frozen struct of options a game, and names for the usual ones."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import inspect

from paipu.words.errors import PaipuError, unknown_name

_Options = TypeVar("_Options", bound=msgspec.Struct)
STANDARD = "standard"


class About(Enum):
    """The part of a game that an option changes. The audit suggests the option for faults in that part."""

    AUCTION = auto()
    CLIMB = auto()
    COMBINATIONS = auto()
    DOUBLING = auto()
    DRAW = auto()
    LEAD = auto()
    PACK = auto()
    PAIRING = auto()
    RETURN = auto()
    SCORE = auto()
    TRIBUTE = auto()
    WIND = auto()


@dataclass(frozen=True)
class Override:
    """The user's `--rules` and `--set`, which win over a log's own in the games that know them."""

    name: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.name or self.options)


@dataclass(frozen=True)
class RuleBook(Generic[_Options]):
    """The rule sets of one game."""

    sets: Mapping[str, _Options]

    @property
    def option_names(self) -> tuple[str, ...]:
        return self.sets[STANDARD].__struct_fields__

    def options_about(self, parts: Iterable[About]) -> tuple[str, ...]:
        types = _types_of(type(self.sets[STANDARD])).items()
        return tuple(
            name for part in parts for name, kind in types if part in getattr(kind, "__metadata__", ())
        )

    def resolve(self, choice: str | Mapping[str, Any] | None, override: Override | None = None) -> _Options:
        """The options that a log's `rules` field comes to."""
        if not override and isinstance(choice, str | None) and (known := self.sets.get(choice or STANDARD)):
            return known
        options = {"base": choice} if isinstance(choice, str) else dict(choice or {})
        if override:
            if override.name in self.sets:
                options = {"base": override.name}
            options |= {name: value for name, value in override.options.items() if self.accepts(name, value)}
        options = {_folded(name): value for name, value in options.items()}
        base = str(options.pop("base", None) or STANDARD).strip().lower()
        if base not in self.sets:
            raise unknown_name("rule_set", base, self.sets)
        values = {name: self.read_option(name, value) for name, value in options.items()}
        return msgspec.structs.replace(self.sets[base], **values) if values else self.sets[base]

    def chosen(self, override: Override) -> _Options:
        """The options that the user's choice comes to, where all of it must be meant for this game."""
        if override.name not in (None, *self.sets):
            raise unknown_name("rule_set", str(override.name), self.sets)
        for name, value in override.options.items():
            self.read_option(name, value)
        return self.resolve(None, override)

    def accepts(self, name: str, value: Any) -> bool:
        """Two games can have an option of one name, with different values."""
        try:
            self.read_option(name, value)
        except PaipuError:
            return False
        return True

    def read_option(self, name: str, value: Any) -> Any:
        """The value of an option, from JSON or from the command line."""
        if name not in self.option_names:
            raise unknown_name("option", name, self.option_names)
        kind = _types_of(type(self.sets[STANDARD]))[name]
        try:
            return msgspec.convert(_folded(value) if isinstance(value, str) else value, kind, strict=False)
        except msgspec.ValidationError:
            if values := self.values(name):
                known = [spelt(choice) for choice in values]
                raise PaipuError("option.choice", name=name, value=spelt(value), known=known) from None
            raise PaipuError(
                "option.kinds" if name == "forbidden" else "option.number", name=name, value=spelt(value)
            ) from None

    def values(self, name: str) -> tuple[Any, ...]:
        """Every value that an option can take. Empty if it takes any number."""
        kind = _types_of(type(self.sets[STANDARD]))[name]
        match inspect.type_info(kind):
            case inspect.BoolType():
                return (True, False)
            case inspect.LiteralType(values=values):
                return tuple(values)
        return ()

    def as_logged(self, options: _Options) -> str | dict[str, Any]:
        """The shortest `rules` field that comes to these options."""
        name, changed = self._nearest_set(options)
        return {"base": name, **changed} if changed else name

    def name_of(self, options: _Options) -> str:
        """The rule set's name, or the nearest one's with the options that differ from it."""
        name, changed = self._nearest_set(options)
        return " ".join([name, *(f"{option}={spelt(value)}" for option, value in changed.items())])

    def _nearest_set(self, options: _Options) -> tuple[str, dict[str, Any]]:
        return min(
            ((name, differences(options, rule_set)) for name, rule_set in self.sets.items()),
            key=lambda named: len(named[1]),
        )

    def changes(self, options: _Options, names: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
        """Each named option with each value but its present one. A number takes those of the rule sets."""
        for name in names:
            values = self.values(name) or dict.fromkeys(
                getattr(rule_set, name) for rule_set in self.sets.values()
            )
            yield from ((name, value) for value in values if value != getattr(options, name))

    def neighbours(self, options: _Options, names: tuple[str, ...]) -> Iterator[tuple[str, _Options]]:
        """Rules that differ from `options` in any of `names`, each with the flag that selects it."""
        for name, value in self.changes(options, names):
            yield f"--set {name}={spelt(value)}", msgspec.structs.replace(options, **{name: value})
        for name, other in self.sets.items():
            if any(option in names for option in differences(options, other)):
                yield f"--rules {name}", other


def spelt(value: Any) -> str:
    """An option's value as one types it."""
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def _folded(word: str) -> str:
    return word.strip().lower().replace("-", "_")


def differences(options: msgspec.Struct, base: msgspec.Struct) -> dict[str, Any]:
    """The options whose values are not those of `base`."""
    return {
        name: value for name, value in msgspec.structs.asdict(options).items() if value != getattr(base, name)
    }


@cache
def _types_of(rules: type[msgspec.Struct]) -> dict[str, Any]:
    return {option.name: option.type for option in msgspec.structs.fields(rules)}
